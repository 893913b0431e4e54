"""A check on Bayes' rule: build the joint law of the hypothesis and every yes-or-no observation, then condition."""

from collections.abc import Sequence
from fractions import Fraction

Chances = Sequence[Fraction]
Likelihoods = Sequence[Chances]


def _whole_joint(prior: Chances, likelihood: Likelihoods) -> dict[tuple[int, ...], Fraction]:
    """An outcome is a hypothesis, then a 1 for each observation that goes as it was seen to and a 0 for each other."""
    law: dict[tuple[int, ...], Fraction] = {(h,): p for h, p in enumerate(prior)}
    for chances in zip(*likelihood, strict=True):
        seen = {(*outcome, 1): p * chances[outcome[0]] for outcome, p in law.items()}
        law = seen | {(*outcome, 0): p - seen[*outcome, 1] for outcome, p in law.items()}
    return law


def posterior_in_whole_joint(prior: Chances, likelihood: Likelihoods) -> Fraction:
    fitting = {outcome[0]: p for outcome, p in _whole_joint(prior, likelihood).items() if all(outcome[1:])}
    return fitting[0] / sum(fitting.values())


def after_the_first(prior: Chances, likelihood: Likelihoods) -> Fraction:
    return posterior_in_whole_joint(prior, [row[:1] for row in likelihood])


def _extended(likelihood: Likelihoods, further: Chances) -> Likelihoods:
    return [[*row, p] for row, p in zip(likelihood, further, strict=True)]


def posterior_with_further(prior: Chances, likelihood: Likelihoods, further: Chances) -> Fraction:
    return posterior_in_whole_joint(prior, _extended(likelihood, further))


def prediction_in_whole_joint(prior: Chances, likelihood: Likelihoods, further: Chances) -> Fraction:
    law = _whole_joint(prior, _extended(likelihood, further))
    fitting = {outcome: p for outcome, p in law.items() if all(outcome[1:-1])}
    return Fraction(sum(p for outcome, p in fitting.items() if outcome[-1]), sum(fitting.values()))
