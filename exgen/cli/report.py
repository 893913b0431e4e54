"""`exgen report`."""

from dataclasses import asdict
from pathlib import Path

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json
from exgen.course.folder import open_course
from exgen.course.report import report
from exgen.course.report_page import write_report
from exgen.errors import ExgenError


@click.command("report")
@assignment_argument("names", "[ASSIGNMENT]...", nargs=-1)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The page. By default, in reports/.")
@json_option
def report_command(names: tuple[str, ...], out: Path | None, as_json: bool) -> None:
    """Write a page on how the class did, on the assignments named or on all."""
    with open_course() as course:
        assignments = [course.assignment(name, lenient=True) for name in names] or course.assignments()
        if not assignments:
            raise ExgenError("The course has no assignments to report on.")
        for assignment in assignments:
            if assignment.trouble:
                click.echo(inert(f"Warning: {assignment.trouble}"), err=True)
        reports = [report(course, assignment) for assignment in assignments]
        out = out or course.root / "reports" / f"{assignments[0].name if len(names) == 1 else 'course'}.html"
        write_report(course, reports, out)
    if as_json:
        print_json({"file": str(out), "assignments": list(map(asdict, reports))})
    else:
        click.echo(f"Wrote {out}.")
