"""Small batch learners and measures: nearest neighbours, a round of AdaBoost, Rademacher complexity."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal

from exgen.errors import ExgenError
from exgen.theory.linear import Rational, dot

Metric = Literal["Euclidean", "Manhattan"]
Vector = Sequence[Rational]


@dataclass(frozen=True, slots=True)
class Neighbours:
    distances: tuple[Rational, ...]  # to each point; squared if Euclidean, so that they stay rational
    nearest: tuple[int, ...]  # the k voters, from 0, closest first
    label: int  # +1 or -1
    tied: bool  # a point that does not vote is as close as one that does


def nearest_neighbours(
    points: Sequence[Vector], labels: Sequence[int], query: Vector, k: int, metric: Metric, without: int | None = None
) -> Neighbours:
    """The vote of the k nearest, for odd k and labels ±1. Of two points equally far, the earlier is nearer."""
    power = {"Euclidean": 2, "Manhattan": 1}[metric]
    distances = tuple(sum(max(a - b, b - a) ** power for a, b in zip(point, query, strict=True)) for point in points)
    order = sorted((index for index in range(len(points)) if index != without), key=distances.__getitem__)
    if k % 2 == 0 or not 0 < k <= len(order):
        raise ExgenError(f"k must be odd and between 1 and {len(order)}, not {k}.")
    label = 1 if sum(labels[index] for index in order[:k]) > 0 else -1
    tied = k < len(order) and distances[order[k - 1]] == distances[order[k]]
    return Neighbours(distances, tuple(order[:k]), label, tied)


def leave_one_out(points: Sequence[Vector], labels: Sequence[int], k: int, metric: Metric) -> tuple[Neighbours, ...]:
    """Each point as the others classify it."""
    return tuple(nearest_neighbours(points, labels, point, k, metric, index) for index, point in enumerate(points))


@dataclass(frozen=True, slots=True)
class Boost:
    """One round of AdaBoost. The weak learner's vote is ½ ln((1 - error)/error)."""

    wrong: tuple[int, ...]  # the examples, from 0, that it gets wrong
    error: Fraction
    weights: tuple[Fraction, ...]  # for the next round; they add up to 1


def adaboost_round(weights: Vector, labels: Sequence[int], predictions: Sequence[int]) -> Boost:
    """Scale each weight by e^(∓α) and normalise, which leaves half of the weight on the wrong examples."""
    wrong = tuple(index for index, (y, h) in enumerate(zip(labels, predictions, strict=True)) if y != h)
    shares = [Fraction(weight, sum(weights)) for weight in weights]
    error = Fraction(sum(shares[index] for index in wrong))
    if error in (0, 1):
        raise ExgenError(f"A weak learner with weighted error {error} has no finite vote.")
    updated = tuple(share / (2 * (error if index in wrong else 1 - error)) for index, share in enumerate(shares))
    return Boost(wrong, error, updated)


@dataclass(frozen=True, slots=True)
class Rademacher:
    signs: tuple[tuple[int, ...], ...]  # every σ in {+1, -1}^m
    sums: tuple[tuple[Rational, ...], ...]  # for each σ, Σ σᵢ h(xᵢ) for each h

    @property
    def best(self) -> tuple[Rational, ...]:
        return tuple(map(max, self.sums))

    @property
    def complexity(self) -> Fraction:
        return Fraction(sum(self.best), len(self.signs) * len(self.signs[0]))


def rademacher(rows: Sequence[Vector]) -> Rademacher:
    """The mean over σ of the largest (1/m) Σ σᵢ h(xᵢ), with no absolute value. Each row is one h on the m points.

    >>> rademacher([[1, 1], [-1, -1]]).complexity
    Fraction(1, 2)
    """
    signs = tuple(product((1, -1), repeat=len(rows[0])))
    sums = tuple(tuple(dot(sigma, row) for row in rows) for sigma in signs)
    return Rademacher(signs, sums)
