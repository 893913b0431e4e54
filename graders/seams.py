"""Search for the places where the pieces of a formula meet, however thin a piece is and wherever it lies.

Each corner, step or hole has a gauge: a smaller formula that passes through zero there.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from flint import arb, fmpq

from graders.arithmetic import HALF, ZERO, Work, magnitude
from graders.calculator import Precision
from graders.columns import balls_of, spread
from graders.domains import Domain, Point, Variable
from graders.limits import PRECISION
from graders.pieces import SUMS, sums_in
from graders.tree import Node, free_names, rational, walk

TIE_PRECISION = 2048
_MOST_GAUGES = 16
_CLIMB, _SOLVE = 20, 60  # steps
_FARTHEST = 65_536  # bits in a value that a climb may reach
_GRID = 2048  # choices of whole numbers at which a gauge is simply tried. Corners are rarer, and get more
_BESIDE = fmpq(1, 2**30)


class Gauge(NamedTuple):
    tree: Node
    steps: bool = False  # a piece ends at every whole value, and not only at zero
    jumps: bool = False  # the formula may have a value of its own on the seam
    kink: bool = True  # False for a part that merely passes through zero, such as a divisor


class Seam(NamedTuple):
    gauge: Gauge
    points: list[Point]  # on it or nearest to it, and to either side
    real: bool = False  # a real variable crosses it, and the first point is on it
    exact: dict[str, Any] | None = None  # a point with one value as a ball that holds the very place


def gauges(nodes: Sequence[Node], domain: Domain) -> list[Gauge]:
    """The gauges of these parts of a formula, apart from those that use the index of a sum."""
    found = dict.fromkeys(gauge for node in nodes for gauge in _gauges(node))
    return [gauge for gauge in found if set() < free_names(gauge.tree) <= set(domain.names)][:_MOST_GAUGES]


def _gauges(node: Node) -> Iterator[Gauge]:
    op, args, _ = node
    if op in ("min", "max"):
        yield from (Gauge(Node("sub", pair)) for pair in islice(combinations(args, 2), 6))
    elif op in ("abs", "sign"):
        yield Gauge(args[0], jumps=op == "sign")
    elif op in ("floor", "ceil", "mod"):
        yield Gauge(Node("div", args) if op == "mod" else args[0], steps=True, jumps=True)
    elif op == "round":
        scaled = Node("mul", (args[0], Node("pow", (rational(10), args[1])))) if args[1:] else args[0]
        yield Gauge(Node("add", (scaled, rational(HALF))), steps=True, jumps=True)
    elif op in ("binomial", "perm", "sum", "prod"):
        yield Gauge(Node("sub", args[:2]))
    elif op == "pow" and args[0].label == "0":
        yield Gauge(args[1], jumps=True)
    elif op in SUMS:
        yield Gauge(node, kink=False)
    else:  # a root of a square, or the like
        yield from (Gauge(inner, kink=False) for inner in sums_in(node))


def _values(tree: Node, points: Sequence[Point], work: Work) -> list[arb]:
    with Precision(PRECISION):
        return spread(tree, balls_of(points), len(points), work, PRECISION)


def _value(tree: Node, point: dict[str, Any], work: Work, bits: int) -> arb:
    with Precision(bits):
        return spread(tree, {name: arb(value) for name, value in point.items()}, 1, work, bits)[0]


def lies_on(gauge: Gauge, seam: Seam, work: Work) -> bool:
    """Whether a seam that was found already is also this gauge's."""
    if gauge.jumps and not seam.exact:
        return False
    if seam.exact:
        value = _value(gauge.tree, seam.exact, work, TIE_PRECISION)
        return value.is_finite() and (value.contains_integer() if gauge.steps else value.contains(0))
    if not seam.real or not seam.points:
        return False
    on, *sides = _values(gauge.tree, seam.points, work)
    return len(sides) == 2 and sides[0] * sides[1] < 0 and abs(on) < abs(sides[0]) * 2**-80


def _highest(values: list[arb]) -> int:
    lows = [value.lower() if value.is_finite() else arb("-inf") for value in values]
    return lows.index(max(lows))


