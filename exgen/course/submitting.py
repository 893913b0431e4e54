"""What a student is told of the answers that they send: a receipt, or beforehand how each would be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from exgen.course import rules
from exgen.course.answering import LONGEST, TOO_LONG, Desk, Outcome, instances_needed, on_sheet
from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.events import Issued
from exgen.course.folder import Course
from exgen.course.instances import markers
from exgen.course.issuing import enrolled_record
from exgen.course.records import Record
from exgen.course.sheets import read_code, short_code
from graders.errors import Undecided, Unreadable


@dataclass(frozen=True, slots=True)
class Receipt:
    code: str  # the same on a retry, and found again in the student's history; empty if nothing was stored
    at: datetime
    outcomes: tuple[Outcome, ...]


def receipt_for(course: Course, desk: Desk, outcomes: Sequence[Outcome]) -> Receipt:
    """It is safe to show the student."""
    feedback = rules.feedback_is_out(desk.assignment, desk.record, desk.at)
    numbers = [outcome.number for outcome in outcomes if outcome.number is not None]
    code = receipt_code(course, desk.record, max(numbers)) if numbers else ""
    return Receipt(code, desk.at, tuple(_guard(each, feedback, closed=bool(desk.closed)) for each in outcomes))


def _guard(outcome: Outcome, feedback: bool, *, closed: bool) -> Outcome:
    if outcome.verdict is None:
        return outcome
    shown = rules.as_shown(outcome.verdict, feedback=feedback, can_retry=outcome.attempts_left != 0 and not closed)
    return outcome if shown is outcome.verdict else replace(outcome, verdict=shown)


def receipt_code(course: Course, record: Record, number: int) -> str:
    return short_code(course.sign("receipt", record.assignment, record.holder, number))


def proofread(
    course: Course, assignment: Assignment, student: str, answers: Mapping[str, str], sheet: str | None = None
) -> tuple[Outcome, ...]:
    """How answers would be read. Nothing is stored, and nothing is compared with a key."""
    rules.require_open(assignment, now())
    record = enrolled_record(course, assignment, student, latest=False)
    given = on_sheet(sheet_named(record, sheet), answers)
    found = markers(course, instances_needed(record, given))
    outcomes = []
    for each in given:
        outcome = Outcome(each.label, each.text, "readable")
        if each.place is None:
            outcome = replace(outcome, result="unknown-label", message=f"The sheet has no part {each.label[:40]}.")
        elif not each.text.strip():
            outcome = replace(outcome, result="blank")
        elif len(each.text) > LONGEST:
            outcome = replace(outcome, result="invalid", message=TOO_LONG.feedback)
        elif instance := found[record.instance(each.place.slot.origin)].instance:
            try:
                outcome = replace(outcome, reading=instance.keys[each.place.parts[0].name].read(each.text).text)
            except Unreadable as error:
                outcome = replace(outcome, result="invalid", message=str(error))
            except Undecided:
                outcome = replace(outcome, message="Staff would mark this answer.")
        outcomes.append(outcome)
    return tuple(outcomes)


def sheet_named(record: Record, code: str | None) -> Issued:
    sheet = record.sheet if code is None else record.sheets.get(code) or record.sheets.get(read_code(code))
    if sheet is None:
        raise rules.Refused("wrong-sheet", f"That is not one of your sheets for {record.assignment}. Fetch it again.")
    return sheet
