"""Classes that see only the order of their points: along a line, round a circle or out from the origin."""

from dataclasses import dataclass
from itertools import groupby

from exgen.theory.classes.base import Certificate, HypothesisClass, InSpace, Point, Points, Witness, listed, show
from exgen.theory.linear import Rational, dot


def _runs(positives: Points, negatives: Points) -> list[tuple[bool, list[Point]]]:
    """The points from left to right, grouped into runs with one label."""
    return [(label, list(run)) for label, run in groupby(sorted([*positives, *negatives]), set(positives).__contains__)]


@dataclass(frozen=True, kw_only=True)
class OnLine(HypothesisClass):
    extremal = True

    def landmarks(self, m: int) -> Points:
        return [(x,) for x in range(1, m + 1)]


@dataclass(frozen=True, kw_only=True)
class Rays(OnLine):
    """x ≥ a. Parameters: a."""

    name = "rays"
    vc = 1
    vc_either_sign = 2

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if positives and negatives and (left := min(positives)) < (right := max(negatives)):
            return Certificate(f"the negative {show(right)} lies right of the positive {show(left)}", (left, right))
        a = min(positives)[0] if positives else max(negatives, default=(0,))[0] + 1
        return Witness(f"x ≥ {a}", lambda point: point[0] >= a, (a,))


@dataclass(frozen=True, kw_only=True)
class UnionsOfIntervals(OnLine):
    """Parameters: the two ends of each interval, from left to right."""

    name = "unions of at most k intervals"
    k: int = 2

    @property
    def vc(self) -> int:
        return 2 * self.k

    @property
    def vc_either_sign(self) -> int:
        return 2 * self.k + 1

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        runs = _runs(positives, negatives)
        spans = [(run[0][0], run[-1][0]) for label, run in runs if label]
        if len(spans) > self.k:
            start = 0 if runs[0][0] else 1
            chain = tuple(run[0] for _, run in runs[start : start + 2 * self.k + 1])
            reason = f"the labels of {listed(chain)} alternate, starting with +, which takes {self.k + 1} intervals"
            return Certificate(reason, chain)
        beyond = max(negatives, default=(0,))[0] + 1
        spans = spans or [(beyond, beyond)]
        return Witness(
            " or ".join(f"{a} ≤ x ≤ {b}" for a, b in spans),
            lambda point: any(a <= point[0] <= b for a, b in spans),
            tuple(end for span in spans for end in span),
        )


@dataclass(frozen=True, kw_only=True)
class Intervals(OnLine):
    """a ≤ x ≤ b. Parameters: a, b."""

    name = "intervals"
    vc = 2
    vc_either_sign = 3

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        found = UnionsOfIntervals(k=1).fit(positives, negatives)
        if isinstance(found, Witness):
            return found
        left, middle, right = map(show, found.points)
        return Certificate(f"the negative {middle} lies between the positives {left} and {right}", found.points)


@dataclass(frozen=True, kw_only=True)
class Arcs(HypothesisClass):
    """A point is an angle in degrees, and the empty arc counts. Parameters: start and end, anticlockwise."""

    name = "arcs"
    extremal = True
    vc = vc_either_sign = 3

    def admit(self, point: Point) -> Point:
        return (super().admit(point)[0] % 360,)

    def landmarks(self, m: int) -> Points:
        return [(360 * step // m,) for step in range(m)]

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if not positives:
            return Witness("x is on the empty arc", lambda point: False)
        runs = _runs(positives, negatives)
        if len(runs) > 3:
            chain = tuple(run[0] for _, run in runs[:4])
            return Certificate(f"the labels of {listed(chain)} alternate round the circle", chain)
        inside = [run for label, run in runs if label]
        start, end = inside[-1][0][0], inside[0][-1][0]
        return Witness(
            f"x is on the arc from {start}° anticlockwise to {end}°",
            lambda point: (point[0] - start) % 360 <= (end - start) % 360,
            (start, end),
        )


@dataclass(frozen=True, kw_only=True)
class CentredDiscs(InSpace):
    """‖x‖ ≤ r for some r ≥ 0, so the origin is always inside. Parameters: r²."""

    name = "discs centred at the origin"
    extremal = True
    vc = 1
    vc_either_sign = 2

    def landmarks(self, m: int) -> Points:
        return [self.unit(0, radius) for radius in range(1, m + 1)]

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        def distance(point: Point) -> Rational:
            return dot(point, point)

        farthest = max(positives, key=distance, default=(0,) * self.n)
        reach = distance(farthest)
        for point in negatives:
            if not any(point):
                return Certificate("the origin is negative, but lies in every disc", (point,))
            if distance(point) <= reach:
                reason = f"the negative {show(point)} is no farther from the origin than the positive {show(farthest)}"
                return Certificate(reason, (point, farthest))
        return Witness(f"‖x‖² ≤ {reach}", lambda point: distance(point) <= reach, (reach,))
