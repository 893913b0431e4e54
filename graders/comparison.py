"""Whether two formulas are the same function on a domain, by ball arithmetic at fixed points."""

import math
import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Literal, NamedTuple

from flint import arb, fmpq

from graders.arithmetic import TooLarge, TooMuchWork, Undefined, Unsure, Value, Work
from graders.calculator import Calculator, Precision, Series, settle
from graders.columns import Env, balls_of, glance, spread
from graders.domains import Domain, Point
from graders.errors import Undecided
from graders.limits import AUTHOR_WORK, MAX_PRECISION, PRECISION, STUDENT_WORK
from graders.pieces import Features, constants, features, landmarks, sums_in
from graders.printer import plain
from graders.seams import TIE_PRECISION, Seam, gauges, lies_on, seams
from graders.tree import Node
from graders.verdict import Evidence

_PLAIN = 48  # bits of subtlety in one formula that the usual precision covers
_POINT_PRECISION = 4096  # as far as one awkward point is pursued
_NEGLIGIBLE = arb(2) ** -1000
_NOWHERE = arb(2) ** (2**200)  # a ball that holds no other
_MODERATE = fmpq(1000)


class Probe(NamedTuple):
    """A formula's value at one plain point, and how small a difference it could hide."""

    point: Point
    value: arb
    subtlety: int


class Difference(NamedTuple):
    """A point where the answer has another value than the key, or none."""

    point: Point
    value: Value | None


class Table(NamedTuple):
    """A key at the points where it has a value, each as a tight ball."""

    points: list[Point]
    env: Env
    balls: list[arb]
    cost: float


def _agreement(bits: int) -> int:
    return bits * 5 // 8


_AGREEMENT = _agreement(PRECISION)


def value_at(tree: Node, point: Point, work: Work) -> Probe:
    def look(on: Calculator) -> Probe:
        # As balls, the variables make each constant show its size when it meets them.
        on.bound = {name: arb(value) for name, value in point.items()}
        return Probe(point, on.ball(on.finite_value(tree)), on.subtlety)

    return settle(look, {}, work, most=_POINT_PRECISION)


def probe(tree: Node, domain: Domain, work: Work) -> Probe:
    """The first point where the formula has a value that hides little. Raises what stopped it, if there is none."""
    gaps: list[float] = []
    env = domain.first_balls
    try:
        with Precision(PRECISION):
            value = glance(tree, env, gaps)
        subtlety = 0
        for gap in gaps:
            if not 1e-7 < abs(gap) < 1e7:
                subtlety += abs(math.frexp(gap)[1]) if gap else PRECISION
        if subtlety <= _PLAIN and value.rel_accuracy_bits() > _AGREEMENT:
            return tuple.__new__(Probe, (domain.probes[0], value, subtlety))  # quicker than Probe()
    except (Unsure, ZeroDivisionError):
        pass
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
        if found and found[-1].subtlety <= _PLAIN:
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
    def features(self) -> Features:
        return features(self.tree, self.domain)

    @cached_property
    def constants(self) -> list[fmpq]:
        return constants(self.features.kinks, Work(STUDENT_WORK))

    @cached_property
    def seams(self) -> list[Seam]:
        if self.domain.many is not None:
            return []
        work = Work(AUTHOR_WORK)
        return [seam for gauge in gauges(self.features.kinks, self.domain) for seam in seams(gauge, self.domain, work)]

    @cached_property
    def delicate(self) -> list[Point]:
        return _delicate(self.seams, [self.tree], Work(AUTHOR_WORK))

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
        before, needed = work.left, _agreement(bits)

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
                        balls[at] = settle(accurate, points[at], work, bits, max(_POINT_PRECISION, 2 * bits))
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


Look = Literal["exact", "close", "tiny", "unknown"] | Difference


