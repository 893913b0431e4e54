"""Putting marks right: `exgen regrade`, `reissue`, `override` and `withdraw`."""

from collections import Counter
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json, print_table, progress
from exgen.cli.staff import (
    as_text,
    named,
    named_assignment,
    named_students,
    note_option,
    points_given,
    score_text,
    whoami,
)
from exgen.course.adjusting import override
from exgen.course.clock import show_time
from exgen.course.folder import open_course
from exgen.course.gradebook import number
from exgen.course.ledger import holders
from exgen.course.students import VERSION, student, students

problem_option = click.option("--problem", "problems", multiple=True, metavar="ID", help="Only this problem.")


@click.command("regrade")
@assignment_argument()
@problem_option
@click.option("--apply", is_flag=True, help="Make the changes. Without it they are only listed.")
@click.option("--lower", is_flag=True, help="Also take away marks that the corrected key does not give.")
@note_option
@json_option
def regrade_command(name: str, problems: tuple[str, ...], apply: bool, lower: bool, note: str, as_json: bool) -> None:
    """Re-mark stored answers by the problem files as they are now, on the numbers that each student was given.

    Overrides and marks given in review are kept.
    """
    from exgen.course.regrading import regrade

    with open_course() as course:
        assignment = named_assignment(course, name)
        running = regrade(course, assignment, problems, apply=apply, lower=lower, note=note, by=whoami())
        results = list(progress(running, len(holders(course, assignment.name)), "Regrading"))
        names = {person.id: person.name for person in students(course, everyone=True)}
    changes = [each for each in results if each.before != each.after or each.lowered is not None]
    skipped = Counter(why for each in results for why in each.skipped)
    reworded = sorted({problem for each in results for problem in each.reworded})
    remarked, rekeyed = sum(each.remarked for each in results), sum(each.rekeyed for each in results)
    if as_json:
        rows = [
            {
                "student": c.holder,
                "before": number(c.before),
                "after": number(c.after),
                "if_lowered": number(c.lowered),
            }
            for c in changes
        ]
        counts = {"answers": remarked, "instances": rekeyed, "reworded": reworded, "skipped": list(skipped)}
        print_json({"applied": apply, "changes": rows, **counts})
    else:
        if changes:
            header = ["Student", "Name", "Before", "After", "With --lower"][: 5 - lower]
            table = [
                (c.holder, names.get(c.holder, ""), *map(as_text, (c.before, c.after, c.lowered))) for c in changes
            ]
            print_table(header, [row[: len(header)] for row in table])
        gains = Counter((c.after or 0) > (c.before or 0) for c in changes if c.before != c.after)
        spared = sum(c.lowered is not None for c in changes)
        click.echo(f"Instances corrected: {rekeyed}. Answers re-marked: {remarked}.")
        click.echo(f"Students who gain: {gains[True]}; who lose: {gains[False]}.")
        if spared:
            click.echo(f"Students who keep marks that the key no longer gives: {spared}. --lower takes those away.")
        if reworded:
            click.echo(
                f"Reworded since it was shown: {', '.join(reworded)}. If it now asks something else, reissue it."
            )
        if not apply and (remarked or rekeyed):
            click.echo("This is a preview, and nothing has changed. Add --apply to do it.")
        if apply and (remarked or rekeyed):
            click.echo(f"`exgen grade {assignment.name}` writes feedback afresh, and `exgen build` the keys.")
        for why, count in skipped.most_common():
            click.echo(inert(f"Not regraded ({count}): {why}"), err=True)
    if skipped:
        raise click.exceptions.Exit(1)


