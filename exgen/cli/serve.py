"""`exgen serve` and `exgen token`."""

import gc
import logging
import signal
import socket
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

import click

from exgen.cli.output import inert, json_option, print_json, print_table
from exgen.course.clock import show_time
from exgen.course.folder import Course, open_course
from exgen.course.students import Student, student, students
from exgen.errors import ExgenError
from exgen.server import tokens
from exgen.server.tokens import Who


def _origin(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and bare and parts.port != 0:
            usual = ":443" if parts.scheme == "https" else ":80"
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}"
    raise click.BadParameter("write the server's address with no path, such as https://exgen.example.edu.")


url_option = click.option(
    "--url", envvar="EXGEN_URL", show_envvar=True, callback=_origin, help="The address at which users reach the server."
)


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@url_option
def serve_command(port: int, host: str, url: str | None) -> None:
    """Serve the course to students, staff and an LMS, until Ctrl-C."""
    from exgen.server.app import create_app, run

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with open_course() as course, _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        local = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        for trouble in course.troubles():
            click.echo(f"Warning: {trouble}", err=True)
        if not ip_address(address).is_loopback and not (url or "").startswith("https:"):
            click.echo(
                "Warning: tokens would cross the network unencrypted. Put TLS in front, and give --url.", err=True
            )

        def ready() -> None:
            gc.freeze()  # or every full collection would walk all that was imported
            gc.set_threshold(50_000)  # and a rush's requests would be walked many times while they wait
            click.echo(f"Serving {inert(course.title)} at {local}" + (f" for {url}" if url else ""))
            click.echo(
                "Sign in with a token from `exgen token STUDENT` or `exgen token --staff NAME`. Ctrl-C stops it."
            )

        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # uvicorn raises it again, and a snapshot is still to come
        with suppress(KeyboardInterrupt):
            run(create_app(course, url), listener, ready)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise ExgenError(f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host.") from None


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
