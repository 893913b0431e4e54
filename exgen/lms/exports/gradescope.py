"""A Gradescope autograder: this very exgen, and each student's issued work. `autograder` is what runs there."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from importlib import metadata, resources
from pathlib import Path

from sqlalchemy import select

from exgen.course import schema
from exgen.course.assignments import Assignment
from exgen.course.events import adapter, encode
from exgen.course.folder import Course, open_course
from exgen.course.instances import load_instances
from exgen.course.issuing import issue_all
from exgen.course.ledger import read_records, read_versions
from exgen.course.students import Student, students
from exgen.errors import ExgenError
from exgen.lms.exports import bundle
from exgen.lms.exports.request import Export, Fate, Request
from exgen.lms.exports.zipping import zipped
from exgen.rendering.labels import part_label, show_points
from exgen.rendering.templating import environment

_PACKAGES = ("exgen", "graders", "exgen.templates", "exgen.problem_banks")
_BY_HAND = "the answer and its marking guide are in the autograder's output for staff"


def export(request: Request) -> Export:
    with open_course() as course:
        assignment = course.assignment(request.name)
        if assignment.trouble:
            raise ExgenError(assignment.trouble)
        people = students(course)
        unreachable = [each.id for each in people if not any("@" in id for id in (each.id, each.login, each.email))]
        if len(unreachable) == len(people):
            raise ExgenError(
                "Gradescope knows a student only by email address, and the roster has none. "
                "Import one that has them: exgen roster import FILE"
            )
        if read_versions(course, assignment.name):
            raise ExgenError(f"{assignment.name} has lettered versions. Gradescope needs a sheet for each student.")
        parts = {
            (problem.number, problem.question.problem, at, part.name, part.kind == "manual")
            for issued in issue_all(course, assignment, [each.id for each in people])
            for problem in issued.sheet.problems
            for at, part in enumerate(problem.question.parts)
        }
        files = {bundle.FILE: adapter(bundle.Bundle).dump_json(_bundle(course, assignment, people))}
        templates = environment(course.root / "templates")
    for script in ("setup.sh", "run_autograder"):
        text = templates.get_template(f"exports/gradescope/{script}").render(python="{}.{}".format(*sys.version_info))
        files[script] = text.encode()
    files["requirements.txt"] = "".join(_requirements()).encode()
    notes = [
        f"Make it a programming assignment of {show_points(assignment.out_of)} points, with no group submissions.",
        f"Give each student the sheet and the answers file that `exgen build {assignment.name}` writes.",
        "Export again after a change to the roster or the assignment, or an extension, override, regrade or reissue.",
        "Marks stay in Gradescope: they do not reach exgen's gradebook or report.",
    ]
    if assignment.feedback != "immediately":
        notes.append("Students see their marks only once you publish the grades in Gradescope.")
    if unreachable:
        notes.append(f"These students have no email address, so they cannot be marked: {', '.join(unreachable)}.")
    fates = tuple(
        Fate(part_label(number, at), problem, name, "hand" if by_hand else "exgen", (_BY_HAND,) * by_hand)
        for number, problem, at, name, by_hand in sorted(parts)
    )
    return Export(zipped(files | dict(_code())), fates, tuple(notes))


def _bundle(course: Course, assignment: Assignment, people: list[Student]) -> bundle.Bundle:
    records = read_records(course, assignment.name, [each.id for each in people])
    stored = load_instances(course, {id for record in records.values() for id in bundle.instances_in(record)})
    table = schema.problem_copies
    query = select(table.c.digest, table.c.files).where(table.c.digest.in_({each.copy for each in stored.values()}))
    with course.store.reading() as connection:
        copies = {digest: json.loads(files) for digest, files in connection.execute(query)}
    return bundle.Bundle(
        assignment,
        next(iter(records.values())).released,
        tuple(Student(each.id, login=each.login, email=each.email) for each in people),
        {  # staff's notes, such as the reason for an extension, stay at home
            id: tuple((type(event).__name__, encode(replace(event, by="", note=""))) for event in record.events)
            for id, record in records.items()
        },
        {id: {name: text for name, text in each.row.items() if name != "solution"} for id, each in stored.items()},
        copies,
    )


def _code() -> Iterator[tuple[str, bytes]]:
    """The code that issued the work is the code that marks it."""
    for package in _PACKAGES:
        folder = Path(str(resources.files(package)))
        for path in sorted(folder.rglob("__init__.py" if "." in package else "*.py")):
            yield f"{package.replace('.', '/')}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _requirements() -> Iterator[str]:
    """exgen's dependencies at the versions installed here. A course's problems may import any of them."""
    for requirement in metadata.requires("exgen-autograder") or ():
        if ";" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            yield f"{name}=={metadata.version(name)}\n"
