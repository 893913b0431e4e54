from collections.abc import Mapping, Sequence
from math import hypot
from typing import Any

from exgen.theory.online import margin_bound, perceptron

Vector = tuple[int, ...]
Record = Mapping[str, Any]


def trace(points: Sequence[Vector], normal: Vector, offset: int, bias: bool) -> dict[str, Any]:
    separator = (*normal, offset) if bias else normal
    inputs = [(*point, 1) if bias else point for point in points]
    scores = [sum(u * x for u, x in zip(separator, point, strict=True)) for point in inputs]
    if 0 in scores:
        return {"separated": False}
    labels = [1 if score > 0 else -1 for score in scores]
    examples = list(zip(inputs, labels, strict=True))
    steps = perceptron(examples)
    return {
        "separated": True,
        "separator": separator,
        "examples": examples,
        "labels": labels,
        "positives": labels.count(1),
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
