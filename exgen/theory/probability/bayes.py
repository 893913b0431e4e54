"""Bayes' rule over finitely many hypotheses, and estimates of a coin's bias."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from exgen.theory.linear import Rational
from exgen.theory.probability.events import Pmf, chance, normalise, pmf


@dataclass(frozen=True, slots=True)
class Update:
    """The columns of a Bayes table, one entry a hypothesis."""

    prior: Pmf
    likelihood: tuple[Fraction, ...]
    joint: tuple[Fraction, ...]
    evidence: Fraction
    posterior: Pmf


def update(prior: Sequence[Rational], likelihood: Sequence[Rational]) -> Update:
    """Bayes' rule, given the chance of the observation under each hypothesis."""
    if len(prior) != len(likelihood):
        raise ValueError(f"{len(prior)} priors need {len(prior)} likelihoods, not {len(likelihood)}")
    before, fit = pmf(prior), tuple(map(chance, likelihood))
    joint = tuple(p * q for p, q in zip(before, fit, strict=True))
    if not any(joint):
        raise ValueError("the observation has probability 0")
    return Update(before, fit, joint, Fraction(sum(joint)), normalise(joint))


def update_on_all(prior: Sequence[Rational], likelihood: Sequence[Sequence[Rational]]) -> Update:
    """Bayes' rule on observations that are independent given the hypothesis, as naive Bayes assumes.

    `likelihood` has one list for each hypothesis, with one entry for each observation.
    """
    if len(set(map(len, likelihood))) != 1:
        raise ValueError("every hypothesis needs one likelihood for each observation")
    return update(prior, [prod(map(chance, row)) for row in likelihood])


def smoothed(count: int, total: int, values: int, added: Rational = 1) -> Fraction:
    """A relative frequency after adding to the count of each of a variable's values (Laplace smoothing)."""
    return Fraction(count + added, total + added * values)


@dataclass(frozen=True, slots=True)
class Estimates:
    mle: Fraction
    a: Fraction  # the posterior is Beta(a, b)
    b: Fraction
    mode: Fraction  # the MAP estimate
    mean: Fraction


def estimate_bias(successes: int, trials: int, a: Rational, b: Rational) -> Estimates:
    """Estimates of a success chance under a Beta(a, b) prior, with a and b at least 1 so that a mode exists."""
    if not 0 <= successes <= trials or trials < 1:
        raise ValueError("there must be a trial, and no more successes than trials")
    if min(a, b) < 1:
        raise ValueError("the prior's parameters must be at least 1")
    a, b = Fraction(a + successes), Fraction(b + trials - successes)
    return Estimates(Fraction(successes, trials), a, b, (a - 1) / (a + b - 2), a / (a + b))
