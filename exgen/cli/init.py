"""`exgen init`."""

from pathlib import Path

import click
from tzlocal import get_localzone_name

from exgen.cli.output import json_option, print_json, print_table
from exgen.course.settings import FILE, read_settings
from exgen.course.starting import copy_course, ready_assignments, start_course
from exgen.errors import ExgenError
from exgen.problems.files import read_text
from exgen.problems.yamlfile import read_plain


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--title", default="", help="The course's title. Default: the folder's name.")
@click.option("--timezone", metavar="ZONE", help="Such as Europe/Berlin. Default: this computer's.")
@click.option("--with", "ready", multiple=True, metavar="NAME", help="Add a ready assignment, or `all` of them.")
@click.option(
    "--from",
    "old",
    metavar="COURSE",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Copy last term's course, with a new secret and no student data.",
)
@json_option
def init_command(
    folder: Path, title: str, timezone: str | None, ready: tuple[str, ...], old: Path | None, as_json: bool
) -> None:
    """Start a course in DIR, or add ready assignments to the one there. No file is overwritten."""
    if old and (title or timezone or ready):
        raise click.UsageError(f"--from copies the course as it is. Edit its {FILE} afterwards.")
    offered = ready_assignments()
    existed = (folder / FILE).exists()
    if existed and (title or timezone):
        settings = read_settings(folder)
        if title not in ("", settings.title) or timezone not in (None, settings.timezone):
            raise ExgenError(f"{folder} is a course already. Set its title and time zone in {folder / FILE}.")
    if old:
        written = copy_course(old, folder)
    else:
        written = start_course(folder, title, timezone or _local_zone(), offered if "all" in ready else ready)
    others = {
        name: read_plain(read_text(path), str(path))[0]["title"]
        for name, path in offered.items()
        if not (folder / "assignments" / path.name).exists()
    }
    if as_json:
        print_json({"folder": str(folder), "written": [str(path) for path in written], "ready": others})
        return
    for path in written:
        click.echo(f"Wrote {path}")
    if existed:
        if written:
            return
        click.echo(f"{folder} is a course already, and nothing was added.")
    elif old:
        click.echo(
            "\nIt has a new secret and no students. Set this term's dates in assignments/, then import a roster."
        )
    else:
        click.echo(f"\nDeadlines are in {read_settings(folder).timezone}; {FILE} sets that. Next:\n  cd {folder}")
        click.echo("  exgen roster import FILE\n  exgen build hw1\n  exgen grade hw1 FOLDER\n  exgen gradebook")
    if others and not old:
        click.echo(f"\nAdd a ready assignment with `exgen init {folder} --with NAME`:")
        print_table(["Name", "Title"], others.items())


def _local_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except LookupError:
        return "UTC"
