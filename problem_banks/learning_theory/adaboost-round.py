from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import exp, isclose, sqrt
from typing import Any

from exgen.problems import Stream
from exgen.theory.learners import adaboost_round

Weights = Sequence[Fraction]
Record = Mapping[str, Any]


def _stump(size: int, cut: int, side: int) -> list[int]:
    return [side if x > cut else -side for x in range(1, size + 1)]


def draw_labels(rng: Stream, weights: Weights, cut: int, side: int) -> list[int]:
    wrong = rng.sample(range(len(weights)), rng.choice((1, 2, 2)))
    return [-h if i in wrong else h for i, h in enumerate(_stump(len(weights), cut, side))]


def signed(labels: Sequence[int]) -> list[str]:
    return [f"${label:+}$" for label in labels]


def boosted(weights: Weights, labels: Sequence[int], cut: int, side: int) -> dict[str, Any]:
    boost = adaboost_round(weights, labels, _stump(len(weights), cut, side))
    return {
        "wrong": tuple(i + 1 for i in boost.wrong),
        "lost": [weights[i] for i in boost.wrong],
        "error": boost.error,
        "weights": boost.weights,
    }


def reversed_update(weights: Weights, run: Record) -> list[Fraction]:
    scaled = [old * old / new if old else old for old, new in zip(weights, run["weights"], strict=True)]
    return [weight / sum(scaled) for weight in scaled]


def not_rescaled(run: Record) -> list[str]:
    total = 2 * sqrt(run["error"] * (1 - run["error"]))
    return [f"{total * weight:.6f}" for weight in run["weights"]]


def matches_exponentials(
    weights: Weights, labels: Sequence[int], cut: int, side: int, alpha: Any, updated: Weights
) -> bool:
    """The update as the statement gives it, in floating point."""
    scaled = [w * exp(-float(alpha) * labels[i] * side * (1 if i >= cut else -1)) for i, w in enumerate(weights)]
    return all(isclose(new, weight / sum(scaled)) for new, weight in zip(updated, scaled, strict=True))
