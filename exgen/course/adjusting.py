"""What staff decide for one student or for the class: marks by hand, more time, more attempts, excusal, release."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from sqlalchemy import Connection, select

from exgen.course import rules, schema
from exgen.course.assignments import Assignment
from exgen.course.clock import now, on_the_clock, show_time, wall_clock
from exgen.course.events import Allowed, Event, Excused, Extended, Overridden, decode, storable
from exgen.course.folder import Course
from exgen.course.ledger import Change, read_record, retrying, save
from exgen.course.records import Place, Record, locate
from exgen.course.scores import Score, score_of
from exgen.course.sheets import shares
from exgen.course.store import Write
from exgen.errors import ExgenError
from exgen.rendering.labels import show_points


def _add(
    course: Course, assignment: Assignment, student: str, decide: Callable[[Record], Iterable[Event]], *also: Write
) -> Record:
    def decide_and_save() -> Record:
        record = read_record(course, assignment.name, student)
        for event in decide(record):
            record.add(event)
        save(course, [record], Change(also=list(also)))
        return record

    return retrying(decide_and_save)


def place_on(record: Record, label: str) -> Place:
    """What a label means on the student's latest sheet."""
    if record.sheet is None:
        raise ExgenError(f"No sheet of {record.assignment} has been issued to {record.holder}, so it has no {label}.")
    if place := locate(record.sheet, label):
        return place
    raise ExgenError(f"{record.holder}'s sheet has no part {label}. `exgen history` shows it.")


def override(
    course: Course,
    assignment: Assignment,
    student: str,
    label: str | None,
    points: Fraction | None,
    *,
    note: str,
    by: str,
) -> Score:
    """Set the points of a part, a problem or, with no label, the whole assignment. None takes an override away."""
    if not note.strip():
        raise ExgenError("An override needs a note that says why.")
    if points is not None and points < 0:
        raise ExgenError("Points cannot be negative.")

    def decide(record: Record) -> list[Overridden]:
        marks: dict[tuple[str | None, str | None], Fraction | None] = {(None, None): points}
        if label:
            place = place_on(record, label)
            each = shares(assignment, record, place, points) if points is not None else {}
            marks = {(place.slot.name, part.name): each.get(part.name) for part in place.parts}
        elif points is not None and points > assignment.out_of + Fraction(1, 200):
            raise ExgenError(f"{assignment.name} is out of {show_points(assignment.out_of)}.")
        if points is None and not marks.keys() & record.overrides.keys():
            raise ExgenError(f"{student} has no override of {label or 'the whole assignment'}.")
        return [
            Overridden(at=now(), by=by, note=storable(note), slot=slot, part=part, mark=mark)
            for (slot, part), mark in marks.items()
        ]

    return score_of(assignment, _add(course, assignment, student, decide))


def later_by(assignment: Assignment, days: int, hours: int = 0) -> datetime:
    """The class's due time, moved on. A day is the same time on the next date, whatever the clocks do."""
    if assignment.due is None:
        raise ExgenError(f"{assignment.name} has no due time to extend.")
    wall = wall_clock(assignment.due, assignment.zone) + timedelta(days=days)
    return (on_the_clock(wall, assignment.zone) if days else assignment.due) + timedelta(hours=hours)


def extend(
    course: Course, assignment: Assignment, student: str, due: datetime | None, *, note: str = "", by: str = ""
) -> str | None:
    """Give a student their own due time, or with None take it away. Returns a warning, if one is due."""
    usual = later_by(assignment, 0)
    if due and due <= usual:
        raise ExgenError(f"That is not after the class's due time, {show_time(usual, assignment.zone)}.")
    before = read_record(course, assignment.name, student)

    def keep_the_latest(connection: Connection) -> None:
        table, events = schema.assignments, schema.events
        row = table.c.name == assignment.name
        connection.execute(select(table.c.name).where(row).with_for_update()).all()  # one such count at a time
        query = select(events.c.holder, events.c.data).where(
            events.c.assignment == assignment.name, events.c.kind == Extended.__name__
        )
        latest = {row.holder: row.data for row in connection.execute(query.order_by(events.c.number))}
        extensions = (decode(Extended.__name__, data) for data in latest.values())
        times = [each.due.timestamp() for each in extensions if isinstance(each, Extended) and each.due]
        connection.execute(table.update().where(row).values(extended_until=max(times, default=None)))

    event = Extended(at=now(), by=by, note=storable(note), due=due)
    _add(course, assignment, student, lambda record: [event], keep_the_latest)
    if due and before.released:
        return f"The solutions are released, so {assignment.name} stays closed until `exgen release --undo`."
    if due and before.sheet and rules.solutions_are_out(assignment, before, now()):
        return f"{student} may have seen the solutions. `exgen reissue` gives them other numbers."
    return None


def add_attempts(
    course: Course,
    assignment: Assignment,
    student: str,
    attempts: int,
    label: str | None = None,
    *,
    note: str = "",
    by: str = "",
) -> None:
    """Set how many attempts a student has beyond the class's: on a part, a problem or, with no label, every part."""

    def decide(record: Record) -> list[Allowed]:
        place = place_on(record, label) if label else None
        slot = place.slot.name if place else None
        part = place.parts[0].name if place and place.index is not None else None
        return [Allowed(at=now(), by=by, note=storable(note), attempts=attempts, slot=slot, part=part)]

    _add(course, assignment, student, decide)


def excuse(
    course: Course, assignment: Assignment, student: str, excused: bool = True, *, note: str = "", by: str = ""
) -> None:
    _add(course, assignment, student, lambda _: [Excused(at=now(), by=by, note=storable(note), excused=excused)])


def release(course: Course, assignment: Assignment, *, early: bool = False, undo: bool = False) -> None:
    """Show solutions and feedback to the class, which also ends the assignment."""
    table = schema.assignments
    row = table.c.name == assignment.name
    with course.store.writing(alone=True) as connection:
        released, extended = connection.execute(select(table.c.released, table.c.extended_until).where(row)).one()
        if assignment.due and not (early or undo or released):
            closes = assignment.closes(max(assignment.due, datetime.fromtimestamp(extended or 0, UTC)))
            if closes and closes >= now():
                raise ExgenError(
                    f"Some students may answer {assignment.name} until {show_time(closes, assignment.zone)}, "
                    "and releasing it would close it for them. To do so all the same, add --early."
                )
        connection.execute(table.update().where(row).values(released=None if undo else released or now().timestamp()))
