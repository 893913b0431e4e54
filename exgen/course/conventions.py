"""Which textbook's conventions a draw follows. Exports use this too, so it imports nothing of the store."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from exgen.course.assignments import Assignment, Entry
from exgen.course.settings import FILE, Settings
from exgen.errors import ExgenError
from exgen.problems import Problem
from exgen.suggesting import suggest


def pins(settings: Settings, assignment: Assignment, entry: Entry, problem: Problem) -> dict[str, Any]:
    """What a draw is told: the course's conventions, then the assignment's, then the entry's `set`."""
    conventions = {**settings.conventions, **assignment.conventions}
    return {name: value for name, value in conventions.items() if name in problem.conventions} | dict(entry.pinned)


def check_conventions(
    settings: Settings, assignment: Assignment, load: Callable[[str], Problem], catalogue: Callable[[], Iterable[str]]
) -> None:
    """A misspelt convention would quietly leave the class with another textbook's."""
    sources = dict.fromkeys(settings.conventions, FILE)
    sources |= dict.fromkeys(assignment.conventions, f"assignments/{assignment.name}.yaml")
    known: set[str] = set()

    def candidates() -> Iterator[str]:
        yield from assignment.worth
        yield from catalogue()

    for id in candidates():
        if known >= sources.keys():
            break
        with suppress(ExgenError):  # a broken problem is reported where it is used
            known.update(load(id).conventions)
    for name in sources.keys() - known:
        raise ExgenError(f"{sources[name]}: no problem has a convention `{name}`. {suggest(name, sorted(known))}")
