"""Taking back hand-ins that should not have been marked as they were. The history keeps them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path

from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.events import Attempt, HandedIn, Overridden, Withdrawn, storable
from exgen.course.folder import Course
from exgen.course.instances import chunks
from exgen.course.ledger import Change, holders, read_records, retrying, save
from exgen.course.records import Record
from exgen.course.reviews import paper_reviews, retire
from exgen.course.scores import score_of


@dataclass(frozen=True, slots=True)
class TakenBack:
    student: str | None  # None for what waited in review, and was nobody's yet
    sources: tuple[str, ...]
    before: Fraction | None = None
    after: Fraction | None = None


def withdraw(
    course: Course,
    assignment: Assignment,
    students: Collection[str] = (),
    place: Path | None = None,
    *,
    note: str = "",
    by: str = "",
) -> Iterator[TakenBack]:
    """Take back these students' hand-ins, or everybody's; with `place`, those from that file, folder or zip.

    A student's later hand-ins go too, since they were marked in the light of the earlier one.
    """
    items = paper_reviews(course, assignment.name, settled=True)
    how = f"withdrawn by {by}"

    def take_back(chunk: list[str]) -> list[TakenBack]:
        records, taken = read_records(course, assignment.name, chunk).values(), []
        for record in records:
            if numbers := _from_papers(record, place):
                events = (record.events[number] for number in numbers)
                sources = dict.fromkeys(event.source for event in events if isinstance(event, HandedIn))
                before = score_of(assignment, record).points
                record.add(Withdrawn(at=now(), by=by, note=storable(note), numbers=numbers))
                taken.append(TakenBack(record.holder, tuple(sources), before, score_of(assignment, record).points))
        owned = {(each.student, source) for each in taken for source in each.sources}
        names = {source for _, source in owned}
        # A settled item may have been given to any student, and would keep its paper from being marked again.
        stale = [
            item for item in items if (item.source in names if item.settled else (item.student, item.source) in owned)
        ]
        save(course, records, Change(also=[retire(stale, how)] if stale else []))
        return taken

    for chunk in chunks(students or holders(course, assignment.name)):
        yield from retrying(partial(take_back, chunk))
    left = paper_reviews(course, assignment.name)
    if left := [item for item in left if _within(item.source, place) and (not students or item.student in students)]:
        save(course, [], Change(also=[retire(left, how)]))
        yield TakenBack(None, tuple(dict.fromkeys(item.source for item in left)))


def _from_papers(record: Record, place: Path | None) -> tuple[int, ...]:
    """The numbers of all that papers have added to the record, from the first that came from `place` on."""
    papers = {number: event for number, event in record.in_force() if isinstance(event, HandedIn)}
    first = next((number for number, paper in papers.items() if _within(paper.source, place)), None)
    if first is None:
        return ()
    if any(paper.correction for number, paper in papers.items() if number >= first):
        first = min(first, *(number for number, paper in papers.items() if paper.typed))  # or half a row would remain
    return tuple(
        number
        for number, event in record.in_force()
        if number >= first and isinstance(event, HandedIn | Attempt | Overridden) and event.source
    )


def _within(source: str, place: Path | None) -> bool:
    """A table's row is named FILE:LINE, and a zip's member as if the zip were a folder."""
    return place is None or Path(re.sub(r":\d+$", "", source)).absolute().is_relative_to(place.absolute())