def _moves(variable: Variable, point: Point, reach: fmpq) -> Iterator[fmpq]:
    value, (low, high) = point[variable.name], variable.ends(point)
    step = reach * (4 * max(abs(value), fmpq(1)) if low is None or high is None else high - low)
    step = fmpq(step.ceil()) if variable.integer else step
    yield value - step if low is None else max(value - step, low)
    yield value + step if high is None else min(value + step, high)
    size = value.p.bit_length() - value.q.bit_length()
    if value and 1 < abs(size) < _FARTHEST // 2:
        yield value * fmpq(2) ** size  # a logarithm changes only at such strides


def _climb(gauge: Node, start: Point, goal: arb, domain: Domain, work: Work) -> Point:
    """A point where the gauge is above the goal, or about as high as it gets, by ever shorter steps along each axis."""
    best, reach, names = start, fmpq(1, 4), free_names(gauge)
    for _ in range(_CLIMB):
        near = [best]
        for variable in domain.variables:
            if variable.name in names or not domain.is_box:
                for value in _moves(variable, best, reach):
                    near += domain.moved(best, {variable.name: value})
        work.left -= 10 * len(near)
        values = _values(gauge, near, work)
        at = _highest(values)
        best, reach = near[at], reach if at else reach / 3
        if values[at] > goal:
            break
    return best


def _simplest(point: Point) -> Point:
    """A gauge that only touches its goal tends to do so at a simple fraction."""
    near = {name: Fraction(int(value.p), int(value.q)).limit_denominator(24) for name, value in point.items()}
    return {name: fmpq(value.numerator, value.denominator) for name, value in near.items()}


def _middle(a: arb, b: arb) -> arb:
    """Halfway in scale, where the two differ much in size."""
    if a * b < 0:
        return arb(0)
    return (a * b).sqrt() * a.sgn() if a * b > 0 and not 0.25 < a / b < 4 else (a + b) / 2


def _solve(gauge: Callable[[arb], arb], a: arb, b: arb, bits: int) -> arb:
    """Where a gauge that has opposite signs at a and b is zero: by secants, or by halving where those stray."""
    rising = gauge(a) < 0
    (before, was), (last, now) = (a, gauge(a)), (b, gauge(b))
    for _ in range(_SOLVE):
        guess = (last - now * (last - before) / (now - was)).mid()
        inside = (guess - a) * (guess - b) < 0 and (a * b == 0 or 0.25 < a / b < 4)
        guess = guess if inside else _middle(a, b).mid()
        (before, was), (last, now) = (last, now), (guess, gauge(guess))
        if not now != 0 or abs(last - before) < abs(last) * arb(2) ** (32 - bits):  # noqa: SIM202  # a ball may be neither
            break
        a, b = (last, b) if (now < 0) == rising else (a, last)
    return last


