"""Who is in the course. People are matched on an id and never on a name."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from string import ascii_uppercase

from sqlalchemy import Connection, select

from exgen.course import schema
from exgen.course.folder import Course
from exgen.errors import ExgenError

IDS = ("number", "login", "email", "lms_id")  # the first that a new student has becomes their id
VERSION = "version:"  # starts the name under which an exam version holds work, so no student's id may
VERSIONS = tuple(VERSION + letter for letter in ascii_uppercase)


@dataclass(frozen=True, slots=True)
class Student:
    id: str = ""  # fixed on joining, since seeds and work hang on it
    name: str = ""
    given: str = ""
    family: str = ""
    number: str = ""
    login: str = ""
    email: str = ""
    lms_id: str = ""
    active: bool = True


@dataclass(frozen=True, slots=True)
class Enrolment:
    joined: tuple[Student, ...]
    updated: tuple[Student, ...]
    unchanged: tuple[Student, ...]
    left: tuple[Student, ...]
    conflicts: tuple[str, ...]  # people who were skipped, and why


def identifiers(person: Student) -> tuple[str, ...]:
    return tuple(value for field in IDS if (value := getattr(person, field)))


def describe(person: Student) -> str:
    id, name = person.id or next(iter(identifiers(person)), ""), _full_name(person)
    return f"{name} ({id})" if name and id not in ("", name) else name or id


def _full_name(person: Student) -> str:
    return person.name.strip() or f"{person.given} {person.family}".strip()


def version_letter(text: str) -> str:
    """From `b` or `Version B`."""
    return text.strip().upper().removeprefix("VERSION").strip()


class Directory:
    """Students by each of their ids."""

    def __init__(self, people: Iterable[Student]) -> None:
        self.by_id: dict[str, Student] = {}
        self._owners: dict[tuple[str, str], set[str]] = {}
        for person in people:
            self.add(person)

    def add(self, person: Student) -> None:
        if old := self.by_id.get(person.id):
            for key in _keys(old):
                self._owners[key].discard(old.id)
        self.by_id[person.id] = person
        for key in _keys(person):
            self._owners.setdefault(key, set()).add(person.id)

    def find(self, *ids: str) -> Student | None:
        """The one student whom these ids name. An id that names nobody is passed over."""
        found = {owner for text in ids for owner in self._named(text.strip())}
        return self.by_id[found.pop()] if len(found) == 1 else None

    def _named(self, text: str) -> set[str]:
        if text in self.by_id:
            return {text}
        return {owner for field in ("id", *IDS) for owner in self._owners.get((field, text.casefold()), ())}

    def matches(self, person: Student) -> list[Student]:
        """Those who share an id with this person. A student number is never taken for an LMS's id."""
        keys = _keys(person)
        for field, other in (("login", "email"), ("email", "login")):  # many institutions sign in by address
            keys.append((other, getattr(person, field).casefold()))
        return [self.by_id[id] for id in sorted({owner for key in keys for owner in self._owners.get(key, ())})]


def _keys(person: Student) -> list[tuple[str, str]]:
    return [(field, value.casefold()) for field in ("id", *IDS) if (value := getattr(person, field))]


def students(course: Course, *, everyone: bool = False) -> list[Student]:
    """The class by family name; with `everyone`, also those who have left."""
    with course.store.reading() as connection:
        people = [person for person in _everyone(connection) if everyone or person.active]
    return sorted(people, key=lambda p: ((p.family or p.name).casefold(), p.given.casefold(), p.id))


def student(course: Course, any_id: str) -> Student:
    table = schema.students
    with course.store.reading() as connection:
        if any_id.isprintable() and (row := connection.execute(select(table).where(table.c.id == any_id)).first()):
            return Student(*row)
        people = _everyone(connection)
    if found := Directory(people).find(any_id):
        return found
    words, digits = set(any_id.casefold().replace(",", " ").split()), any_id.lstrip("0")
    near = [p for p in people if p.id.lstrip("0") == digits or (words and words <= set(p.name.casefold().split()))]
    hint = (
        f"Did you mean {' or '.join(map(describe, near))}?" if 0 < len(near) < 6 else "`exgen roster list` shows them."
    )
    raise ExgenError(f"{any_id!r} is not the id, login or email of one student. {hint}")


