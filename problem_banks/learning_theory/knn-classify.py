from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exgen.theory.learners import Metric, leave_one_out, nearest_neighbours

Vector = Sequence[int]
NAMES = "ABCDEFGHIJKL"


def votes(points: Sequence[Vector], labels: Vector, query: Vector, k: int, metric: Metric) -> dict[str, Any]:
    ys, marks = [2 * label - 1 for label in labels], ["$+$" if label else "$-$" for label in labels]
    vote = nearest_neighbours(points, ys, query, k, metric)
    other = nearest_neighbours(points, ys, query, k, "Manhattan" if metric == "Euclidean" else "Euclidean")
    alone = [(i, one.nearest[0], one.distances) for i, one in enumerate(leave_one_out(points, ys, 1, metric))]
    return {
        "names": tuple(NAMES[: len(points)]),
        "given": [(*point, mark) for point, mark in zip(points, marks, strict=True)],
        "vote": vote,
        "nearest": tuple(NAMES[i] for i in sorted(vote.nearest)),
        "other_metric": tuple(NAMES[i] for i in sorted(other.nearest)),
        "ayes": sum(labels[i] for i in vote.nearest),
        "left_out": [(marks[i], NAMES[j], far[j], marks[j], "no" if ys[i] == ys[j] else "yes") for i, j, far in alone],
        "wrong": sum(ys[i] != ys[j] for i, j, _ in alone),
    }


# The checks grow a ball until it holds k points.


def _ball(points: dict[int, Vector], centre: Vector, k: int, metric: str) -> list[int]:
    gaps = {i: (x - centre[0], y - centre[1]) for i, (x, y) in points.items()}
    reach = {i: a * a + b * b if metric == "Euclidean" else max(abs(a + b), abs(a - b)) for i, (a, b) in gaps.items()}
    held: list[int] = []
    while len(held) < k:
        radius = min(far for i, far in reach.items() if i not in held)
        held += [i for i, far in reach.items() if far == radius]
    return held[:k]


def ball_round_query(points: Sequence[Vector], query: Vector, k: int, metric: str) -> list[str]:
    return [NAMES[i] for i in _ball(dict(enumerate(points)), query, k, metric)]


def ball_vote(points: Sequence[Vector], labels: Vector, query: Vector, k: int, metric: str) -> str:
    ayes = sum(labels[i] for i in _ball(dict(enumerate(points)), query, k, metric))
    return "positive" if 2 * ayes > k else "negative"


def ball_errors(points: Sequence[Vector], labels: Vector, metric: str) -> Fraction:
    others = [{j: other for j, other in enumerate(points) if j != i} for i in range(len(points))]
    wrong = sum(labels[i] != labels[_ball(others[i], point, 1, metric)[0]] for i, point in enumerate(points))
    return Fraction(wrong, len(points))
