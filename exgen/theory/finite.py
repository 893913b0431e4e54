"""Learning on a finite domain: version spaces, true and sample error, and empirical risk minimisation.

The instances are numbered from 0. A hypothesis is its row of 0/1 labels, a class is a table of such rows, and an
example is a pair (instance, label). Results name hypotheses by their row numbers, from 0.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

Row = Sequence[int]
Example = tuple[int, int]


@dataclass(frozen=True, slots=True)
class VersionSpace:
    members: tuple[int, ...]
    most_specific: tuple[int, ...]
    most_general: tuple[int, ...]
    eliminated: tuple[tuple[int, ...], ...]  # for each example, the hypotheses that it was the first to refute


def consistent(h: Row, examples: Iterable[Example]) -> bool:
    return all(h[x] == label for x, label in examples)


def more_general(g: Row, h: Row) -> bool:
    """Whether g is positive wherever h is, and somewhere else too."""
    return tuple(g) != tuple(h) and all(a >= b for a, b in zip(g, h, strict=True))


def version_space(table: Sequence[Row], examples: Iterable[Example]) -> VersionSpace:
    """The hypotheses that fit every example, by list-then-eliminate (Mitchell, section 2.5).

    >>> version_space([(0, 0), (1, 0), (1, 1)], [(0, 1)])
    VersionSpace(members=(1, 2), most_specific=(1,), most_general=(2,), eliminated=((0,),))
    """
    members = tuple(range(len(table)))
    eliminated = []
    for x, label in examples:
        eliminated.append(tuple(i for i in members if table[i][x] != label))
        members = tuple(i for i in members if table[i][x] == label)
    specific = tuple(i for i in members if not any(more_general(table[i], table[j]) for j in members))
    general = tuple(i for i in members if not any(more_general(table[j], table[i]) for j in members))
    return VersionSpace(members, specific, general, tuple(eliminated))


def disagreements(h: Row, c: Row) -> tuple[int, ...]:
    """The instances on which h and c differ."""
    return tuple(x for x, (a, b) in enumerate(zip(h, c, strict=True)) if a != b)


def true_error(h: Row, c: Row, mass: Sequence[Fraction]) -> Fraction:
    """The chance that h and the target c differ on a fresh instance."""
    return sum((mass[x] for x in disagreements(h, c)), Fraction(0))


def sample_error(h: Row, examples: Sequence[Example]) -> Fraction:
    """The share of the examples that h gets wrong. A repeated example counts each time."""
    return Fraction(sum(h[x] != label for x, label in examples), len(examples))


def risk_minimisers(table: Sequence[Row], examples: Sequence[Example]) -> tuple[int, ...]:
    """Every hypothesis with the lowest sample error."""
    errors = [sample_error(h, examples) for h in table]
    return tuple(i for i, error in enumerate(errors) if error == min(errors))


def exhausted(table: Sequence[Row], c: Row, mass: Sequence[Fraction], sample: Iterable[int], epsilon: Fraction) -> bool:
    """Whether every hypothesis that agrees with c on the sample has true error strictly below epsilon."""
    members = version_space(table, [(x, c[x]) for x in sample]).members
    return all(true_error(table[i], c, mass) < epsilon for i in members)


def chance_not_exhausted(table: Sequence[Row], c: Row, mass: Sequence[Fraction], m: int, epsilon: Fraction) -> Fraction:
    """The exact chance that m independent examples leave a hypothesis with error at least epsilon.

    Inclusion-exclusion over the bad hypotheses, so it suits small classes only.
    """
    regions = [frozenset(disagreements(h, c)) for h in table if true_error(h, c, mass) >= epsilon]
    total = Fraction(0)
    for size in range(1, len(regions) + 1):
        for group in combinations(regions, size):
            total -= (-1) ** size * (1 - sum(mass[x] for x in frozenset().union(*group))) ** m
    return total
