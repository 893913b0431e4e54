"""`exgen practice`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from exgen.cli.asking import aside, ask_answer, choose, heading, say, show, show_part, show_verdict
from exgen.cli.output import json_option, print_json, print_table
from exgen.cli.practice_bank import Bank, open_bank
from exgen.cli.practice_record import SOLID, About, Round, next_problem, recall, remember, topics
from exgen.errors import ExgenError
from exgen.problems.bank import SUFFIXES
from exgen.problems.instance import Instance, Seed
from exgen.problems.marking import mark
from exgen.problems.problem import load_problem
from exgen.problems.shown import Key, Prompt
from exgen.rendering.labels import part_letter
from exgen.suggesting import suggest

# Whole words, since a single letter may be an option or a variable.
COMMANDS = {"hint", "show", "solution", "skip", "quit", "exit", "help", "?", ""}
HELP = "Type an answer, or: hint, show (the answer), skip, quit."


@dataclass(slots=True)
class Effort:
    """How one part has gone so far."""

    credit: float | None = None  # None until it is attempted; halved once a hint or a miss has helped
    right: bool = False
    helped: bool = False
    typed: str = ""  # what later parts may follow through from


def _complete(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    known = open_bank().about
    return sorted(name for name in {*known, *_tags(known)} if name.startswith(start))


@click.command("practice")
@click.argument("words", metavar="[PROBLEM|TAG|CODE]", nargs=-1, shell_complete=_complete)
@click.option("--seed", help="Start with the instance that `exgen show PROBLEM --seed` shows.")
@click.option("--progress", is_flag=True, help="Show how each topic is going, weakest first.")
@json_option
def practice_command(words: tuple[str, ...], seed: Seed | None, progress: bool, as_json: bool) -> None:
    """Practise, with hints and worked solutions. It needs no course, account or network.

    Name a problem or a tag from `exgen list`, or the code beside a problem's title to get the same numbers again.
    With none, exgen chooses, and returns to what gave you trouble.
    """
    if progress:
        return _show_progress(as_json)
    if as_json:
        raise click.UsageError("--json goes with --progress.")
    bank = open_bank()
    what, path, pool = " ".join(words), None, {}
    if (hyphened := _plain(what)) in bank.paths and what not in bank.paths:
        what = hyphened
    if what and (what in bank.paths or Path(what).suffix in SUFFIXES):
        path = bank.paths.get(what, Path(what))
    elif seed is not None:
        raise click.UsageError("--seed needs a problem. `exgen list` shows them all.")
    elif what and (reopened := bank.reopen(what)):
        path, seed = bank.paths[reopened[0]], reopened[1]
    else:
        pool = _pool(bank.about, what)
    with suppress(click.Abort):
        _sitting(bank, pool, path, seed)
    return say("`exgen practice --progress` shows how each topic is going.", margin="", dim=True)


def _plain(name: str) -> str:
    """
    >>> _plain("Mistake bounds")
    'mistake-bounds'
    """
    return re.sub(r"[\s_]+", "-", name.casefold())


def _tags(known: Mapping[str, About]) -> set[str]:
    return {tag for about in known.values() for tag in about.tags}


def _pool(known: Mapping[str, About], tag: str) -> dict[str, About]:
    if not tag:
        return dict(known)
    if pool := {id: about for id, about in known.items() if _plain(tag) in map(_plain, about.tags)}:
        return pool
    if re.fullmatch(r"[A-Z\d]{4}[- ][A-Z\d]{4}", tag):
        raise ExgenError(f"No problem here has the code {tag}. Check it for a slip.")
    advice = suggest(_plain(tag), [*known, *_tags(known)])
    advice = advice or "`exgen list` shows them all, and `exgen status` your course's assignments."
    raise ExgenError(f"There is no problem or tag `{tag}`. {advice}")


def _sitting(bank: Bank, pool: dict[str, About], path: Path | None, seed: Seed | None) -> None:
    """Rounds of the problem at `path`, or else of problems from the pool, until the student stops."""
    rounds, passed, instance = recall(), list[str](), None
    while True:
        why = ""
        if path is None:
            id, why = next_problem(pool, rounds, passed)
            path = bank.paths[id]
        try:
            problem = load_problem(path)
            instance = bank.fresh(problem, instance) if seed is None else bank.instance(problem, seed)
        except ExgenError as error:
            if len(pool) < 2:
                raise
            click.echo(f"Skipped {error}", err=True)
            del pool[path.stem]
            path = None
            continue
        if instance is None:
            raise ExgenError("A wrong method would pass on those numbers, so they are never set. Take other ones.")
        if not passed:
            say(HELP, margin="", dim=True)
        passed.append(problem.id)
        code = bank.code(instance)
        heading(instance.question.title, f"code {code}" if code else f"seed {instance.seed}")
        say(why, margin="", dim=True)
        if not _what_next(instance, _round(instance, rounds), bool(pool)) and pool:
            path = None
        seed = None


def _round(instance: Instance, rounds: list[Round]) -> bool:
    """Ask every part, and record what was attempted even if the student leaves. True if all were right at once."""
    question, efforts = instance.question, dict[str, Effort]()
    show(question.statement)
    try:
        for index, (prompt, key) in enumerate(zip(question.parts, instance.solution.keys, strict=True)):
            earlier = {name: effort.typed for name, effort in efforts.items() if effort.typed}
            show_part(f"({part_letter(index)})", prompt.text, prompt.options, prompt.expects)
            _part(instance, prompt, key, earlier, efforts.setdefault(prompt.name, Effort()))
    finally:
        if credits := [effort.credit for effort in efforts.values() if effort.credit is not None]:
            rounds.append(Round(question.problem, instance.problem.spec.tags, round(sum(credits) / len(credits), 3)))
            try:
                remember(rounds[-1])
            except OSError as error:
                click.echo(f"Your progress is not being saved: {error}", err=True)
    if marked := [efforts[prompt.name] for prompt in question.parts if prompt.kind != "manual"]:
        unaided = sum(effort.right and not effort.helped for effort in marked)
        right = sum(effort.right for effort in marked)
        heading(
            f"{right} of {len(marked)} right" + (f", {unaided} at once and with no hint." if right > unaided else ".")
        )
    return all(effort.credit == 1 for effort in efforts.values())


def _part(instance: Instance, prompt: Prompt, key: Key, earlier: Mapping[str, str], effort: Effort) -> None:
    hints = list(prompt.hints)
    while True:
        text = ask_answer(prompt.layout, COMMANDS, lambda text: mark(instance, prompt.name, text).code == "size")
        match text.lower():
            case "quit" | "exit":
                raise click.Abort
            case "skip":
                return None
            case "hint" if hints:
                effort.helped = True
                aside("Hint:", hints.pop(0))
            case "hint":
                say(f"There is no {'further ' * bool(prompt.hints)}hint for this part. `show` gives the answer.")
            case "show" | "solution":
                effort.credit, effort.typed = effort.credit or 0, ""
                if prompt.options or prompt.kind == "manual":
                    return aside("Answer:", key.shown)
                return say(key.typed, "One answer:" if prompt.kind == "construction" else "Answer:")
            case command if command in COMMANDS:
                say(HELP, dim=True)
            case _ if prompt.kind == "manual":
                return aside("Compare with:", key.shown)
            case _:
                _judge(instance, prompt, text, earlier, effort)
                if effort.right:
                    return None
                if effort.helped and effort.typed == text:
                    say(f"Try again, or: {'hint, ' * bool(hints)}show, skip.", dim=True)


def _judge(instance: Instance, prompt: Prompt, text: str, earlier: Mapping[str, str], effort: Effort) -> None:
    verdict = mark(instance, prompt.name, text, earlier)
    if verdict.reading:
        say(f"Read as: {verdict.reading}")
    if verdict.status == "review":
        return say("Try writing it more simply.", "exgen cannot tell whether that is right.", "cyan")
    show_verdict(verdict.status, float(verdict.score), verdict.feedback)
    if verdict.status != "invalid":
        effort.credit = max(effort.credit or 0, float(verdict.score) / (2 if effort.helped else 1))
        effort.typed, effort.right = text, verdict.status == "correct"
        effort.helped |= not effort.right
    return None


def _what_next(instance: Instance, flawless: bool, varied: bool) -> bool:
    """Show the solution, or offer it to one who had no need of it. True to stay with this problem."""
    unseen = bool(instance.solution.working)
    wanted = not flawless
    while True:
        if unseen and wanted:
            heading("Solution")
            show(instance.solution.working)
            unseen = False
        offers = ["Enter: another", *["r: repeat with new numbers"] * varied, *["s: solution"] * unseen, "q: quit"]
        click.echo()
        word = choose(", ".join(offers) + " > ", "another", "yes", "repeat", "solution", "quit", "no", "exit")
        if word in ("quit", "no", "exit"):
            raise click.Abort
        if not (wanted := word == "solution"):
            return word == "repeat"


def _show_progress(as_json: bool) -> None:
    found = topics(recall())
    if as_json:
        print_json([{"tag": tag, "rounds": n, "strength": round(level, 3)} for tag, (n, level) in found.items()])
    elif found:
        rows = [(tag, n, f"{level:.0%}", "weak" * (level < SOLID)) for tag, (n, level) in found.items()]
        print_table(["Topic", "Problems done", "Strength", ""], rows)
    else:
        click.echo("You have not practised yet. `exgen practice` starts.")
