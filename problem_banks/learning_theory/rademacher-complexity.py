from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from exgen.problems import Stream
from exgen.theory.learners import rademacher
from exgen.theory.shattering import signs

Outputs = Sequence[Sequence[int]]


def draw_outputs(rng: Stream, size: int) -> Outputs:
    """Classifiers on four points, or functions with small whole values on three."""
    values, m = ((1, -1), 4) if rng.below(3) == 0 else (range(-2, 4), 3)
    return rng.sample(list(product(values, repeat=m)), size)


def headings(outputs: Outputs) -> dict[str, list[str]]:
    return {
        "points": [f"$x_{{{i + 1}}}$" for i in range(len(outputs[0]))],
        "functions": [f"$h_{{{i + 1}}}$" for i in range(len(outputs))],
    }


def averaged(outputs: Outputs) -> dict[str, Any]:
    found = rademacher(outputs)
    return {
        "signs": ["$(" + signs(sigma).replace(" ", ", ") + ")$" for sigma in found.signs],
        "rows": [(*sums, best) for sums, best in zip(found.sums, found.best, strict=True)],
        "total": sum(found.best),
        "complexity": found.complexity,
        "absolute": rademacher([*outputs, *([-value for value in row] for row in outputs)]).complexity,
    }


def by_opposite_pairs(outputs: Outputs) -> Fraction:
    """A sign vector and its opposite together contribute the spread of its sums."""
    m, spread = len(outputs[0]), 0
    for mask in range(1 << m - 1):
        sums = [sum(row) - 2 * sum(value for i, value in enumerate(row) if mask >> i & 1) for row in outputs]
        spread += max(sums) - min(sums)
    return Fraction(spread, m << m)


def random_signs(rng: Any, trials: int, outputs: Outputs) -> Any:
    sigma = rng.choice([-1.0, 1.0], (trials, len(outputs[0])))
    return (sigma @ list(zip(*outputs, strict=True))).max(axis=1) / len(outputs[0])
