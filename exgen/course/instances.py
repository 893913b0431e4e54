"""Issued instances, stored whole beside a copy of their problem's files, and marked from that copy."""

import json
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import select

from exgen import __version__
from exgen.course import schema
from exgen.course.events import adapter
from exgen.course.folder import Course
from exgen.course.lettering import as_lettered
from exgen.course.store import StoreError
from exgen.problems import Instance, Problem, mark, problem_from_files, restore
from exgen.problems.shown import Question, Solution
from graders import Choice, Verdict

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 100) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


@dataclass(frozen=True)
class Stored:
    """A row of `schema.instances`. Its JSON is read when asked for, since marking needs little of it."""

    row: Mapping[str, str]

    @property
    def id(self) -> str:
        return self.row["id"]

    @property
    def problem(self) -> str:
        return self.row["problem"]

    @property
    def copy(self) -> str:
        return self.row["copy"]

    @property
    def exgen(self) -> str:
        return self.row["exgen"]

    @property
    def seed(self) -> str:
        return self.row["seed"]

    @property
    def params(self) -> Any:
        return json.loads(self.row["params"])

    @cached_property
    def keys(self) -> dict[str, str]:
        return dict(json.loads(self.row["keys"]))

    @cached_property
    def question(self) -> Question:
        question: Question = adapter(Question).validate_json(self.row["question"])
        return question

    @cached_property
    def solution(self) -> Solution:
        solution: Solution = adapter(Solution).validate_json(self.row["solution"])
        return solution


def typed_keys(instance: Instance) -> dict[str, str]:
    return {name: kind.key for name, kind in instance.keys.items()}


def answer_of(instance: Instance) -> str:
    """Equal for two instances if one's answers can be copied onto the other."""
    return sha256(repr(list(typed_keys(instance).values())).encode()).hexdigest()[:12]


def freeze(assignment: str, instance: Instance, question: Question, solution: Solution) -> Stored:
    row = {
        "assignment": assignment,
        "problem": instance.problem.id,
        "answer": answer_of(instance),
        "copy": instance.problem.digest,
        "exgen": __version__,
        "seed": str(instance.seed),
        "params": json.dumps(instance.stored, separators=(",", ":")),
        "keys": json.dumps(typed_keys(instance), separators=(",", ":")),
        "question": adapter(Question).dump_json(question).decode(),
        "solution": adapter(Solution).dump_json(solution).decode(),
    }
    content = "\0".join(value for name, value in row.items() if name != "exgen")
    return Stored({"id": sha256(content.encode()).hexdigest()[:20], **row})


def load_instances(course: Course, ids: Iterable[str], *only: str) -> dict[str, Stored]:
    """With `only` some columns, for whoever needs none of the texts, which are most of a row."""
    table = schema.instances
    query = select(*table.c[("id", *only)]) if only else select(table)
    found = {}
    with course.store.reading() as connection:
        for chunk in chunks(set(ids), 1000):
            for row in connection.execute(query.where(table.c.id.in_(chunk))).mappings():
                found[row["id"]] = Stored(dict(row))
    return found


@lru_cache(maxsize=512)
def _copy(course: Course, problem: str, digest: str) -> Problem:
    table = schema.problem_copies
    with course.store.reading() as connection:
        files = connection.execute(select(table.c.files).where(table.c.digest == digest)).scalar_one()
    return problem_from_files(problem, json.loads(files))


def revive(course: Course, id: str) -> Instance:
    """A stored instance, rebuilt from the copy of its problem."""
    return _revive(course, load_instances(course, [id])[id])


def _revive(course: Course, stored: Stored) -> Instance:
    instance = restore(_copy(course, stored.problem, stored.copy), stored.seed, stored.params)
    if any(issubclass(part.kind, Choice) for part in instance.problem.parts.values()):
        return as_lettered(instance, stored.question, stored.keys)
    return instance


@dataclass(frozen=True, slots=True)
class Marker:
    """Marks answers to one instance, and sends them to a person if it cannot vouch for the key."""

    instance: Instance | None
    keys: Mapping[str, str]

    def mark(self, part: str, text: str, earlier: Sequence[tuple[str, str]] = ()) -> Verdict:
        try:
            if self.instance is None or self.instance.keys[part].key != self.keys[part]:
                return Verdict("review", Fraction(0), "key-changed", "Staff will mark this answer.")
            return mark(self.instance, part, text, dict(earlier))
        except Exception:  # a fault of ours, or in a bank's Python, is never a wrong answer and never a lost one
            logging.getLogger(__name__).warning("Marking part %s failed, so it goes to review.", part, exc_info=True)
            return Verdict("review", Fraction(0), "fault", "Staff will mark this answer.")


# An id names its content, so entries never go stale. The limit holds a large class's rush at a deadline.
_MARKERS: dict[str, Marker] = {}
_MOST_MARKERS = 8000


def markers(course: Course, ids: Iterable[str]) -> dict[str, Marker]:
    ids = set(ids)
    found = {id: marker for id in ids if (marker := _MARKERS.get(id))}
    if len(found) < len(ids):
        for id, stored in load_instances(course, ids - found.keys()).items():
            found[id] = Marker(_revive_if_possible(course, stored), stored.keys)
            if len(_MARKERS) >= _MOST_MARKERS:
                for old in list(_MARKERS)[: _MOST_MARKERS // 4]:
                    _MARKERS.pop(old, None)
            _MARKERS[id] = found[id]
    return found


def marker_of(course: Course, id: str) -> Marker:
    return markers(course, [id])[id]


def _revive_if_possible(course: Course, stored: Stored) -> Instance | None:
    try:
        return _revive(course, stored)
    except StoreError:
        raise
    except Exception:  # a later exgen may not read an old copy; `regrade` replaces it
        return None