def _real_seam(gauge: Gauge, tree: Node, start: Point, end: Point, name: str, domain: Domain, work: Work) -> Seam:
    bits = TIE_PRECISION if gauge.jumps else PRECISION

    def along(value: arb) -> arb:
        return _value(tree, {**start, name: value}, work, bits)

    with Precision(bits):
        root = _solve(along, arb(start[name]).mid(), arb(end[name]).mid(), bits)
        ball = root * arb(1, arb(2) ** (-bits * 3 // 4))
        exact = {**start, name: ball} if gauge.jumps and along(ball).contains(0) else None
    with Precision(PRECISION // 2):
        near = (+root).mid().fmpq()
    step = _BESIDE * (abs(near) or 1)
    points = [point for value in (near, near - step, near + step) for point in domain.moved(start, {name: value})]
    return Seam(gauge, points, True, exact if points and points[0] == start | {name: near} else None)


def _whole_seam(gauge: Gauge, tree: Node, start: Point, end: Point, name: str, domain: Domain, work: Work) -> Seam:
    below = _values(tree, [start], work)[0] < 0
    for _ in range(_SOLVE):
        middle = fmpq(((start[name] + end[name]) / 2).floor())
        point = next(domain.moved(start, {name: middle}), None)
        if point is None or middle in (start[name], end[name]):
            break
        value = _values(tree, [point], work)[0]
        start, end = (point, end) if (value < 0 if below else value > 0) else (start, point)
    return Seam(gauge, [start, end, *domain.moved(end, {name: 2 * end[name] - start[name]})])


def _cross(gauge: Gauge, start: Point, end: Point, domain: Domain, work: Work) -> Seam | None:
    """The seam on a path between two pieces that changes one variable at a time. It is best met on a real one."""
    path, legs, names = [start], [], free_names(gauge.tree)
    for variable in sorted(domain.variables, key=lambda variable: variable.integer):
        if variable.name in names and (
            point := next(domain.moved(path[-1], {variable.name: end[variable.name]}), None)
        ):
            path.append(point)
            legs.append(variable)
    values = _values(gauge.tree, path, work)
    for variable, a, b, at_a, at_b in zip(legs, path, path[1:], values, values[1:], strict=False):
        level = ZERO
        if gauge.steps and at_a.is_finite() and magnitude(at_a) < 64:
            middle = at_a.mid().fmpq()
            level = fmpq(middle.floor() + 1 if at_b > at_a else middle.ceil() - 1)
        if (at_a - level) * (at_b - level) < 0:
            tree = Node("sub", (gauge.tree, rational(level))) if level else gauge.tree
            return (_whole_seam if variable.integer else _real_seam)(gauge, tree, a, b, variable.name, domain, work)
    return None


def _centre(tree: Node, start: Point, domain: Domain, work: Work) -> Point:
    """Where the sums inside a gauge are all zero, each by its own variable. A climb misses the top of a thin ridge."""
    point, fixed = start, set[str]()
    inner = [arg for node in walk(tree) if node.op not in SUMS for arg in node.args if arg.op in SUMS]
    waiting = gauges(inner, domain)
    while waiting:
        gauge = min(waiting, key=lambda gauge: len(free_names(gauge.tree) - fixed))
        waiting.remove(gauge)
        for name, end in product(sorted(free_names(gauge.tree) - fixed), domain.sparse[:16]):
            if seam := _cross(gauge, point, point | {name: end[name]}, domain, work):
                point = seam.points[0 if seam.real else 1] if seam.points else point
                fixed.add(name)
                break
    return point


def seams(gauge: Gauge, domain: Domain, work: Work) -> Iterator[Seam]:
    """Where the gauge passes from one piece to another or, if it seems not to, where it comes nearest."""
    tree, names = gauge.tree, free_names(gauge.tree)
    whole = all(variable.integer for variable in domain.variables if variable.name in names)
    grid = domain.grid(names, _GRID if gauge.steps or not gauge.kink else 4 * _GRID) if whole else None
    points = list(grid or domain.survey)
    values = _values(tree, points, work)
    if grid:
        zeros = [point for point, value in zip(points, values, strict=True) if value.contains(0)]
        ends = [points[_highest(values)], points[_highest([-value for value in values])]] if gauge.kink else []
        yield Seam(gauge, zeros[:: len(zeros) // 8 + 1] + ends)
        return
    inside = [at for at, value in enumerate(values) if value.is_finite() and value != 0]
    if not inside:
        return
    start, first = points[inside[0]], values[inside[0]]
    if whole and gauge.steps and len(names) > 1:  # steps are finest where all the numbers are large
        ends_of = ((top, top | {name: start[name]}) for top in domain.largest for name in sorted(names))
        yield from filter(None, (_cross(gauge, top, end, domain, work) for top, end in ends_of))
    floor, ceiling = (first.mid().floor(), first.mid().floor() + 1) if gauge.steps else (arb(0), arb(0))
    for sign, goal in ((1, ceiling), (-1, -floor)):
        if not gauge.steps and sign * first > 0:
            continue
        beyond = [point for point, value in zip(points, values, strict=True) if sign * value > goal]
        farthest = points[_highest([sign * value for value in values])]
        if not beyond and gauge.kink:
            beyond = [_climb(tree if sign > 0 else Node("neg", (tree,)), farthest, goal, domain, work)]
            centre = [_centre(tree, start, domain, work)] if len(names) > 1 else []
            yield Seam(gauge._replace(kink=False), [*beyond, *centre, *domain.moved(beyond[0], _simplest(beyond[0]))])
        if whole and gauge.steps and beyond:  # the last step, where a small error has grown most
            yield from filter(None, [_cross(gauge, farthest, start, domain, work)])
        crossings = (_cross(gauge, start, end, domain, work) for end in beyond[:4])
        if seam := next(filter(None, crossings), None):
            yield seam
            if seam.exact:
                return
            if not whole and not seam.real:  # it lies between two whole numbers, and a real one can reach it
                others = (start, *domain.sparse[:4], *domain.survey[-2:])
                nearer = (_cross(gauge, near, end, domain, work) for end in others for near in seam.points[:2])
                yield from islice((found for found in nearer if found and found.real), 1)
