from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, Any

from exgen.problems import Stream, decimal
from exgen.theory.probability.bayes import update as update

if TYPE_CHECKING:
    from numpy.random import Generator

Chances = Sequence[Fraction]


def draw_prior(rng: Stream, story: Mapping[str, Any]) -> list[Fraction | int]:
    """A test looks for something rare."""
    percents = [rng.integer(1, 15)] if story["test"] else [rng.choice(range(10, 50, 5)) for _ in range(2)]
    return [decimal(Fraction(percent, 100)) for percent in (*percents, 100 - sum(percents))]


def draw_likelihood(rng: Stream, story: Mapping[str, Any], prior: Chances) -> list[Fraction | int]:
    percents = [rng.integer(80, 99), rng.integer(2, 15)] if story["test"] else rng.sample(range(30, 100, 5), len(prior))
    return [decimal(Fraction(percent, 100)) for percent in percents]


def _population(prior: Chances, likelihood: Chances) -> tuple[list[int], list[int]]:
    """For each hypothesis, how many members of a whole population show the evidence, and how many do not."""
    size = lcm(*(p.denominator for p in prior)) * lcm(*(q.denominator for q in likelihood))
    groups = [size // p.denominator * p.numerator for p in prior]
    showing = [group // q.denominator * q.numerator for group, q in zip(groups, likelihood, strict=True)]
    return showing, [group - some for group, some in zip(groups, showing, strict=True)]


def share_with_evidence(prior: Chances, likelihood: Chances) -> Fraction:
    showing, others = _population(prior, likelihood)
    return Fraction(sum(showing), sum(showing + others))


def share_given_evidence(prior: Chances, likelihood: Chances) -> Fraction:
    showing, _ = _population(prior, likelihood)
    return Fraction(showing[0], sum(showing))


def share_without_evidence(prior: Chances, likelihood: Chances) -> Fraction:
    _, others = _population(prior, likelihood)
    return Fraction(others[0], sum(others))


def simulate_cases(rng: "Generator", trials: int, prior: Chances, likelihood: Chances) -> Any:
    cases = rng.choice(list(enumerate(map(float, likelihood))), trials, p=list(map(float, prior)))
    return cases[rng.random(trials) < cases[:, 1], 0] == 0
