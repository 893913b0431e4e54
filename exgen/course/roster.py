"""A roster file brought into the course."""

from dataclasses import dataclass, replace
from pathlib import Path

from exgen.course.folder import Course
from exgen.course.people import Listing, check_roster, heading, list_people, recognised, short_ids
from exgen.course.responses import SENT
from exgen.course.students import IDS, Directory, Enrolment, Student, describe, enrol, identifiers, students
from exgen.course.tables import Table, only_fitting, read_sheets
from exgen.errors import FileError


@dataclass(frozen=True, slots=True)
class Imported:
    enrolment: Enrolment
    unlisted: tuple[Student, ...]  # on the roster and not in the file, and kept
    skipped: tuple[str, ...]  # people whom staff must look at
    notes: tuple[str, ...]


def import_roster(course: Course, path: Path, *, drop_missing: bool = False) -> Imported:
    listing, notes = only_fitting(read_sheets(path), _roster)
    before = students(course, everyone=True)
    people, skipped = _enrollable(listing, before)
    if skipped and drop_missing:
        raise FileError(
            str(path), listing.people[0][1].line, f"Nobody is dropped while a row is in doubt. {skipped[0]}"
        )
    enrolment = enrol(course, people, drop_missing=drop_missing)

    notes += [f"Line {row.line} is not a student: {next(filter(None, row.cells))}" for row in listing.others]
    if short := short_ids(listing):
        notes.append(f"Some ids are shorter than the rest, such as {short[0]}. Did a spreadsheet drop their zeros?")
    listed = {person.id for person in (*enrolment.joined, *enrolment.updated, *enrolment.unchanged, *enrolment.left)}
    unlisted = tuple(person for person in before if person.active and person.id not in listed)
    return Imported(enrolment, unlisted, (*skipped, *enrolment.conflicts), tuple(notes))


def _roster(table: Table) -> Listing:
    check_roster(listing := list_people(table))
    return listing


def _enrollable(listing: Listing, known: list[Student]) -> tuple[list[Student], list[str]]:
    directory = Directory(known)
    unpadded = {person.number.lstrip("0"): person for person in known if person.number.isdigit()}
    named = {person.name.casefold(): person for person in known if person.name}
    responses = listing.header is not None and not SENT.isdisjoint(map(heading, listing.header.cells))
    names_only = not any(identifiers(person) for person, _ in listing.people)
    people: list[Student] = []
    seen: set[Student] = set()
    skipped = []
    for person, row in listing.people:
        if responses and person in seen:  # a second attempt at a quiz
            continue
        seen.add(person)
        twin = unpadded.get(person.number.lstrip("0")) if person.number.isdigit() else None
        if twin and twin.number != person.number:
            skipped.append(f"Line {row.line}: {person.number} is {describe(twin)} but for its leading zeros.")
            continue
        person = replace(person, id=person.name) if names_only else recognised(person, directory)
        # A bare "id" may be a login or an address as well as a student number.
        same = directory.find(person.number) if person.number else None
        if same and person.number.casefold() in (same.login.casefold(), same.email.casefold()):
            person = replace(person, id=same.id, number=same.number)
        namesake = None if directory.matches(person) else named.get(person.name.casefold())
        if namesake and not any(getattr(person, field) and getattr(namesake, field) for field in IDS):
            skipped.append(
                f"Line {row.line}: a name alone does not show whether {describe(person)} is {describe(namesake)}. "
                "Import a row with the ids of both, or with an id that tells them apart."
            )
        else:
            people.append(person)
    return people, skipped