@click.command("reissue")
@assignment_argument()
@click.argument("ids", metavar="[STUDENT]...", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Every student and version that has a sheet.")
@click.option("--version", "versions", multiple=True, metavar="LETTER", help="An exam version, and those who sat it.")
@problem_option
@click.option("--discard-marks", is_flag=True, help="Marks earned on the old instances no longer count.")
@note_option
@json_option
def reissue_command(
    name: str,
    ids: tuple[str, ...],
    everyone: bool,
    versions: tuple[str, ...],
    problems: tuple[str, ...],
    discard_marks: bool,
    note: str,
    as_json: bool,
) -> None:
    """Give fresh instances, drawn from the problem files as they are now, with fresh attempts."""
    from exgen.course.reissuing import Reissue

    if everyone == bool(ids or versions):
        raise click.UsageError("Name students or --version, or else give --all.")
    with open_course() as course:
        assignment = named_assignment(course, name)
        names = [person.id for person in named_students(course, ids)] + [VERSION + each.upper() for each in versions]
        running = Reissue(course, assignment, names or None, problems, afresh=discard_marks, note=note, by=whoami())
        total = len(names or holders(course, assignment.name))
        sheets = [
            {"student": record.student, "version": record.version, "sheet": record.sheet and record.sheet.code}
            for record in progress(running, total, "Reissuing")
        ]
    if as_json:
        print_json(sheets)
    else:
        if running.resumed:
            began = show_time(running.resumed, assignment.zone)
            click.echo(f"This finishes the reissue begun at {began}. Run it again to give everybody new numbers.")
        marks = "no longer count" if discard_marks else "stand unless bettered"
        click.echo(f"New sheets: {len(sheets)}. Marks earned on the old instances {marks}.")
        click.echo(f"`exgen build {assignment.name}` writes them; a server shows them at once.")


@click.command("override")
@assignment_argument()
@click.argument("id", metavar="STUDENT")
@click.argument("points", required=False, type=points_given)
@click.option("--part", metavar="LABEL", help="A part or a problem, such as 2b or 2. Default: the whole assignment.")
@click.option("--clear", is_flag=True, help="Take an override away.")
@click.option("--note", required=True, help="Why; kept in the history, for staff only.")
@json_option
def override_command(
    name: str, id: str, points: Fraction | None, part: str | None, clear: bool, note: str, as_json: bool
) -> None:
    """Set a student's POINTS by hand. Later answers, regrades and late penalties leave them alone."""
    if clear == (points is not None):
        raise click.UsageError("Give POINTS, or --clear.")
    with open_course() as course:
        assignment, person = named_assignment(course, name), student(course, id)
        score = override(course, assignment, person.id, part, points, note=note, by=whoami())
    if as_json:
        print_json({"student": person.id, "score": number(score.points), "out_of": number(score.out_of)})
        return
    click.echo(f"{named(person)}, {assignment.name}: {score_text(score)}")
    if part and score.overridden:
        click.echo("The whole assignment is overridden too, and that stands until it is cleared.")


@click.command("withdraw")
@assignment_argument()
@click.argument("ids", metavar="[STUDENT]...", nargs=-1)
@click.option("--from", "path", type=click.Path(path_type=Path), metavar="FILE|DIR|ZIP",
              help="Only what came from here, named as it was to `exgen grade`.")  # fmt: skip
@note_option
@json_option
def withdraw_command(name: str, ids: tuple[str, ...], path: Path | None, note: str, as_json: bool) -> None:
    """Take back files or rows that were graded with the wrong time, in the wrong order or for the wrong student.

    They can then be graded afresh. A student's later hand-ins go too; answers sent online and overrides stay.
    """
    from exgen.course.withdrawing import withdraw

    if not (ids or path):
        raise click.UsageError("Name students, or a file with --from, or both.")
    with open_course() as course:
        assignment, people = named_assignment(course, name), [person.id for person in named_students(course, ids)]
        taken = list(withdraw(course, assignment, people, path, note=note, by=whoami()))
    if as_json:
        print_json([asdict(each) | {"before": number(each.before), "after": number(each.after)} for each in taken])
        return
    if not taken:
        click.echo(f"No such hand-in counts for {assignment.name}, so nothing changed. `exgen history` names them.")
        return
    rows = [(t.student or "In review", as_text(t.before), as_text(t.after), ", ".join(t.sources)) for t in taken]
    print_table(["Student", "Before", "After", "Withdrawn"], rows)
    click.echo("Grade again those that should count, oldest first.")
