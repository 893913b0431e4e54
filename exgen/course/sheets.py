"""Which of a record's problems count under an assignment as it is today, and the sheet that shows them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from exgen.course.assignments import Assignment, Entry
from exgen.course.events import Slot
from exgen.course.folder import Course
from exgen.course.instances import Stored, load_instances
from exgen.course.records import Place, Record
from exgen.course.rules import due_for
from exgen.errors import ExgenError
from exgen.problems.shown import Question, Solution
from exgen.rendering.labels import part_label, show_points


@dataclass(frozen=True, slots=True)
class SheetProblem:
    number: int
    points: Fraction
    question: Question  # its parts' points add up to the problem's
    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    """What a student is given. It holds no key and no seed."""

    assignment: str
    title: str
    instructions: str
    student: str | None
    version: str | None
    code: str
    due: datetime | None
    out_of: Fraction
    problems: tuple[SheetProblem, ...]


@dataclass(frozen=True, slots=True)
class KeyedSheet:
    sheet: Sheet
    solutions: tuple[Solution, ...]


def arrange(assignment: Assignment, record: Record) -> list[tuple[Entry, Slot | None]]:
    """For each problem that the assignment asks for, the one issued. An edit takes away nothing that it still lists."""
    entries = [entry for entry in assignment.entries for _ in range(entry.pick)]
    free = record.held()
    slots: list[Slot | None] = [None] * len(entries)
    for fits in _FITS:
        for index, entry in enumerate(entries):
            if slots[index] is None:
                for position, slot in enumerate(free):
                    if fits(entry, slot):
                        slots[index] = free.pop(position)
                        break
    return list(zip(entries, slots, strict=True))


_FITS: tuple[Callable[[Entry, Slot], bool], ...] = (
    lambda entry, slot: entry.fingerprint == slot.entry,
    lambda entry, slot: entry.pool == (slot.problem,),
    lambda entry, slot: slot.problem in entry.pool,
)


def entries_by_slot(assignment: Assignment, record: Record) -> dict[str, Entry]:
    return {slot.name: entry for entry, slot in arrange(assignment, record) if slot}


def shares(assignment: Assignment, record: Record, place: Place, points: Fraction) -> dict[str, Fraction]:
    """Points given by hand, as each part's share. Those for a whole problem are spread evenly."""
    entry = entries_by_slot(assignment, record).get(place.slot.name)
    if entry is None:
        raise ExgenError(f"{place.label} is no longer part of {assignment.name}.")
    out_of = entry.points * sum(part.weight for part in place.parts)
    if abs(points - out_of) <= Fraction(1, 200):  # full marks, as they are shown to two places
        points = out_of
    if points > out_of:
        raise ExgenError(f"{place.label} is out of {show_points(out_of)}.")
    return {part.name: points / out_of if out_of else Fraction(0) for part in place.parts}


def instances_of(course: Course, records: Iterable[Record], known: Mapping[str, Stored] = {}) -> dict[str, Stored]:
    """The instances on these records' latest sheets."""
    ids = {record.instance(slot.origin) for record in records if record.sheet for slot in record.sheet.slots}
    return {**known, **load_instances(course, ids - known.keys())}


def sheet_of(assignment: Assignment, record: Record, instances: Mapping[str, Stored]) -> Sheet:
    assert record.sheet
    entries = entries_by_slot(assignment, record)
    problems = []
    for number, slot in enumerate(record.sheet.slots, 1):
        points = entries[slot.name].points if slot.name in entries else Fraction(0)
        question = instances[record.instance(slot.origin)].question
        parts = tuple(
            replace(prompt, points=points * part.weight)
            for prompt, part in zip(question.parts, slot.parts, strict=True)
        )
        labels = tuple(part_label(number, index) for index in range(len(parts)))
        problems.append(SheetProblem(number, points, replace(question, parts=parts), labels))
    return Sheet(
        assignment.name,
        assignment.title,
        assignment.instructions,
        record.student,
        record.version,
        record.sheet.code,
        due_for(assignment, record),
        assignment.out_of,
        tuple(problems),
    )


def solutions_of(record: Record, instances: Mapping[str, Stored]) -> tuple[Solution, ...]:
    assert record.sheet
    return tuple(instances[record.instance(slot.origin)].solution for slot in record.sheet.slots)


def short_code(signature: bytes) -> str:
    """Forty bits, in letters that nobody misreads.

    >>> short_code(bytes(range(1, 33)))
    '2345-6789'
    """
    letters = "".join("123456789ABCDEFGHJKMNPQRSTVWXYZ0"[byte % 32] for byte in signature[:8])
    return f"{letters[:4]}-{letters[4:]}"


def read_code(text: str) -> str:
    """A code as a person may have typed it."""
    letters = "".join(filter(str.isalnum, text.upper())).translate(str.maketrans("OIL", "011"))
    return f"{letters[:4]}-{letters[4:]}"
