"""`exgen roster`."""

from collections.abc import Iterable
from pathlib import Path

import click

from exgen.cli.output import inert, json_option, print_json, print_table
from exgen.course.folder import open_course
from exgen.course.roster import import_roster
from exgen.course.students import Student, describe, leave, students


@click.group("roster")
def roster_command() -> None:
    """Import and list students."""


@roster_command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--drop-missing", is_flag=True, help="Take students who are not in FILE off the roster. Work is kept.")
@json_option
def import_command(file: Path, drop_missing: bool, as_json: bool) -> None:
    """Add and update the students in FILE: a plain list, or an LMS's roster, gradebook or responses."""
    with open_course() as course:
        imported = import_roster(course, file, drop_missing=drop_missing)
    done = imported.enrolment
    groups = {"joined": done.joined, "updated": done.updated, "unchanged": done.unchanged, "left": done.left}
    if as_json:
        ids = {name: [each.id for each in group] for name, group in (groups | {"unlisted": imported.unlisted}).items()}
        print_json(ids | {"skipped": imported.skipped, "notes": imported.notes})
    else:
        counts = [f"{len(group)} {name}" for name, group in groups.items() if group]
        lines = [", ".join(counts or ["Nobody imported"]) + ".", *imported.notes]
        if done.left:
            lines.append(f"Left, with their work kept: {_names(done.left)}.")
        if imported.unlisted:
            lines.append(f"Not in this file, and kept (--drop-missing takes them off): {_names(imported.unlisted)}.")
        click.echo(inert("\n".join([*lines, *(f"Skipped: {reason}" for reason in imported.skipped)])))
    if imported.skipped:
        raise click.exceptions.Exit(1)


@roster_command.command("list")
@click.option("--all", "everyone", is_flag=True, help="Include students who have left.")
@json_option
def list_command(everyone: bool, as_json: bool) -> None:
    """List the class."""
    with open_course() as course:
        people = students(course, everyone=everyone)
    fields = ("id", "name", "login", "email")
    rows = [
        {field: getattr(person, field) or None for field in fields} | ({"left": not person.active} if everyone else {})
        for person in people
    ]
    if as_json:
        print_json(rows)
    elif people:
        print_table(
            [*fields, ""], [[*(row[f] or "" for f in fields), "left" if row.get("left") else ""] for row in rows]
        )
    else:
        click.echo("The roster is empty. Fill it with `exgen roster import FILE`.")


@roster_command.command("drop")
@click.argument("ids", metavar="STUDENT...", nargs=-1, required=True)
@json_option
def drop_command(ids: tuple[str, ...], as_json: bool) -> None:
    """Take students off the roster. Their work is kept, and importing them again brings it back."""
    with open_course() as course:
        left = leave(course, ids)
    if as_json:
        print_json({"left": [person.id for person in left]})
    else:
        click.echo(inert(f"Left, with their work kept: {_names(left)}."))


def _names(people: Iterable[Student]) -> str:
    return ", ".join(map(describe, people))
