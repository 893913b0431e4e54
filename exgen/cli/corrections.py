"""Putting things right: `exgen review`, `history`, `regrade`, `reissue` and `override`."""

import textwrap
from collections import Counter
from fractions import Fraction
from typing import Any

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json, print_table, progress
from exgen.cli.staff import (
    as_number,
    as_text,
    describe,
    named_assignment,
    named_students,
    note_option,
    points_given,
    whoami,
)
from exgen.course.adjusting import override
from exgen.course.assignments import Assignment
from exgen.course.clock import show_time
from exgen.course.events import adapter
from exgen.course.folder import Course, open_course
from exgen.course.history import History, history
from exgen.course.ledger import holders
from exgen.course.reviews import Review, review, reviews
from exgen.course.settling import asked, remedy, settle
from exgen.course.students import VERSION, student, students
from exgen.errors import ExgenError
from exgen.problems.shown import Prompt
from exgen.rendering import option_letter, to_text

problem_option = click.option("--problem", "problems", multiple=True, metavar="ID", help="Only this problem.")


@click.command("review")
@assignment_argument("which", "[ASSIGNMENT | ITEM...]", nargs=-1)
@click.option("--reason", help="Only items with this reason; with a decision, settle all of them.")
@click.option("--student", metavar="ID", help="The paper is this student's.")
@click.option("--sheet", metavar="CODE", help="The paper answers this sheet, or the student's `first` or `latest`.")
@click.option("--version", metavar="LETTER", help="The student sat this version.")
@click.option("--part", "label", metavar="LABEL", help="The answer or mark is for this part.")
@click.option("--accept", is_flag=True, help="Mark it although it is late, surplus or from a student who left.")
@click.option("--retype", "text", metavar="ANSWER", help="Mark this in place of what was typed.")
@click.option("--mark", "points", metavar="POINTS", type=points_given, help="Give these points.")
@click.option("--feedback", help="What the student is told, with --mark or --dismiss.")
@click.option("--dismiss", is_flag=True, help="Set it aside unmarked.")
@note_option
@json_option
def review_command(which: tuple[str, ...], reason: str | None, note: str, as_json: bool, **decision: Any) -> None:
    """List what needs a person, show items by their numbers, or settle them.

    \b
      exgen review hw1
      exgen review 7 --retype "3/8"
      exgen review hw1 --reason which-sheet --sheet latest
    """
    deciding = any(value is not None and value is not False for value in decision.values())
    decision["feedback"] = decision["feedback"] or ""
    numbered = bool(which) and all(word.isdecimal() for word in which)
    if deciding and not numbered and not reason:
        raise click.UsageError("Name the items to settle by their numbers, or by --reason.")
    if len(which) > 1 and not numbered:
        raise click.UsageError("Name one assignment, or items by their numbers.")
    with open_course() as course:
        if numbered:
            items = [review(course, int(word[:12])) for word in which]
        else:
            items = reviews(course, course.assignment(which[0], lenient=True).name if which else None)
        items = [item for item in items if reason in (None, item.reason)]
        if deciding:
            _settle(course, items, note, decision, as_json)
        elif as_json:
            print_json([adapter(Review).dump_python(item, mode="json", exclude={"subject"}) for item in items])
        elif numbered:
            click.echo("\n\n".join(inert(_in_full(course, item)) for item in items))
        else:
            _list(items)


def _settle(course: Course, items: list[Review], note: str, decision: dict[str, Any], as_json: bool) -> None:
    results = []
    for item in items:
        try:
            results.append((item.id, True, settle(course, item.id, by=whoami(), note=note, **decision)))
        except ExgenError as error:
            results.append((item.id, False, str(error)))
    if as_json:
        print_json([{"id": id, "settled": done, "message": message} for id, done, message in results])
    else:
        for id, done, message in results:
            click.echo(inert(f"Item {id}: {message}" if done else f"Item {id} is not settled: {message}"), err=not done)
        if not results:
            click.echo("No such item is waiting.")
    if not all(done for _, done, _ in results):
        raise click.exceptions.Exit(1)


def _list(items: list[Review]) -> None:
    if not items:
        click.echo("Nothing needs review.")
        return
    rows = [
        (item.id, item.assignment, item.student or "?", item.label, item.reason, _short(item.text or item.source))
        for item in items
    ]
    print_table(["Item", "Assignment", "Student", "Part", "Reason", "Text or file"], rows)
    click.echo("\n`exgen review ITEM` shows one in full. Settle it by adding --dismiss, or:")
    for reason, how in {item.reason: remedy(item) for item in items}.items():
        click.echo(f"  {reason}: {how}")


