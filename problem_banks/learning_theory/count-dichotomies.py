from collections.abc import Mapping, Sequence
from itertools import combinations, compress
from typing import Any

from exgen.theory.classes import Certificate, Point, named
from exgen.theory.shattering import dichotomies, largest_shattered, realise


def labellings(hypothesis_class: Mapping[str, Any], points: Sequence[Point]) -> dict[str, Any]:
    """Each labelling is named by its positive points, and they are grouped by how many they have."""
    hypotheses = named(hypothesis_class.get("base", hypothesis_class["name"]), **hypothesis_class.get("options", {}))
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
