"""A student's own view of their work. Nothing here holds a key, a seed or feedback that they may not yet see."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Literal

from exgen.course import rules
from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.folder import Course
from exgen.course.instances import Stored, chunks
from exgen.course.issuing import enrolled_record
from exgen.course.ledger import read_record, read_records
from exgen.course.records import Record
from exgen.course.scores import ZERO, Score, score_of
from exgen.course.sheets import Sheet, entries_by_slot, instances_of, sheet_of, solutions_of
from exgen.course.submitting import receipt_code
from exgen.problems.shown import Solution
from exgen.rendering.labels import part_label
from graders.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Standing:
    assignment: str
    title: str
    opens: datetime | None
    due: datetime | None
    closes: datetime | None
    state: Literal["open", "late", "closed", "excused"]
    points: Fraction | None  # None if nothing is handed in, or while feedback is withheld
    out_of: Fraction
    answered: int  # parts, which may be told while feedback is withheld
    waiting: int
    solutions: bool


@dataclass(frozen=True, slots=True)
class Seen:
    text: str
    at: datetime
    reading: str
    verdict: Verdict | None  # None while feedback is withheld
    receipt: str
    counted: bool = False  # the part's points come from this one; never set while feedback is withheld


@dataclass(frozen=True, slots=True)
class PartWork:
    label: str
    answers: tuple[Seen, ...]
    attempts_left: int | None
    points: Fraction | None
    out_of: Fraction
    note: str  # for the student; staff's own notes stay in the history


@dataclass(frozen=True, slots=True)
class Work:
    sheet: Sheet
    standing: Standing
    parts: Mapping[str, PartWork]
    solutions: tuple[Solution, ...] | None


def work(course: Course, assignment: Assignment, student: str, at: datetime | None = None) -> Work:
    """A student's sheet, issued now if need be, and what they have done on it."""
    at = at or now()
    rules.require_open(assignment, at)
    record = enrolled_record(course, assignment, student, latest=True)
    return _work(course, assignment, record, instances_of(course, [record]), at, marked=False)


def all_work(
    course: Course, assignment: Assignment, students: Iterable[str], *, marked: bool = False
) -> Iterator[Work]:
    """The work of those who have a sheet. `marked` shows verdicts whatever the rule, for staff who hand work back."""
    at = now()
    for chunk in chunks(students):
        records = [record for record in read_records(course, assignment.name, chunk).values() if record.sheet]
        instances = instances_of(course, records)
        for record in records:
            yield _work(course, assignment, record, instances, at, marked=marked)


def standings(course: Course, student: str, at: datetime | None = None) -> list[Standing]:
    at = at or now()
    found = []
    for assignment in course.assignments():
        if rules.is_open(assignment, at):
            record = read_record(course, assignment.name, student)
            if record.sheet or not assignment.gone:
                feedback = rules.feedback_is_out(assignment, record, at)
                found.append(_standing(assignment, record, score_of(assignment, record), at, feedback))
    return found


def _standing(assignment: Assignment, record: Record, score: Score, at: datetime, feedback: bool) -> Standing:
    due = rules.due_for(assignment, record)
    state: Literal["open", "late", "closed", "excused"] = "late" if due and at > due else "open"
    if record.excused:
        state = "excused"
    elif rules.closed_because(assignment, record, at):
        state = "closed"
    return Standing(
        assignment.name,
        assignment.title,
        assignment.opens,
        due,
        assignment.closes(due),
        state,
        score.points if feedback else None,
        score.out_of,
        sum(any(answered.valid for answered in part.attempts) for part in score.parts),
        score.waiting if feedback else 0,
        rules.solutions_are_out(assignment, record, at),
    )


def _work(
    course: Course, assignment: Assignment, record: Record, instances: Mapping[str, Stored], at: datetime, marked: bool
) -> Work:
    assert record.sheet
    feedback = marked or rules.feedback_is_out(assignment, record, at)
    closed = rules.closed_because(assignment, record, at) is not None
    score = score_of(assignment, record)
    part_scores = {part.label: part for part in score.parts}
    entries = entries_by_slot(assignment, record)
    parts = {}
    for number, slot in enumerate(record.sheet.slots, 1):
        for index, part in enumerate(slot.parts):
            label = part_label(number, index)
            left = rules.attempts_left(assignment, entries.get(slot.name), record, slot, part)
            scored = part_scores.get(label)
            answers = tuple(
                Seen(
                    answered.text,
                    answered.handed_in,
                    answered.verdict.reading,
                    rules.as_shown(answered.verdict, feedback=feedback, can_retry=left != 0 and not closed),
                    receipt_code(course, record, answered.number),
                    feedback and scored is not None and scored.counted is answered,
                )
                for answered in record.answers_to(slot, part.name)
            )
            points = scored.points if feedback and scored and (scored.counted or scored.overridden) else None
            note = "Marked by hand." if feedback and scored and scored.overridden else ""
            parts[label] = PartWork(label, answers, left, points, scored.out_of if scored else ZERO, note)
    standing = _standing(assignment, record, score, at, feedback)
    solutions = solutions_of(record, instances) if standing.solutions else None
    return Work(sheet_of(assignment, record, instances), standing, parts, solutions)
