from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from statistics import mean, pvariance

from exgen.theory.probability.moments import moments as moments

Numbers = Sequence[Fraction]


def _tickets(values: Numbers, probabilities: Numbers) -> list[Fraction]:
    """The same law, as equally likely outcomes."""
    size = lcm(*(p.denominator for p in probabilities))
    return [ticket for x, p in zip(values, probabilities, strict=True) for ticket in [Fraction(x)] * int(p * size)]


def mean_of_tickets(values: Numbers, probabilities: Numbers) -> Fraction:
    return mean(_tickets(values, probabilities))


def variance_of_tickets(values: Numbers, probabilities: Numbers, a: Fraction, b: int) -> Fraction:
    return pvariance(_tickets([a * x + b for x in values], probabilities))
