"""How readings, verdicts, scores and deadlines are told to a student."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from exgen.cli.asking import MARGIN, aside, heading, say, show, show_verdict
from exgen.cli.output import print_table
from exgen.rendering.markdown import printable

if TYPE_CHECKING:
    from exgen.cli.student_files import Read
    from exgen.server import shapes

UNSENT = "Typed earlier, and not received:"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def local(moment: datetime) -> str:
    """On this computer's clock."""
    return f"{moment.astimezone():%a %Y-%m-%d %H:%M %Z}"


def _until(moment: datetime) -> str:
    minutes = int((moment - datetime.now(UTC)).total_seconds() // 60)
    for size, unit in ((1440, "day"), (60, "hour")):
        if minutes >= 2 * size:
            return counted(minutes // size, unit)
    return counted(max(minutes, 0), "minute")


def state(standing: shapes.Standing) -> str:
    if standing.state == "open" and standing.due:
        return f"open, {_until(standing.due)} left"
    if standing.state == "late":
        return "late" + (f", accepted until {local(standing.closes)}" if standing.closes else ", still accepted")
    return standing.state


def deadline(standing: shapes.Standing) -> str:
    return f"Due {local(standing.due)} ({state(standing)})." if standing.due else f"No due time ({state(standing)})."


def score(points: float | None, out_of: float) -> str:
    return f"{'-' if points is None else f'{round(points, 2):g}'} / {round(out_of, 2):g}"


def attempts(left: int | None) -> str:
    return "" if left is None else f"{counted(left, 'attempt')} left."


def _labelled(label: str, text: str) -> None:
    body = printable(text).replace("\n", "\n" + MARGIN)
    click.echo(click.style(f"{printable(label):<3} ", bold=True) + (body if len(body) < 500 else body[:500] + " ..."))


def show_reading(each: shapes.Outcome | Read) -> None:
    if each.reading:
        say(f"Read as: {each.reading}")
    if each.result == "invalid":
        show_verdict("invalid", 0, each.message)
    elif each.message:
        say(each.message, "Not checked." if each.result == "unchecked" else "", "yellow")


def show_readings(readings: Iterable[shapes.Outcome | Read], blank: Sequence[str]) -> None:
    for each in readings:
        _labelled(each.label, each.text)
        show_reading(each)
    if blank:
        say(f"Left blank: {', '.join(blank)}.", margin="")


def show_outcome(each: shapes.Outcome, label: str = "") -> None:
    if label:
        _labelled(label, each.reading or each.text)
    if each.result not in ("marked", "repeated", "invalid"):
        return say(each.message, "Not taken.", "red")
    _show_mark(each.verdict)
    note = {"invalid": "It uses no attempt.", "repeated": each.message}.get(each.result, "")
    right = each.verdict and each.verdict.status == "correct"
    return say(f"{note} {attempts(None if right else each.attempts_left)}", dim=True)


def _show_mark(verdict: shapes.Verdict | None) -> None:
    if verdict is None:
        say("The verdict is not out yet.", "Received.", "cyan")
    else:
        show_verdict(verdict.status, verdict.score, "" if verdict.status == "review" else verdict.feedback)


def show_receipt(receipt: shapes.Receipt, margin: str = "") -> None:
    if receipt.receipt:
        say(f"Receipt {receipt.receipt}, {local(receipt.at)}.", margin=margin)


def remind(assignment: str, unsent: Collection[str]) -> None:
    if unsent:
        lead = f"No receipt yet for {', '.join(unsent)}."
        say(f"Run `exgen submit {assignment}` to finish.", lead, "yellow", margin="")


def show_history(part: shapes.Part) -> None:
    """A part's answers so far, and where they leave it."""
    for answer in part.answers:
        if answer.verdict is None or answer.verdict.status != "invalid":
            say(f"You sent: {answer.reading or answer.text}")
            _show_mark(answer.verdict)
            say(f"Receipt {answer.receipt}, {local(answer.at)}.", dim=True)
    say(part.note)


def show_standings(standings: Sequence[shapes.Standing]) -> None:
    rows = []
    for each in standings:
        notes = [
            state(each),
            *[f"{counted(each.answered, 'part')} answered"] * bool(each.points is None and each.answered),
            *[f"{each.waiting} to be marked"] * bool(each.waiting),
            *["solutions out"] * each.solutions,
        ]
        rows.append(
            (each.assignment, score(each.points, each.out_of), local(each.due) if each.due else "", "; ".join(notes))
        )
    if rows:
        print_table(["Assignment", "Score", "Due", "State"], rows)
    else:
        click.echo("No assignment is open yet.")


def show_work(work: shapes.Work, drafts: Mapping[str, str]) -> None:
    standing = work.standing
    heading(f"{standing.title}: {score(standing.points, standing.out_of)}", f"sheet {work.sheet}")
    say(deadline(standing), margin="")
    if standing.state != "closed":
        say(work.terms, margin="", dim=True)
    for problem in work.problems:
        heading(f"{problem.number}. {problem.title}")
        for part in problem.parts:
            left = attempts(part.attempts_left) if standing.state != "closed" else ""
            _labelled(part.label, f"{score(part.points, part.out_of)}  {left}".strip())
            show_history(part)
            if (kept := drafts.get(part.label)) and all(kept != answer.text for answer in part.answers):
                say(kept, UNSENT, "yellow")
            if part.key:
                aside("One answer:" if part.kind == "construction" else "Answer:", part.key.shown)
            else:
                for hint in part.hints:
                    aside("Hint:", hint)
        show(problem.working or "")
