"""`exgen token`."""

from datetime import UTC, datetime, timedelta

import click

from exgen.cli.output import json_option, print_json, print_table
from exgen.cli.serve import url_option
from exgen.course.clock import show_time
from exgen.course.folder import Course, open_course
from exgen.course.students import Student, student, students
from exgen.errors import ExgenError
from exgen.server import tokens
from exgen.server.tokens import Who


@click.command("token")
@click.argument("person", metavar="[STUDENT]", required=False)
@click.option("--all", "everyone", is_flag=True, help="For the whole class, as CSV for a mail merge.")
@click.option("--staff", is_flag=True, help="For a member of staff, under the name given in place of STUDENT.")
@click.option("--link", is_flag=True, help="Make a link that signs a browser in once. Needs --url.")
@url_option
@click.option("--days", type=click.IntRange(1, 3650), help="Expire after so many days. [default: never; links, 14]")
@click.option("--revoke", is_flag=True, help="End all their tokens, links and sessions.")
@click.option("--list", "listing", is_flag=True, help="Show who holds what. The secrets themselves are not kept.")
@json_option
def token_command(
    person: str | None,
    everyone: bool,
    staff: bool,
    link: bool,
    url: str | None,
    days: int | None,
    revoke: bool,
    listing: bool,
    as_json: bool,
) -> None:
    """Print a new token that signs STUDENT in, from the terminal or a browser. Earlier ones go on working."""
    if (person is not None) + everyone + listing != 1 or (staff and person is None):
        raise click.UsageError("Give one of STUDENT, --staff NAME, --all and --list.")
    if revoke + listing + bool(link or days) > 1:
        raise click.UsageError("Make, revoke or list: one at a time.")
    if link and not url:
        raise click.UsageError("A link needs the server's address: add --url https://exgen.example.edu.")
    if staff and not (person and person.strip() and person.isprintable()):
        raise click.UsageError("A member of staff needs a name, which the history records.")
    with open_course() as course:
        if listing:
            return _list(course, as_json)
        if person is None:
            people = students(course)
        else:
            people = [Student(person.strip(), person.strip()) if staff else student(course, person)]
        holders = [Who("staff" if staff else "student", each.id) for each in people]
        if revoke:
            count = tokens.revoke(course, holders)
            if staff and not count:
                raise ExgenError(
                    f"No member of staff named {person} holds a token. `exgen token --list` shows who does."
                )
            return print_json({"revoked": count}) if as_json else click.echo(f"Revoked: {count}.")
        if not people:
            raise ExgenError("The roster is empty. Run `exgen roster import FILE` first.")
        if not people[0].active:
            raise ExgenError(f"{people[0].id} has left the course. Import a roster that lists them first.")
        life = timedelta(days=days) if days else None
        made = {}
        if everyone or not link:
            made["token"] = tokens.grant(course, holders, "token", life)
        if link:
            links = tokens.grant(course, holders, "link", life or tokens.LINK_LIFE)
            made["link"] = [f"{url}/signin#{secret}" for secret in links]
    header = ["id", "name", "email", *made]
    rows = [[each.id, each.name, each.email, *secrets] for each, *secrets in zip(people, *made.values(), strict=True)]
    if as_json:
        records = [dict(zip(header, row, strict=True)) for row in rows]
        return print_json(records if everyone else records[0])
    if not everyone:
        return click.echo(rows[0][-1])
    from exgen.course.tables import safe_csv

    return click.echo(safe_csv([header, *rows]).encode(), nl=False)


def _list(course: Course, as_json: bool) -> None:
    def shown(seconds: float) -> str:
        moment = datetime.fromtimestamp(seconds, UTC)
        return moment.isoformat(timespec="seconds") if as_json else show_time(moment, course.zone)

    header = ["role", "id", "kind", "created", "expires"]
    rows = [[*row[:3], shown(row[3]), shown(row[4]) if row[4] else None] for row in tokens.granted(course)]
    if as_json:
        print_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        print_table([name.title() for name in header], [[cell or "never" for cell in row] for row in rows])
