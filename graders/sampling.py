"""A formula on its domain: its value at a plain point and, for a key, at all the sample points."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from flint import arb, fmpq

from graders.analytic import Region, fingerprint, region
from graders.arithmetic import TooLarge, TooMuchWork, Undefined, Unsure, Work, magnitude
from graders.calculator import Calculator, Precision, Series, settle
from graders.columns import Env, balls_of, glance, spread
from graders.domains import Domain, Point
from graders.errors import Undecided
from graders.limits import AUTHOR_WORK, MAX_PRECISION, PRECISION, STUDENT_WORK
from graders.pieces import Features, constants, features, landmarks
from graders.printer import plain
from graders.seams import Seam, gauges, seams
from graders.tree import Node

PLAIN = 48  # bits of subtlety in one formula that the usual precision covers
POINT_PRECISION = 4096  # as far as one awkward point is pursued
_NOWHERE = arb(2) ** (2**200)  # a ball that holds no other


class Probe(NamedTuple):
    """A formula's value at one plain point, and how small a difference it could hide."""

    point: Point
    value: arb
    subtlety: int


class Table(NamedTuple):
    """A key at the points where it has a value, each as a tight ball."""

    points: list[Point]
    env: Env
    balls: list[arb]
    cost: float


def agreement(bits: int) -> int:
    return bits * 5 // 8


AGREEMENT = agreement(PRECISION)


def value_at(tree: Node, point: Point, work: Work) -> Probe:
    def look(on: Calculator) -> Probe:
        # As balls, the variables make each constant show its size when it meets them.
        on.bound = {name: arb(value) for name, value in point.items()}
        return Probe(point, on.ball(on.finite_value(tree)), on.subtlety)

    return settle(look, {}, work, most=POINT_PRECISION)


def probe(tree: Node, domain: Domain, work: Work) -> Probe:
    """The first point where the formula has a value that hides little. Raises what stopped it, if there is none."""
    if seen := glance(tree, domain.first_balls):
        value, hidden, _ = seen
        if hidden <= PLAIN and value.rel_accuracy_bits() > AGREEMENT:
            return tuple.__new__(Probe, (domain.probes[0], value, int(hidden)))  # quicker than Probe()
    found: list[Probe] = []
    failure: ArithmeticError | Undecided | None = None
    for number, point in enumerate(_anywhere(domain)):
        if found and number >= len(domain.probes):
            break
        try:
            found.append(value_at(tree, point, work))
        except (TooMuchWork, Series):
            raise
        except (Undefined, TooLarge, Undecided) as error:
            failure = failure or error
        if found and found[-1].subtlety <= PLAIN:
            break
    if not found and failure:
        raise failure
    return min(found, key=operator.attrgetter("subtlety"))


def _anywhere(domain: Domain) -> Iterator[Point]:
    yield from domain.probes
    yield from domain.sparse


