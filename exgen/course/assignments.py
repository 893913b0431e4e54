"""An assignment file, checked and resolved into a frozen value."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from hashlib import sha256
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, model_validator

from exgen.course.clock import days_after, read_time
from exgen.errors import ExgenError, FileError
from exgen.problems.spec import Fields
from exgen.problems.yamlfile import Lines, read_yaml
from exgen.rendering.labels import total
from exgen.suggesting import suggest

_POINTS = re.compile(r"[0-9]{1,6}/0{0,3}[1-9][0-9]{0,3}|[0-9]{1,6}[.,]?|[0-9]{0,6}[.,][0-9]{1,20}")


def read_points(text: object) -> Fraction:
    """Points as people write them: 2, 1.5, 1,5 or 3/2."""
    written = str(text).strip()
    if not _POINTS.fullmatch(written):
        raise ValueError(f"{written!r} is not a number of points, such as 2 or 1.5")
    return Fraction(written.replace(",", "."))


def _percentage(text: object) -> Fraction:
    written = str(text).strip()
    if not written.endswith("%") or not _POINTS.fullmatch(written[:-1].strip()) or read_points(written[:-1]) > 100:
        raise ValueError("write a percentage from 0% to 100%, with its sign")
    return read_points(written[:-1]) / 100


def _keyword(text: object) -> str:
    return re.sub(r"[\s-]+", "_", str(text).strip().lower())


def _attempts(text: object) -> object:
    if re.fullmatch(r"unlimited|[1-9][0-9]{0,2}", word := _keyword(text)):
        return word
    raise ValueError("write a whole number from 1 to 999, or `unlimited`")


Attempts = Annotated[int | Literal["unlimited"], BeforeValidator(_attempts)]
Percentage = Annotated[Fraction, BeforeValidator(_percentage)]
Scoring = Literal["best", "last"]
Feedback = Literal["immediately", "after_due", "on_release"]
Solutions = Literal["after_due", "on_release"]


class LateSpec(Fields):
    per_day: Percentage = Fraction(0)
    flat: Percentage = Fraction(0)
    days: Annotated[int, Field(ge=1, le=365)] | None = None


class EntrySpec(Fields):
    id: str | None = None
    pick: Annotated[int, Field(ge=1)] = 1
    pool: tuple[str, ...] = Field((), alias="from")
    points: Annotated[Fraction, BeforeValidator(read_points)] | None = None
    set: dict[str, Any] = Field({})
    attempts: Attempts | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_id(cls, data: object) -> object:
        return {"id": data} if isinstance(data, str) else data


class AssignmentSpec(Fields):
    title: str = ""
    instructions: str = ""
    opens: str = ""
    due: str = ""
    attempts: Attempts = 3
    score: Annotated[Scoring, BeforeValidator(_keyword)] = "best"
    feedback: Annotated[Feedback, BeforeValidator(_keyword)] = "immediately"
    solutions: Annotated[Solutions, BeforeValidator(_keyword)] | None = None
    late: LateSpec | None = None
    conventions: dict[str, Any] = Field({})
    problems: tuple[EntrySpec, ...]


@dataclass(frozen=True, slots=True)
class Late:
    per_day: Fraction
    flat: Fraction
    days: int


@dataclass(frozen=True, slots=True)
class Entry:
    """One item under `problems`: `pick` problems from the pool, which for a plain id is that problem alone."""

    pool: tuple[str, ...]
    pick: int
    points: Fraction  # of each
    pinned: Mapping[str, Any]
    attempts: int | Literal["unlimited"] | None
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Assignment:
    name: str
    title: str
    instructions: str
    timezone: str
    opens: datetime | None
    due: datetime | None
    attempts: int | Literal["unlimited"]
    score: Scoring
    feedback: Feedback
    solutions: Solutions
    late: Late | None
    conventions: Mapping[str, Any]
    entries: tuple[Entry, ...]
    worth: Mapping[str, Fraction]  # each problem's own points, which stay as they are once work is issued
    gone: bool = field(default=False, compare=False)
    trouble: str = field(default="", compare=False)  # why this is a stored copy, and not today's file

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def out_of(self) -> Fraction:
        return total(entry.points for entry in self.entries for _ in range(entry.pick))

    def require(self, problems: Iterable[str]) -> None:
        for id in problems:
            if id not in self.worth:
                raise ExgenError(f"{self.name} has no problem `{id}`. {suggest(id, self.worth)}".strip())

    def closes(self, due: datetime | None) -> datetime | None:
        """When answers are no longer taken, for someone with this due time."""
        return days_after(due, self.late.days, self.zone) if due and self.late else due


def read_assignment(name: str, text: str, file: str, zone: ZoneInfo, worth: Callable[[str], Fraction]) -> Assignment:
    spec, lines = read_yaml(text, file, AssignmentSpec)
    opens, due = (_time(spec, which, zone, lines) for which in ("opens", "due"))
    if opens and due and due <= opens:
        raise lines.at("due").error("`due` is not after `opens`.")
    if not 1 <= len(spec.problems) <= 200:
        raise lines.at("problems").error("list from 1 to 200 problems.")
    if spec.instructions:
        _check_instructions(spec.instructions, lines)
    worths: dict[str, Fraction] = {}
    entries = []
    for index, entry in enumerate(spec.problems):
        place = lines.at("problems", index)
        pool = (entry.id,) if entry.id else entry.pool
        if bool(entry.id) == bool(entry.pool):
            raise place.error("write a problem's id, `{id: ID, points: 2}` or `{pick: 1, from: [ID, ID]}`.")
        if len(set(pool)) < len(pool):
            raise place.error("`from` lists a problem twice.")
        if entry.pick > len(pool):
            raise place.error(f"cannot pick {entry.pick} different problems from {len(pool)}.")
        try:
            worths |= {id: worth(id) for id in pool}
        except FileError:
            raise
        except ExgenError as error:
            raise place.error(str(error)) from None
        points = max(worths[id] for id in pool) if entry.points is None else entry.points
        fingerprint = sha256(repr((sorted(pool), sorted(entry.set.items()))).encode()).hexdigest()[:8]
        entries.append(Entry(pool, entry.pick, points, entry.set, entry.attempts, fingerprint))
    return Assignment(
        name=name,
        title=spec.title or name,
        instructions=spec.instructions,
        timezone=zone.key,
        opens=opens,
        due=due,
        attempts=spec.attempts,
        score=spec.score,
        feedback=spec.feedback,
        solutions=spec.solutions or ("on_release" if spec.feedback == "on_release" else "after_due"),
        late=_late(spec, lines),
        conventions=spec.conventions,
        entries=tuple(entries),
        worth=worths,
    )


def _check_instructions(text: str, lines: Lines) -> None:
    from exgen.rendering import RenderError, validate

    try:
        validate(text)
    except RenderError as error:
        raise lines.at("instructions").error(str(error)) from None


def _time(spec: AssignmentSpec, which: str, zone: ZoneInfo, lines: Lines) -> datetime | None:
    try:
        return read_time(text, zone, deadline=which == "due") if (text := getattr(spec, which)) else None
    except ExgenError as error:
        raise lines.at(which).error(str(error)) from None


def _late(spec: AssignmentSpec, lines: Lines) -> Late | None:
    late = spec.late
    if late is None:
        return None
    if not spec.due:
        raise lines.at("late").error("`late` needs a `due` time.")
    if not late.days and not late.per_day:
        raise lines.at("late").error("say for how many `days` late answers are taken.")
    days = late.days or min(365, max(1, math.ceil((1 - late.flat) / late.per_day) - 1))  # while they earn anything
    return Late(late.per_day, late.flat, days)
