"""Means, variances and the tail bounds that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exgen.theory.linear import Rational
from exgen.theory.probability.events import pmf
from exgen.theory.probability.tables import Joint


@dataclass(frozen=True, slots=True)
class Moments:
    mean: Fraction
    mean_square: Fraction
    variance: Fraction


def moments(values: Sequence[Rational], probabilities: Sequence[Rational]) -> Moments:
    """E[X], E[X²] and Var X, for a variable that takes these values with these chances."""
    if len(values) != len(probabilities):
        raise ValueError("each value needs one probability")
    law = list(zip(values, pmf(probabilities), strict=True))
    mean, mean_square = (Fraction(sum(p * x**power for x, p in law)) for power in (1, 2))
    return Moments(mean, mean_square, mean_square - mean**2)


@dataclass(frozen=True, slots=True)
class Covariance:
    x: Moments
    y: Moments
    mean_product: Fraction
    covariance: Fraction


def covariance(joint: Joint, xs: Sequence[Rational], ys: Sequence[Rational]) -> Covariance:
    """Cov(X, Y), where the table's rows stand for the values `xs` and its columns for `ys`."""
    x, y = moments(xs, joint.marginal(0)), moments(ys, joint.marginal(1))
    mean_product = Fraction(sum(p * xs[i] * ys[j] for (i, j), p in joint.cells.items()))
    return Covariance(x, y, mean_product, mean_product - x.mean * y.mean)


def markov(mean: Rational, level: Rational) -> Fraction:
    """Markov's bound on P(X >= level), for an X that is never negative. Above 1 it says nothing."""
    if mean < 0 or level <= 0:
        raise ValueError("Markov's inequality needs a variable that is never negative, and a positive level")
    return Fraction(mean, level)


def chebyshev(variance: Rational, distance: Rational, m: int = 1) -> Fraction:
    """Chebyshev's bound on the chance that the mean of m independent draws is this far or further from E[X]."""
    if variance < 0 or distance <= 0 or m < 1:
        raise ValueError("Chebyshev's inequality needs a variance, a positive distance and at least one draw")
    return Fraction(variance, m * distance**2)
