"""Sample-size and error bounds, exactly.

A sample size is the least whole m that its bound certifies; any larger one also suffices. Every logarithm is natural
unless it is written log2. `sides` is 1 where only one direction of deviation is bounded (Mitchell), and 2 where both
are (Abu-Mostafa et al., Mohri et al.).
"""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, comb
from typing import Literal, cast

from exgen.theory.linear import Rational
from graders import Exact, evaluate

Growth = Literal["N^vc", "N^vc+1", "sauer"]


@dataclass(frozen=True, slots=True)
class SampleSize:
    """The bound m >= factor * (complexity + confidence), term by term."""

    factor: Exact
    complexity: Exact  # what the class costs
    confidence: Exact  # what delta costs

    @property
    def unrounded(self) -> Exact:
        return self.factor * (self.complexity + self.confidence)

    @property
    def m(self) -> int:
        return ceil(self.unrounded)


def occam_sample_size(class_size: int, epsilon: Rational, delta: Rational) -> SampleSize:
    """Enough examples for any consistent learner (Mitchell, equation 7.2).

    >>> occam_sample_size(973, Fraction("0.1"), Fraction("0.05")).m
    99
    """
    return SampleSize(1 / _chance(epsilon), _ln(class_size), _ln(1 / _chance(delta)))


def occam_error(class_size: int, m: int, delta: Rational) -> Exact:
    """The error that no consistent hypothesis reaches, with confidence 1 - delta."""
    return _ln(class_size / _chance(delta)) / Fraction(m)


def occam_failure(class_size: int, m: int, epsilon: Rational, *, sharp: bool = False) -> Exact:
    """A bound on the chance that the version space is not epsilon-exhausted. Above 1 it says nothing."""
    return class_size * ((1 - _chance(epsilon)) ** m if sharp else _value("exp(x)", x=-_chance(epsilon) * m))


def union_sample_size(regions: int, epsilon: Rational, delta: Rational) -> SampleSize:
    """Enough examples to hit each of several regions of mass epsilon/regions.

    The regions are the 2n literals of a conjunction, or the strips along the 2D faces of a box.
    """
    return SampleSize(regions / _chance(epsilon), _ln(regions), _ln(1 / _chance(delta)))


def hoeffding_tail(m: int, epsilon: Rational, sides: int) -> Exact:
    """A bound on the chance that one fixed hypothesis has a sample error more than epsilon from its true error."""
    return sides * _value("exp(x)", x=-2 * m * _chance(epsilon) ** 2)


def agnostic_sample_size(class_size: int, epsilon: Rational, delta: Rational, sides: int) -> SampleSize:
    """Enough examples to keep every hypothesis's two errors within epsilon. For an excess error, halve epsilon."""
    return SampleSize(1 / (2 * _chance(epsilon) ** 2), _ln(class_size), _ln(sides / _chance(delta)))


def agnostic_error_bar(class_size: int, m: int, delta: Rational, sides: int) -> Exact:
    return _value("sqrt(x)", x=_ln(sides * class_size / _chance(delta)) / Fraction(2 * m))


def vc_upper_sample_size(vc: int, epsilon: Rational, delta: Rational) -> SampleSize:
    """Enough examples for any consistent learner, as Mitchell states the result of Blumer et al. (equation 7.7)."""
    complexity = _value("8 * vc * log2(x)", vc=vc, x=13 / _chance(epsilon))
    return SampleSize(1 / Fraction(epsilon), complexity, _value("4 * log2(x)", x=2 / _chance(delta)))


def vc_lower_terms(vc: int, epsilon: Rational, delta: Rational) -> tuple[Exact, Exact]:
    """Every learner needs at least the larger of these two numbers of examples (Ehrenfeucht et al.).

    The first keeps the factor 1 - epsilon. Mitchell's Theorem 7.3 drops it, and is then false for a memoriser on two
    points.
    """
    if vc < 2 or _chance(epsilon) >= Fraction(1, 8) or _chance(delta) >= Fraction(1, 100):
        raise ValueError("the lower bound needs a VC dimension of 2 or more, epsilon < 1/8 and delta < 1/100")
    return (1 / Fraction(epsilon) - 1) * _ln(1 / Fraction(delta)), Fraction(vc - 1, 32) / epsilon


def growth_bound(points: int, vc: int, growth: Growth) -> int:
    """One of the usual stand-ins for the growth function. Only the last two are true bounds for every vc."""
    if growth == "sauer":
        return sum(comb(points, i) for i in range(vc + 1))
    return int(points**vc) + {"N^vc": 0, "N^vc+1": 1}[growth]


def vc_error_bar(m: int, vc: int, delta: Rational, growth: Growth) -> Exact:
    """sqrt((8/m) ln(4 growth(2m)/delta)), the VC generalisation bound of Abu-Mostafa et al."""
    return _value("sqrt(x)", x=Fraction(8, m) * _ln(4 * growth_bound(2 * m, vc, growth) / _chance(delta)))


def vc_iterates(vc: int, epsilon: Rational, delta: Rational, growth: Growth, start: int = 1) -> tuple[int, ...]:
    """Iterate m <- ceil((8/epsilon^2) ln(4 growth(2m)/delta)) until it settles on the least m that is enough."""

    def step(m: int) -> int:
        return ceil(8 / _chance(epsilon) ** 2 * _ln(4 * growth_bound(2 * m, vc, growth) / _chance(delta)))

    iterates = [start]
    while (m := step(iterates[-1])) != iterates[-1]:
        iterates.append(m)
    # Coming from above, rounding up can stop it one too high.
    return (*iterates, m - 1) if start >= m and step(m - 1) < m else tuple(iterates)


def _chance(value: Rational) -> Fraction:
    if not 0 < value < 1:
        raise ValueError(f"epsilon and delta lie strictly between 0 and 1, and {value} does not")
    return Fraction(value)


def _ln(x: Exact) -> Exact:
    return _value("ln(x)", x=x)


def _value(formula: str, **values: Exact) -> Exact:
    return cast(Exact, evaluate(formula, values))
