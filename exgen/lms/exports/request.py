"""What a target is asked for, and what it gives back. Nothing here opens the store, which is slow to import."""

import io
import zipfile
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
from exgen.problems.bank import BUILT_IN, SUFFIXES
from exgen.problems.files import read_text
from exgen.problems.yamlfile import suggest


@dataclass(frozen=True, slots=True)
class Request:
    name: str
    variants: int
    seed: str


@dataclass(frozen=True, slots=True)
class Fate:
    """What becomes of one part."""

    label: str
    problem: str
    part: str
    marked_by: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Export:
    content: bytes
    parts: tuple[Fate, ...]
    notes: tuple[str, ...]  # what the target loses, and what is left for staff to do
    groups: tuple[tuple[str, int], ...] = ()  # what the LMS draws one question from, with how many each holds
    beside: tuple[tuple[str, bytes], ...] = ()  # further files, each with what it adds to the first one's name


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
            raise ExgenError(f"There is no problem `{id}`. {suggest(id, known) or '`exgen list` shows them.'}")
        return load_problem(known[id])

    def worth(id: str) -> Fraction:
        return sum((Fraction(part.points) for part in problem(id).spec.parts.values()), Fraction(0))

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


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    """The same bytes for the same files. A script can be run once it is unpacked."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the permissions would be ignored in a zip made on Windows
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=3)
    return buffer.getvalue()
