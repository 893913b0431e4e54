from fractions import Fraction
from math import comb

from exgen.theory.probability.bayes import Estimates, estimate_bias


def estimates(h: int, n: int, a: int, b: int) -> Estimates:
    return estimate_bias(h, n, a, b)


def _integral(u: int, v: int) -> Fraction:
    """The integral of θ^u (1 - θ)^v from 0 to 1, term by term."""
    return sum((Fraction((-1) ** j * comb(v, j), u + j + 1) for j in range(v + 1)), Fraction(0))


def integrated_mean(h: int, n: int, a: int, b: int) -> Fraction:
    return _integral(h + a, n - h + b - 1) / _integral(h + a - 1, n - h + b - 1)
