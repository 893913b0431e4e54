"""Where a formula changes from one piece to another, so that no piece goes unsampled."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, permutations

from flint import arb, fmpq

from graders.arithmetic import Work, absolute, magnitude
from graders.calculator import Precision, settle
from graders.columns import balls_of, spread
from graders.domains import Domain, Point
from graders.errors import Undecided
from graders.limits import PRECISION
from graders.tree import Node, free_names, walk

_STEPS = frozenset({"abs", "sign", "min", "max", "floor", "ceil", "round", "mod", "gcd", "lcm", "factorial2"})
_FOLDS = frozenset({"sqrt", "root", "asin", "acos", "atan", "acot", "asec", "acsc", "acosh"})
_TURNS = frozenset({"sin", "cos", "tan", "cot", "cosh"})
_SUSPECTS = _STEPS | _FOLDS | {"pow", "binomial", "perm"}
_GAUGED = frozenset({"abs", "sign", "floor", "ceil"})
_MOST_CONSTANTS = 12
_CLIMB = 20  # steps
_NEAR = fmpq(1, 10**9)


def _is_kink(node: Node) -> bool:
    op, args, _ = node
    if op in ("binomial", "perm"):  # binomial(20, n) is zero beyond 20
        return args[0].op == "num"
    if op == "pow":
        if args[0].label == "0":
            return True
        if args[1].op != "div" and "." not in args[1].label:
            return False
    # A root of a square, or an inverse function of its own, is abs in disguise.
    return op in _STEPS or any(_may_fold(inner) for inner in walk(args[0]))


def _may_fold(node: Node) -> bool:
    return node.op in _TURNS or node.op == "pow" or (node.op == "mul" and node.args[0] == node.args[1])


def kinks(tree: Node) -> list[Node]:
    """The parts of a formula that have a corner or a step."""
    return [node for node in walk(tree) if node.op in _SUSPECTS and _is_kink(node) and free_names(node)]


def constants(kinked: list[Node], work: Work) -> list[fmpq]:
    """The sizes of the numbers that these parts mention, as fractions."""
    found: dict[fmpq, None] = {}
    stack, seen = list(kinked), set[Node]()
    while stack:
        node = stack.pop()
        if node in seen:
            continue
        seen.add(node)
        work.left -= 10
        if free_names(node):
            stack += node.args
            continue
        with suppress(ArithmeticError, Undecided):
            value = absolute(settle(lambda on: on.finite_value(node), {}, work))  # noqa: B023
            if value != 0 and abs(magnitude(arb(value))) < 4096:
                found[value if isinstance(value, fmpq) else value.mid().fmpq()] = None
    return list(found)


def _marks(new: list[fmpq], known: list[fmpq]) -> Iterator[fmpq]:
    """Values at which a variable may meet these constants."""
    for c in new[:_MOST_CONSTANTS]:
        yield from (c, 1 / c, 1 - c, c * c, 2 * c, c / 2, fmpq((c.p * 10**24 // c.q).isqrt(), 10**12))
        if 1 < c < 2000:
            yield from (fmpq(base) ** (sign * int(c.ceil())) for base in (2, 11) for sign in (1, -1))
            yield c**3
    for a, b in permutations([*new[:4], *known[:2]], 2):
        if a in new or b in new:
            yield from (a / b, a * b, a + b, a - b)


def landmarks(domain: Domain, kinked: list[Node], new: list[fmpq], known: list[fmpq]) -> list[Point]:
    """Points at and beside the places that the new constants suggest, for each variable under a kink."""
    if not new:
        return []
    names = frozenset[str]().union(*map(free_names, kinked))
    marks = sorted({*_marks(new, known)})
    points: list[Point] = []
    for variable in domain.variables:
        if variable.name not in names:
            continue
        if variable.integer:
            values = {fmpq(sign * mark.floor() + step) for mark in marks for step in (-1, 0, 1) for sign in (1, -1)}
        else:
            values = {sign * mark for mark in marks for sign in (1, -1)}
            values |= {
                sign * c * (1 + step) for c in new[:_MOST_CONSTANTS] for step in (-_NEAR, _NEAR) for sign in (1, -1)
            }
        for number, value in enumerate(sorted(filter(variable.may_hold, values))):
            points += domain.moved(domain.probes[number % len(domain.probes)], {variable.name: value})
    return points


def _values(tree: Node, points: Sequence[Point], work: Work) -> list[arb]:
    with Precision(PRECISION):
        return spread(tree, balls_of(points), len(points), work, PRECISION)


def _climb(gauge: Node, start: Point, domain: Domain, work: Work) -> Point:
    """A point near the start where the gauge is about as high as it gets, by ever shorter steps along each axis."""
    best, reach = start, fmpq(1, 4)
    for _ in range(_CLIMB):
        near = [best]
        for variable in domain.variables:
            value, (low, high) = best[variable.name], variable.ends(best)
            step = reach * (4 * max(abs(value), fmpq(1)) if low is None or high is None else high - low)
            step = fmpq(step.ceil()) if variable.integer else step
            for moved in (value + step, value - step):
                moved = moved if low is None else max(moved, low)
                near += domain.moved(best, {variable.name: moved if high is None else min(moved, high)})
        work.left -= 10 * len(near)
        best = near[_highest(_values(gauge, near, work))]
        reach /= 3 if best is near[0] else 1
    return best


def _highest(values: list[arb]) -> int:
    lows = [value.lower() if value.is_finite() else arb("-inf") for value in values]
    return lows.index(max(lows))


def summits(domain: Domain, kinked: list[Node], work: Work) -> Iterator[Point]:
    """Where a min, max, abs or step never changes piece at the usual points, the point at which it comes nearest."""
    points = domain.survey
    for node in kinked[:_MOST_CONSTANTS]:
        if not free_names(node) <= set(domain.names):  # it uses the index of a sum
            continue
        gauges = [Node("sub", pair) for pair in islice(combinations(node.args, 2), 6)]
        for gauge in gauges if node.op in ("min", "max") else node.args[:1] if node.op in _GAUGED else ():
            values = _values(gauge, points, work)
            rises, falls = any(value > 0 for value in values), any(value < 0 for value in values)
            if node.op in ("floor", "ceil"):
                steps = [step for step in _values(node, points, work) if step.is_exact()]
                rises = falls = any(step != steps[0] for step in steps)
            if not rises:
                yield _climb(gauge, points[_highest(values)], domain, work)
            if not falls:
                yield _climb(Node("neg", (gauge,)), points[_highest([-value for value in values])], domain, work)
