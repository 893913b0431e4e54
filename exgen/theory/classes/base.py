"""What a hypothesis class is: something that can fit a labelling, or say why it cannot."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any, ClassVar, TypeVar

from exgen.errors import ExgenError
from exgen.theory.linear import Rational

Point = tuple[Rational, ...]
Points = Sequence[Point]
T = TypeVar("T")

CLASSES: dict[str, type["HypothesisClass"]] = {}


@dataclass(frozen=True, slots=True)
class Witness:
    """A member of the class that fits the labels."""

    rule: str  # plain text: when it says positive
    holds: Callable[[Point], bool]
    parameters: tuple[Rational, ...] = ()  # as its class's docstring lists them


@dataclass(frozen=True, slots=True)
class Certificate:
    """Why no member of the class fits the labels."""

    reason: str  # plain text, to follow "because"
    points: tuple[Point, ...]  # their labels alone cannot be realised


@dataclass(frozen=True, kw_only=True)
class HypothesisClass(ABC):
    """To add a class, subclass this with a `name`, write `fit`, and import its module in `__init__.py`.

    Its options are dataclass fields. Regions are closed, and positive inside.
    """

    name: ClassVar[str]
    extremal: ClassVar[bool] = False  # no m points have more dichotomies than `landmarks(m)`

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            CLASSES[cls.name] = cls

    def __post_init__(self) -> None:
        for field in fields(self):
            size = getattr(self, field.name)
            if field.name in ("n", "k") and (not isinstance(size, int) or size < 1):
                raise ExgenError(f"For {self.name}, {field.name} must be a whole number of at least 1, not {size}.")

    @abstractmethod
    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        """Fit distinct points of the domain. Callers use `shattering.realise`, which sees to that."""

    def allows(self, positives: Points, negatives: Points) -> bool:
        """Whether `fit` would succeed. Override it where deciding is much cheaper than explaining."""
        return isinstance(self.fit(positives, negatives), Witness)

    @property
    def coordinates(self) -> int:
        """How many numbers make a point."""
        return 1

    def admit(self, point: Point) -> Point:
        """The point in its one standard form, or an error if it is not in the domain."""
        if len(point) != self.coordinates:
            count = "one number" if self.coordinates == 1 else f"{self.coordinates} coordinates"
            raise ExgenError(f"A point here has {count}, unlike {show(point)}.")
        return point

    @property
    def domain(self) -> Points | None:
        """Every point, where there are finitely many."""
        return None

    @property
    def vc(self) -> int | float | None:
        """The VC dimension where a theorem gives it; `math.inf` if infinite."""
        return None

    @property
    def vc_either_sign(self) -> int | float | None:
        """The same, once the complement of each member is added."""
        return None

    def landmarks(self, m: int) -> Points:
        """m points that are shattered, if m is at most the VC dimension."""
        raise ExgenError(f"No shattered set of {m} points is stored for {self.name}.")


@dataclass(frozen=True, kw_only=True)
class InSpace(HypothesisClass):
    """A class whose points have n coordinates."""

    n: int = 2

    @property
    def coordinates(self) -> int:
        return self.n

    def unit(self, axis: int, length: int = 1) -> Point:
        return tuple(length * (other == axis) for other in range(self.n))


@dataclass(frozen=True, kw_only=True)
class EitherSign(HypothesisClass):
    """The members of a class, and their complements."""

    inner: HypothesisClass

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        inside = self.inner.fit(positives, negatives)
        if isinstance(inside, Witness):
            return inside
        outside = self.inner.fit(negatives, positives)
        if isinstance(outside, Witness):
            return Witness(f"not ({outside.rule})", lambda point: not outside.holds(point), outside.parameters)
        reason = f"{inside.reason}; and with the signs exchanged, {outside.reason}"
        return Certificate(reason, tuple(dict.fromkeys(inside.points + outside.points)))

    def allows(self, positives: Points, negatives: Points) -> bool:
        return self.inner.allows(positives, negatives) or self.inner.allows(negatives, positives)

    @property
    def coordinates(self) -> int:
        return self.inner.coordinates

    def admit(self, point: Point) -> Point:
        return self.inner.admit(point)

    @property
    def domain(self) -> Points | None:
        return self.inner.domain

    @property
    def vc(self) -> int | float | None:
        return self.inner.vc_either_sign

    def landmarks(self, m: int) -> Points:
        return self.inner.landmarks(m)


def exact(point: Any) -> Point:
    """A number, or a sequence of numbers, as a point. A float is read as the decimal that it prints as."""
    values = point if isinstance(point, list | tuple) else (point,)
    numbers = (value if isinstance(value, int | Fraction) else Fraction(str(value)) for value in values)
    return tuple(int(number) if number.denominator == 1 else Fraction(number) for number in numbers)


def show(point: Point) -> str:
    return str(point[0]) if len(point) == 1 else f"({', '.join(map(str, point))})"


def feature(axis: int) -> str:
    """The name of a coordinate, counted from 0: x₁, x₂, ..."""
    return "x" + str(axis + 1).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def listed(points: Iterable[Point]) -> str:
    *others, last = map(show, points)
    return f"{', '.join(others)} and {last}" if others else last


def partition(items: Sequence[T], k: int, allowed: Callable[[tuple[T, ...]], bool]) -> list[tuple[T, ...]] | None:
    """Split the items into at most k allowed groups, or None. Part of an allowed group must be allowed too."""

    def place(done: int, groups: list[tuple[T, ...]]) -> list[tuple[T, ...]] | None:
        if done == len(items):
            return groups
        for index, group in enumerate(groups if len(groups) == k else [*groups, ()]):
            grown = (*group, items[done])
            if allowed(grown) and (found := place(done + 1, [*groups[:index], grown, *groups[index + 1 :]])):
                return found
        return None

    return place(0, [])
