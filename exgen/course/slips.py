"""Putting right what staff copied from a student's paper, or could not read on it."""

from dataclasses import replace

from exgen.course.answering import Given, earlier_answers
from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.events import HandedIn, Issued, Remarked
from exgen.course.folder import Course
from exgen.course.instances import marker_of
from exgen.course.records import Answered, Place, Record
from exgen.course.reviews import Paper, Review


def typed_before(record: Record, paper: Paper, sheet: Issued) -> list[Answered]:
    """For a typed row, what earlier ones copied from the same paper. Another time makes it another paper."""
    if not (paper.typed and record.papers):
        return []
    sources = {event.source for _, event in record.in_force() if isinstance(event, HandedIn) and event.typed}
    answers = (each for slot in sheet.slots for part in slot.parts for each in record.answers_to(slot, part.name))
    copied = [each for each in answers if each.attempt.source in sources and paper.at in (None, each.attempt.handed_in)]
    copied.sort(key=lambda each: each.number)
    return [each for each in copied if each.attempt.handed_in == copied[-1].attempt.handed_in]


def slips_in(copied: list[Answered], given: list[Given]) -> dict[int, Given]:
    """The cells that say something else now, by the number of the attempt that they replace."""
    cells = {(g.place.slot.origin, g.place.parts[0].name): g for g in given if copied and g.place and g.text.strip()}
    return {
        old.number: cell
        for old in copied
        if (cell := cells.get((old.attempt.origin, old.attempt.part)))
        and cell.text.strip() not in (old.attempt.text.strip(), old.text)
    }


def mended(waiting: list[Review], marked: list[tuple[str | None, Paper]]) -> list[Review]:
    """The typed rows in review that the students' rows just marked have put right."""
    by_student, by_source = dict(marked), {paper.source: paper for _, paper in marked}

    def replaced(student: str | None, old: Paper) -> bool:
        if student is None:  # its id was mistyped
            return old.source in by_source and _cells(by_source[old.source]) == _cells(old)
        return student in by_student and _cells(old).keys() <= _cells(by_student[student]).keys()

    return [item for item in waiting if item.paper and item.paper.typed and replaced(item.student, item.paper)]


def _cells(paper: Paper) -> dict[str, str]:
    marks = {f"{label} mark": text for label, text in paper.marks.items()}
    return {label: text.strip() for label, text in {**paper.answers, **marks}.items() if text.strip()}


def follow_again(course: Course, assignment: Assignment, record: Record, changed: Place, by: str) -> None:
    """Re-mark the later parts that were marked while this one was unreadable or mistyped."""
    assert changed.index is not None
    slot, name = changed.slot, changed.parts[0].name
    marker = marker_of(course, record.instance(slot.origin))
    given = {answered.text for answered in record.answers_to(slot, name) if answered.valid}
    for index in range(changed.index + 1, len(slot.parts)):
        earlier = earlier_answers(assignment, record, replace(changed, index=index))
        for later in list(record.answers_to(slot, slot.parts[index].name)):
            followed = dict(later.earlier).get(name)
            if later.valid and not later.final and followed not in given:
                verdict = marker.mark(later.attempt.part, later.text, earlier)
                unfounded = followed is not None and later.verdict.code == "follow-through"
                if unfounded or verdict.score > later.verdict.score:
                    note = f"{changed.label} was put right."
                    record.add(
                        Remarked(at=now(), by=by, note=note, attempt=later.number, verdict=verdict, earlier=earlier)
                    )
