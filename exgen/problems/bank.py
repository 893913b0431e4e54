"""Finding problem files. A bank is a folder, and a file's name is its problem's id."""

from collections.abc import Collection, Iterable
from importlib.resources import files
from pathlib import Path

from exgen.errors import ExgenError
from exgen.suggesting import suggest

SUFFIXES = (".yaml", ".yml")
BUILT_IN = Path(str(files("exgen.problem_banks")))
BANKS = (BUILT_IN / "learning_theory", BUILT_IN / "probability")


def catalogue(folders: Iterable[Path] = ()) -> dict[str, Path]:
    """Every problem by id. One in the given folders replaces a built-in one of the same id."""
    return dict(sorted((problems_in(BANKS) | problems_in(folders)).items()))


def problems_in(folders: Iterable[Path]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for folder in folders:
        for path in sorted(folder.rglob("*.[yY]*[lL]")):
            hidden = any(step.startswith(".") for step in path.relative_to(folder).parts)
            if hidden or path.suffix.lower() not in SUFFIXES:
                continue
            if found.setdefault(path.stem, path) is not path and not found[path.stem].samefile(path):
                raise ExgenError(f"{found[path.stem]} and {path} have the same id. Rename one of them.")
    return found


def find_problem(name: str, folders: Iterable[Path] = ()) -> Path:
    """The file that an id or a path names."""
    path = Path(name)
    if path.suffix.lower() in SUFFIXES:
        return path
    known = catalogue(folders)
    stem = name.removesuffix(".py")  # a problem's Python file stands for it
    if name in known:
        return known[name]
    for file in (Path(stem + suffix) for suffix in SUFFIXES):
        if file.is_file():
            return file
    raise no_such_problem(name, known)


def no_such_problem(name: str, known: Collection[str]) -> ExgenError:
    return ExgenError(f"There is no problem `{name}`. {suggest(name, known) or '`exgen list` shows them all.'}")
