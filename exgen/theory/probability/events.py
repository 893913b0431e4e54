"""Events, and the checks that every other module applies to its input."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from exgen.theory.linear import Rational

Pmf = tuple[Fraction, ...]


def chance(value: Rational) -> Fraction:
    """The value, if it is a probability."""
    if not 0 <= value <= 1:
        raise ValueError(f"a probability lies between 0 and 1, and {value} does not")
    return Fraction(value)


def pmf(values: Iterable[Rational]) -> Pmf:
    """The values, if they are probabilities that sum to 1."""
    masses = tuple(map(chance, values))
    if sum(masses) != 1:
        raise ValueError(f"the probabilities must sum to 1, and these sum to {sum(masses)}")
    return masses


def normalise(weights: Iterable[Rational]) -> Pmf:
    """The pmf that is proportional to the weights."""
    weights = tuple(weights)
    total = sum(weights)
    if total <= 0 or min(weights) < 0:
        raise ValueError("weights must not be negative, nor all zero")
    return tuple(Fraction(weight, total) for weight in weights)


@dataclass(frozen=True, slots=True)
class Venn:
    """The four regions that two events cut the sample space into."""

    both: Fraction
    only_a: Fraction
    only_b: Fraction
    neither: Fraction

    @property
    def union(self) -> Fraction:
        return 1 - self.neither

    @property
    def exactly_one(self) -> Fraction:
        return self.only_a + self.only_b


def overlap_range(p_a: Rational, p_b: Rational) -> tuple[Fraction, Fraction]:
    """The least and the greatest possible P(A and B), which are Fréchet's bounds."""
    a, b = chance(p_a), chance(p_b)
    return max(Fraction(0), a + b - 1), min(a, b)


def venn(p_a: Rational, p_b: Rational, p_a_and_b: Rational) -> Venn:
    """The regions of two events with these probabilities."""
    least, greatest = overlap_range(p_a, p_b)
    both = Fraction(p_a_and_b)
    if not least <= both <= greatest:
        raise ValueError(f"P(A and B) must lie between {least} and {greatest}, and {both} does not")
    return Venn(both, p_a - both, p_b - both, 1 - p_a - p_b + both)


def exactly_one(p: Rational, q: Rational) -> Fraction:
    """The chance that one of two independent events occurs and the other does not.

    With a hypothesis's clean error and the rate at which labels flip, it is the error on noisy labels.
    """
    return venn(p, q, p * q).exactly_one
