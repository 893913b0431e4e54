"""An open course: its settings, its store, and its files as they are today."""

import hmac
import json
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, exists, select

from exgen.course import schema, snapshots
from exgen.course.assignments import Assignment, read_assignment
from exgen.course.events import adapter
from exgen.course.settings import Settings, assignment_files, bank_folders, read_settings, require_root
from exgen.course.store import Store
from exgen.errors import ExgenError
from exgen.problems import Problem, catalogue, load_problem
from exgen.problems.bank import SUFFIXES, no_such_problem
from exgen.problems.files import read_text
from exgen.rendering.labels import total
from exgen.suggesting import suggest

Stamp = tuple[tuple[int, int, int] | None, ...]


class Course:
    def __init__(self, root: Path, settings: Settings, store: Store) -> None:
        self.root, self.settings, self.store = root, settings, store
        self.title, self.zone = settings.title, ZoneInfo(settings.timezone)
        with store.reading() as connection:
            self.secret = bytes.fromhex(connection.execute(select(schema.course.c.secret)).scalar_one())
        self.exhausted: set[tuple[str, ...]] = set()  # problems whose every key is in use; see `issuing`
        self._problems: dict[str, tuple[list[str], Stamp, Problem]] = {}
        self._assignments: dict[str, tuple[list[str], Stamp, Assignment]] = {}
        self._catalogue: Mapping[str, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if self.store.written and self.store.file:
                self.snapshot()
        except (OSError, ExgenError) as error:  # the work itself is saved, so the command has not failed
            print(f"Warning: no snapshot of the course could be kept: {error}", file=sys.stderr)
        finally:
            self.store.close()

    def snapshot(self) -> Path:
        return snapshots.take(self.root, self.store)

    def sign(self, *words: str | int) -> bytes:
        """What nobody can predict without the course's secret: seeds, picks, sheet codes and receipts."""
        return hmac.digest(self.secret, json.dumps(words).encode(), "sha256")

    def catalogue(self) -> Mapping[str, Path]:
        self._catalogue = catalogue(bank_folders(self.root, self.settings))
        return self._catalogue

    def problem(self, id: str) -> Problem:
        """A problem as its files are today."""
        if (known := self._problems.get(id)) and known[1] == _stamp(known[0]):
            return known[2]
        if (known or id not in self._catalogue) and id not in self.catalogue():
            raise no_such_problem(id, self._catalogue)
        path = self._catalogue[id]
        files = [str(path), str(path.with_suffix(".py")), str(self.root / "problems" / path.name)]
        stamp, problem = _stamp(files), load_problem(path)
        used = [str(path.parent / name) for name in problem.spec.uses]
        self._problems[id] = files + used, stamp + _stamp(used), problem
        return problem

    def assignment(self, name: str, *, lenient: bool = False) -> Assignment:
        """An assignment as its file is today. A file that is gone, or if `lenient` broken, gives its last good form."""
        if (known := self._assignments.get(name)) and known[1] == _stamp(known[0]):
            return known[2]
        files = assignment_files(self.root)
        if name not in files and Path(name).suffix in SUFFIXES:
            name = Path(name).stem
        stored, issued = self._stored(name)
        if name in files:
            try:
                return self._read(name, files[name], stored, issued)
            except (ExgenError, OSError) as error:
                if not (lenient and stored):
                    raise
                return replace(stored, trouble=f"{error} Until it is mended, {name} stays as it was.")
        if stored and issued:
            trouble = f"assignments/{name}.yaml is gone, and its work is kept. If it was renamed, rename it back."
            return replace(stored, gone=True, trouble=trouble)
        raise ExgenError(f"There is no assignment `{name}`. {suggest(name, files) or 'Write one in assignments/.'}")

    def assignments(self) -> list[Assignment]:
        """Every assignment that can be read or has work, by due time."""
        return self._survey()[0]

    def troubles(self) -> list[str]:
        """What is wrong with assignment files."""
        return self._survey()[1]

    def _survey(self) -> tuple[list[Assignment], list[str]]:
        table = schema.assignments
        with self.store.reading() as connection:
            issued = exists().where(schema.events.c.assignment == table.c.name)
            names = {*connection.scalars(select(table.c.name).where(issued)), *assignment_files(self.root)}
        found, troubles = [], []
        for name in sorted(names):
            try:
                found.append(self.assignment(name, lenient=True))
            except (ExgenError, OSError) as error:
                troubles.append(str(error))
        found.sort(key=lambda each: each.due.timestamp() if each.due else float("inf"))
        return found, troubles + [each.trouble for each in found if each.trouble]

    def _stored(self, name: str) -> tuple[Assignment | None, bool]:
        """The last good form of an assignment, and whether any of it has been issued."""
        if not name.isprintable():
            return None, False
        table = schema.assignments
        query = select(table.c.definition, exists().where(schema.events.c.assignment == name))
        with self.store.reading() as connection:
            row = connection.execute(query.where(table.c.name == name)).first()
        return (adapter(Assignment).validate_json(row[0]), row[1]) if row else (None, False)

    def _read(self, name: str, path: Path, stored: Assignment | None, issued: bool) -> Assignment:
        files = [str(path)]
        stamp = list(_stamp(files))

        def worth(id: str) -> Fraction:
            if stored and issued and id in stored.worth:
                return stored.worth[id]
            problem = self.problem(id)
            files.append(self._problems[id][0][0])
            stamp.append(self._problems[id][1][0])
            return total(Fraction(part.points) for part in problem.spec.parts.values())

        assignment = read_assignment(name, read_text(path), str(path), self.zone, worth)
        if assignment != stored:
            definition = {"definition": adapter(Assignment).dump_json(assignment).decode()}
            insert = self.store.insert(schema.assignments).values(name=name, **definition)
            with self.store.writing(alone=True) as connection:
                connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=definition))
                change_all_scores(connection, name)
        self._assignments[name] = files, tuple(stamp), assignment
        return assignment


