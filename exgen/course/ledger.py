"""Reading records from the store and adding to them.

Every change to anybody's work goes the same way: read the record, decide with no lock held, append. If someone else
appended in between, the database refuses the whole transaction, and the change is decided again.
"""

import json
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, bindparam, select

from exgen.course import schema
from exgen.course.events import Issued, decode, encode
from exgen.course.folder import Course
from exgen.course.instances import Stored, chunks
from exgen.course.records import Record
from exgen.course.reviews import Case, answer_case, answer_subject
from exgen.course.store import Conflict, Store, StoreError, Write
from exgen.course.students import VERSIONS
from exgen.problems import Problem

T = TypeVar("T")

OVERTAKEN = "Others kept changing the same work, so this change was not made. Try again."

_events, _assignments, _students = schema.events, schema.assignments, schema.students
_READ = (
    select(
        _events.c.holder,
        _events.c.kind,
        _events.c.data,
        _students.c.active,
        _assignments.c.released,
        _assignments.c.extended_until,
    )
    .outerjoin_from(_events, _assignments, _assignments.c.name == _events.c.assignment)
    .outerjoin(_students, _students.c.id == _events.c.holder)
    .where(_events.c.assignment == bindparam("assignment"))
    .order_by(_events.c.holder, _events.c.number)
)
_READ_ONE = _READ.where(_events.c.holder == bindparam("holder"))
_READ_MANY = _READ.where(_events.c.holder.in_(bindparam("holders", expanding=True)))
_READ_EMPTY = (
    select(_students.c.id, _students.c.active, _assignments.c.released, _assignments.c.extended_until)
    .outerjoin_from(_students, _assignments, _assignments.c.name == bindparam("assignment"))
    .where(_students.c.id.in_(bindparam("holders", expanding=True)))
)


def read_records(course: Course, assignment: str, holders: Iterable[str]) -> dict[str, Record]:
    """Each holder's record, in the order given. It is empty if nothing has happened yet."""
    records = {holder: Record(assignment, holder) for holder in holders}
    for chunk in chunks(records, 500):
        with course.store.reading() as connection:
            if len(chunk) == 1:
                rows = connection.execute(_READ_ONE, {"assignment": assignment, "holder": chunk[0]}).all()
            else:
                rows = connection.execute(_READ_MANY, {"assignment": assignment, "holders": chunk}).all()
            for holder, kind, data, active, released, extended_until in rows:
                record = records[holder]
                if not record.events:
                    _situate(record, active, released, extended_until)
                record.add(decode(kind, data))
            if empty := [holder for holder in chunk if not records[holder].events]:
                for holder, *facts in connection.execute(_READ_EMPTY, {"assignment": assignment, "holders": empty}):
                    _situate(records[holder], *facts)
    for record in records.values():
        record.mark_saved()
    return records


def _situate(record: Record, active: bool | None, *times: float | None) -> None:
    record.enrolled = bool(active)
    record.released, record.extended_until = (datetime.fromtimestamp(each, UTC) if each else None for each in times)


def each_record(course: Course, assignment: str, holders: Iterable[str]) -> Iterator[Record]:
    """The same, for a class too large to hold at once."""
    for chunk in chunks(holders):
        yield from read_records(course, assignment, chunk).values()


def read_record(course: Course, assignment: str, holder: str) -> Record:
    return read_records(course, assignment, [holder])[holder]


def holders(course: Course, assignment: str) -> list[str]:
    """Every student and exam version with a record."""
    query = select(_events.c.holder).where(_events.c.assignment == assignment, _events.c.number == 0)
    with course.store.reading() as connection:
        return sorted(connection.scalars(query))


def read_versions(course: Course, assignment: str) -> dict[str, Record]:
    """The records of the exam versions that have been issued."""
    records = read_records(course, assignment, VERSIONS)
    return {holder: record for holder, record in records.items() if record.events}


def revisions(course: Course, assignment: str) -> dict[str, int]:
    """By student, a count that goes up in the very transaction that may change their score, a restore's included."""
    table = schema.changed_scores
    query = select(table.c.student, table.c.revision).where(table.c.assignment == assignment)
    with course.store.reading() as connection:
        return dict(connection.execute(query).all())


