from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from exgen.theory.probability.moments import Covariance, covariance
from exgen.theory.probability.tables import from_probabilities

Table = Sequence[Sequence[Fraction]]


def covariance_steps(joint: Table, xs: Sequence[int], ys: Sequence[int]) -> Covariance:
    return covariance(from_probabilities(joint), xs, ys)


def _gaps(joint: Table, xs: Sequence[int], ys: Sequence[int]) -> list[tuple[Fraction, int, int]]:
    """For each pair of cells, its weight and how far apart they are. Second moments need no mean this way."""
    cells = [(p, x, y) for x, row in zip(xs, joint, strict=True) for y, p in zip(ys, row, strict=True)]
    return [(p * q, x - u, y - v) for (p, x, y), (q, u, v) in combinations(cells, 2)]


def over_pairs_of_outcomes(joint: Table, xs: Sequence[int], ys: Sequence[int]) -> Fraction | int:
    return sum(weight * (dx * dy) for weight, dx, dy in _gaps(joint, xs, ys))


def variance_of_the_sum(joint: Table, xs: Sequence[int], ys: Sequence[int]) -> Fraction | int:
    return sum(weight * (dx + dy) ** 2 for weight, dx, dy in _gaps(joint, xs, ys))


def indicators_covariance(reach: int, edge: Fraction) -> Fraction | int:
    """P(A and B) - P(A) P(B) is the covariance of the indicators, here of U = reach and of U² = reach²."""
    table = [[Fraction(0), Fraction(0)], [Fraction(0), Fraction(0)]]
    for u, p in ((-reach, edge), (0, 1 - 2 * edge), (reach, edge)):
        table[u == reach][u**2 == reach**2] += p
    return over_pairs_of_outcomes(table, (0, 1), (0, 1))
