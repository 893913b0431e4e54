"""When answers are taken, how many, what lateness costs, and when a student may see what."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from typing import Literal

from exgen.course.assignments import Assignment, Entry
from exgen.course.clock import days_after, show_time
from exgen.course.events import Part, Slot
from exgen.course.records import Answered, Record
from exgen.errors import ExgenError
from graders.verdict import Verdict


class Refused(ExgenError):
    """A student may not do this at all."""

    def __init__(self, code: Literal["not-open", "not-enrolled", "wrong-sheet"], message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


def is_open(assignment: Assignment, at: datetime) -> bool:
    return assignment.opens is None or assignment.opens <= at


def require_open(assignment: Assignment, at: datetime) -> None:
    if not is_open(assignment, at):
        raise Refused("not-open", f"{assignment.name} is not open yet.")


def due_for(assignment: Assignment, record: Record) -> datetime | None:
    """An extension never shortens anybody's time, even if the class is later given more."""
    return max(assignment.due, record.due) if assignment.due and record.due else assignment.due


def closed_because(assignment: Assignment, record: Record, at: datetime) -> str | None:
    if assignment.gone:
        return f"{assignment.name} has been withdrawn."
    if record.released and at >= record.released:
        return f"The solutions to {assignment.name} have been released, so it takes no more answers."
    due = due_for(assignment, record)
    if due and at > due and (closes := assignment.closes(due)) and at > closes:
        return f"{assignment.name} closed at {show_time(closes, assignment.zone)}."
    return None


def late_factor(assignment: Assignment, record: Record, handed_in: datetime | None) -> Fraction | int:
    """The share of its marks that an answer keeps. Each day begun counts, by the clock on the wall."""
    late, due = assignment.late, due_for(assignment, record)
    if not (late and due and handed_in) or handed_in <= due:
        return 1
    days = 1
    while days < late.days and handed_in > days_after(due, days, assignment.zone):
        days += 1
    return max(1 - late.flat - days * late.per_day, Fraction(0))


def attempts_left(assignment: Assignment, entry: Entry | None, record: Record, slot: Slot, part: Part) -> int | None:
    """None if there is no limit. A kind's own limit, such as one for a choice, yields only to the problem's entry."""
    limit = (entry and entry.attempts) or assignment.attempts
    if part.attempts and not (entry and entry.attempts):
        limit = part.attempts if limit == "unlimited" else min(limit, part.attempts)
    if limit == "unlimited":
        return None
    extra = sum(record.extra.get(key, 0) for key in ((None, None), (slot.name, None), (slot.name, part.name)))
    return max(limit + extra - sum(answered.uses for answered in record.answers_to(slot, part.name)), 0)


def may_count(assignment: Assignment, answers: Sequence[Answered]) -> list[Answered]:
    """The answers to a part of which the one that earns most counts. Merely sending the last again costs nothing."""
    valid = [answered for answered in answers if answered.valid]
    if assignment.score == "best":
        return valid
    first = len(valid) - 1
    while first > 0 and valid[first].attempt.repeat and valid[first].meaning == valid[first - 1].meaning:
        first -= 1
    return valid[first:]


def is_over(assignment: Assignment, record: Record, at: datetime) -> bool:
    """Whether nobody in the class can answer any more."""
    if not assignment.due or at <= assignment.due:
        return False
    closes = assignment.closes(max(assignment.due, record.extended_until or assignment.due))
    return closes is not None and at > closes


def solutions_are_out(assignment: Assignment, record: Record, at: datetime) -> bool:
    return record.released is not None or (assignment.solutions == "after_due" and is_over(assignment, record, at))


def feedback_is_out(assignment: Assignment, record: Record, at: datetime) -> bool:
    if assignment.feedback == "immediately" or solutions_are_out(assignment, record, at):
        return True
    return assignment.feedback == "after_due" and is_over(assignment, record, at)


def as_shown(verdict: Verdict, *, feedback: bool, can_retry: bool) -> Verdict | None:
    """What a student may know of a verdict. Being unreadable says nothing of the key, so that is always told."""
    if verdict.status == "invalid":
        return verdict
    if not feedback:
        return None
    return verdict.guarded() if can_retry else verdict


def follows_from(assignment: Assignment, answers: Sequence[Answered]) -> Answered | None:
    """Which of the answers to an earlier part a later part may follow through from.

    Whoever has been told that one is right cannot then swap it, free of cost, for an easier number.
    """
    valid = [answered for answered in answers if answered.valid]
    if assignment.score == "best" and assignment.feedback == "immediately":
        valid = [answered for answered in valid if answered.verdict.status == "correct"] or valid
    return valid[-1] if valid else None
