"""Where a formula's variables range, and the fixed points at which two formulas are compared."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import chain, islice, product
from random import Random
from typing import Any

from flint import arb, fmpq

from graders.calculator import Precision
from graders.errors import BadKey
from graders.formulas import for_author
from graders.limits import PRECISION
from graders.patterns import pattern
from graders.printer import plain
from graders.reading import read_formula
from graders.real import bounds, exact_value, is_infinite, substitute
from graders.tree import INFINITY, ONE, Node, free_names, rational

Point = dict[str, fmpq]
End = fmpq | None  # None is no bound

_NAME = pattern(r"[^\W\d_]\w*|\|[^\W\d_]\w*\|")
_BELOW_ALL = Node("neg", (INFINITY,))
_NAMED = {
    "real": (False, _BELOW_ALL, INFINITY, True),
    "positive": (False, rational(0), INFINITY, True),
    "probability": (False, rational(0), ONE, True),
    "integer": (True, _BELOW_ALL, INFINITY, False),
}
PROBES = 3
_DENSE = 120  # further points for formulas with kinks or steps
_WHOLE_SPARSE, _WHOLE_DENSE = 48, 2048  # a finite domain of at most this many points is covered whole
_TEN = fmpq(10)
_ROUND = tuple(fmpq(1, n) for n in (2, 10, 4, 3, 20, 8, 100, 5))


@dataclass(frozen=True)
class Variable:
    name: str
    integer: bool
    low: Node
    high: Node
    open: bool

    @cached_property
    def _fixed(self) -> tuple[End, End] | None:
        return None if free_names(self.low) | free_names(self.high) else self._ends({})

    def _ends(self, earlier: Point) -> tuple[End, End]:
        ends: list[End] = []
        for tree, inward, whole in ((self.low, 1, math.ceil), (self.high, 0, math.floor)):
            value = for_author(tree, lambda tree=tree: exact_value(tree, earlier))  # type: ignore[misc]
            end = None if is_infinite(value) else Fraction(whole(value)) if self.integer else bounds(value)[inward]
            ends.append(None if end is None else fmpq(end.numerator, end.denominator))
        return ends[0], ends[1]

    def ends(self, earlier: Point) -> tuple[End, End]:
        return self._fixed or self._ends(earlier)

    def __str__(self) -> str:
        named = [name for name, rest in _NAMED.items() if rest == (self.integer, self.low, self.high, self.open)]
        return named[0] if named else f"{'integer' if self.integer else 'real'}:{plain(self.low)}..{plain(self.high)}"

    def __reduce__(self) -> tuple[object, ...]:
        return Variable, (self.name, self.integer, self.low, self.high, self.open)

    def may_hold(self, value: fmpq) -> bool:
        return self._fixed is None or self.holds(value, *self._fixed)

    def holds(self, value: fmpq, low: End, high: End) -> bool:
        inside = (low is None or value >= low) and (high is None or value <= high)
        return inside and not (self.open and value in (low, high)) and (value.q == 1 or not self.integer)

    def at_distance(self, distance: fmpq, upper: bool, low: End, high: End) -> fmpq:
        """A value this near one end, as a share of the width. Near an end at infinity, it is that far out."""
        near, far, inward = (high, low, -1) if upper else (low, high, 1)
        if near is None:
            reach = min(1 / distance, _TEN**6) if self.integer else 1 / distance
            return (far or 0) - inward * reach
        if self.integer or (not self.open and distance < _TEN**-5):
            return near
        return near + inward * distance * (1 if far is None else abs(far - near))

    def typical(self, share: fmpq, flag: bool, reach: int, low: End, high: End) -> fmpq:
        """An unremarkable value. The flag gives it its parity, or its sign."""
        if self.integer:
            first = low if low is not None else fmpq(-reach // 2) if high is None else high - reach
            span = reach if high is None else min(reach, int((high - first).p))
            value = first + (share * (span + 1)).floor()
            if value.p % 2 != flag and span:
                value += 1 if value < first + span else -1
            return value
        if low is not None and high is not None:
            return low + share * (high - low)
        size = fmpq(round(1000 * min(reach, 60) ** (2 * float(share) - 1)), 1000)
        return low + size if low is not None else high - size if high is not None else size if flag else -size


Chooser = Callable[[int, Variable, End, End], fmpq]


@dataclass(frozen=True)
class Domain:
    variables: tuple[Variable, ...]

    def __reduce__(self) -> tuple[object, ...]:
        return _shared, (self.variables,)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @cached_property
    def integers(self) -> frozenset[str]:
        return frozenset(variable.name for variable in self.variables if variable.integer)

    @cached_property
    def is_box(self) -> bool:
        """Whether no bound names another variable."""
        return all(variable._fixed for variable in self.variables)

    def _point(self, choose: Chooser) -> Iterator[Point]:
        """One point, or none where the earlier choices leave a variable no value."""
        point: Point = {}
        for place, variable in enumerate(self.variables):
            low, high = variable.ends(point)
            if low is not None and high is not None and low > high:
                return
            value = choose(place, variable, low, high)
            if not variable.holds(value, low, high):
                value = variable.typical(fmpq(37 + 7 * place % 60, 100), bool(place % 2), 12, low, high)
            point[variable.name] = value
        yield point

    def moved(self, base: Point, changes: Point) -> Iterator[Point]:
        """A point with these values, if the domain has one, and otherwise as near the base as it can be."""
        if self.is_box:
            if all(
                variable.may_hold(changes[variable.name]) for variable in self.variables if variable.name in changes
            ):
                yield base | changes
            return
        for start in (base, *self._corners(_TEN**-2)[:: 2 ** min(len(self.variables), 4) - 1 or 1]):
            wanted = start | changes
            for point in self._point(lambda _, variable, low, high: wanted[variable.name]):  # noqa: B023
                if changes.items() <= point.items():
                    yield point
                    return

    def nudged(self, point: Point) -> Iterator[Point]:
        """Points just to either side, with the same whole numbers."""

        def beside(step: fmpq, place: int, variable: Variable, low: End, high: End) -> fmpq:
            value = point[variable.name]
            return value if variable.integer else value + step * (place + 1) * (abs(value) or 1)

        for step in (fmpq(1, 1009), fmpq(-1, 1009)):
            yield from self._point(partial(beside, step))

    def _typical(self, count: int, reach: int, seed: int) -> Iterator[Point]:
        # Only random() is the same in every version of Python.
        draw = Random(seed).random
        for number in range(count):

            def choose(place: int, variable: Variable, low: End, high: End, number: int = number) -> fmpq:
                # The probes stay well inside, where every term of a formula shows.
                share = fmpq(int(draw() * 500) * 2 + 1, 1000) if reach > 12 else fmpq(int(draw() * 30) * 2 + 23, 100)
                place = self._flagged.index(variable.name) if variable.name in self._flagged else 0
                return variable.typical(share, bool(number >> place % 4 & 1), reach, low, high)

            yield from self._point(choose)

    @lru_cache(maxsize=256)  # noqa: B019
    def _corners(self, distance: fmpq) -> tuple[Point, ...]:
        def corner(uppers: tuple[bool, ...], inward: int, place: int, variable: Variable, low: End, high: End) -> fmpq:
            upper = uppers[place % 4]
            value = variable.at_distance(distance * (1 + place % 4), upper, low, high)
            return value + (-inward if upper else inward) if variable.integer and place < last else value

        # At the least n there may be no k in 1..n, and the corner is then further in.
        last, steps = len(self.variables) - 1, range(_DENSE if self.integers else 1)
        sides = product((False, True), repeat=min(len(self.variables), 4))
        tries = ((self._point(partial(corner, uppers, inward)) for inward in steps) for uppers in sides)
        return tuple(point for each in tries for point in islice(chain.from_iterable(each), 1))

    def _each(self, limit: int, names: Container[str]) -> tuple[Point, ...] | None:
        """A point for every choice of values of these variables, if there are at most this many."""
        points: list[Point] = [{}]
        for variable in self.variables:
            longer: list[Point] = []
            for point in points:
                low, high = variable.ends(point)
                if variable.name not in names:
                    value = self.probes[0][variable.name]
                    if not variable.holds(value, low, high):
                        value = variable.typical(_ROUND[0], False, 12, low, high)
                    longer += [point | {variable.name: value}] if variable.holds(value, low, high) else []
                    continue
                if not variable.integer or low is None or high is None or len(longer) + high - low >= limit:
                    return None
                longer += [point | {variable.name: fmpq(value)} for value in range(int(low.p), int(high.p) + 1)]
            points = longer
        return tuple(points)

    @cached_property
    def probes(self) -> tuple[Point, ...]:
        """A few points with small, plain values, for a first look and for feedback."""
        return _distinct(islice(self._typical(200, 12, 1), PROBES)) or _distinct(
            islice(self._typical(200, 10**6, 1), PROBES)
        )

    @cached_property
    def few(self) -> tuple[Point, ...] | None:
        return self._each(_WHOLE_SPARSE, self.names)

    @cached_property
    def sparse(self) -> tuple[Point, ...]:
        """Enough to tell smooth formulas apart: the corners, zero, and each parity and sign."""
        if self.few is not None:
            return self.few
        points = [*self._corners(_TEN**-6), *self._typical(2 ** min(len(self._flagged), 4), 40, 2)]
        count = max(1, 4 - len(points) // 2)
        for variable in self.variables:
            if variable.integer and variable.low.op != "num":  # zero is then no corner
                points += self.moved(self.probes[0], {variable.name: fmpq(0)})
        return _distinct([*points, *self._typical(count, 300, 6), *self._typical(count, 10**6, 3)])

    @cached_property
    def survey(self) -> tuple[Point, ...]:
        """Points of every size, the plainest first."""
        return _distinct([*self.probes, *self._typical(16, 1000, 5), *self.sparse[::-1], *self._corners(_TEN**-60)])

    @cached_property
    def largest(self) -> tuple[Point, ...]:
        """A plain point, but with each bounded whole number at its greatest."""

        def choose(place: int, variable: Variable, low: End, high: End) -> fmpq:
            return high if variable.integer and high is not None else self.probes[0][variable.name]

        return tuple(self._point(choose))

    @cached_property
    def _flagged(self) -> list[str]:
        """The variables that have a parity or a sign."""
        return [v.name for v in self.variables if v.integer or v.low.op != "num"]

    @cached_property
    def first_balls(self) -> dict[str, arb]:
        with Precision(PRECISION):
            return {name: arb(value) for name, value in self.probes[0].items()}

    @cached_property
    def many(self) -> tuple[Point, ...] | None:
        return self._each(_WHOLE_DENSE, self.names)

    @lru_cache(maxsize=16)  # noqa: B019
    def grid(self, names: frozenset[str], limit: int) -> tuple[Point, ...] | None:
        """Every choice of these whole numbers, and of those that bound them, if that is not too many."""
        for variable in reversed(self.variables):
            if variable.name in names:
                names |= free_names(variable.low) | free_names(variable.high)
        return self._each(limit, names)

    @cached_property
    def dense(self) -> tuple[Point, ...]:
        """Further points, for formulas that have pieces."""
        if self.many is not None:
            return _distinct(self.many, self.sparse)
        draw = Random(4).random
        orders = [sorted(range(_DENSE), key=lambda _: draw()) for _ in self.variables]
        points = [*self._corners(_TEN**-2), *self._corners(_TEN**-60)]
        for number in range(_DENSE):
            points += self._point(lambda place, *rest: _notable(orders[place][number], draw(), *rest))  # noqa: B023
        for levels in islice(product((0, 1, 2), repeat=len(self.variables)), 81):  # faces and edges, at their middles
            points += self._point(lambda place, *rest: _level(levels[place], *rest))  # noqa: B023
        for value in (*_ROUND[:4], *map(fmpq, (0, 1, 2, 3, 4, -1))):  # the diagonal, where differences vanish
            points += self._point(lambda *_: value)  # noqa: B023
        if len(self.integers) > 1:  # small whole numbers meet in ways that large ones do not
            side = round(_DENSE ** (1 / len(self.integers)))
            for steps in islice(product(range(side), repeat=len(self.integers)), 2 * _DENSE):
                points += self._point(partial(self._small, dict(zip(sorted(self.integers), steps, strict=True)), side))
        return _distinct(points, self.sparse)

    def _small(self, steps: Mapping[str, int], side: int, _: int, variable: Variable, low: End, high: End) -> fmpq:
        if not variable.integer:
            return self.probes[0][variable.name]
        first = fmpq(-side // 2)
        return (first if low is None else max(low, first)) + steps[variable.name]


def _level(level: int, variable: Variable, low: End, high: End) -> fmpq:
    if level == 1:
        return variable.typical(_ROUND[0], False, 10**9, low, high)
    return variable.at_distance(_TEN**-3, level == 2, low, high)


def _notable(rank: int, chance: float, variable: Variable, low: End, high: End) -> fmpq:
    """The value of this rank in a list that has edges, powers, round numbers and every scale."""
    share, flag = fmpq(int(chance * 9973) + 1, 9974), bool(rank % 2)
    if variable.integer:
        if low is not None and high is not None and high - low < _DENSE:
            return low + rank % (high - low + 1).p
        if rank < 24:
            edge = variable.at_distance(_TEN**-3, flag, low, high)
            return edge + (-1 if flag else 1) * (rank // 2)
        value = fmpq(
            2 ** ((rank - 24) // 3 + 1) + rank % 3 - 1 if rank < 72 else (3, 5, 10)[rank % 3] ** (rank // 3 - 23)
        )
        if rank < 87 and variable.holds(value, low, high):
            return value
        return variable.typical(share, flag, 10**9 if rank % 4 < 2 else 1000, low, high)
    if rank < 24:
        return variable.at_distance(_TEN ** -(1, 2, 2, 3, 3, 4, 5, 6, 9, 12, 20, 30)[rank // 2], flag, low, high)
    if rank < 64:
        value = _ROUND[rank % 8] if rank < 44 else fmpq((rank - 44) // 2) if rank < 56 else fmpq(2) ** (rank - 53)
        for candidate in (-value if rank % 3 == 0 else value, value):
            if variable.holds(candidate, low, high):
                return candidate
    return variable.typical(share, flag, 1000, low, high)


def _distinct(points: Iterable[Point], seen: Iterable[Point] = ()) -> tuple[Point, ...]:
    def key(point: Point) -> str:
        return str(list(point.values()))

    known = set(map(key, seen))
    return tuple(point for name, point in {key(point): point for point in points}.items() if name not in known)


def _variable(name: str, text: str, values: Mapping[str, Any], earlier: tuple[str, ...]) -> Variable:
    if not _NAME.fullmatch(name):
        raise BadKey(f"{name!r} cannot name a variable. Use letters, then digits or an underscore.")
    kind, colon, ends = (part.strip() for part in str(text).partition(":"))
    if not colon and kind in _NAMED:
        return Variable(name, *_NAMED[kind])
    if kind not in ("integer", "real") or ".." not in ends:
        raise BadKey(f'The domain of {name} is "{text}". Write real, positive, probability, integer:A..B or real:A..B.')
    names = (*values, *earlier)
    low, high = (substitute(read_formula(end, names), values, frozenset(earlier)) for end in ends.split("..", 1))
    return Variable(name, kind == "integer", low, high, False)


def read_domain(variables: Mapping[str, str], values: Mapping[str, Any]) -> Domain:
    """The domain that an author declares. Equal ones are one object, so their points are found once."""
    names = tuple(variables)
    return _shared(tuple(_variable(name, variables[name], values, names[:at]) for at, name in enumerate(names)))


@lru_cache(maxsize=256)
def _shared(variables: tuple[Variable, ...]) -> Domain:
    domain = Domain(variables)
    if not domain.probes:
        raise BadKey(f"No values of {', '.join(domain.names)} lie within their bounds.")
    return domain