@dataclass(slots=True)
class Change:
    """What must be stored along with the records' new events, or not at all."""

    instances: dict[str, Stored] = field(default_factory=dict)
    problems: dict[str, Problem] = field(default_factory=dict)  # by digest
    cases: dict[str, Case] = field(default_factory=dict)  # papers that need a person, by subject
    settled: dict[str, str] = field(default_factory=dict)  # how, by subject
    also: list[Write] = field(default_factory=list)


def save(course: Course, records: Iterable[Record], change: Change | None = None) -> None:
    """Store what was added to the records since they were read: all of it, or `Conflict` and none."""
    change = change or Change()
    changed = sorted((each for each in records if len(each.events) > each.saved), key=lambda each: each.holder)
    statements = _statements(course.store)
    batches = [(statements[name], rows) for name, rows in _rows(changed, change).items() if rows]

    def write(connection: Connection) -> None:
        for statement, rows in batches:
            connection.execute(statement, rows)
        for more in change.also:
            more(connection)

    if batches or change.also:
        course.store.commit(write)
    for record in changed:
        record.mark_saved()


def _rows(records: Sequence[Record], change: Change) -> dict[str, list[Any]]:
    """Parameters for each statement, with rows in one order for all writers so that none waits on another in a ring."""
    events, scores, reopened = [], [], []
    settled = dict(change.settled)
    for record in records:
        where = {"assignment": record.assignment, "holder": record.holder}
        for number, event in enumerate(record.events[record.saved :], record.saved):
            events.append(where | {"number": number, "kind": type(event).__name__, "data": encode(event)})
        if record.student and _may_change_score(record):
            scores.append({"assignment": record.assignment, "student": record.holder, "revision": 1})
        waiting = record.waiting()
        for number in sorted(waiting.keys() - record.saved_waiting):
            reopened.append((answer_subject(record, number), answer_case(record, waiting[number])))
        for number in record.saved_waiting - waiting.keys():
            settled[answer_subject(record, number)] = "see the student's history"

    def cases(pairs: Iterable[tuple[str, Case]]) -> list[dict[str, str]]:
        return [{"subject": subject, "assignment": case.assignment, "data": encode(case)} for subject, case in pairs]

    return {
        "events": events,
        "scores": scores,
        "copies": [
            {"digest": digest, "files": json.dumps(dict(problem.files))}
            for digest, problem in sorted(change.problems.items())
        ],
        "instances": [stored.row for _, stored in sorted(change.instances.items())],
        "answers": cases(reopened),
        "papers": cases(change.cases.items()),
        "settled": [{"which": subject, "settled": how} for subject, how in settled.items()],
    }


def _may_change_score(record: Record) -> bool:
    """Only a first sheet certainly does not."""
    return record.saved > 0 or not all(isinstance(event, Issued) for event in record.events)


@lru_cache(maxsize=8)
def _statements(store: Store) -> dict[str, Executable]:
    """Built once, since building a statement costs more than running it."""
    scores, reviews = schema.changed_scores, schema.reviews
    review = store.insert(reviews)
    return {
        "events": schema.events.insert(),
        "scores": store.insert(scores).on_conflict_do_update(
            index_elements=["assignment", "student"], set_={"revision": scores.c.revision + 1}
        ),
        "copies": store.insert(schema.problem_copies).on_conflict_do_nothing(),
        "instances": store.insert(schema.instances).on_conflict_do_nothing(),
        "answers": review.on_conflict_do_update(
            index_elements=["subject"], set_={"settled": None, "data": review.excluded.data}
        ),
        "papers": review.on_conflict_do_nothing(),
        "settled": reviews.update().where(reviews.c.subject == bindparam("which")),
    }


def pauses() -> Iterator[float]:
    """Seconds to wait after each conflict in a row, until it is time to give up."""
    return (random.uniform(0, 0.002 * failures) for failures in range(60))


def retrying(decide_and_save: Callable[[], T]) -> T:
    """Run something that reads records and saves them, again if another writer came between."""
    for pause in pauses():
        try:
            return decide_and_save()
        except Conflict:
            time.sleep(pause)
    raise StoreError(OVERTAKEN)
