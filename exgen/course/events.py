"""What can happen to a student's work. Events are stored as JSON and never changed, so a new field needs a default."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter

from graders.verdict import Verdict

Earlier = tuple[tuple[str, str], ...]  # a student's answers to the parts before one, each with its part's name


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    weight: Fraction  # its share of the problem's points
    attempts: int | None = None  # the limit of its kind, for one that can be guessed


@dataclass(frozen=True, slots=True)
class Slot:
    """One problem on a sheet. Its name lasts through edits of the assignment, and through a reissue."""

    name: str
    problem: str
    entry: str  # fingerprint of the assignment's entry that asked for it
    origin: str  # the instance as first issued, which answers refer to whatever its key becomes
    counter: int
    parts: tuple[Part, ...]
    afresh: bool = False  # marks earned on the instances that it replaced no longer count


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    at: datetime
    by: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Issued(Event):
    """A sheet. Its labels keep their meaning for ever: an edited assignment gets a new sheet, with a new code."""

    code: str
    version: str | None
    slots: tuple[Slot, ...]
    reissue: tuple[str, datetime] | None = None  # what was asked for and when, so that a run cut short can be finished


@dataclass(frozen=True, slots=True, kw_only=True)
class Rekeyed(Event):
    """From now on `origin` is marked by `instance`: the same numbers, under a corrected problem."""

    origin: str
    instance: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Seated(Event):
    """On a version's record: a student sat it. A regrade running just then is thereby made to look again."""

    student: str


@dataclass(frozen=True, slots=True, kw_only=True)
class HandedIn(Event):
    """A file or a row, however blank."""

    fingerprint: str
    source: str
    handed_in: datetime | None
    typed: bool = False  # a row that staff copied from the student's paper
    correction: bool = False  # it disagrees with earlier typed rows, which are therefore news if given again


@dataclass(frozen=True, slots=True, kw_only=True)
class Withdrawn(Event):
    """These hand-ins, and answers and hand marks from paper, no longer count."""

    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(Event):
    origin: str
    part: str
    label: str
    text: str
    verdict: Verdict
    handed_in: datetime | None  # None for a paper that staff took as on time
    earlier: Earlier = ()  # the student's answers that it could follow through from
    source: str = ""  # the paper; empty for an answer sent online
    repeat: bool = False  # an earlier answer given again, which uses no attempt
    tried: Earlier | None = None  # for a repeat: what it could follow from by then, whether that gained or not


@dataclass(frozen=True, slots=True, kw_only=True)
class Remarked(Event):
    attempt: int
    verdict: Verdict
    retyped: str | None = None
    earlier: Earlier | None = None
    final: bool = False  # a person's decision, which a regrade leaves alone


@dataclass(frozen=True, slots=True, kw_only=True)
class Overridden(Event):
    slot: str | None  # None for the whole assignment
    part: str | None
    mark: Fraction | None  # a part's share, or the assignment's points; None takes an override away
    source: str = ""  # the paper that carried it, for a hand mark


@dataclass(frozen=True, slots=True, kw_only=True)
class Extended(Event):
    due: datetime | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Allowed(Event):
    """Extra attempts on a part, on a problem or, with neither, on everything."""

    attempts: int
    slot: str | None = None
    part: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Excused(Event):
    excused: bool


_KINDS = Issued, Rekeyed, Seated, HandedIn, Withdrawn, Attempt, Remarked, Overridden, Extended, Allowed, Excused
KINDS: dict[str, type[Event]] = {kind.__name__: kind for kind in _KINDS}


# Reads and writes a frozen value as JSON. Each is built on first use, to keep start-up quick.
adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(value: object) -> str:
    return adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


@lru_cache(maxsize=20_000)
def decode(kind: str, data: str) -> Event:
    event: Event = adapter(KINDS[kind]).validate_json(data)
    return event


def storable(text: str) -> str:
    """Text without the lone surrogates that a bad file name or a JSON escape can bring, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()
