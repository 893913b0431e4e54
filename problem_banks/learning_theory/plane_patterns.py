"""Labellings of points in the plane, found by listing hypotheses. It checks exgen.theory, so it uses none of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise, permutations
from math import inf
from typing import Any

Points = tuple[tuple[int, int], ...]
Regions = set[frozenset[int]]  # each holds the numbers of its positive points
Record = Mapping[str, Any]


def _above(scores: Sequence[Any]) -> Regions:
    return {frozenset(), *(frozenset(i for i, score in enumerate(scores) if score >= cut) for cut in scores)}


def _meets(first: Regions, second: Regions) -> Regions:
    return {a & b for a in first for b in second}


def _rays(points: Points, axis: int) -> Regions:
    return _above([p[axis] for p in points]) | _above([-p[axis] for p in points])


def _half_planes(points: Points) -> Regions:
    # Lines along each pair of points, turned a little either way.
    found = _rays(points, 0)
    for (a, b), (c, d) in permutations(points, 2):
        for turn in (1, -1):
            found |= _above([((d - b) * x + (a - c) * y, turn * ((c - a) * x + (d - b) * y)) for x, y in points])
    return found


def _convex_sets(points: Points) -> Regions:
    found = halves = _half_planes(points)
    while (more := _meets(found, halves)) != found:
        found = more
    return found


def _squares(points: Points) -> Regions:
    def windows(axis: int) -> Iterable[tuple[frozenset[int], float, float]]:
        """What a closed window can hold, its least width, and the width that it must stay under."""
        ends = [-inf, *sorted({p[axis] for p in points}), inf]
        for i, j in combinations(range(len(ends) - 1), 2):
            held = frozenset(number for number, p in enumerate(points) if ends[i] < p[axis] <= ends[j])
            yield held, ends[j] - ends[i + 1], ends[j + 1] - ends[i]

    tall = list(windows(1))
    return {frozenset(), *(x & y for x, a, b in windows(0) for y, c, d in tall if max(a, c) < min(b, d))}


def _discs(points: Points) -> Regions:
    # Circles through each pair of points, nudged to hold either or both. At step t, z is inside when power < t * side.
    found = {frozenset(), frozenset(range(len(points)))}
    for (i, (a, b)), (j, (c, d)) in combinations(enumerate(points), 2):
        terms = [((x - a) * (x - c) + (y - b) * (y - d), (d - b) * (x - a) + (a - c) * (y - b)) for x, y in points]
        steps = sorted({Fraction(power, side) for power, side in terms if side}) or [Fraction(0)]
        for t in [steps[0] - 1, *((s + t) / 2 for s, t in pairwise(steps)), steps[-1] + 1]:
            held = frozenset(number for number, (power, side) in enumerate(terms) if power < t * side)
            found |= {held, held | {i}, held | {j}, held | {i, j}}
    return found


def _boxes(points: Points) -> Regions:
    across, up = _rays(points, 0), _rays(points, 1)
    return _meets(_meets(across, across), _meets(up, up))


LISTINGS: dict[str, Callable[[Points], Regions]] = {
    "affine half-spaces": _half_planes,
    "axis-parallel boxes": _boxes,
    "axis-parallel squares": _squares,
    "balls": _discs,
    "convex sets": _convex_sets,
    "discs centred at the origin": lambda points: (
        _above([-x * x - y * y for x, y in points]) - ({frozenset()} if (0, 0) in points else set())
    ),
    "intersections of k half-planes": lambda points: _meets(_half_planes(points), _half_planes(points)),
    "stumps": lambda points: _rays(points, 0) | _rays(points, 1),
    "upper right quadrants": lambda points: _meets(*map(_above, zip(*points, strict=True))),
}


@lru_cache(maxsize=64)
def regions(name: str, points: Points) -> Regions:
    return LISTINGS[name](points)


def _listed(hypothesis_class: Record, points: Points, labels: Sequence[int]) -> bool:
    return frozenset(i for i, label in enumerate(labels) if label > 0) in regions(hypothesis_class["name"], points)


def count_regions(hypothesis_class: Record, points: Points) -> int:
    return len(regions(hypothesis_class["name"], points))


def count_pairs(hypothesis_class: Record, points: Points) -> int:
    return sum(len(region) == 2 for region in regions(hypothesis_class["name"], points))


def most_shattered(hypothesis_class: Record, points: Points) -> int:
    found = regions(hypothesis_class["name"], points)
    subsets = (frozenset(part) for size in range(len(points) + 1) for part in combinations(range(len(points)), size))
    return max(len(part) for part in subsets if len({region & part for region in found}) == 2 ** len(part))


def none_is_right(hypothesis_class: Record, points: Points, labels: Sequence[int], hypothesis: Any) -> bool:
    return _listed(hypothesis_class, points, labels) == (hypothesis is not None)


def labelling_is_unlisted(hypothesis_class: Record, points: Points, labelling: Sequence[int]) -> bool:
    return not _listed(hypothesis_class, points, labelling)


def every_labelling_is_listed(hypothesis_class: Record, shattered: Points) -> bool:
    return count_regions(hypothesis_class, shattered) == 1 << len(shattered)