def change_all_scores(connection: Connection, assignment: str) -> None:
    """Points, rules and deadlines bear on everybody who has a score."""
    table = schema.changed_scores
    connection.execute(table.update().where(table.c.assignment == assignment).values(revision=table.c.revision + 1))


def open_course(start: Path | None = None, *, new: bool = False) -> Course:
    """The course that `start`, or else the working directory, lies in. `new` lets it begin anew despite snapshots."""
    root = require_root(start)
    settings = read_settings(root)
    where = database_of(root, settings)
    # SQLite takes an emptied file for a new database, whose snapshots would then push out those of the real one.
    lost = isinstance(where, Path) and not (where.exists() and where.stat().st_size)
    if lost and not new and snapshots.listed(root):
        raise ExgenError(
            f"The course's database, {where}, is missing or empty. `exgen restore` brings back the latest snapshot; "
            "`exgen init .` starts again with no students."
        )
    store = open_store(where)
    try:
        store.prepare(before_migrating=lambda: snapshots.take(root, store, "before-migration"))
        return Course(root, settings, store)
    except BaseException:
        store.close()
        raise


def database_of(root: Path, settings: Settings) -> Path | str:
    return os.environ.get("EXGEN_DATABASE_URL") or settings.database or root / ".exgen" / "course.db"


def open_store(where: Path | str) -> Store:
    if isinstance(where, Path) and not where.exists():
        where.parent.mkdir(mode=0o700, exist_ok=True)
        (where.parent / ".gitignore").write_text("*\n", encoding="utf-8")
        where.touch(0o600)
    return Store(where)


def _stamp(files: list[str]) -> Stamp:
    """Changes whenever one of the files does."""
    stamps: list[tuple[int, int, int] | None] = []
    for file in files:
        try:
            status = os.stat(file)  # noqa: PTH116 (on every request to a server, where Path costs several times more)
            stamps.append((status.st_mtime_ns, status.st_size, status.st_ino))
        except OSError:
            stamps.append(None)
    return tuple(stamps)
