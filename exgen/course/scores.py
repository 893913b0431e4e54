"""Scores, which are derived from the records and never stored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Literal

from exgen.course import rules
from exgen.course.assignments import Assignment
from exgen.course.events import Part, Slot
from exgen.course.folder import Course
from exgen.course.ledger import each_record
from exgen.course.records import Answered, Record
from exgen.course.sheets import entries_by_slot
from exgen.course.students import students
from exgen.rendering.labels import part_label, total

ZERO = Fraction(0)


@dataclass(frozen=True, slots=True)
class PartScore:
    label: str  # on the student's latest sheet; empty for a problem that has come back onto the assignment since
    problem: str
    slot: str
    part: str
    instance: str
    points: Fraction
    out_of: Fraction
    share: Fraction  # before any late penalty
    attempts: tuple[Answered, ...]  # at the current instance
    counted: Answered | None
    overridden: bool


@dataclass(frozen=True, slots=True)
class Score:
    student: str
    assignment: str
    state: Literal["absent", "handed-in", "excused"]
    points: Fraction | None  # None unless handed in: a blank paper scores 0, and an absent one nothing
    out_of: Fraction
    waiting: int  # answers in review, which may yet raise it
    handed_in: datetime | None
    overridden: bool  # as a whole
    parts: tuple[PartScore, ...]


def scores(course: Course, assignment: Assignment, student_ids: Iterable[str] | None = None) -> Iterator[Score]:
    ids = [student.id for student in students(course)] if student_ids is None else student_ids
    return (score_of(assignment, record) for record in each_record(course, assignment.name, ids))


def score_of(assignment: Assignment, record: Record) -> Score:
    entries = entries_by_slot(assignment, record)
    numbers = {slot.name: number for number, slot in enumerate(record.sheet.slots, 1)} if record.sheet else {}
    parts = tuple(
        _part_score(assignment, record, slot, part, entry.points, part_label(number, index) if number else "")
        for name, entry in entries.items()
        for slot, number in [(record.lineage[name][-1], numbers.get(name))]
        for index, part in enumerate(slot.parts)
    )
    times = [paper.handed_in or paper.at for paper in record.papers.values()]
    times += [answered.handed_in for answers in record.answers.values() for answered in answers if answered.valid]
    whole = record.overrides.get((None, None))
    state: Literal["absent", "handed-in", "excused"] = "handed-in" if times or record.overrides else "absent"
    points = whole.mark if whole else total(part.points for part in parts)
    if record.excused:
        state = "excused"
    return Score(
        record.holder,
        assignment.name,
        state,
        points if state == "handed-in" else None,
        assignment.out_of,
        len(record.waiting()),
        max(times, default=None),
        whole is not None,
        parts,
    )


def _part_score(
    assignment: Assignment, record: Record, slot: Slot, part: Part, points: Fraction, label: str
) -> PartScore:
    counted, kept = None, ZERO
    for each in record.lineage[slot.name]:  # marks earned before a reissue stand
        for answered in rules.may_count(assignment, record.answers_to(each, part.name)):
            earned = answered.verdict.score
            if earned and assignment.late:
                earned *= rules.late_factor(assignment, record, answered.attempt.handed_in)
            if counted is None or earned >= kept:
                counted, kept = answered, earned
    share = counted.verdict.score if counted else ZERO
    override = record.overrides.get((slot.name, part.name))
    if override and override.mark is not None:
        share = kept = override.mark
    out_of = points * part.weight
    return PartScore(
        label,
        slot.problem,
        slot.name,
        part.name,
        record.instance(slot.origin),
        out_of if kept == 1 else out_of * kept if kept else ZERO,
        out_of,
        share,
        tuple(record.answers_to(slot, part.name)),
        counted,
        override is not None,
    )
