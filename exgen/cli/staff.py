"""What the commands that change students' work share."""

import getpass
from collections.abc import Iterable
from fractions import Fraction

import click

from exgen.cli.output import inert
from exgen.course.assignments import Assignment, read_points
from exgen.course.folder import Course
from exgen.course.scores import Score
from exgen.course.students import Student, describe, student
from exgen.rendering.labels import show_points

note_option = click.option("--note", default="", help="Why; kept in the history.")


def whoami() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account with no name, as in some containers
        return "staff"


def named_assignment(course: Course, name: str) -> Assignment:
    assignment = course.assignment(name)
    if assignment.trouble:
        click.echo(f"Warning: {assignment.trouble}", err=True)
    return assignment


def named_students(course: Course, ids: Iterable[str]) -> list[Student]:
    """All of them, before anything is done for any."""
    return list(dict.fromkeys(student(course, id) for id in ids))


def points_given(text: str) -> Fraction:
    try:
        return read_points(text)
    except ValueError as error:
        raise click.BadParameter(f"{error}.") from None


def as_text(points: Fraction | None) -> str:
    return "-" if points is None else show_points(points)


def named(person: Student) -> str:
    return inert(describe(person))


def score_text(score: Score) -> str:
    return score.state if score.points is None else f"{as_text(score.points)} / {as_text(score.out_of)}"


def shortened(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:24]}…{text[-25:]}"