@dataclass(unsafe_hash=True)  # never changed, but a frozen one is slower to build
class Formula:
    """A tree on a domain. As a key, it keeps its values at the sample points once they are found."""

    tree: Node
    domain: Domain = field(repr=False)
    probe: Probe | None = field(compare=False, repr=False)  # None where arithmetic cannot evaluate it

    def __str__(self) -> str:
        return plain(self.tree)

    def __reduce__(self) -> tuple[object, ...]:
        return formula, (self.tree, self.domain, AUTHOR_WORK)

    @cached_property
    def region(self) -> Region:
        return region(self.domain)

    @cached_property
    def fingerprint(self) -> arb | None:
        return fingerprint(self.tree, self.region)

    @cached_property
    def features(self) -> Features:
        return features(self.tree, self.domain)

    @cached_property
    def constants(self) -> list[fmpq]:
        return constants(self.features.kinks, Work(STUDENT_WORK))

    @cached_property
    def seams(self) -> list[Seam]:
        work = Work(AUTHOR_WORK)
        return [seam for gauge in gauges(self.features.kinks, self.domain) for seam in seams(gauge, self.domain, work)]

    @cached_property
    def delicate(self) -> list[Point]:
        return delicate(self.seams, [self.tree], Work(AUTHOR_WORK))

    @cached_property
    def peak(self) -> list[tuple[Point, int]]:
        """The sample point with the largest value, and that value's bits, if the usual precision is too few."""
        table = self.table(False, PRECISION)
        sizes = [magnitude(ball) if ball != 0 else 0 for ball in table.balls]
        size = max((size for size in sizes if size < MAX_PRECISION // 4), default=0)
        return [(table.points[sizes.index(size)], size)] if size > PRECISION // 2 else []

    @cached_property
    def smooth(self) -> Table | None:
        """The sparse table, if the formula has no pieces, no gaps and no huge values that call for more."""
        table = self.table(False, PRECISION)
        whole = 0 < len(table.points) == len(self.domain.sparse)
        return table if whole and not (self.features.kinks or self.peak) else None

    @cached_property
    def _tables(self) -> dict[tuple[bool, int], Table]:
        return {}

    def table(self, dense: bool, bits: int) -> Table:
        if (dense, bits) not in self._tables:
            points = self.domain.dense if dense else self.domain.sparse
            if dense and self.domain.many is None:
                points += tuple(landmarks(self.domain, self.features.kinks, self.constants, []))
                points += tuple(point for seam in self.seams for point in seam.points)
            self._tables[dense, bits] = self.tabulate(points, bits, Work(AUTHOR_WORK))
        return self._tables[dense, bits]

    def tabulate(self, points: Sequence[Point], bits: int, work: Work) -> Table:
        before, needed = work.left, agreement(bits)

        def accurate(on: Calculator) -> arb:
            ball = arb(on.finite_value(self.tree))
            if ball.rel_accuracy_bits() > needed:
                return ball
            if on.sign(ball):
                raise Unsure
            return arb(0)

        with Precision(bits):
            env = balls_of(points)
            balls = spread(self.tree, env, len(points), work, bits).copy()
            for at, ball in enumerate(balls):
                if not ball.is_finite() or ball.rel_accuracy_bits() <= needed:
                    try:
                        balls[at] = settle(accurate, points[at], work, bits, max(POINT_PRECISION, 2 * bits))
                    except TooMuchWork:
                        raise
                    except (Undefined, TooLarge, Undecided):
                        balls[at] = _NOWHERE
            usable = [ball is not _NOWHERE for ball in balls]
            balls = list(compress(balls, usable))
            kept = {name: list(compress(v, usable)) if isinstance(v, list) else v for name, v in env.items()}
            return Table(list(compress(points, usable)), kept, balls, before - work.left)


def formula(tree: Node, domain: Domain, units: int) -> Formula:
    """Raises `Undefined` or `TooLarge` for a tree that has no value anywhere."""
    try:
        return Formula(tree, domain, probe(tree, domain, Work(units)))
    except TooMuchWork:
        raise TooLarge("it takes too much work to evaluate") from None
    except Series as error:
        from graders.symbolic import closed_form

        closed = closed_form(tree, domain, error)
        return Formula(closed, domain, probe(closed, domain, Work(units)))
    except Undecided:
        return Formula(tree, domain, None)


def subtlety_at(tree: Node, point: Point, work: Work) -> int:
    try:
        return value_at(tree, point, work).subtlety
    except TooMuchWork:
        raise
    except (Undefined, TooLarge, Undecided):
        return 0


def delicate(found: list[Seam], trees: list[Node], work: Work) -> list[Point]:
    """The points beside a kink at which the usual precision could hide a difference, as where exp(-x) is tiny."""
    points = [point for seam in found if seam.gauge.kink for point in seam.points[seam.real :]]
    return [point for point in points if any(subtlety_at(tree, point, work) > PRECISION // 2 + PLAIN for tree in trees)]
