"""`exgen extend` and `exgen release`."""

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import json_option, print_json
from exgen.cli.staff import named, named_assignment, named_students, note_option, score_text, whoami
from exgen.course import rules
from exgen.course.adjusting import add_attempts, excuse, extend, later_by, release
from exgen.course.clock import read_time, show_time
from exgen.course.folder import open_course
from exgen.course.ledger import read_record
from exgen.course.scores import score_of


@click.command("extend")
@assignment_argument()
@click.argument("ids", metavar="STUDENT...", nargs=-1, required=True)
@click.option("--days", type=click.IntRange(0, 3650), help="Due so many days after the class; 0 ends an extension.")
@click.option("--hours", type=click.IntRange(0, 87600), help="Due so many hours after the class.")
@click.option("--until", metavar="TIME", help='Due then, such as "2027-03-17 23:59".')
@click.option("--attempts", type=click.IntRange(0, 999), help="So many attempts more than the class has.")
@click.option("--part", metavar="LABEL", help="Give the attempts for one part or problem only, such as 2b or 2.")
@click.option("--excuse/--unexcuse", "excused", default=None, help="Leave the assignment out of their grades.")
@note_option
@json_option
def extend_command(
    name: str,
    ids: tuple[str, ...],
    days: int | None,
    hours: int | None,
    until: str | None,
    attempts: int | None,
    part: str | None,
    excused: bool | None,
    note: str,
    as_json: bool,
) -> None:
    """Give students more time or attempts, or excuse them.

    Each is set, not added, so running a command twice is the same as running it once.
    """
    by_days = days is not None or hours is not None
    if by_days and until:
        raise click.UsageError("Give --until, or --days and --hours, but not both.")
    if part and attempts is None:
        raise click.UsageError("--part goes with --attempts.")
    if not by_days and not until and attempts is None and excused is None:
        raise click.UsageError("Say what to give: --days, --hours, --until, --attempts or --excuse.")
    results = []
    with open_course() as course:
        assignment, by = named_assignment(course, name), whoami()
        due = later_by(assignment, days or 0, hours or 0) if days or hours else None
        due = read_time(until, course.zone) if until else due
        for person in named_students(course, ids):
            before = score_of(assignment, read_record(course, assignment.name, person.id))
            if (by_days or until) and (warning := extend(course, assignment, person.id, due, note=note, by=by)):
                click.echo(f"Warning: {warning}", err=True)
            if attempts is not None:
                add_attempts(course, assignment, person.id, attempts, part, note=note, by=by)
            if excused is not None:
                excuse(course, assignment, person.id, excused, note=note, by=by)
            record = read_record(course, assignment.name, person.id)
            theirs = rules.due_for(assignment, record)
            results.append(
                {
                    "student": person.id,
                    "due": theirs.astimezone(course.zone).isoformat() if theirs else None,
                    "extra_attempts": record.extra.get((None, None), 0) if attempts is None else attempts,
                    "excused": record.excused,
                }
            )
            facts = [f"due {show_time(theirs, course.zone)}"] if theirs else []
            facts += [f"extra attempts on {part or 'each part'}: {attempts}"] if attempts is not None else []
            facts += ["excused"] if record.excused else ["not excused"] if excused is False else []
            if (after := score_of(assignment, record)).points != before.points and after.points is not None:
                facts.append(f"the score is now {score_text(after)}")
            if not as_json:
                click.echo(f"{named(person)}, {assignment.name}: {'; '.join(facts)}")
    if as_json:
        print_json(results)


@click.command("release")
@assignment_argument()
@click.option("--early", is_flag=True, help="Release although some students still have time.")
@click.option("--undo", is_flag=True, help="Take a release back.")
@json_option
def release_command(name: str, early: bool, undo: bool, as_json: bool) -> None:
    """Show students the solutions and all feedback. The assignment then takes no more answers online."""
    with open_course() as course:
        assignment = named_assignment(course, name)
        release(course, assignment, early=early, undo=undo)
    if as_json:
        print_json({"assignment": assignment.name, "released": not undo})
    elif undo:
        click.echo(f"{assignment.name} follows its own dates again.")
    else:
        click.echo(f"The solutions to {assignment.name} are released, and it takes no more answers online.")
