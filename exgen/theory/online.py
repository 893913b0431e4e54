"""Online learners, traced round by round: each predicts, sees the label, and then updates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exgen.errors import ExgenError
from exgen.theory.linear import Rational, dot


@dataclass(frozen=True, slots=True)
class Vote:
    """One round of Halving or Weighted Majority."""

    for_zero: Rational  # the total weight that predicted 0
    for_one: Rational
    prediction: int
    label: int
    weights: tuple[Rational, ...]  # after the update

    @property
    def mistake(self) -> bool:
        return self.prediction != self.label

    @property
    def survivors(self) -> tuple[int, ...]:
        """The voters, from 0, that still have weight."""
        return tuple(voter for voter, weight in enumerate(self.weights) if weight)


def weighted_majority(
    advice: Sequence[Sequence[int]], labels: Sequence[int], beta: Rational, tie: int = 1
) -> tuple[Vote, ...]:
    """`advice[t][i]` is expert i's 0 or 1 in round t. Weights start at 1, and a tied vote predicts `tie`.

    Each wrong expert's weight is multiplied by beta in every round, whether or not the vote was right.

    >>> weighted_majority([[1, 1, 0]], [0], Fraction(1, 2))[0].weights
    (Fraction(1, 2), Fraction(1, 2), 1)
    """
    if not 0 <= beta < 1:
        raise ExgenError(f"beta must be at least 0 and below 1, not {beta}.")
    weights: tuple[Rational, ...] = (1,) * len(advice[0]) if advice else ()
    rounds = []
    for votes, label in zip(advice, labels, strict=True):
        cast = list(zip(votes, weights, strict=True))
        zero, one = (sum(weight for vote, weight in cast if vote == side) for side in (0, 1))
        weights = tuple(weight if vote == label else weight * beta for vote, weight in cast)
        rounds.append(Vote(zero, one, tie if zero == one else int(one > zero), label, weights))
    return tuple(rounds)


def halving(table: Sequence[Sequence[int]], stream: Sequence[tuple[int, int]], tie: int = 1) -> tuple[Vote, ...]:
    """The version space votes. `table` has a row per hypothesis; `stream` pairs a column, from 0, with its label."""
    advice = [[row[column] for row in table] for column, _ in stream]
    rounds = weighted_majority(advice, [label for _, label in stream], 0, tie)
    if rounds and not rounds[-1].survivors:
        raise ExgenError("No hypothesis in the table gives all of those labels.")
    return rounds


@dataclass(frozen=True, slots=True)
class PerceptronStep:
    point: tuple[Rational, ...]
    label: int
    score: Rational  # w·x before the update
    mistake: bool
    weights: tuple[Rational, ...]  # after the update


def perceptron(examples: Iterable[tuple[Sequence[Rational], int]]) -> tuple[PerceptronStep, ...]:
    """One pass from w = 0, adding yx when y(w·x) ≤ 0. Labels are ±1; for a bias, give each point a coordinate 1."""
    steps: list[PerceptronStep] = []
    for point, label in examples:
        weights = steps[-1].weights if steps else (0,) * len(point)
        score = dot(weights, point)
        if mistake := label * score <= 0:
            weights = tuple(w + label * x for w, x in zip(weights, point, strict=True))
        steps.append(PerceptronStep(tuple(point), label, score, mistake, weights))
    return tuple(steps)


@dataclass(frozen=True, slots=True)
class MarginBound:
    """Novikoff's bound (R/γ)², kept rational by squaring."""

    radius_squared: Rational
    scores: tuple[Rational, ...]  # y(u·x) for each example
    norm_squared: Rational  # of the separator u

    @property
    def bound(self) -> Fraction:
        return Fraction(self.radius_squared * self.norm_squared, min(self.scores) ** 2)


def margin_bound(examples: Sequence[tuple[Sequence[Rational], int]], separator: Sequence[Rational]) -> MarginBound:
    """The most mistakes that the perceptron can make on these examples, in any order and over any number of passes."""
    scores = tuple(label * dot(separator, point) for point, label in examples)
    if min(scores) <= 0:
        raise ExgenError("The separator must put every example strictly on its own side.")
    radius_squared = max(dot(point, point) for point, _ in examples)
    return MarginBound(radius_squared, scores, dot(separator, separator))
