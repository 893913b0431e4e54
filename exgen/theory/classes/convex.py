"""Half-spaces, balls and convex regions, decided by exact linear programs."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import gcd, inf, lcm

from exgen.theory.classes.base import Certificate, InSpace, Point, Points, Witness, feature, listed, partition, show
from exgen.theory.linear import Constraint, Rational, dot, feasible, solve


def _core(
    allows: Callable[[Points, Points], bool], positives: Points, negatives: Points
) -> tuple[list[Point], list[Point]]:
    """Part of an unrealisable labelling from which no point can be spared."""
    inside, outside = list(positives), list(negatives)
    for side in (inside, outside):
        for point in tuple(side):
            side.remove(point)
            if allows(inside, outside):
                side.append(point)
    return inside, outside


def _half_space(weights: Point) -> Witness:
    """w·x + b ≥ 0 in lowest whole numbers, where b is the last weight."""
    scale = lcm(*(weight.denominator for weight in weights))
    whole = [int(weight * scale) for weight in weights]
    *w, b = (weight // (gcd(*whole) or 1) for weight in whole)
    factors = [{1: "", -1: "-"}.get(weight, str(weight)) for weight in w]
    terms = [factor + feature(axis) for axis, factor in enumerate(factors) if factor != "0"]
    rule = f"{' + '.join(terms).replace('+ -', '- ') or 0} ≥ {-b}".replace("-", "−")
    return Witness(rule, lambda point: dot(w, point) + b >= 0, (*w, b))


def _hull(points: Points, sign: str) -> str:
    if len(points) == 1:
        return f"the {sign} {show(points[0])}"
    shape = {2: "segment between", 3: "triangle of"}.get(len(points), "convex hull of")
    return f"the {shape} the {sign}s {listed(points)}"


@dataclass(frozen=True, kw_only=True)
class HalfSpaces(InSpace):
    """w·x + b ≥ 0. Parameters: each wᵢ, then b."""

    name = "affine half-spaces"
    extremal = True

    @property
    def vc(self) -> int:
        return self.n + 1

    @property
    def vc_either_sign(self) -> int:
        return self.vc

    def landmarks(self, m: int) -> Points:
        # Points of the moment curve are in general position.
        return [tuple(t**power for power in range(1, self.n + 1)) for t in range(m)]

    def allows(self, positives: Points, negatives: Points) -> bool:
        if not positives or not negatives:
            return True
        if self.n == 2:
            return _in_open_half_plane([(p[0] - q[0], p[1] - q[1]) for p in positives for q in negatives])
        return feasible(_separation(positives, negatives))

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if not positives or not negatives:
            reach = [point[0] for point in (*positives, *negatives)] or [0]
            return _half_space((*self.unit(0), 1 - min(reach) if positives else -1 - max(reach)))
        if self.allows(positives, negatives) and (weights := solve(_separation(positives, negatives))):
            return _half_space(weights)
        inside, outside = _core(self.allows, positives, negatives)
        hulls = sorted([(len(inside), _hull(inside, "positive")), (len(outside), _hull(outside, "negative"))])
        (size, smaller), (corners, larger) = hulls
        verb = "meets" if size > 1 else "lies on" if corners == 2 else "lies in"
        return Certificate(f"{smaller} {verb} {larger}", (*inside, *outside))


def _separation(positives: Points, negatives: Points) -> list[Constraint]:
    return [Constraint((*x, 1), ">") for x in positives] + [Constraint((*x, 1), "<") for x in negatives]


def _in_open_half_plane(vectors: Points) -> bool:
    """Whether some w has w·v > 0 for them all: each is then less than a half turn on from the most clockwise."""

    def turn(u: Point, v: Point) -> Rational:
        return u[0] * v[1] - u[1] * v[0]

    first = reduce(lambda u, v: v if turn(u, v) < 0 else u, vectors)
    return all((turn(first, v) or dot(first, v)) > 0 for v in vectors)


@dataclass(frozen=True, kw_only=True)
class HomogeneousHalfSpaces(InSpace):
    """w·x ≥ 0, so the origin is always positive. Parameters: each wᵢ, then 0."""

    name = "half-spaces through the origin"

    @property
    def vc(self) -> int:
        return self.n

    def landmarks(self, m: int) -> Points:
        return [self.unit(axis) for axis in range(m)]

    def _program(self, positives: Points, negatives: Points) -> list[Constraint]:
        origin = (0,) * self.n
        return [Constraint(x, ">=") for x in (origin, *positives)] + [Constraint(x, "<") for x in negatives]

    def allows(self, positives: Points, negatives: Points) -> bool:
        return feasible(self._program(positives, negatives))

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if weights := solve(self._program(positives, negatives)):
            return _half_space((*weights, 0))
        inside, outside = _core(self.allows, positives, negatives)
        target = f"a sum of positive multiples of {listed(inside)}" if inside else "the origin"
        reason = f"{_hull(outside, 'negative')} {'is' if len(outside) == 1 else 'holds'} {target}, where w·x ≥ 0"
        return Certificate(reason, (*inside, *outside))


@dataclass(frozen=True, kw_only=True)
class Balls(InSpace):
    """‖x - c‖² ≤ r²: discs, in the plane. Parameters: each cᵢ, then r²."""

    name = "balls"

    @property
    def vc(self) -> int:
        return self.n + 1

    @property
    def vc_either_sign(self) -> int:
        return self.n + 2

    def landmarks(self, m: int) -> Points:
        simplex = [(0,) * self.n, *(self.unit(axis, self.n + 1) for axis in range(self.n))]
        return [*simplex, (1,) * self.n][:m]

    @staticmethod
    def _program(positives: Points, negatives: Points) -> list[Constraint]:
        # With t = r² - ‖c‖², a point is inside when 2x·c + t ≥ ‖x‖², which is linear in c and t.
        return [
            Constraint((*(2 * x for x in point), 1), ">=" if point in positives else "<", dot(point, point))
            for point in (*positives, *negatives)
        ]

    def allows(self, positives: Points, negatives: Points) -> bool:
        return not positives or feasible(self._program(positives, negatives))

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        held = positives or [(max(negatives, default=(0,))[0] + 1,) * self.n]
        # The ball that a person would draw first is centred on the positives.
        ball = _ball(tuple(Fraction(min(xs) + max(xs), 2) for xs in zip(*held, strict=True)), held)
        if not any(map(ball.holds, negatives)):
            return ball
        if found := solve(self._program(held, negatives)):
            return _ball(found[:-1], held)
        inside, outside = _core(self.allows, positives, negatives)
        caught = show(outside[0]) if len(outside) == 1 else f"one of {listed(outside)}"
        reason = f"every ball that holds the positives {listed(inside)} also holds {caught}"
        return Certificate(reason, (*inside, *outside))


def _ball(centre: Point, held: Points) -> Witness:
    """The smallest with this centre that holds these points."""

    def distance(point: Point) -> Rational:
        return sum((x - c) ** 2 for x, c in zip(point, centre, strict=True))

    reach = max(map(distance, held))
    return Witness(f"‖x − {show(centre)}‖² ≤ {reach}", lambda point: distance(point) <= reach, (*centre, reach))


@dataclass(frozen=True, kw_only=True)
class ConvexSets(InSpace):
    name = "convex sets"
    extremal = True

    @property
    def vc(self) -> float:
        return inf if self.n > 1 else 2

    def landmarks(self, m: int) -> Points:
        return HalfSpaces(n=self.n).landmarks(m)

    def allows(self, positives: Points, negatives: Points) -> bool:
        return all(HalfSpaces(n=self.n).allows(positives, [point]) for point in negatives)

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        def holds(point: Point) -> bool:
            return not self.allows(positives, [point])

        for point in filter(holds, negatives):
            return HalfSpaces(n=self.n).fit(positives, [point])
        return Witness(
            f"x is in the convex hull of {listed(positives)}" if positives else "x is in the empty set", holds
        )


@dataclass(frozen=True, kw_only=True)
class HalfPlaneIntersections(InSpace):
    """Convex polygons of at most k sides, bounded or not. Parameters: w₁, w₂ and b of each half-plane in turn."""

    name = "intersections of k half-planes"
    k: int = 2

    @property
    def vc(self) -> int | None:
        return 2 * self.k + 1 if self.n == 2 else None

    def landmarks(self, m: int) -> Points:
        return HalfSpaces(n=self.n).landmarks(m)

    def _groups(self, positives: Points, negatives: Points) -> list[tuple[Point, ...]] | None:
        """Which negatives each half-plane cuts off."""
        halves = HalfSpaces(n=self.n)
        return partition(negatives, self.k, lambda group: halves.allows(positives, group))

    def allows(self, positives: Points, negatives: Points) -> bool:
        convex = ConvexSets(n=self.n).allows(positives, negatives)
        return convex and (len(negatives) <= self.k or self._groups(positives, negatives) is not None)

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if isinstance(convex := ConvexSets(n=self.n).fit(positives, negatives), Certificate):
            return convex
        if (groups := self._groups(positives, negatives)) is None:
            inside, outside = _core(self.allows, positives, negatives)
            reason = f"cutting the negatives {listed(outside)} off from the positives takes {self.k + 1} lines"
            return Certificate(reason, (*inside, *outside))
        fitted = (HalfSpaces(n=self.n).fit(positives, group) for group in groups or [()])
        halves = [half for half in fitted if isinstance(half, Witness)]
        return Witness(
            " and ".join(half.rule for half in halves),
            lambda point: all(half.holds(point) for half in halves),
            tuple(weight for half in halves for weight in half.parameters),
        )
