"""`exgen gradebook`."""

import codecs
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json, print_table
from exgen.course.folder import open_course
from exgen.course.gradebook import Gradebook, gradebook, number
from exgen.course.students import Directory, students
from exgen.lms.gradebook_upload import Filled, fill_file
from exgen.rendering.labels import show_points
from exgen.saving import save

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("gradebook")
@assignment_argument("names", "[ASSIGNMENT]...", nargs=-1)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--into", type=click.Path(exists=True, dir_okay=False, path_type=Path), metavar="LMS_FILE",
              help="Fill in a copy of your Canvas, Moodle, Blackboard or Brightspace export.")  # fmt: skip
@click.option("--column", metavar="TITLE", help="The column to fill or add. By default, the assignment's title.")
@click.option(
    "--out-of", type=click.FloatRange(0, 1e9, min_open=True), help="The column's maximum, if not in the file."
)
@click.option("--out", type=FILE, help="Where to write. For --into, LMS_FILE's name with .filled added.")
@json_option
def gradebook_command(
    names: tuple[str, ...],
    as_csv: bool,
    into: Path | None,
    column: str | None,
    out_of: float | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Show scores, or fill in an LMS's gradebook file."""
    if not into and (column or out_of):
        raise click.UsageError("--column and --out-of go with --into.")
    if as_csv and (into or as_json):
        raise click.UsageError("--csv does not go with --into or --json.")
    if out and as_json and not into:
        raise click.UsageError("--out writes CSV. To save JSON, redirect the output.")
    with open_course() as course:
        book = gradebook(course, names)
        directory = Directory(students(course, everyone=True) if into else ())
        for trouble in (*course.troubles(), *book.warnings()):
            click.echo(inert(f"Warning: {trouble}"), err=True)
    if into:
        most = Fraction(str(out_of)) if out_of else None
        _report(*fill_file(into, book, directory, out=out, column=column, out_of=most), as_json)
    elif as_json:
        print_json(book.json())
    elif out:
        save(out, codecs.BOM_UTF8 + book.csv().encode())  # without the mark, Excel garbles accents
        click.echo(f"Wrote {out}.")
    elif as_csv:
        click.echo(book.csv().encode(), nl=False)
    else:
        print_gradebook(book)


def print_gradebook(book: Gradebook) -> None:
    print_table(*book.table())
    if any(grade.waiting for grades in book.grades.values() for grade in grades.values()):
        click.echo("* Something is waiting for `exgen review`, so the score may rise.")


def _report(path: Path, columns: list[Filled], as_json: bool) -> None:
    if as_json:
        fields = [asdict(filled) | {"out_of": number(filled.out_of)} for filled in columns]
        print_json({"file": str(path), "columns": [{k: v for k, v in each.items() if k != "data"} for each in fields]})
        return
    for filled in columns:
        most = f", out of {show_points(filled.out_of)}" if filled.out_of else ""
        lines = [
            f"{'Added' if filled.created else 'Filled'} {filled.column!r}{most}: {filled.written} written.",
            *(f"  Changed: {text}" for text in filled.replaced),
            *(f"  Left alone: {text}" for text in filled.kept),
            *(f"  Not matched to a student of the course: {text}" for text in filled.not_in_course),
            *(f"  Has a score but no row in the file: {text}" for text in filled.not_in_file),
            *(f"  {note}" for note in filled.notes),
        ]
        click.echo(inert("\n".join(lines)))
    click.echo(f"Upload {path}.")