def _look(answer: Node, key: Node, point: Point, bits: int, work: Work) -> Look:
    """Compare at one point, with all care."""

    def compare(on: Calculator) -> Look:
        try:
            wanted = on.finite_value(key)
        except Undefined:
            return "tiny"
        try:
            given = on.finite_value(answer)
        except Undefined:
            return Difference(point, None)
        if isinstance(given, fmpq) and isinstance(wanted, fmpq):
            return Difference(point, given) if given != wanted else "close" if on.snapped else "exact"
        a, b = arb(given), arb(wanted)
        if not a.overlaps(b):
            return Difference(point, given)
        if min(a.rel_accuracy_bits(), b.rel_accuracy_bits()) >= _agreement(bits):
            return "close"
        if on.precision > 2 * bits and (a - b).rad() < _NEGLIGIBLE:
            if a.contains(0) and b.contains(0) and on.subtlety < on.precision // 4:
                return "close"
            if on.precision >= most:
                return "tiny"
        raise Unsure

    most = max(_POINT_PRECISION, min(4 * bits, MAX_PRECISION))
    try:
        return settle(compare, point, work, bits, most)
    except TooMuchWork:
        raise
    except (TooLarge, Undecided):
        return "unknown"


def _is_extreme(point: Point, domain: Domain) -> bool:
    """Whether a value is so near an end, or so far out, that a right answer may be beyond evaluating there."""
    for variable in domain.variables:
        value, ends = point[variable.name], variable.ends(point)
        if abs(value) >= _MODERATE and None in ends:
            return True
        if not variable.integer and any(end is not None and 0 < abs(value - end) * _MODERATE <= 1 for end in ends):
            return True
    return False


def _tables(answer: Formula, key: Formula, bits: int, work: Work, found: list[Seam]) -> Iterator[Table]:
    """The key at ever more searching points. `found` gathers the seams that only the answer has."""
    domain = key.domain
    yield (sparse := key.table(False, bits))
    if domain.few is not None:
        return
    kinks, holes, scales = features(answer.tree, domain)
    scaled = scales and not set(scales) <= set(key.features.scales)
    if kinks or scaled or key.features.kinks or len(sparse.points) < len(domain.sparse):
        yield key.table(True, bits)
        if domain.many is not None:
            return
    elif not holes:
        return
    new = [constant for constant in constants(kinks, work) if constant not in key.constants]
    points = landmarks(domain, kinks, new, key.constants)
    parts = [kink for kink in kinks if kink not in key.features.kinks] + holes
    for gauge in gauges(parts + sums_in(answer.tree) if scaled else parts, domain):
        if not any(lies_on(gauge, seam, work) for seam in key.seams):
            found += seams(gauge, domain, work)
    if points := points + [point for seam in found for point in seam.points]:
        work.left -= 10 * len(points)
        yield key.tabulate(points, bits, work)


def _subtlety(tree: Node, point: Point, work: Work) -> int:
    try:
        return value_at(tree, point, work).subtlety
    except TooMuchWork:
        raise
    except (Undefined, TooLarge, Undecided):
        return 0


