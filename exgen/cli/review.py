"""`exgen review`."""

import textwrap
from typing import Any

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json, print_table
from exgen.cli.staff import as_text, note_option, points_given, shortened, whoami
from exgen.course.clock import show_time
from exgen.course.events import adapter
from exgen.course.folder import Course, open_course
from exgen.course.reviews import Review, review, reviews
from exgen.course.settling import asked, remedy, settle
from exgen.errors import ExgenError
from exgen.rendering import part_text, to_text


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
        (item.id, item.assignment, item.student or "?", item.label, item.reason, shortened(item.text or item.source))
        for item in items
    ]
    print_table(["Item", "Assignment", "Student", "Part", "Reason", "Text or file"], rows)
    click.echo("\n`exgen review ITEM` shows one in full. Settle it by adding --dismiss, or:")
    for reason, how in {item.reason: remedy(item) for item in items}.items():
        click.echo(f"  {reason}: {how}")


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
        texts = [to_text(question.statement), part_text(item.label, prompt.text, prompt.options)]
        lines += [textwrap.indent(text, "  ") for text in texts if text.strip()]
        lines += [f"Key: {key}", f"Points: {as_text(out_of)}", f"Typed: {item.text}"]
    return "\n".join([*lines, f"Settled: {item.settled}" if item.settled else f"Settle with {remedy(item)}."])
