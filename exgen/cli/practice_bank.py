"""The problems that can be practised here, their checked instances, and the codes that reopen them."""

import base64
import random
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from exgen.checking.inspecting import issuable
from exgen.cli.practice_record import About
from exgen.course.settings import bank_folders, find_root, read_settings
from exgen.errors import ExgenError
from exgen.problems.bank import catalogue
from exgen.problems.files import read_text
from exgen.problems.instance import Instance, Seed
from exgen.problems.problem import Problem
from exgen.problems.yamlfile import read_plain

SEEDS = 2**16
TRIES = 400
_FIELDS = re.compile(r"^(?:tags|difficulty) *:.*(?:\n(?!\w).*)*", re.MULTILINE)


@dataclass(frozen=True)
class Bank:
    paths: Mapping[str, Path]
    conventions: Mapping[str, Any]

    @cached_property
    def about(self) -> dict[str, About]:
        found = {}
        for id, path in self.paths.items():
            with suppress(ExgenError):  # somebody's draft, which `exgen list` and `exgen check` report
                found[id] = _about(path)
        return found

    def instance(self, problem: Problem, seed: Seed) -> Instance | None:
        pins = {name: value for name, value in self.conventions.items() if name in problem.conventions}
        return issuable(problem, seed, pins)

    def fresh(self, problem: Problem, last: Instance | None) -> Instance:
        """A checked instance, with other numbers than the last if there are any."""

        def draws() -> Iterator[Instance]:
            for seed in random.sample(range(SEEDS), TRIES):
                if len(self._named(_code(problem.id, seed), seed)) < 2 and (found := self.instance(problem, seed)):
                    yield found

        instance = None
        for instance in islice(draws(), 10):
            if last is None or instance.question != last.question:
                break
        if instance is None:
            raise ExgenError(f"No draw of {problem.id} passes its checks. `exgen check {problem.id}` says why.")
        return instance

    def code(self, instance: Instance) -> str | None:
        """None for a file outside the bank, or a seed of the student's own."""
        id, seed = instance.problem.id, instance.seed
        known = id in self.paths and self.paths[id].samefile(instance.problem.file)
        return _code(id, seed) if known and isinstance(seed, int) else None

    def reopen(self, text: str) -> tuple[str, int] | None:
        """The problem and seed of a code, however its letters were cased or its O and I were read."""
        letters = re.sub(r"[\s-]", "", text).upper().translate(str.maketrans("018", "OIB"))
        if not re.fullmatch("[A-Z2-7]{8}", letters):
            return None
        seed = int.from_bytes(base64.b32decode(letters)[3:])
        return next(((id, seed) for id in self._named(f"{letters[:4]}-{letters[4:]}", seed)), None)

    def _named(self, code: str, seed: int) -> list[str]:
        return [id for id in self.paths if _code(id, seed) == code]


def _about(path: Path) -> About:
    """Only the two fields are parsed, since the whole bank would take as long again as starting up."""
    text = read_text(path)
    fields = read_plain("\n".join(_FIELDS.findall(text)) or text, str(path))[0]
    if not isinstance(fields, dict):
        raise ExgenError(f"{path} is not a problem.")
    tags = fields.get("tags", [])
    return About(tuple(map(str, tags if isinstance(tags, list) else [tags])), str(fields.get("difficulty")))


def _code(id: str, seed: int) -> str:
    """The seed, after a hash of it with the id. A mistyped code so names no problem, and not other numbers."""
    letters = base64.b32encode(sha256(f"{id}/{seed}".encode()).digest()[:3] + seed.to_bytes(2)).decode()
    return f"{letters[:4]}-{letters[4:]}"


def open_bank() -> Bank:
    """The built-in problems. Inside a course, also its own, and under its conventions."""
    if root := find_root():
        settings = read_settings(root)
        return Bank(catalogue(bank_folders(root, settings)), settings.conventions)
    return Bank(catalogue(), {})
