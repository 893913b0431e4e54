from collections.abc import Mapping, Sequence
from itertools import product
from math import hypot
from operator import mul
from typing import Any

from exgen.problems import Rejected, Stream
from exgen.theory.online import margin_bound, perceptron

Vector = tuple[int, ...]
Record = Mapping[str, Any]
GRID = list(product(range(-4, 5), repeat=2))


def draw_points(rng: Stream, size: int, updates: int, normal: Vector, offset: int, bias: bool) -> Sequence[Vector]:
    """Choose the rounds that are mistakes first, so that no one number of them is a good guess."""
    wrong = {0, *rng.sample(range(1, size), min(size, updates) - 1)}
    unused = [(x, y) for x, y in _examples(GRID, normal, offset, bias) if y]
    chosen: list[tuple[Vector, int]] = []
    w: Sequence[Any] = (0, 0, 0)
    for t in range(size):
        example = rng.choice([(x, y) for x, y in unused if (y * sum(map(mul, w, x)) <= 0) == (t in wrong)])
        unused.remove(example)
        chosen.append(example)
        w = perceptron(chosen)[-1].weights
    if len({y for _, y in chosen}) < 2:
        raise Rejected("the examples all have one label")
    return [x[:2] for x, _ in chosen]


def _examples(points: Sequence[Vector], normal: Vector, offset: int, bias: bool) -> list[tuple[Vector, int]]:
    """A point on the separator gets the label 0."""
    scores = (normal[0] * x + normal[1] * y + offset * bias for x, y in points)
    return [((*x, 1) if bias else x, (s > 0) - (s < 0)) for x, s in zip(points, scores, strict=True)]


def trace(points: Sequence[Vector], normal: Vector, offset: int, bias: bool) -> dict[str, Any]:
    separator = (*normal, offset) if bias else normal
    examples = _examples(points, normal, offset, bias)
    labels = [label for _, label in examples]
    if 0 in labels:
        return {"separated": False}
    steps = perceptron(examples)
    return {
        "separated": True,
        "separator": separator,
        "examples": examples,
        "labels": labels,
        "given": [(*point[:2], f"${label:+}$") for point, label in examples],
        "rows": [(s.point, f"${s.label:+}$", s.score, "yes" if s.mistake else "no", s.weights) for s in steps],
        "weights": steps[-1].weights,
        "mistakes": sum(step.mistake for step in steps),
        "margin": margin_bound(examples, separator),
        "every": tuple(sum(y * x[axis] for x, y in examples) for axis in range(len(separator))),
        "opposite": tuple(-weight for weight in steps[-1].weights),
    }


# The checks use the dual form, which keeps the examples that were mistakes instead of weights.


def _support(run: Record) -> list[tuple[Vector, int]]:
    kept: list[tuple[Vector, int]] = []
    for x, y in run["examples"]:
        if sum(y * sign * a * b for other, sign in kept for a, b in zip(other, x, strict=True)) <= 0:
            kept.append((x, y))
    return kept


def dual_weights(run: Record) -> list[int]:
    return [sum(column) for column in zip(*([y * a for a in x] for x, y in _support(run)), strict=True)]


def dual_mistakes(run: Record) -> int:
    return len(_support(run))


def by_norms(run: Record) -> float:
    unit = [u / hypot(*run["separator"]) for u in run["separator"]]
    gamma = min(abs(sum(u * a for u, a in zip(unit, x, strict=True))) for x, _ in run["examples"])
    return float(max(hypot(*x) for x, _ in run["examples"]) / gamma) ** 2
