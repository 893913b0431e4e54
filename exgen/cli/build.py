"""`exgen build`."""

from functools import partial
from pathlib import Path

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json, progress
from exgen.cli.staff import named_assignment, named_students
from exgen.course.folder import open_course
from exgen.course.printing import Built, build, printer_for
from exgen.rendering.documents import PAPERS, SUFFIXES

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("build")
@assignment_argument("assignment")
@click.option("--out", type=_FOLDER, help="Where sheets and blank answers files go.  [default: sheets/ASSIGNMENT]")
@click.option("--keys", type=_FOLDER, help="Where keys go.  [default: keys/ASSIGNMENT]")
@click.option("--format", type=click.Choice(list(SUFFIXES)), default="pdf", show_default=True)
@click.option("--versions", type=click.IntRange(1, 26), metavar="N", help="Make N lettered exam papers, without names.")
@click.option("--student", "only", multiple=True, metavar="ID", help="Build for this student only. May be repeated.")
@click.option("--merge", type=click.Path(dir_okay=False, path_type=Path), help="Also join the sheets in one PDF.")
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), help="[default: the course's]")
@click.option("--large", is_flag=True, help="Use large print.")
@json_option
def build_command(
    assignment: str,
    out: Path | None,
    keys: Path | None,
    format: str,
    versions: int | None,
    only: tuple[str, ...],
    merge: Path | None,
    paper: str | None,
    large: bool,
    as_json: bool,
) -> None:
    """Write each student's sheet, blank answers file and key. Building again gives everyone the same problems."""
    if versions and only:
        raise click.UsageError("--versions makes papers without names, so it cannot go with --student.")
    if merge and (format != "pdf" or merge.suffix.lower() != ".pdf"):
        raise click.UsageError("--merge joins PDFs. It needs the pdf format and a file name that ends in .pdf.")
    with open_course() as course:
        built = build(
            course,
            named_assignment(course, assignment),
            out,
            keys,
            printer=printer_for(course, format, paper=paper, large=large),
            versions=versions,
            only=[student.id for student in named_students(course, only)],
            merge=merge,
            progress=partial(progress, label="Printing"),
        )
    if as_json:
        print_json(
            {
                "out": str(built.out),
                "keys": str(built.keys),
                "sheets": list(map(str, built.sheets)),
                "merged": built.merged and str(built.merged),
                "kept": list(map(str, built.kept)),
                "failed": built.troubles,
            }
        )
    else:
        click.echo(inert("\n".join(_summary(built, merge))))
    if built.troubles:
        raise click.exceptions.Exit(1)


def _summary(built: Built, merge: Path | None) -> list[str]:
    count = len(built.sheets)
    lines = [f"{count} sheet{'s' * (count != 1)} in {built.out}", f"Keys in {built.keys}"]
    if merge:
        lines.append(f"For the printer: {merge}" if built.merged else f"{merge} was not written, as it would be short.")
    if built.kept:
        names = ", ".join(path.name for path in built.kept[:5]) + ", ..." * (len(built.kept) > 5)
        lines.append(f"Already filled in, and left alone ({len(built.kept)}): {names}")
    return lines + [f"Not printed for {who}: {why}" for who, why in built.troubles.items()]
