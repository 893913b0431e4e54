"""Arguments that the shell can complete."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def _assignments(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    from exgen.course.settings import assignment_files, find_root

    root = find_root()
    return sorted(name for name in assignment_files(root) if name.startswith(start)) if root else []


def assignment_argument(name: str = "name", metavar: str = "ASSIGNMENT", nargs: int = 1) -> Callable[[F], F]:
    return click.argument(name, metavar=metavar, nargs=nargs, shell_complete=_assignments)
