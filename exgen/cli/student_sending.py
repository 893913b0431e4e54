"""Sending answers, from a file or part by part. A student sees how each is read before it costs an attempt."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from exgen.cli import student_report as report
from exgen.cli.asking import MARGIN, aside, ask, ask_answer, at_terminal, heading, say, show, show_part
from exgen.cli.output import print_json
from exgen.cli.student_client import Client, Refused, Unreachable, client_for
from exgen.cli.student_files import faults, lacks_rows
from exgen.cli.student_home import drafts, keep_drafts
from exgen.course.answer_file import read_answers
from exgen.errors import ExgenError
from exgen.rendering.markdown import printable
from exgen.server import shapes

COMMANDS = {"skip", "quit", "exit", "help", "hint", "?", ""}
HELP = "Type an answer, or: skip (or just Enter), quit."
TAKEN = ("marked", "repeated")


def _agrees(question: str) -> bool:
    """Any word but yes holds the answer back. Asking again would let the next Enter send it."""
    return "yes".startswith(ask(f"{question} [Y/n] ", recalled=False).lower())


def send_file(name: str | None, path: Path, course: str | None, *, asks: bool, dry_run: bool, as_json: bool) -> bool:
    """Whether all that the file holds was taken, or in a dry run could be read."""
    file = read_answers(path)
    found = faults(file)
    answers = {label: text for label, text in file.answers.items() if text}
    if not answers and not found:
        raise ExgenError(f"{path} has no answers in it. Has it been saved?")
    if not (name := name or file.assignment):
        raise ExgenError(f"{path} has no line `assignment: NAME`. Give the name first, as in: exgen submit hw1 {path}")
    if file.assignment and file.assignment.casefold() != name.casefold():
        raise ExgenError(f"{path} answers {file.assignment[:60]!r}, not {name}. Nothing was sent.")
    if not file.sheet:
        raise ExgenError(
            f"{path} needs one line `sheet: CODE`, with the code that is printed on your sheet, so that it is marked"
            f" against the numbers you were given. `exgen fetch {name}` saves a file that has it."
        )
    with client_for(name, course, file.sheet) as client:
        try:
            outcomes, receipt = client.preview(name, file.sheet[:100], answers), None
            readable = [each.label for each in outcomes if each.result == "readable"]
            if not as_json:
                work = client.work(name)
                parts = {part.label: part for problem in work.problems for part in problem.parts}
                heading(work.standing.title, report.deadline(work.standing))
                report.show_readings(outcomes, [label for label in parts if label not in {**answers, **file.conflicts}])
                for fault in found:
                    say(fault, "Not sent.", "yellow", margin="")
            if readable and not dry_run:
                if asks and not _agrees(_question(outcomes, parts)):
                    click.echo("Nothing was sent.")
                    return False
                receipt = client.submit(name, file.sheet, answers)
                outcomes = receipt.outcomes
        except Unreachable as error:
            raise ExgenError(f"{error} {path} is as you left it. Run this again: a retry costs no attempt.") from None
        except Refused as error:
            if error.code != "wrong-sheet":
                raise
            raise ExgenError(f"You are signed in to {client.account} as {client.account.student}. {error}") from None
    if as_json:
        sent = receipt.model_dump(mode="json") if receipt else {"receipt": "", "at": None}
        print_json(sent | {"outcomes": [each.model_dump() for each in outcomes], "faults": found})
    elif receipt:
        heading("Sent")
        for each in outcomes:
            report.show_outcome(each, each.label)
        click.echo()
        report.show_receipt(receipt)
        click.echo(f"`exgen status {printable(name)}` shows your score, and any hints that you have earned.")
    else:
        click.echo("\nNothing was sent.")
    return not found and all(each.result in (*TAKEN, "readable") for each in outcomes)


def _question(outcomes: list[shapes.Outcome], parts: dict[str, shapes.Part]) -> str:
    def is_last(each: shapes.Outcome) -> bool:
        part = parts.get(each.label)
        return bool(part and part.attempts_left == 1 and all(each.reading != old.reading for old in part.answers))

    readable = [each for each in outcomes if each.result == "readable"]
    if last := [each.label for each in readable if is_last(each)]:
        say(f"This is your last attempt at {', '.join(last)}.", margin="")
    return f"\nSend {report.counted(len(readable), 'answer')}? Each new one uses an attempt."


@dataclass(slots=True)
class Sitting:
    """Answers typed part by part. In a pipe each part takes one answer, so that none can slip to the wrong part."""

    client: Client
    name: str
    sheet: str
    asks: bool
    dry_run: bool
    unsent: dict[str, str]
    clean: bool = True

    def part(self, part: shapes.Part) -> None:
        show_part(part.label, part.prompt, part.options, part.expects)
        report.show_history(part)
        if any(self.unsent.get(part.label) == answer.text for answer in part.answers):  # it did arrive
            self._keep(part.label, "")
        left, told = part.attempts_left, 0
        settled = any(each.counted and each.verdict and each.verdict.status == "correct" for each in part.answers)
        if at_terminal() and (settled or left == 0):
            self._keep(part.label, "")
            return say("" if settled else report.attempts(left), dim=True)
        say(report.attempts(left), dim=True)
        while True:
            for hint in part.hints[told:]:
                aside("Hint:", hint)
            told = len(part.hints)
            if not (text := self._typed(part)):
                return None
            outcome = self._send(part.label, text, left)
            if not at_terminal():
                return None
            if outcome is None:
                continue
            left = outcome.attempts_left
            if not outcome.verdict or outcome.verdict.status in ("correct", "review") or left == 0:
                return None
            work = self.client.work(self.name)  # a miss may have earned a hint
            part = next((new for each in work.problems for new in each.parts if new.label == part.label), part)

    def _typed(self, part: shapes.Part) -> str:
        if kept := self.unsent.get(part.label, ""):
            say(kept, report.UNSENT, "yellow")
            say("Enter takes that answer.", dim=True)
        form = {"kind": part.kind, **part.layout}
        while True:
            match (text := ask_answer(part.layout, COMMANDS, lambda text: lacks_rows(text, form))).lower():
                case "quit" | "exit":
                    raise click.Abort
                case "help" | "hint" | "?":
                    say(f"{HELP} Where a part has hints, each miss brings one.", dim=True)
                case "skip":
                    self._keep(part.label, "")
                    return ""
                case _:
                    return text or kept

    def _send(self, label: str, text: str, left: int | None) -> shapes.Outcome | None:
        """None if it was unreadable or held back."""
        self._keep(label, text)
        [read] = self.client.preview(self.name, self.sheet, {label: text})
        report.show_reading(read)
        question = MARGIN + ("Send it, as your last attempt?" if left == 1 else "Send it?")
        outcome = None
        if read.result == "readable" and not self.dry_run:
            if self.asks and not _agrees(question):
                say(f"Not sent. {HELP}", dim=True)
            else:
                receipt = self.client.submit(self.name, self.sheet, {label: text})
                [outcome] = receipt.outcomes
                report.show_outcome(outcome)
                report.show_receipt(receipt, MARGIN)
        self._keep(label, "")
        self.clean &= outcome.result in TAKEN if outcome else read.result == "readable" or at_terminal()
        return outcome

    def _keep(self, label: str, text: str) -> None:
        if text != self.unsent.get(label, ""):
            self.unsent = {name: kept for name, kept in (self.unsent | {label: text}).items() if kept}
            with suppress(OSError):  # a full disk must not stand between an answer and its deadline
                keep_drafts(self.client.account, self.name, self.sheet, self.unsent)


def send_typed(name: str, course: str | None, *, asks: bool, dry_run: bool) -> bool:
    with client_for(name, course) as client:
        work = client.work(name)
        heading(work.standing.title, report.deadline(work.standing))
        if work.standing.state == "closed":
            raise ExgenError(f"{name} takes no more answers. `exgen status {name}` shows what you sent.")
        say(work.terms, margin="", dim=True)
        show(work.instructions)
        say(HELP, margin="", dim=True)
        if (saved := Path(f"{name}.answers.txt")).exists():
            say(f"To send your file instead: exgen submit {name} {saved}", margin="", dim=True)
        sitting = Sitting(client, name, work.sheet, asks, dry_run, drafts(client.account, name, work.sheet))
        try:
            with suppress(click.Abort):
                for problem in work.problems:
                    heading(f"{problem.number}. {problem.title}")
                    show(problem.statement)
                    for part in problem.parts:
                        sitting.part(part)
        except Unreachable as error:
            kept = f" Your answer to {', '.join(each)} is kept." if (each := drafts(client.account, name)) else ""
            raise ExgenError(f"{error}{kept} Run `exgen submit {name}` again: a retry costs no attempt.") from None
        report.remind(name, sitting.unsent)
        click.echo(f"\n`exgen status {name}` shows your score and all that you have sent.")
        return sitting.clean
