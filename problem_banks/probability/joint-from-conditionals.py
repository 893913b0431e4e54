from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from exgen.theory.probability.bayes import Update, update

Row = Sequence[Fraction]
Table = Sequence[Row]
EVEN = (Fraction(1, 2), Fraction(1, 2))


def bayes_by_column(prior: Row, given: Table) -> list[Update]:
    return [update(prior, likelihood) for likelihood in zip(*given, strict=True)]


def joint_table(columns: Sequence[Update]) -> Table:
    return list(zip(*(column.joint for column in columns), strict=True))


def posterior_table(columns: Sequence[Update]) -> Table:
    return list(zip(*(column.posterior for column in columns), strict=True))


def equally_weighted(given: Table) -> Table:
    return joint_table(bayes_by_column(EVEN, given))


def without_prior(given: Table) -> Table:
    return posterior_table(bayes_by_column(EVEN, given))


def as_if_independent(prior: Row, columns: Sequence[Update]) -> Table:
    return [[p * column.evidence for column in columns] for p in prior]


def _outcomes(prior: Row, given: Table) -> Counter[tuple[int, int]]:
    """Every pair of tickets: one from an urn for X, and then one from that value's urn for Y."""
    size = lcm(*(p.denominator for row in (prior, *given) for p in row))

    def urn(pmf: Row) -> list[int]:
        return [value for value, p in enumerate(pmf) for _ in range(int(p * size))]

    urns = list(map(urn, given))
    return Counter((x, y) for x in urn(prior) for y in urns[x])


def counted_joint(prior: Row, given: Table) -> Table:
    seen = _outcomes(prior, given)
    return [[Fraction(seen[x, y], seen.total()) for y in range(3)] for x in range(2)]


def counted_posterior(prior: Row, given: Table) -> Table:
    seen = _outcomes(prior, given)
    return [[Fraction(seen[x, y], seen[0, y] + seen[1, y]) for y in range(3)] for x in range(2)]
