from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exgen.theory.probability.distributions import Tail, binomial_between

if TYPE_CHECKING:
    from numpy.random import Generator


def few_in_region(m: int, p: Fraction, at_most: int) -> Tail:
    return binomial_between(m, p, 0, at_most)


def lopsided_sequences(n: int, few: int) -> Fraction:
    """Grow every sequence of labels, keeping only how many sequences have each number of positives."""
    sequences = Counter([0])
    for _ in range(n):
        sequences += Counter({positives + 1: count for positives, count in sequences.items()})
    return Fraction(sum(count for k, count in sequences.items() if min(k, n - k) <= few), sequences.total())


def simulate_samples(rng: "Generator", trials: int, m: int, p: Fraction, at_most: int) -> Any:
    return rng.binomial(m, float(p), trials) <= at_most
