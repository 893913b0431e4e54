"""Classes whose edges are parallel to the axes."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, pairwise, product
from math import comb
from operator import ge, le

from exgen.theory.classes.base import (
    Certificate,
    HypothesisClass,
    InSpace,
    Point,
    Points,
    Witness,
    feature,
    listed,
    show,
)
from exgen.theory.linear import Rational


def _box(sides: list[tuple[Rational, Rational]]) -> Witness:
    return Witness(
        " and ".join(f"{low} ≤ {feature(axis)} ≤ {high}" for axis, (low, high) in enumerate(sides)),
        lambda point: all(low <= x <= high for x, (low, high) in zip(point, sides, strict=True)),
        tuple(end for side in sides for end in side),
    )


def _some_negative(points: Collection[Point]) -> str:
    return f"{'the negative' if len(points) == 1 else 'one of the negatives'} {listed(points)}"


def _beyond(points: Points) -> Rational:
    return max((x for point in points for x in point), default=0) + 1


@dataclass(frozen=True, kw_only=True)
class Boxes(InSpace):
    """Rectangles, in the plane. Parameters: the low and the high end on each axis in turn."""

    name = "axis-parallel boxes"

    @property
    def vc(self) -> int:
        return 2 * self.n

    @property
    def vc_either_sign(self) -> int | None:
        return {1: 3, 2: 5}.get(self.n)

    def landmarks(self, m: int) -> Points:
        if self.n == 1:
            return [(x,) for x in range(m)]
        if (self.n, m) == (2, 5):
            return [(0, 1), (1, 4), (2, 2), (3, 0), (4, 3)]
        return [self.unit(step // 2, (-1) ** step) for step in range(m)]

    def allows(self, positives: Points, negatives: Points) -> bool:
        if not positives:
            return True
        axes = list(zip(*positives, strict=True))
        lows, highs = list(map(min, axes)), list(map(max, axes))
        return not any(all(map(le, lows, point)) and all(map(le, point, highs)) for point in negatives)

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        corners = positives or [(_beyond(negatives),) * self.n]
        box = _box([(min(values), max(values)) for values in zip(*corners, strict=True)])
        for point in filter(box.holds, negatives):
            reason = f"the negative {show(point)} lies in the smallest box that holds the positives, {box.rule}"
            return Certificate(reason, (point, *positives))
        return box


@dataclass(frozen=True, kw_only=True)
class Squares(HypothesisClass):
    """Parameters: as for boxes."""

    name = "axis-parallel squares"
    coordinates = 2
    vc = 3

    def landmarks(self, m: int) -> Points:
        return [(0, 0), (4, 0), (2, 3)][:m] if m <= 3 else super().landmarks(m)

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        box = Boxes().fit(positives, negatives)
        if isinstance(box, Certificate):
            return box
        # Any square round the box holds one whose side is the box's longer side, and that can only slide.
        left, right, bottom, top = box.parameters
        side = max(right - left, top - bottom)
        axis, low, high = (0, left, right) if right - left < side else (1, bottom, top)
        stops = {high - side, low} | {point[axis] - shift for point in negatives for shift in (0, side)}
        starts = sorted(stop for stop in stops if high - side <= stop <= low)
        blockers: dict[Point, None] = {}
        for start in [*starts, *(Fraction(a + b, 2) for a, b in pairwise(starts))]:
            sides = [(left, right), (bottom, top)]
            sides[axis] = (start, start + side)
            square = _box(sides)
            blocker = next(filter(square.holds, negatives), None)
            if blocker is None:
                return square
            blockers[blocker] = None
        reason = (
            f"a square that holds the positives has side at least {side}, "
            f"and wherever it is put it also holds {_some_negative(blockers)}"
        )
        return Certificate(reason, (*blockers, *positives))


@dataclass(frozen=True, kw_only=True)
class Orthants(InSpace):
    """xᵢ ≥ aᵢ or xᵢ ≤ aᵢ for every feature i; only ≥ with fixed directions. Parameters: each aᵢ."""

    name = "one inequality per feature"
    fixed_directions: bool = False

    @property
    def vc(self) -> int | None:
        return self.n if self.fixed_directions else {1: 2, 2: 3}.get(self.n)

    def landmarks(self, m: int) -> Points:
        if m <= self.n:
            return [self.unit(axis, -1) for axis in range(m)]
        stored: dict[tuple[int, int], Points] = {(1, 2): [(0,), (1,)], (2, 3): [(0, 1), (1, 0), (2, 2)]}
        return stored.get((self.n, m)) or super().landmarks(m)

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        features = list(zip(*(positives or [(_beyond(negatives),) * self.n]), strict=True))
        blockers: dict[Point, None] = {}
        for signs in product("≥" if self.fixed_directions else "≥≤", repeat=self.n):
            cuts = tuple(min(xs) if sign == "≥" else max(xs) for sign, xs in zip(signs, features, strict=True))
            orthant = self._orthant(signs, cuts)
            blocker = next(filter(orthant.holds, negatives), None)
            if blocker is None:
                return orthant
            blockers[blocker] = None
        reason = f"even the tightest thresholds that accept the positives accept {_some_negative(blockers)}"
        return Certificate(reason, (*blockers, *positives))

    @staticmethod
    def _orthant(signs: tuple[str, ...], cuts: Point) -> Witness:
        tests = list(enumerate(zip(signs, cuts, strict=True)))
        return Witness(
            " and ".join(f"{feature(axis)} {sign} {cut}" for axis, (sign, cut) in tests),
            lambda point: all((ge if sign == "≥" else le)(point[axis], cut) for axis, (sign, cut) in tests),
            cuts,
        )


@dataclass(frozen=True, kw_only=True)
class Stumps(InSpace):
    """xᵢ ≥ a or xᵢ ≤ a for one feature i. Parameters: i from 1, the direction as 1 or -1, and a."""

    name = "stumps"

    @property
    def vc(self) -> int:
        return next(m for m in count(1) if comb(m + 1, (m + 1) // 2) > 2 * self.n)

    @property
    def vc_either_sign(self) -> int:
        return self.vc

    def landmarks(self, m: int) -> Points:
        if m > min(4, self.n + 1):
            return super().landmarks(m)
        stored = [(0, 1, 0), (1, 0, 2), (2, 2, 1)] if m < 4 else [(0, 1, 0), (1, 3, 2), (2, 0, 3), (3, 2, 1)]
        return [(point + (0,) * self.n)[: self.n] for point in stored[:m]]

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        for axis, way in product(range(self.n), (1, -1)):
            reach = min((way * point[axis] for point in positives), default=_beyond(negatives))
            if all(way * point[axis] < reach for point in negatives):
                break
        else:
            return Certificate("no one cut on any feature separates the labels", (*positives, *negatives))
        rule = f"{feature(axis)} {'≥' if way == 1 else '≤'} {way * reach}"
        return Witness(rule, lambda point: way * point[axis] >= reach, (axis + 1, way, way * reach))
