"""A tree's balls at many points at once, with each operation one pass of flint over a column.

This is only a filter. Wherever it has no tight ball, it gives a wide one or NaN, and the calculator looks at that point.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from typing import Any

from flint import arb, fmpq, fmpz

from graders.arithmetic import TooMuchWork, Work
from graders.limits import MAX_TERMS, PRECISION
from graders.tree import Node, literal

Column = list[arb] | arb  # one ball stands for the same ball at every point

_NAN = arb("nan")
_HUGE = arb(2) ** 128
_SMALL = arb(2**14)


def _tame(function: Callable[[arb], arb]) -> Callable[[arb], arb]:
    """Some of flint's functions take very long on a huge argument."""
    return lambda x: function(x) if abs(x) < _HUGE else _NAN


def _binomial(n: arb, k: arb) -> arb:
    if not (n.is_integer() and k.is_integer() and 0 <= n < _HUGE and abs(k) < _HUGE):
        return _NAN
    if not 0 <= k <= n:
        return arb(0)
    if n < 1024:
        return arb(fmpz.bin_uiui(int(n.unique_fmpz()), int(k.unique_fmpz())))  # type: ignore[arg-type]
    return n.fac() / (k.fac() * (n - k).fac())


def _power(base: arb, exponent: arb) -> arb:
    # flint makes 1 of NaN^0, and would multiply out any exact exponent.
    return base**exponent if base.is_finite() and abs(exponent) < _HUGE else _NAN


# Each operation, and its cost at one point.
_RULES: dict[str, tuple[Callable[..., arb], float]] = {
    "add": (operator.add, 0.15),
    "sub": (operator.sub, 0.15),
    "mul": (operator.mul, 0.15),
    "div": (operator.truediv, 0.15),
    "neg": (operator.neg, 0.15),
    "abs": (abs, 0.15),
    "pow": (_power, 2),
    "percent": (lambda x: x / 100, 0.3),
    "pi": (arb.pi, 1),
    "ln": (arb.log, 1),
    "exp": (arb.exp, 1),
    "sqrt": (arb.sqrt, 0.3),
    "floor": (arb.floor, 0.2),
    "ceil": (arb.ceil, 0.2),
    "min": (arb.min, 0.3),
    "max": (arb.max, 0.3),
    "root": (lambda x, degree: _power(x, 1 / degree), 2),
    "factorial": (_tame(arb.fac), 5),
    "gamma": (_tame(arb.gamma), 5),
    "binomial": (_binomial, 3),
    "Phi": (_tame(lambda x: (-x / arb(2).sqrt()).erfc() / 2), 20),
    **{op: (_tame(getattr(arb, op)), 2) for op in ("sin", "cos", "tan", "atan", "sinh", "cosh", "tanh")},
}


def balls_of(points: Sequence[Mapping[str, fmpq]]) -> dict[str, list[arb]]:
    return {name: [arb(point[name]) for point in points] for name in (points[0] if points else ())}


def spread(tree: Node, env: Mapping[str, Column], length: int, work: Work, bits: int) -> list[arb]:
    """The tree's ball at each of this many points. The caller holds flint at `bits`."""
    balls = _column(tree, env, work, (bits / PRECISION) ** 1.5) if length else []
    return balls if isinstance(balls, list) else [balls] * length


def _column(node: Node, env: Mapping[str, Column], work: Work, step: float) -> Column:
    """`step` is the cost of an operation at flint's present precision, against the usual one."""
    op, args, label = node
    if op == "name":
        return env[label]
    if op == "num":
        return arb(literal(label))
    if op in ("sum", "prod"):
        return _series(node, env, work, step)
    operands = [_column(arg, env, work, step) for arg in args]
    if op == "log":
        return _apply(*_RULES["div"], [_apply(*_RULES["ln"], [part], work, step) for part in operands], work, step)
    if op not in _RULES:
        return _NAN
    rule, cost = _RULES[op]
    if op == "pow" and type(operands[1]) is arb and 0 < abs(operands[1]) < _SMALL:
        rule, cost = operator.pow, 1
    while len(operands) > 2:
        operands[:2] = [_apply(rule, cost, operands[:2], work, step)]
    return _apply(rule, cost, operands, work, step)


def _apply(rule: Callable[..., arb], cost: float, operands: list[Column], work: Work, step: float) -> Column:
    length = 0
    spread: list[Any] = []
    for operand in operands:
        if type(operand) is list:
            length = len(operand)
            spread.append(operand)
        else:
            spread.append(repeat(operand))
    work.left -= 1 + cost * step * (length or 1)
    if work.left < 0:
        raise TooMuchWork("This takes too much work to evaluate.")
    return list(map(rule, *spread)) if length else rule(*operands)


def _series(node: Node, env: Mapping[str, Column], work: Work, step: float) -> Column:
    """One point at a time, with the index as the column."""
    lengths = [len(values) for values in env.values() if isinstance(values, list)]
    if lengths:
        points = ({name: v[at] if isinstance(v, list) else v for name, v in env.items()} for at in range(lengths[0]))
        return [_total(node, point, work, step) for point in points]
    return _total(node, env, work, step)


def _total(node: Node, env: Mapping[str, Column], work: Work, step: float) -> arb:
    first, last = (_column(arg, env, work, step) for arg in node.args[:2])
    work.left -= 5
    if not (isinstance(first, arb) and first.is_integer() and isinstance(last, arb) and last.is_integer()):
        return _NAN
    if not (last - first < MAX_TERMS and abs(first) < _HUGE and abs(last) < _HUGE):
        return _NAN
    indices = list(map(arb, range(int(first.unique_fmpz()), int(last.unique_fmpz()) + 1)))  # type: ignore[arg-type]
    total = arb(0 if node.op == "sum" else 1)
    work.left -= 0.5 * step * len(indices)
    if work.left < 0:
        raise TooMuchWork("This takes too much work to evaluate.")
    if indices:
        terms = _column(node.args[2], {**env, node.label: indices}, work, step)
        for term in terms if isinstance(terms, list) else repeat(terms, len(indices)):
            total = total + term if node.op == "sum" else total * term
    return total
