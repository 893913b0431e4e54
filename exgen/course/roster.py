"""A roster file brought into the course."""

from dataclasses import dataclass, replace
from pathlib import Path

from exgen.course.folder import Course
from exgen.course.people import Listing, check_roster, describe, heading, identifiers, list_people, short_ids
from exgen.course.responses import SENT
from exgen.course.students import Directory, Enrolment, Student, enrol, students
from exgen.course.tables import read_table
from exgen.errors import FileError


@dataclass(frozen=True, slots=True)
class Imported:
    enrolment: Enrolment
    unlisted: tuple[Student, ...]  # on the roster and not in the file, and kept
    skipped: tuple[str, ...]  # people whom staff must look at
    notes: tuple[str, ...]


def import_roster(course: Course, path: Path, *, drop_missing: bool = False) -> Imported:
    listing = list_people(read_table(path))
    check_roster(listing)
    before = students(course, everyone=True)
    people, skipped = _enrollable(listing, before)
    if skipped and drop_missing:
        raise FileError(
            str(path), listing.people[0][1].line, f"Nobody is dropped while a row is in doubt. {skipped[0]}"
        )
    enrolment = enrol(course, people, drop_missing=drop_missing)

    notes = [f"Line {row.line} is not a student: {next(filter(None, row.cells))}" for row in listing.others]
    if short := short_ids(listing):
        notes.append(f"Some ids are shorter than the rest, such as {short[0]}. Did a spreadsheet drop their zeros?")
    names = {person.name.casefold(): person for person in before if person.name}
    for person in enrolment.joined:
        if (namesake := names.get(person.name.casefold())) and namesake.id != person.id:
            notes.append(
                f"{describe(person)} shares a name but no id with {describe(namesake)}. If they are one person, "
                f"take the new one off: exgen roster drop {person.id}"
            )
    listed = {person.id for person in (*enrolment.joined, *enrolment.updated, *enrolment.unchanged, *enrolment.left)}
    unlisted = tuple(person for person in before if person.active and person.id not in listed)
    return Imported(enrolment, unlisted, (*skipped, *enrolment.conflicts), tuple(notes))


def _enrollable(listing: Listing, known: list[Student]) -> tuple[list[Student], list[str]]:
    directory = Directory(known)
    unpadded = {person.number.lstrip("0"): person for person in known if person.number.isdigit()}
    named = {person.name.casefold(): person for person in known}
    responses = listing.header is not None and not SENT.isdisjoint(map(heading, listing.header.cells))
    any_ids = any(identifiers(person) for person, _ in listing.people)
    people: list[Student] = []
    seen: set[Student] = set()
    skipped = []
    for person, row in listing.people:
        if responses and person in seen:  # a second attempt at a quiz
            continue
        seen.add(person)
        twin = unpadded.get(person.number.lstrip("0")) if person.number.isdigit() else None
        namesake = named.get(person.name.casefold())
        if twin and twin.number != person.number:
            skipped.append(f"Line {row.line}: {person.number} is {describe(twin)} but for its leading zeros.")
        elif any_ids:
            # A plain list does not say which kind of id it holds.
            same = directory.find(person.number) if listing.header is None else None
            people.append(replace(person, id=same.id, number=same.number) if same else person)
        elif namesake and namesake.id != namesake.name:
            skipped.append(f"Line {row.line}: a name alone does not show whether this is {describe(namesake)}.")
        else:
            people.append(replace(person, id=person.name))
    return people, skipped
