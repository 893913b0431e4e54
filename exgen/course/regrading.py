"""Bringing an edited problem to work that was issued, on the same numbers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from exgen.checking.inspecting import inspect
from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.events import Rekeyed, Remarked, Slot, storable
from exgen.course.folder import Course
from exgen.course.instances import Marker, Stored, chunks, freeze, load_instances, typed_keys
from exgen.course.ledger import Change, holders, read_records, read_versions, retrying, save
from exgen.course.lettering import as_lettered
from exgen.course.records import Record
from exgen.course.scores import score_of
from exgen.course.sheets import entries_by_slot
from exgen.course.students import VERSION
from exgen.errors import ExgenError
from exgen.problems import Problem, restore
from exgen.problems.shown import Question
from graders import Choice


@dataclass(frozen=True, slots=True)
class Regraded:
    """What a regrade does, or would do, to one student or exam version."""

    holder: str
    before: Fraction | None
    after: Fraction | None
    lowered: Fraction | None  # where lowering would take the score, if it was not asked for and would change a mark
    remarked: int  # answers whose verdict changes
    rekeyed: int  # instances that take on an edit
    reworded: tuple[str, ...]  # problems whose question no longer reads as it was shown
    skipped: tuple[str, ...]  # why a problem is left as it was


def regrade(
    course: Course,
    assignment: Assignment,
    problems: Collection[str] = (),
    *,
    apply: bool = False,
    lower: bool = False,
    note: str = "",
    by: str = "",
) -> Iterator[Regraded]:
    """Re-mark stored answers by today's problem files, on the numbers as issued. Running it again is harmless."""
    assignment.require(problems)
    regrader = _Regrader(course, assignment, problems, apply, lower, storable(note), by)
    # Versions go first, so that whoever is seated from then on gets the corrected key.
    yield from retrying(partial(regrader.run, list(read_versions(course, assignment.name))))
    for chunk in chunks(name for name in holders(course, assignment.name) if not name.startswith(VERSION)):
        yield from retrying(partial(regrader.run, chunk))


class _Regrader:
    def __init__(
        self, course: Course, assignment: Assignment, ids: Collection[str], apply: bool, lower: bool, note: str, by: str
    ) -> None:
        self.course, self.assignment, self.ids = course, assignment, ids
        self.apply, self.lower, self.note, self.by = apply, lower, note, by
        self.problems: dict[str, Problem | ExgenError] = {}
        self.faults: dict[str, str] = {}  # each problem's first, since the rest differ only in their numbers
        self.corrected: dict[str, tuple[Stored, Marker]] = {}

    def run(self, names: list[str]) -> list[Regraded]:
        records = read_records(self.course, self.assignment.name, names).values()
        ids = (record.instance(slot.origin) for record in records for slot in self._slots(record))
        stored, change = load_instances(self.course, ids), Change()
        self.corrected.clear()
        results = [self._regrade(record, stored, change) for record in records]
        if self.apply:
            save(self.course, records, change)
        return results

    def _slots(self, record: Record) -> list[Slot]:
        lines = (record.lineage[name] for name in entries_by_slot(self.assignment, record))
        return [slot for line in lines for slot in line if not self.ids or slot.problem in self.ids]

    def _regrade(self, record: Record, stored: dict[str, Stored], change: Change) -> Regraded:
        before = score_of(self.assignment, record).points
        rekeyed, remarked, withheld, reworded, skipped = 0, 0, [], [], []
        for slot in self._slots(record):
            old = stored[record.instance(slot.origin)]
            try:
                new, marker = self._correct(old)
            except ExgenError as error:
                if slot is record.lineage[slot.name][-1]:  # one that was reissued may well not fit any more
                    skipped.append(self.faults.setdefault(slot.problem, str(error)))
                continue
            if new.id != old.id:
                assert marker.instance
                change.instances[new.id], change.problems[new.copy] = new, marker.instance.problem
                record.add(Rekeyed(at=now(), by=self.by, note=self.note, origin=slot.origin, instance=new.id))
                rekeyed += 1
                if new.row["question"] != old.row["question"]:
                    reworded.append(slot.problem)
            for remark, lowers in list(self._remarks(record, slot, marker)):
                if lowers and not self.lower:
                    withheld.append(remark)
                else:
                    record.add(remark)
                    remarked += 1
        after, lowered = score_of(self.assignment, record).points if remarked else before, None
        if withheld:
            supposed = Record(record.assignment, record.holder)
            for event in (*record.events, *withheld):
                supposed.add(event)
            lowered = score_of(self.assignment, supposed).points
        lowered = None if lowered == after else lowered
        return Regraded(record.holder, before, after, lowered, remarked, rekeyed, tuple(reworded), tuple(skipped))

    def _correct(self, old: Stored) -> tuple[Stored, Marker]:
        if old.id not in self.corrected:
            edited = restore(self._problem(old.problem), old.seed, old.params)
            instance = as_lettered(edited, old.question, old.keys)
            if instance.problem.digest != old.copy or typed_keys(instance) != old.keys:
                inspect(edited)
                question = _as_asked(old.question, instance.question)
                keys = {key.name: key for key in instance.solution.keys}
                solution = replace(instance.solution, keys=tuple(keys[part.name] for part in question.parts))
                new = freeze(self.assignment.name, instance, question, solution)
            else:
                new = old
            self.corrected[old.id] = new, Marker(instance, new.keys)
        return self.corrected[old.id]

    def _problem(self, id: str) -> Problem:
        if id not in self.problems:
            try:
                self.problems[id] = self.course.problem(id)
            except ExgenError as error:
                self.problems[id] = error
        if isinstance(found := self.problems[id], ExgenError):
            raise ExgenError(str(found))
        return found

    def _remarks(self, record: Record, slot: Slot, marker: Marker) -> Iterator[tuple[Remarked, bool]]:
        """Each verdict that changes, and whether that could cost the student anything."""
        for part in slot.parts:
            answers = record.answers_to(slot, part.name)
            choice = marker.instance and isinstance(marker.instance.keys[part.name], Choice)
            standing = Fraction(0)  # under `score: last`, what an answer that becomes readable would displace
            for answered in answers:
                # Online, an unreadable answer was not taken, and the student was told so.
                if not answered.final and (answered.valid or answered.needs_a_person):
                    # An option given by its words may since have been reworded, but keeps its letter.
                    text = (choice and answered.verdict.reading) or answered.text
                    verdict = marker.mark(part.name, text, answered.earlier)
                    if verdict != answered.verdict and verdict.code != "fault":
                        floor = answered.verdict.score if answered.valid else standing
                        remark = Remarked(
                            at=now(), by=self.by, note=self.note, attempt=answered.number, verdict=verdict
                        )
                        yield remark, verdict.score < floor
                if answered.valid and self.assignment.score == "last":
                    standing = answered.verdict.score


def _as_asked(shown: Question, edited: Question) -> Question:
    """The edited question with just the parts that were shown, so long as the answers given still mean the same."""
    parts = {part.name: part for part in edited.parts}
    for old in shown.parts:
        new = parts.get(old.name)
        if new is None:
            raise ExgenError(f"{shown.problem} no longer has the part `{old.name}`. Put it back, or reissue it.")
        if bool(old.options) != bool(new.options):
            raise ExgenError(f"{shown.problem}, part `{old.name}`, is now another kind of question. Reissue it.")
    return replace(edited, parts=tuple(parts[part.name] for part in shown.parts))
