"""Realisability, dichotomies, shattering, growth and VC dimension, for any hypothesis class.

A point is a number or a sequence of numbers. A label above 0 is positive, so 0/1, -1/+1 and booleans all serve.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import comb
from typing import Any

from exgen.errors import ExgenError
from exgen.theory.classes.base import Certificate, HypothesisClass, Point, Points, Witness, exact, show

Labelling = tuple[int, ...]


def realise(hypotheses: HypothesisClass, points: Iterable[Any], labels: Sequence[int]) -> Witness | Certificate:
    """A member of the class that gives the points these labels, or the reason that there is none.

    >>> from exgen.theory.classes import named
    >>> realise(named("intervals"), [1, 2, 5], [0, 1, 1]).rule
    '2 ≤ x ≤ 5'
    >>> realise(named("intervals"), [1, 2, 5], [1, 0, 1]).reason
    'the negative 2 lies between the positives 1 and 5'
    """
    positives, negatives = _sides(_admit(hypotheses, points), labels)
    for point in positives:
        if point in negatives:
            return Certificate(f"the point {show(point)} has both labels", (point,))
    return hypotheses.fit(positives, negatives)


def realises(hypotheses: HypothesisClass, points: Iterable[Any], labels: Sequence[int]) -> bool:
    """Whether some member of the class gives the points these labels."""
    return _allows(hypotheses, _admit(hypotheses, points), tuple(labels))


def dichotomies(hypotheses: HypothesisClass, points: Iterable[Any]) -> tuple[Labelling, ...]:
    """Every labelling of the points by 0 and 1 that the class realises, in counting order."""
    admitted = _admit(hypotheses, points)
    found: list[Labelling] = [()]
    for size in range(1, len(admitted) + 1):
        # Only a realisable labelling can be extended, and it can in at least one way.
        grown: list[Labelling] = []
        for labels in found:
            if negative := _allows(hypotheses, admitted[:size], (*labels, 0)):
                grown.append((*labels, 0))
            if not negative or _allows(hypotheses, admitted[:size], (*labels, 1)):
                grown.append((*labels, 1))
        found = grown
    return tuple(found)


def unrealisable(hypotheses: HypothesisClass, points: Iterable[Any]) -> Iterator[Labelling]:
    """The other labellings, in counting order, each found only when it is asked for."""
    return _unrealisable(hypotheses, _admit(hypotheses, points))


def shatters(hypotheses: HypothesisClass, points: Iterable[Any]) -> bool:
    return next(unrealisable(hypotheses, points), None) is None


def largest_shattered(hypotheses: HypothesisClass, among: Iterable[Any] | None = None) -> tuple[Point, ...]:
    """The first of the largest shattered subsets of some points: by default, of a finite domain."""
    pool = _pool(hypotheses, among)
    level: list[tuple[Point, ...]] = [()]
    while True:
        # Every subset of a shattered set is shattered, so most candidates need no test.
        known = set(level)
        grown = [(*old, new) for old in level for new in pool[pool.index(old[-1]) + 1 if old else 0 :]]
        grown = [points for points in grown if known.issuperset(combinations(points, len(points) - 1))]
        grown = [points for points in grown if next(_unrealisable(hypotheses, points), None) is None]
        if not grown:
            return level[0]
        level = grown


def vc_dimension(hypotheses: HypothesisClass) -> int | float:
    """By the class's theorem where it has one, else by searching its finite domain. It may be `math.inf`."""
    return len(largest_shattered(hypotheses)) if hypotheses.vc is None else hypotheses.vc


def growth(hypotheses: HypothesisClass, m: int, among: Iterable[Any] | None = None) -> int:
    """The most dichotomies of any m points; or of any m among those given, which is a lower bound."""
    if among is None and hypotheses.extremal and hypotheses.domain is None:
        among = hypotheses.landmarks(m)
    pool = _pool(hypotheses, among)
    return max(len(dichotomies(hypotheses, points)) for points in combinations(pool, min(m, len(pool))))


def sauer_terms(m: int, vc: int) -> tuple[int, ...]:
    """C(m, 0), ..., C(m, d). Their sum bounds the growth function of a class of VC dimension d."""
    return tuple(comb(m, size) for size in range(vc + 1))


def signs(labels: Iterable[int]) -> str:
    """A labelling as a student writes it."""
    return " ".join("+" if label > 0 else "-" for label in labels)


def _admit(hypotheses: HypothesisClass, points: Iterable[Any]) -> list[Point]:
    return [hypotheses.admit(exact(point)) for point in points]


def _pool(hypotheses: HypothesisClass, among: Iterable[Any] | None) -> list[Point]:
    points = hypotheses.domain if among is None else among
    if points is None:
        raise ExgenError("This class has infinitely many points and no known best ones: say which to search among.")
    return list(dict.fromkeys(_admit(hypotheses, points)))


def _sides(points: Points, labels: Sequence[int]) -> tuple[list[Point], list[Point]]:
    if len(points) != len(labels):
        raise ExgenError(f"There are {len(points)} points but {len(labels)} labels.")
    sides: tuple[dict[Point, None], dict[Point, None]] = {}, {}
    for point, label in zip(points, labels, strict=True):
        sides[label <= 0][point] = None
    return list(sides[0]), list(sides[1])


def _unrealisable(hypotheses: HypothesisClass, points: Points) -> Iterator[Labelling]:
    return (labels for labels in product((0, 1), repeat=len(points)) if not _allows(hypotheses, points, labels))


def _allows(hypotheses: HypothesisClass, points: Points, labels: Labelling) -> bool:
    positives, negatives = _sides(points, labels)
    return set(positives).isdisjoint(negatives) and hypotheses.allows(positives, negatives)
