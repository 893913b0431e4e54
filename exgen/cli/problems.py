"""How commands name a problem and fix its parameters."""

from pathlib import Path
from typing import Any

import click

from exgen.course.settings import bank_folders, find_root, read_settings
from exgen.errors import FileError
from exgen.problems.bank import catalogue, find_problem
from exgen.problems.yamlfile import read_plain


def _pins(_: click.Context, __: click.Parameter, settings: tuple[str, ...]) -> dict[str, Any]:
    pinned = {}
    for setting in settings:
        name, _equals, value = (word.strip() for word in setting.partition("="))
        if not name or not value:
            raise click.BadParameter(f"write NAME=VALUE, not `{setting}`.")
        try:
            pinned[name] = read_plain(value, name)[0]
        except FileError:
            raise click.BadParameter(f"`{value}` is not a number, a word or a list such as [1, 2].") from None
    return pinned


set_option = click.option(
    "--set", "pinned", multiple=True, metavar="NAME=VALUE", callback=_pins, help="Fix a parameter."
)


def course_banks() -> list[Path]:
    """The folders with the course's own problems: none outside a course."""
    root = find_root()
    return bank_folders(root, read_settings(root)) if root else []


def named_problem(name: str) -> Path:
    return find_problem(name, course_banks())


def complete_problem(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    return [id for id in catalogue(course_banks()) if id.startswith(start)]
