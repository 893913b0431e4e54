"""Formulas that one point is enough to compare.

Two analytic functions on a connected region are the same, or else differ almost everywhere. So where the signs of the
variables show that no step of either formula can fail, they need only agree at one point that has nothing special.
"""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from flint import arb

from graders.calculator import Precision
from graders.columns import glance
from graders.domains import Domain, Variable
from graders.limits import PRECISION
from graders.tree import ONE, Node, literal

# What is sure of a formula throughout the region. Each says more than the one before, and a share is below 1.
_NOTHING, _ANALYTIC, _POSITIVE, _SHARE = range(4)
_STEP_BITS = 6  # many plain steps can hide a difference too, as in the first 40 terms of a power series
_MOST_BITS = PRECISION // 2 - 16  # so that what both formulas hide still leaves bits to spare


class Region(NamedTuple):
    """An open box around a domain, as each variable's sign, and a point in it with transcendental values."""

    signs: Mapping[str, int]
    point: Mapping[str, arb]


def _sign(variable: Variable) -> int:
    if variable.low.op != "num" or not (variable.open or literal(variable.low.label)):
        return _ANALYTIC
    return _SHARE if variable.open and variable.high == ONE else _POSITIVE


@lru_cache(maxsize=256)
def region(domain: Domain) -> Region:
    draw = Random(7).random
    with Precision(PRECISION):
        point = {name: arb(1.4 + 0.6 * draw()).log() for name in domain.names}  # between 0 and 1, so in every box
    return Region({variable.name: _sign(variable) for variable in domain.variables}, point)


def _known(node: Node, signs: Mapping[str, int]) -> int:
    op, args, label = node
    if op == "name":
        return signs[label]
    if op == "num":
        return _POSITIVE if label[0] != "0" or literal(label) else _ANALYTIC
    if not args or not (left := _known(args[0], signs)):
        return _NOTHING
    if len(args) == 2:
        if not (right := _known(args[1], signs)):
            return _NOTHING
        if op == "mul":
            return min(right, left)
        if op == "sub":
            return _SHARE if right == _SHARE and args[0] == ONE else _ANALYTIC
        if op == "add":
            return _POSITIVE if left > _ANALYTIC < right else _ANALYTIC
        if op == "div" and right >= _POSITIVE:
            return _POSITIVE if left >= _POSITIVE else _ANALYTIC
        if op == "pow" and (left >= _POSITIVE or _is_whole(args[1])):
            return _POSITIVE if left >= _POSITIVE else _ANALYTIC
        if op == "log" and _is_whole(args[1]):
            op = "ln"
    if op == "ln" and left >= _POSITIVE:
        return _POSITIVE if _is_whole(args[0]) and args[0] != ONE else _ANALYTIC
    if op == "exp" or (op == "sqrt" and left >= _POSITIVE):
        return _POSITIVE
    return _ANALYTIC if op == "neg" else _NOTHING


def _is_whole(node: Node) -> bool:
    return node.op == "num" and node.label.isdigit()


def fingerprint(tree: Node, within: Region) -> arb | None:
    """A value that only this function has. None unless it is analytic, with no term too small to show in the value."""
    if not (seen := _known(tree, within.signs) and glance(tree, within.point)):
        return None
    value, hidden, steps = seen
    return value if hidden + _STEP_BITS * steps + PRECISION - value.rel_accuracy_bits() <= _MOST_BITS else None
