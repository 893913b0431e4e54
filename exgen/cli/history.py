"""`exgen history`."""

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json, print_table
from exgen.cli.staff import as_text, named, named_assignment, score_text, shortened
from exgen.course.assignments import Assignment
from exgen.course.clock import show_time
from exgen.course.events import adapter
from exgen.course.folder import open_course
from exgen.course.gradebook import number
from exgen.course.history import History, history
from exgen.course.students import student
from exgen.rendering import part_text, to_text


@click.command("history")
@assignment_argument()
@click.argument("id", metavar="STUDENT")
@json_option
def history_command(name: str, id: str, as_json: bool) -> None:
    """Show what a student saw, typed and scored, and why. It includes their keys."""
    with open_course() as course:
        assignment, person = named_assignment(course, name), student(course, id)
        past = history(course, assignment, person.id)
    if as_json:
        told = adapter(History).dump_python(past, mode="json", exclude={"score"})
        parts = {p.label: {"score": number(p.points), "out_of": number(p.out_of)} for p in past.score.parts}
        totals = {"score": number(past.score.points), "out_of": number(past.score.out_of)}
        print_json({"student": person.id, "assignment": assignment.name, **told, **totals, "parts": parts})
    else:
        click.secho(f"{named(person)}, {inert(assignment.title)}", bold=True)
        _print_history(assignment, past)


def _print_history(assignment: Assignment, past: History) -> None:
    for shown in past.shown:
        since = show_time(shown.since, assignment.zone)
        click.secho(f"\n{shown.number}. {inert(shown.question.title)} (sheet {shown.sheet}, from {since})", bold=True)
        click.echo(to_text(shown.question.statement, 100))
        for prompt, (label, key) in zip(shown.question.parts, shown.keys.items(), strict=True):
            click.echo(part_text(label, prompt.text, prompt.options, f"Key: {inert(key)}"))
    click.echo()
    for step in past.steps:
        signed = f" [{': '.join(filter(None, (step.by, step.note)))}]" if step.by or step.note else ""
        receipt = f" Receipt {step.receipt}." if step.receipt and not step.by else ""
        click.echo(inert(f"{show_time(step.at, assignment.zone)}  {step.label:<4}{step.summary}{signed}{receipt}"))
    score = past.score
    if score.parts:
        click.echo()
        rows = []
        for part in score.parts:
            unmarked = "an answer that could not be read" if part.attempts else "no answer"
            why = "set by hand" if part.overridden else repr(shortened(part.counted.text)) if part.counted else unmarked
            rows.append((part.label, part.problem, f"{as_text(part.points)} / {as_text(part.out_of)}", why))
        print_table(["Part", "Problem", "Points", "From"], rows)
    notes = [", set by hand"] * score.overridden + [f", with {score.waiting} in review"] * bool(score.waiting)
    click.echo(f"\nScore: {score_text(score)}{''.join(notes)}")
