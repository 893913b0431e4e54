"""A tree's balls at many points at once, with each operation one pass of flint over a column.

This is only a filter. Where it has no tight ball, it gives a wide one or NaN, and the calculator looks at that point.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat

from flint import arb, fmpq

from graders.arithmetic import Unsure, Work
from graders.calculator import Precision
from graders.limits import MAX_TERMS, PRECISION
from graders.tree import Node, literal

Column = list[arb] | arb  # one ball stands for the same ball at every point
# Each name's column. It gathers those of parts that are costly or common, to be used again.
Env = dict[str | Node, Column]

_NAN = arb("nan")
_SMALL = {str(whole): arb(whole) for whole in range(101)}
_HUGE = arb(2) ** 128


def _tame(function: Callable[[arb], arb]) -> Callable[[arb], arb]:
    """Some of flint's functions take very long on a huge argument."""
    return lambda x: function(x) if abs(float(x)) < 1e38 else _NAN


def _whole(exact: arb) -> int:
    return int(exact.fmpz())


def _binomial(n: arb, k: arb) -> arb:
    top, count = float(n), float(k)
    if not (n.is_integer() and k.is_integer() and 0 <= top < 2**50 and abs(count) < 2**50):
        return _NAN
    if not 0 <= count <= top:
        return _SMALL["0"]
    if top < 1024:
        return arb.bin_uiui(int(top), int(count))
    return n.fac() / (k.fac() * (n - k).fac())


_ARITHMETIC: dict[str, Callable[..., arb]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
}
# Each other operation, and its cost at one point, for each operand.
_RULES: dict[str, tuple[Callable[..., arb], float]] = {
    "neg": (operator.neg, 0.15),
    "abs": (abs, 0.15),
    "pow": (operator.pow, 0.75),
    "percent": (lambda x: x / 100, 0.3),
    "pi": (arb.pi, 1),
    "ln": (arb.log, 1),
    "exp": (arb.exp, 1),
    "sqrt": (arb.sqrt, 0.3),
    "floor": (arb.floor, 0.2),
    "ceil": (arb.ceil, 0.2),
    "min": (arb.min, 0.3),
    "max": (arb.max, 0.3),
    "root": (lambda x, degree: x ** (1 / degree), 2),
    "factorial": (_tame(arb.fac), 5),
    "gamma": (_tame(arb.gamma), 5),
    "binomial": (_binomial, 3),
    "Phi": (_tame(lambda x: (-x / arb(2).sqrt()).erfc() / 2), 20),
    **{op: (_tame(getattr(arb, op)), 2) for op in ("sin", "cos", "tan", "atan", "sinh", "cosh", "tanh")},
}
_EVERYDAY: dict[str, Callable[..., arb]] = {
    **_ARITHMETIC,
    **{op: _RULES[op][0] for op in ("pow", "neg", "ln", "exp", "sqrt", "factorial", "binomial")},
    "log": lambda x, base: x.log() / base.log(),
}


def balls_of(points: Sequence[Mapping[str, fmpq]]) -> Env:
    return {name: [arb(point[name]) for point in points] for name in (points[0] if points else ())}


def spread(tree: Node, env: Env, length: int, work: Work, bits: int) -> list[arb]:
    """The tree's ball at each of this many points. The caller holds flint at `bits`."""
    sheet = _Sheet(env, length, work, (bits / PRECISION) ** 1.5)
    balls = sheet.column(tree) if length else []
    work.spend(0)
    return balls if isinstance(balls, list) else [balls] * length


def _paired(rule: Callable[..., arb], left: Column, right: Column) -> Column:
    if type(left) is list:
        return [*map(rule, left, right if type(right) is list else repeat(right))]
    return [*map(rule, repeat(left), right)] if type(right) is list else rule(left, right)


