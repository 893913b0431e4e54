from collections.abc import Mapping, Sequence
from itertools import combinations, compress, product
from math import hypot
from typing import Any

from exgen.problems import Stream
from exgen.theory.classes import Certificate, HypothesisClass, Point, named
from exgen.theory.shattering import dichotomies, largest_shattered, realise

Record = Mapping[str, Any]
GRID = list(product(range(1, 7), repeat=2))


def _hypotheses(hypothesis_class: Record) -> HypothesisClass:
    return named(hypothesis_class.get("base", hypothesis_class["name"]), **hypothesis_class.get("options", {}))


def draw_points(rng: Stream, hypothesis_class: Record, size: int) -> Sequence[Point]:
    """Points whose largest shattered subset has the size aimed at, or else the last ones tried."""
    hypotheses, aim = _hypotheses(hypothesis_class), min(size, rng.choice(hypothesis_class["aims"]))
    for _ in range(30):
        points = rng.sample(GRID, size)
        if len(largest_shattered(hypotheses, points)) == aim:
            break
    if hypothesis_class["name"] == "discs centred at the origin" and size > 2 and rng.below(3):
        # Discs hold exactly one pair, unless the second and third nearest points tie.
        _, second, third, *_ = sorted(points, key=lambda point: hypot(*point))
        if (mirror := (second[1], second[0])) not in points:
            return [mirror if point == third else point for point in points]
    return points


def labellings(hypothesis_class: Record, points: Sequence[Point]) -> dict[str, Any]:
    """Each labelling is named by its positive points, and they are grouped by how many they have."""
    hypotheses = _hypotheses(hypothesis_class)
    rows, names = dichotomies(hypotheses, points), "ABCDEFGH"[: len(points)]
    realised = {"".join(compress(names, row)) or "none" for row in rows}
    every = [["".join(group) or "none" for group in combinations(names, size)] for size in range(len(names) + 1)]
    failed = [[group for group in groups if group not in realised] for groups in every]
    example = None
    if first := next((group for groups in failed for group in groups), None):
        why = realise(hypotheses, points, [name in first for name in names])
        example = (first, why.reason) if isinstance(why, Certificate) else None
    return {
        "names": tuple(names),
        "reach": max(map(max, points)) + 1,
        "groups": tuple(tuple(group for group in groups if group in realised) for groups in every),
        "failed": failed,
        "example": example,
        "total": len(rows),
        "shattered": tuple(names[int(x) - 1] for (x,) in largest_shattered(named("explicit table", rows=rows))),
    }
