"""Conjunctions of Boolean literals, and FIND-S (Mitchell, Machine Learning, chapters 2 and 7).

A literal is a signed number: 3 is x3 and -3 is its negation. A conjunction is a set of literals, so the empty one is
always true, and one that holds a literal and its negation is always false.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

Bits = tuple[int, ...]
Conjunction = frozenset[int]
Clause = frozenset[int]


def cube(n: int) -> list[Bits]:
    """Every instance of n bits, in counting order."""
    return list(product((0, 1), repeat=n))


def all_literals(n: int) -> Conjunction:
    """The always-false conjunction of all 2n literals, from which FIND-S starts."""
    return frozenset(range(-n, n + 1)) - {0}


def all_conjunctions(n: int, *, monotone: bool = False, always_false: bool = False) -> list[Conjunction]:
    """One conjunction for each concept in the class."""
    signs = (0, 1) if monotone else (0, 1, -1)
    found = [frozenset(s * i for i, s in enumerate(row, 1) if s) for row in product(signs, repeat=n)]
    return [*found, all_literals(n)] if always_false else found


def satisfied(x: Sequence[int]) -> Conjunction:
    """The literals that are true of x."""
    return frozenset(i if bit else -i for i, bit in enumerate(x, 1))


def holds(h: Iterable[int], x: Sequence[int]) -> bool:
    return all(bool(x[abs(literal) - 1]) == (literal > 0) for literal in h)


def contradictory(literals: frozenset[int]) -> bool:
    return any(-literal in literals for literal in literals)


@dataclass(frozen=True, slots=True)
class Step:
    """What FIND-S does with one example."""

    x: Bits
    label: bool
    prediction: bool  # made before the update
    deleted: Conjunction
    hypothesis: Conjunction  # after the update

    @property
    def mistake(self) -> bool:
        return self.prediction != self.label


def find_s(examples: Iterable[tuple[Sequence[int], int]]) -> tuple[Step, ...]:
    """Start with all 2n literals; a positive example deletes those it falsifies, and a negative one is skipped.

    >>> text(find_s([((0, 0, 1, 1), 1), ((0, 1, 1, 1), 1), ((1, 1, 0, 1), 0)])[-1].hypothesis)
    '~x1 & x3 & x4'
    """
    steps: list[Step] = []
    for x, label in examples:
        before = steps[-1].hypothesis if steps else all_literals(len(x))
        after = before & satisfied(x) if label else before
        steps.append(Step(tuple(x), bool(label), holds(before, x), before - after, after))
    return tuple(steps)


def chance(h: Iterable[int], p: Sequence[Fraction]) -> Fraction:
    """The chance that h holds, when the bits are independent and bit i is 1 with chance p[i - 1]."""
    literals = frozenset(h)
    if contradictory(literals):
        return Fraction(0)
    return prod((p[i - 1] if i > 0 else 1 - p[-i - 1] for i in literals), start=Fraction(1))


def disagreement(h: Conjunction, c: Conjunction, p: Sequence[Fraction]) -> Fraction:
    """The true error of h against the target c, under independent bits. It is P(c) - P(h) when h implies c."""
    return chance(h, p) + chance(c, p) - 2 * chance(h | c, p)


def dnf_to_cnf(terms: Sequence[Iterable[int]]) -> list[Clause]:
    """One clause for each way of taking a literal from every term, less repeats and clauses that are always true."""
    clauses = (frozenset(picked) for picked in product(*map(ordered, terms)))
    return [clause for clause in dict.fromkeys(clauses) if not contradictory(clause)]


def ordered(literals: Iterable[int]) -> list[int]:
    """By variable, each before its negation."""
    return sorted(literals, key=lambda literal: (abs(literal), literal < 0))


def text(h: Iterable[int], joiner: str = " & ") -> str:
    """As a student would type it."""
    return joiner.join(f"x{i}" if i > 0 else f"~x{-i}" for i in ordered(h)) or "true"


def latex(h: Iterable[int], joiner: str = r" \land ") -> str:
    return joiner.join(f"x_{{{i}}}" if i > 0 else rf"\lnot x_{{{-i}}}" for i in ordered(h)) or r"\text{true}"