class _Sheet:
    """`step` is the cost of an operation at flint's present precision, against the usual one."""

    __slots__ = ("cheap", "env", "step", "work")

    def __init__(self, env: Env, length: int, work: Work, step: float) -> None:
        self.env, self.work, self.step = env, work, step
        self.cheap = 1 + 0.16 * step * length

    def column(self, node: Node) -> Column:
        op, args, label = node
        if op == "name":
            return self.env[label]
        if op == "num":
            return _SMALL[label] if label in _SMALL else arb(literal(label))
        if op in _ARITHMETIC:
            rule, (first, second), env = _ARITHMETIC[op], args, self.env
            self.work.left -= self.cheap  # a costly step or the end of the sheet checks it
            small = not (first.args or second.args)  # such as 1 - p, which the key is likely to have too
            if small and node in env:
                return env[node]
            left = env[first.label] if first.op == "name" else self.column(first)
            right = env[second.label] if second.op == "name" else self.column(second)
            balls = _paired(rule, left, right)
            if small:
                env[node] = balls
            return balls
        if (known := self.env.get(node)) is None:
            known = self.env[node] = self._costly(node)
        return known

    def _costly(self, node: Node) -> Column:
        op, args, _ = node
        if op == "pow" and args[1].label == "2":
            base = self.column(args[0])
            self.work.spend(self.cheap)
            return list(map(operator.mul, base, base)) if isinstance(base, list) else base * base
        if op == "log":
            return self.column(Node("div", (Node("ln", args[:1]), Node("ln", args[1:]))))
        if op not in _RULES:
            return self._series(node) if op in ("sum", "prod") else _NAN
        rule, cost = _RULES[op]
        left = self.column(args[0]) if args else rule()
        if len(args) == 1:
            left = list(map(rule, left)) if type(left) is list else rule(left)
        for arg in args[1:]:
            left = _paired(rule, left, self.column(arg))
        self.work.spend(1 + cost * self.step * len(args) * (len(left) if type(left) is list else 1))
        return left

    def _series(self, node: Node) -> Column:
        """One point at a time, with the index as the column."""
        names = {name: values for name, values in self.env.items() if isinstance(name, str)}
        lengths = [len(values) for values in names.values() if isinstance(values, list)]
        if not lengths:
            return self._total(node, dict(names.items()))
        return [
            self._total(node, {name: v[at] if isinstance(v, list) else v for name, v in names.items()})
            for at in range(lengths[0])
        ]

    def _total(self, node: Node, point: Env) -> arb:
        first, last = (_Sheet(dict(point), 1, self.work, self.step).column(limit) for limit in node.args[:2])
        self.work.spend(5)
        if not (isinstance(first, arb) and first.is_integer() and isinstance(last, arb) and last.is_integer()):
            return _NAN
        if not (last - first < MAX_TERMS and abs(first) < _HUGE and abs(last) < _HUGE):
            return _NAN
        indices = range(_whole(first), _whole(last) + 1)
        total = arb(0 if node.op == "sum" else 1)
        if indices:
            self.work.spend(0.5 * self.step * len(indices))
            env = {**point, node.label: list(map(arb, indices))}
            terms = _Sheet(env, len(indices), self.work, self.step).column(node.args[2])
            for term in terms if isinstance(terms, list) else repeat(terms, len(indices)):
                total = total + term if node.op == "sum" else total * term
        return total


def glance(tree: Node, env: Mapping[str, arb]) -> tuple[arb, float, int] | None:
    """The ball at one point, if the formula has only everyday operations and sizes.

    With it come the bits below which its steps could hide a difference, and the number of those steps.
    """
    gaps: list[float] = []
    try:
        with Precision(PRECISION):
            value = _everyday(tree, env, gaps)
        hidden = 0.0
        for gap in gaps:
            hidden += abs(math.log2(abs(gap)))
    except (Unsure, ZeroDivisionError, ValueError):  # a term of zero could be of any size elsewhere
        return None
    return value, hidden, len(gaps)


def _everyday(node: Node, env: Mapping[str, arb], gaps: list[float]) -> arb:
    op, args, label = node
    if op not in _EVERYDAY:
        if op == "name":
            return env[label]
        if op != "num" or len(label) >= 8 or "e" in label:
            raise Unsure
        return _SMALL[label] if label in _SMALL else arb(literal(label))
    first = args[0]
    left = env[first.label] if first.op == "name" else _everyday(first, env, gaps)
    if len(args) == 1:
        value = _EVERYDAY[op](left)
        if op == "exp":
            gaps.append(min(1.0, float(left) ** 2))
    else:
        second = args[1]
        right = env[second.label] if second.op == "name" else _everyday(second, env, gaps)
        value = _EVERYDAY[op](left, right)
        if op == "add" or op == "sub":
            gaps.append(float(left) / float(right))
        elif op == "pow":
            gaps.append(min(1.0, float(right) ** 2))
    if not 1e-30 < abs(float(value)) < 1e30:
        raise Unsure
    return value
