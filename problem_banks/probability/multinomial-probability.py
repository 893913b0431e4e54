from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exgen.theory.probability.distributions import multinomial as multinomial

if TYPE_CHECKING:
    from numpy.random import Generator


def _successes(n: int, p: Fraction, k: int) -> Fraction:
    """The binomial pmf, from the ratio of each value's chance to that of the one before."""
    chance = (1 - p) ** n
    for i in range(k):
        chance *= (n - i) * p / ((i + 1) * (1 - p))
    return chance


def chained_binomials(theta: Sequence[Fraction], counts: Sequence[int]) -> Fraction:
    """Each count is binomial among the trials that the earlier values have left."""
    chance = Fraction(1)
    for k in range(len(theta) - 1):
        chance *= _successes(sum(counts[k:]), theta[k] / sum(theta[k:]), counts[k])
    return chance


def first_count_step_by_step(theta: Sequence[Fraction], counts: Sequence[int]) -> Fraction:
    return _successes(sum(counts), theta[0], counts[0])


def simulate_counts(rng: "Generator", trials: int, theta: Sequence[Fraction], counts: Sequence[int]) -> Any:
    return (rng.multinomial(sum(counts), list(map(float, theta)), trials) == counts).all(axis=1)