def enrol(course: Course, people: Iterable[Student], *, drop_missing: bool = False) -> Enrolment:
    """Add people, and fill in or update those already known. Whoever had left and is listed again is back."""
    people = list(people)
    with course.store.writing(alone=True) as connection:
        directory = Directory(_everyone(connection))
        before = dict(directory.by_id)
        listed: dict[str, Student] = {}
        in_doubt: set[str] = set()
        conflicts = []
        for person in people:
            matches = directory.matches(person)
            try:
                merged = _merge(person, matches, directory)
                if merged.id in listed:
                    raise ExgenError("is listed more than once; the first entry is kept")
            except ExgenError as error:
                conflicts.append(f"{describe(person)} {error}.")
                in_doubt.update(match.id for match in matches)
                continue
            directory.add(merged)
            listed[merged.id] = merged
        missing = [p for p in before.values() if p.active and p.id not in listed and p.id not in in_doubt]
        left = [replace(person, active=False) for person in missing if drop_missing]
        joined = [p for p in listed.values() if p.id not in before or not before[p.id].active]
        stayed = [p for p in listed.values() if p.id in before and before[p.id].active]
        updated = [p for p in stayed if p != before[p.id]]
        _save(course, connection, [*joined, *updated, *left])
    unchanged = tuple(p for p in stayed if p == before[p.id])
    return Enrolment(tuple(joined), tuple(updated), unchanged, tuple(left), tuple(conflicts))


def leave(course: Course, ids: Iterable[str]) -> list[Student]:
    """Take students off the roster. Their work is kept, and is theirs again if they return."""
    left = [replace(student(course, any_id), active=False) for any_id in ids]
    table = schema.students
    with course.store.writing(alone=True) as connection:
        connection.execute(table.update().where(table.c.id.in_([person.id for person in left])).values(active=False))
    return left


def _merge(person: Student, matches: list[Student], directory: Directory) -> Student:
    told = {field: value.strip() for field, value in asdict(person).items() if isinstance(value, str) and value.strip()}
    if any(not told.get(field, "").isprintable() or len(told.get(field, "")) > 255 for field in ("id", *IDS)):
        raise ExgenError("has an id with a control character, or of over 255 characters")
    told = {field: value.replace("\0", "") for field, value in told.items()}
    if name := _full_name(person):
        told["name"] = name.replace("\0", "")
    if len(matches) > 1:
        raise ExgenError(f"has ids of different students: {' and '.join(map(describe, matches))}")
    if matches:
        known = matches[0]
        if known.number and told.get("number", known.number).casefold() != known.number.casefold():
            raise ExgenError(f"shares an id with {describe(known)}, who has another student number")
        return replace(known, **told | {"id": known.id}, active=True)
    id = next((told[field] for field in ("id", *IDS) if field in told), None)
    if id is None:
        raise ExgenError("has no student number, login or email")
    if id.startswith(VERSION):
        raise ExgenError(f"has an id that starts with {VERSION!r}, which is kept for exam versions")
    if other := directory.by_id.get(id):
        raise ExgenError(f"would get the id of {describe(other)}. If they are one person, list a login or email too")
    return Student(**told | {"id": id}, active=True)


def _everyone(connection: Connection) -> list[Student]:
    return [Student(*row) for row in connection.execute(select(schema.students))]


def _save(course: Course, connection: Connection, people: list[Student]) -> None:
    if people:
        insert = course.store.insert(schema.students)
        upsert = insert.on_conflict_do_update(index_elements=["id"], set_=dict(insert.excluded))
        connection.execute(upsert, [asdict(person) for person in people])
