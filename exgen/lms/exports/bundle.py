"""What a Gradescope autograder knows of a course: one assignment as issued. It holds no name and no course secret."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from exgen.course import events
from exgen.course.assignments import Assignment
from exgen.course.instances import Marker, Stored
from exgen.course.lettering import as_lettered
from exgen.course.records import Record
from exgen.course.students import Student
from exgen.problems import problem_from_files, restore

FILE = "class.json"


@dataclass(frozen=True, slots=True)
class Bundle:
    assignment: Assignment
    released: datetime | None
    students: tuple[Student, ...]
    events: Mapping[str, tuple[tuple[str, str], ...]]  # by student: each one's kind and JSON
    instances: Mapping[str, Mapping[str, str]]
    copies: Mapping[str, Mapping[str, str]]  # each problem's files, by their digest

    def record(self, student: str) -> Record:
        record = Record(self.assignment.name, student, enrolled=True, released=self.released)
        for kind, data in self.events[student]:
            record.add(events.decode(kind, data))
        return record

    def marker(self, id: str) -> Marker:
        stored = Stored(self.instances[id])
        instance = restore(problem_from_files(stored.problem, self.copies[stored.copy]), stored.seed, stored.params)
        return Marker(as_lettered(instance, stored.question, stored.keys), stored.keys)


def instances_in(record: Record) -> set[str]:
    return {record.instance(slot.origin) for sheet in record.sheets.values() for slot in sheet.slots}
