"""`exgen grade`."""

from pathlib import Path

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json, progress
from exgen.cli.staff import named_assignment, whoami
from exgen.course.clock import read_time
from exgen.course.feedback import write_feedback
from exgen.course.folder import open_course
from exgen.course.handins import collect
from exgen.course.papers import mark_papers
from exgen.course.people import some
from exgen.course.students import students
from exgen.course.summary import Summary, summarise
from exgen.rendering.documents import SUFFIXES

SHOWN = 20  # review items


def _columns(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter('write it as "HEADING=1a".')
    return {heading.strip(): label.strip() for heading, _, label in (pair.rpartition("=") for pair in pairs)}


@click.command("grade")
@assignment_argument()
@click.argument("paths", metavar="[FILE|DIR|ZIP]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--at", metavar="TIME", help="When this work came in, for late penalties.  [default: on time]")
@click.option("--column", "columns", multiple=True, metavar="HEADING=LABEL", callback=_columns,
              help="The part that a table's column answers. May be repeated.")  # fmt: skip
@click.option("--sheet", type=click.Choice(["first", "latest"]),
              help="The sheet that a table's rows answer, if students have had several.")  # fmt: skip
@click.option("--feedback", "folder", type=click.Path(file_okay=False, path_type=Path),
              help="Where feedback sheets go.  [default: feedback/ASSIGNMENT]")  # fmt: skip
@click.option("--format", type=click.Choice([*SUFFIXES, "none"]), default="html", show_default=True,
              help="Of the feedback sheets.")  # fmt: skip
@json_option
def grade_command(
    name: str,
    paths: tuple[Path, ...],
    at: str | None,
    columns: dict[str, str],
    sheet: str | None,
    folder: Path | None,
    format: str,
    as_json: bool,
) -> None:
    """Mark answers files, a folder or an LMS's zip of them, or a table with a row per student.

    With no files, write everybody's feedback sheet afresh, as after a review or a regrade.
    """
    with open_course() as course:
        assignment = named_assignment(course, name)
        when = read_time(at, course.zone, deadline=False) if at else None
        found = collect(course, assignment, paths, at=when, sheet=sheet or "", columns=columns)
        marking = mark_papers(course, assignment, found.papers, whoami())
        summary = summarise(course, assignment, found, progress(marking, len(found.papers), "Marking"))
        folder = folder or course.root / "feedback" / assignment.name
        ids = summary.students if paths else [student.id for student in students(course)]
        printing = () if format == "none" else write_feedback(course, assignment, ids, folder, format)
        troubles = {done.path: done.trouble for done in progress(printing, len(ids), "Writing feedback")}
    written = [str(path) for path, trouble in troubles.items() if not trouble]
    faults = [*summary.refused, *(f"{path} was not written: {why}" for path, why in troubles.items() if why)]
    if paths and not found.papers and not faults:
        faults.append(f"There is nothing to mark in {', '.join(map(str, paths))}.")
    if as_json:
        print_json(summary.json() | {"feedback": written, "refused": faults})
    else:
        print_summary(summary)
        if written:
            click.echo(f"Feedback sheets ({len(written)}): {folder}")
        for fault in faults:
            click.echo(inert(f"Error: {fault}"), err=True)
    if faults:
        raise click.exceptions.Exit(1)


def print_summary(summary: Summary) -> None:
    counts = {"marked": summary.marked, "already seen": summary.unchanged, "not marked": summary.unmarked}
    lines = [
        f"{title}: {', '.join(f'{count} {what}' for what, count in tally.items() if count)}."
        for title, tally in (("Hand-ins", counts), ("Answers", summary.answers))
        if any(tally.values())
    ]
    lines += summary.notes
    if summary.absent:
        lines.append(f"Nothing yet from {len(summary.absent)}: {some(summary.absent)}.")
    if summary.review:
        lines.append(f"Waiting for `exgen review` ({len(summary.review)}):")
        for item in summary.review[:SHOWN]:
            answer = f" {item.label} {item.text[:40]!r}" if item.label else ""
            lines.append(f"  {item.id}. {item.source or item.student}{answer}: {item.message[:300]}")
        lines += ["  ..."] * (len(summary.review) > SHOWN)
    if lines:
        click.echo(inert("\n".join(lines)))
