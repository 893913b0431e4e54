from fractions import Fraction
from math import comb
from statistics import NormalDist

from exgen.theory.probability.moments import chebyshev, markov


def shifted_markov(least: Fraction, mean: int, level: int) -> Fraction:
    return markov(mean - least, level - least)


def bound_for_the_mean(variance_bound: Fraction, epsilon: Fraction, m: int, one_sided: bool) -> Fraction:
    both_tails = chebyshev(variance_bound, epsilon, m)
    return both_tails / (1 + both_tails) if one_sided else both_tails


def markov_on_a_square(variance_bound: Fraction, epsilon: Fraction, m: int, one_sided: bool) -> Fraction:
    """Square the total's deviation. For one tail, first add the shift that makes the bound least."""
    shift = Fraction(variance_bound, epsilon) if one_sided else Fraction(0)
    return (m * variance_bound + shift**2) / (m * epsilon + shift) ** 2


def worst_two_point_law(least: Fraction, mean: int, level: int) -> Fraction:
    """With only the mean fixed, an extreme law has two values. This is the most that one puts in the tail."""
    lows = [least + (mean - least) * Fraction(step, 3) for step in range(3)]
    return max((mean - low) / (high - low) for low in lows for high in range(level, level + 3))


def standardised(n: int, p: Fraction, k: int) -> float:
    """The mean and variance are summed from the pmf."""
    weights = [comb(n, s) * p.numerator**s * (p.denominator - p.numerator) ** (n - s) for s in range(n + 1)]
    total, first, second = (sum(weight * s**power for s, weight in enumerate(weights)) for power in range(3))
    return NormalDist(first / total, ((second * total - first**2) / total**2) ** 0.5).zscore(k + 0.5)
