"""The assignment and problems that a quiz is made from, found without the store, which is slow to import."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from exgen.course.assignments import Assignment, read_assignment
from exgen.course.settings import Settings, assignment_files, bank_folders, find_root, read_settings
from exgen.errors import ExgenError
from exgen.problems import Problem, catalogue, load_problem
from exgen.problems.bank import BUILT_IN, SUFFIXES, no_such_problem
from exgen.problems.files import read_text
from exgen.rendering.labels import total
from exgen.suggesting import suggest


@dataclass(frozen=True, slots=True)
class Source:
    settings: Settings
    assignment: Assignment
    problem: Callable[[str], Problem]
    known: Mapping[str, Path]
    templates: Path | None


def find_source(name: str) -> Source:
    """An assignment's file, or its name: in the course or, outside any course, among the ready ones."""
    root = find_root()
    settings = read_settings(root) if root else Settings(title="", timezone="UTC")
    known = catalogue(bank_folders(root, settings) if root else ())

    @cache
    def problem(id: str) -> Problem:
        if id not in known:
            raise no_such_problem(id, known)
        return load_problem(known[id])

    def worth(id: str) -> Fraction:
        return total(Fraction(part.points) for part in problem(id).spec.parts.values())

    path = _assignment_file(name, assignment_files(root or BUILT_IN))
    assignment = read_assignment(path.stem, read_text(path), str(path), ZoneInfo(settings.timezone), worth)
    return Source(settings, assignment, problem, known, root and root / "templates")


def _assignment_file(name: str, files: Mapping[str, Path]) -> Path:
    given = Path(name)
    if given.suffix in SUFFIXES and given.is_file():
        return given
    if found := files.get(name.removesuffix(".yaml").removesuffix(".yml")):
        return found
    others = f"There are: {', '.join(sorted(files))}." if files else "Write one in assignments/."
    raise ExgenError(f"There is no assignment `{name}`. {suggest(name, files) or others}")
