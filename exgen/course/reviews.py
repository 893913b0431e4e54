"""The review queue: what exgen will not mark without a person."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, Text, bindparam, cast, func, select

from exgen.course import schema
from exgen.course.events import adapter
from exgen.course.folder import Course
from exgen.course.records import Answered, Record
from exgen.course.store import Write
from exgen.errors import ExgenError

STAND_INS = ("first", "latest")  # what staff may give in place of a sheet's code


@dataclass(frozen=True, slots=True)
class Paper:
    """A handed-in file or a spreadsheet's row, as it was read."""

    source: str
    student: tuple[str, ...]  # the ids that it claims
    answers: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)  # hand marks, in points
    sheet: str = ""
    version: str = ""
    needs_code: bool = False  # an answers file must name its sheet; a row need not
    at: datetime | None = None  # from staff, never from the file; None is on time
    trouble: str = ""  # why it could not be read
    raw: str = ""
    typed: bool = False  # staff copied it from the student's paper, so a changed cell corrects an earlier copy
    again: int = 0  # how often the student had gone back to these very answers, among the papers given with it


@dataclass(frozen=True, slots=True)
class Case:
    """Either a stored attempt, or a paper of which nothing has been marked."""

    assignment: str
    reason: str
    message: str
    at: datetime
    student: str | None = None
    label: str = ""
    text: str = ""
    source: str = ""
    attempt: int | None = None
    paper: Paper | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Review(Case):
    id: int
    subject: str
    settled: str | None


_MESSAGES = {
    "key-changed": "This exgen computes another key than the one that was issued. `exgen regrade` settles these.",
    "fault": "Marking this answer failed. Mend the problem and run `exgen regrade`, or give a mark.",
}


def answer_subject(record: Record, number: int) -> str:
    return f"answer/{record.assignment}/{record.holder}/{number}"


def answer_case(record: Record, answered: Answered) -> Case:
    attempt, verdict = answered.attempt, answered.verdict
    return Case(
        record.assignment,
        verdict.code if answered.valid else "unreadable",
        _MESSAGES.get(verdict.code, verdict.feedback),
        attempt.at,
        record.holder,
        attempt.label,
        answered.text,
        attempt.source,
        answered.number,
    )


def reviews(course: Course, assignment: str | None = None) -> list[Review]:
    """What is waiting, oldest first."""
    table = schema.reviews
    return _select(course, table.c.settled.is_(None), *([table.c.assignment == assignment] if assignment else []))


def paper_reviews(course: Course, assignment: str, *, settled: bool = False) -> list[Review]:
    """The items that hold a paper and wait; with `settled`, the others too."""
    table = schema.reviews
    waiting = [] if settled else [table.c.settled.is_(None)]
    return _select(course, table.c.assignment == assignment, ~table.c.subject.startswith("answer/"), *waiting)


def retire(items: Iterable[Review], how: str) -> Write:
    """Close items, and forget what they were about, so that the same paper is looked at afresh if it comes again."""
    table = schema.reviews
    update = table.update().where(table.c.id == bindparam("item"))
    update = update.values(subject="retired/" + cast(table.c.id, Text), settled=func.coalesce(table.c.settled, how))

    def write(connection: Connection) -> None:
        connection.execute(update, [{"item": item.id} for item in items])

    return write


def review(course: Course, id: int) -> Review:
    found = _select(course, schema.reviews.c.id == id) if 0 < id < 2**31 else []
    if not found:
        raise ExgenError(f"There is no item {id}. `exgen review` lists them.")
    return found[0]


def _select(course: Course, *conditions: ColumnElement[bool]) -> list[Review]:
    with course.store.reading() as connection:
        rows = connection.execute(select(schema.reviews).where(*conditions).order_by(schema.reviews.c.id)).all()
    return [
        adapter(Review).validate_python(
            json.loads(row.data) | {"id": row.id, "subject": row.subject, "settled": row.settled}
        )
        for row in rows
    ]
