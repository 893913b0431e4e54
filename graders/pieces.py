"""Where a formula changes from one piece to another, so that no piece goes unsampled."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from flint import arb, fmpq

from graders.arithmetic import Work, absolute, magnitude
from graders.calculator import settle
from graders.domains import Domain, Point
from graders.errors import Undecided
from graders.tree import Node, free_names, walk

_STEPS = frozenset({"abs", "sign", "min", "max", "floor", "ceil", "round", "mod", "gcd", "lcm", "factorial2"})
_FOLDS = frozenset({"sqrt", "root", "asin", "acos", "atan", "acot", "asec", "acsc", "acosh"})
_TURNS = frozenset({"sin", "cos", "tan", "cot", "cosh"})
_SUSPECTS = _STEPS | _FOLDS | {"pow", "binomial", "perm", "sum", "prod"}
SUMS = ("add", "sub")
_MOST_CONSTANTS = 12
_NEAR = fmpq(1, 10**9)


def _is_kink(node: Node) -> bool:
    op, args, _ = node
    if op in ("binomial", "perm"):  # binomial(20, n) is zero beyond 20, and binomial(n, 20) below it
        return args[0].op == "num" or any(inner.op == "num" and len(inner.label) > 1 for inner in walk(node))
    if op in ("sum", "prod"):  # it is empty until the other limit reaches this one
        return any(limit.op == "num" and len(limit.label) > 1 for limit in args[:2])
    if op == "pow":
        if args[0].label == "0":
            return True
        if args[1].op != "div" and "." not in args[1].label:
            return False
    # A root of a square, or an inverse function of its own, is abs in disguise.
    return op in _STEPS or any(_may_fold(inner) for inner in walk(args[0]))


def _may_fold(node: Node) -> bool:
    return node.op in _TURNS or node.op == "pow" or (node.op == "mul" and node.args[0] == node.args[1])


class Features(NamedTuple):
    """What could make a formula differ from a smooth one in a small part of its domain."""

    kinks: list[Node]  # parts that have a corner or a step
    holes: list[Node]  # divisors that may be zero at some whole numbers
    scales: list[Node]  # long numerals and powers of ten, which can put a bump or an edge anywhere


def features(tree: Node, domain: Domain) -> Features:
    kinks, divisors, scales = [], [], []
    nodes = [tree]
    for node in nodes:
        op, args, label = node
        if not args:
            if op == "num" and (len(label) > 3 or "e" in label):
                scales.append(node)
            continue
        nodes += args
        if op == "div":
            divisors.append(args[1])
        elif op in _SUSPECTS:
            if _is_kink(node) and free_names(node):
                kinks.append(node)
            elif op == "pow" and args[0].label == "10":
                scales.append(node)
            elif op == "pow" and args[1].op == "neg":
                divisors.append(args[0])
    holes = []
    for node in divisors:
        if node.op == "mul" or node.op == "pow":
            divisors += node.args if node.op == "mul" else node.args[:1]
        elif node.op in SUMS and domain.integers:
            names = free_names(node)
            if names <= domain.integers or (node.op == "sub" and names & domain.integers):  # np - p, at n = 1
                holes.append(node)
    return tuple.__new__(Features, (kinks, holes, scales))  # quicker than Features()


def sums_in(tree: Node) -> list[Node]:
    return [node for node in walk(tree) if node.op in SUMS]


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