def _short(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:24]}…{text[-25:]}"


def _options(prompt: Prompt) -> list[str]:
    return [f"{option_letter(index)}. {to_text(text)}" for index, text in enumerate(prompt.options)]


def _in_full(course: Course, item: Review) -> str:
    facts = [item.assignment, item.student, item.label, item.source, show_time(item.at, course.zone)]
    lines = [f"Item {item.id}: {', '.join(filter(None, facts))}", f"{item.reason}: {item.message}"]
    if item.paper:
        paper = item.paper
        header = {"student": ", ".join(paper.student), "sheet": paper.sheet, "version": paper.version}
        marks = {f"mark for {label}": mark for label, mark in paper.marks.items()}
        lines += [f"  {name}: {text}" for name, text in {**header, **paper.answers, **marks}.items() if text]
        lines += [textwrap.indent(paper.raw, "  ")] if paper.trouble and paper.raw else []
    else:
        question, prompt, key, out_of = asked(course, item)
        texts = [to_text(question.statement), to_text(prompt.text), *_options(prompt)]
        lines += [textwrap.indent(text, "  ") for text in texts if text.strip()]
        lines += [f"Key: {key}", f"Points: {as_text(out_of)}", f"Typed: {item.text}"]
    return "\n".join([*lines, f"Settled: {item.settled}" if item.settled else f"Settle with {remedy(item)}."])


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
        parts = {p.label: {"score": as_number(p.points), "out_of": as_number(p.out_of)} for p in past.score.parts}
        totals = {"score": as_number(past.score.points), "out_of": as_number(past.score.out_of)}
        print_json({"student": person.id, "assignment": assignment.name, **told, **totals, "parts": parts})
    else:
        click.secho(f"{describe(person)}, {inert(assignment.title)}", bold=True)
        _print_history(assignment, past)


def _print_history(assignment: Assignment, past: History) -> None:
    for shown in past.shown:
        since = show_time(shown.since, assignment.zone)
        click.secho(f"\n{shown.number}. {inert(shown.question.title)} (sheet {shown.sheet}, from {since})", bold=True)
        click.echo(to_text(shown.question.statement, 100))
        for prompt, (label, key) in zip(shown.question.parts, shown.keys.items(), strict=True):
            lines = "\n".join([to_text(prompt.text, 94), *_options(prompt), f"Key: {inert(key)}"])
            click.echo(f"  {label:<4}" + lines.replace("\n", "\n      "))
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
            why = "set by hand" if part.overridden else repr(_short(part.counted.text)) if part.counted else unmarked
            rows.append((part.label, part.problem, f"{as_text(part.points)} / {as_text(part.out_of)}", why))
        print_table(["Part", "Problem", "Points", "From"], rows)
    total = score.state if score.points is None else f"{as_text(score.points)} / {as_text(score.out_of)}"
    notes = [", set by hand"] * score.overridden + [f", with {score.waiting} in review"] * bool(score.waiting)
    click.echo(f"\nScore: {total}{''.join(notes)}")


@click.command("regrade")
@assignment_argument()
@problem_option
@click.option("--apply", "--yes", "apply", is_flag=True, help="Make the changes. Without it they are only listed.")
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
                "before": as_number(c.before),
                "after": as_number(c.after),
                "if_lowered": as_number(c.lowered),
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
        for why, count in skipped.most_common(10):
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
    from exgen.course.regrading import reissue

    if everyone == bool(ids or versions):
        raise click.UsageError("Name students or --version, or else give --all.")
    with open_course() as course:
        assignment = named_assignment(course, name)
        names = [person.id for person in named_students(course, ids)] + [VERSION + each.upper() for each in versions]
        running = reissue(course, assignment, names or None, problems, afresh=discard_marks, note=note, by=whoami())
        total = len(names or holders(course, assignment.name))
        sheets = [
            {"student": record.student, "version": record.version, "sheet": record.sheet and record.sheet.code}
            for record in progress(running, total, "Reissuing")
        ]
    if as_json:
        print_json(sheets)
    else:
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
        print_json({"student": person.id, "score": as_number(score.points), "out_of": as_number(score.out_of)})
        return
    total = score.state if score.points is None else f"{as_text(score.points)} / {as_text(score.out_of)}"
    click.echo(f"{describe(person)}, {assignment.name}: {total}")
    if part and score.overridden:
        click.echo("The whole assignment is overridden too, and that stands until it is cleared.")