def _delicate(found: list[Seam], trees: list[Node], work: Work) -> list[Point]:
    """The points beside a kink at which the usual precision could hide a difference, as where exp(-x) is tiny."""
    points = [point for seam in found if seam.gauge.kink for point in seam.points[-2:]]
    return [point for point in points if any(_subtlety(tree, point, work) > PRECISION // 2 + _PLAIN for tree in trees)]


def _on_seams(answer: Formula, key: Formula, found: list[Seam], work: Work) -> Difference | None:
    """A difference that shows only exactly on a step, or only at high precision beside a kink."""
    for seam in key.seams + found:
        look = _look(answer.tree, key.tree, seam.exact, TIE_PRECISION, work) if seam.exact else None
        if isinstance(look, Difference) and look.value is not None:
            return Difference(seam.points[0], look.value)
    hidden = False
    for point in key.delicate + _delicate(found, [answer.tree, key.tree], work):
        subtlety = max(_subtlety(side.tree, point, work) for side in (answer, key))
        hidden |= subtlety > MAX_PRECISION - PRECISION
        look = _look(answer.tree, key.tree, point, min(PRECISION + 2 * subtlety, MAX_PRECISION), work)
        if isinstance(look, Difference) and look.value is not None:
            return look
    if hidden:
        raise Undecided("These formulas are too close to tell apart.")
    return None


def compare(answer: Formula, key: Formula) -> Difference | Evidence:
    """A point where they differ, or the evidence that there is none. Raises `Undecided` where balls cannot tell."""
    if answer.probe is None or key.probe is None:
        raise Undecided("These formulas could not be evaluated.")
    if answer.probe.point is key.probe.point and not answer.probe.value.overlaps(key.probe.value):
        return Difference(answer.probe.point, answer.probe.value)
    domain, work = key.domain, Work(STUDENT_WORK)
    subtlety = answer.probe.subtlety + key.probe.subtlety
    bits = PRECISION if subtlety <= 2 * _PLAIN else 1 << (PRECISION + 2 * subtlety - 1).bit_length()
    if bits > PRECISION:
        # A cheap look first, since most differences are not subtle.
        for point in domain.probes:
            found = _look(answer.tree, key.tree, point, min(bits, _POINT_PRECISION // 4), work)
            if isinstance(found, Difference) and found.value is not None:
                return found
        if bits <= MAX_PRECISION and isinstance(
            found := _look(answer.tree, key.tree, answer.probe.point, bits, work), Difference
        ):
            return found
        if bits > _POINT_PRECISION * 2:
            raise Undecided("These formulas are too close to tell apart.")
    agreed = total = unknown = 0
    needed = _agreement(bits)
    own: list[Seam] = []
    for table in _tables(answer, key, bits, work, own):
        if not table.points:
            continue
        work.left += 2 * table.cost  # an answer may be as much work as the key
        with Precision(bits):
            balls = spread(answer.tree, table.env.copy(), len(table.points), work, bits)
        total += len(balls)
        if all(map(arb.overlaps, table.balls, balls)) and min(map(arb.rel_accuracy_bits, balls)) > needed:
            agreed += len(balls)
            continue
        for point, wanted, given in zip(table.points, table.balls, balls, strict=True):
            if given.overlaps(wanted) and given.rel_accuracy_bits() > needed:
                agreed += 1
                continue
            found = _look(answer.tree, key.tree, point, bits, work)
            if isinstance(found, Difference):
                # A hole at one value of a real variable, as in (x^2 - 1)/(x - 1), is forgiven.
                beside = (_look(answer.tree, key.tree, near, bits, work) for near in domain.nudged(point))
                if found.value is not None or any(isinstance(near, Difference) for near in beside):
                    return found
            agreed += found in ("exact", "close")
            unknown += found == "unknown" and not _is_extreme(point, domain)
    if (own or key.seams) and (difference := _on_seams(answer, key, own, work)):
        return difference
    if unknown or 3 * agreed < total or not agreed:
        raise Undecided("These formulas could not be compared at enough points.")
    return "sampled"


def resembles(answer: Formula, other: Formula) -> bool:
    """Whether a quick look shows no difference. That is enough for feedback, though not for a mark."""
    if answer.probe is None or other.probe is None:
        return False
    if answer.probe.point is other.probe.point:
        if not answer.probe.value.overlaps(other.probe.value):
            return False
        if not other.features.kinks and not other.probe.value.is_integer():  # such a match is no accident
            return True
    points = other.domain.survey
    with Precision(PRECISION), suppress(Undecided):
        env, work = balls_of(points), Work(STUDENT_WORK)
        given, wanted = (spread(side.tree, env, len(points), work, PRECISION) for side in (answer, other))
        return all(map(arb.overlaps, given, wanted)) and any(ball.rel_accuracy_bits() > _PLAIN for ball in given)
    return False


def is_exactly_equal(answer: Formula, key: Formula) -> bool:
    """Whether rational arithmetic shows them equal at every point of a finite domain."""
    work = Work(AUTHOR_WORK)
    points = key.domain.many
    return points is not None and all(_look(answer.tree, key.tree, at, PRECISION, work) == "exact" for at in points)
