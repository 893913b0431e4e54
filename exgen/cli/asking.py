"""Putting a question to a student in the terminal, and telling them the verdict."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

import click

from exgen.rendering import part_text, to_text
from exgen.rendering.markdown import printable

MARGIN = " " * 4
VERDICTS = {
    "correct": ("Correct.", "green"),
    "partial": ("Partly right.", "yellow"),
    "incorrect": ("Not right.", "red"),
    "invalid": ("Cannot be read.", "yellow"),
    "review": ("Staff will mark this.", "cyan"),
}


def at_terminal() -> bool:
    return sys.stdin.isatty()


def width() -> int:
    return max(min(100, shutil.get_terminal_size().columns - 1), 30)


def heading(title: str, note: str = "") -> None:
    click.echo("\n" + click.style(printable(title), bold=True) + (click.style(f"  {note}", dim=True) if note else ""))


def show(markdown: str) -> None:
    if markdown.strip():
        click.echo("\n" + to_text(markdown, width()))


def aside(lead: str, markdown: str) -> None:
    """A hint or a key, under its part."""
    hanging = " " * (len(MARGIN) + len(lead) + 1)
    body = textwrap.indent(to_text(markdown, width() - len(hanging)), hanging).removeprefix(hanging)
    click.echo(f"{MARGIN}{click.style(lead, bold=True)} {body}")


def say(text: str, lead: str = "", colour: str | None = None, *, margin: str = MARGIN, dim: bool = False) -> None:
    """Plain text, wrapped. Only its `lead` is coloured, and the words alone say all that the colour does."""
    for line in printable(f"{lead} {text}").strip().splitlines():
        line = textwrap.fill(line, width() - len(margin), break_long_words=False, break_on_hyphens=False)
        if lead and line.startswith(lead):
            line = click.style(lead, fg=colour, bold=True) + line.removeprefix(lead)
        click.echo(click.style(textwrap.indent(line, margin), dim=True) if dim else textwrap.indent(line, margin))


def show_part(label: str, prompt: str, options: Sequence[str], expects: str) -> None:
    text = part_text(label, prompt, options, width=width())
    click.echo("\n" + click.style(label, bold=True) + text.removeprefix(label))
    say(f"[{expects}]", dim=True)


def show_verdict(status: str, score: float, feedback: str) -> None:
    words, colour = VERDICTS[status]
    say(feedback, words.replace(".", f" ({score:.0%}).") if status == "partial" else words, colour)


def ask(prompt: str, *, recalled: bool = True) -> str:
    """One line, or `click.Abort` at Ctrl-C or the end of the input. If `recalled`, the up arrow brings it back."""
    if at_terminal() and sys.platform != "win32":  # whose console edits and recalls lines by itself
        with suppress(ImportError):
            import readline

            readline.set_auto_history(recalled)
    try:
        line = input(prompt)
    except (EOFError, KeyboardInterrupt):
        click.echo()
        raise click.Abort from None
    except UnicodeDecodeError:
        raise click.ClickException("The input is not text in this terminal's encoding.") from None
    line = line.encode(errors="replace").decode().lstrip("\ufeff")  # PowerShell starts a pipe with that mark
    if not at_terminal():
        click.echo(printable(line))
    return line.strip()


def choose(prompt: str, *words: str) -> str:
    """One of the words, from any start of it. Enter alone takes the first."""
    while True:
        typed = ask(prompt, recalled=False).lower()
        if word := next((word for word in words if word.startswith(typed)), None):
            return word


def ask_answer(layout: Mapping[str, Any], commands: Collection[str], is_short: Callable[[str], bool]) -> str:
    """An answer, or one of the commands. A table may come row by row, and prose runs to an empty line."""
    if prose := layout.get("multiline"):
        say("End with an empty line.", dim=True)
    lines = [ask(MARGIN + "> ")]
    rows = layout.get("rows", 1) if layout.get("widget") == "table" else 1
    while lines[-1] and lines[0].lower() not in commands:
        if not (prose or (len(lines) < rows and is_short("\n".join(lines)))):
            break
        lines.append(ask(MARGIN + ("  " if prose else f"row {len(lines) + 1}> ")))
        if not prose and lines[-1].lower() in commands:
            return lines[-1]
    return "\n".join(lines).strip()
