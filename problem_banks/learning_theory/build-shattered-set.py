from collections.abc import Mapping
from fractions import Fraction
from itertools import compress, product
from typing import Any

from exgen.problems import Rejected, Stream
from exgen.theory.classes import Certificate, Point, Witness, named
from exgen.theory.classes.base import listed, show
from exgen.theory.shattering import realise, shatters, signs, unrealisable

Record = Mapping[str, Any]
Points = tuple[Point, ...]


def draw_model(rng: Stream, hypothesis_class: Record) -> Points:
    hypotheses, size = named(hypothesis_class["name"]), hypothesis_class["size"]
    x, y = rng.integer(-6, 4), rng.integer(-6, 4)
    if size == 5:  # a parabola's points are in convex position
        return tuple((x + step, y + (step - 2) ** 2) for step in range(5))
    for _ in range(50):
        points = tuple(zip(rng.sample(range(x, x + 7), size), rng.sample(range(y, y + 7), size), strict=True))
        if shatters(hypotheses, points):
            return points
    raise Rejected("no shattered set turned up")


def draw_given(rng: Stream, model: Points, anchors: int) -> Points:
    return rng.sample(model, min(anchors, len(model)))


def refusal(points: Points, hypothesis_class: Record, given: Points) -> str | None:
    hypotheses = named(hypothesis_class["name"])
    if (labels := next(unrealisable(hypotheses, points), None)) is not None:
        why = realise(hypotheses, points, labels)
        assert isinstance(why, Certificate)
        return f"No hypothesis gives {', '.join(map(show, points))} the labels {signs(labels)}, because {why.reason}."
    missing = [point for point in given if point not in points]
    return f"These points are shattered, but they must include {listed(missing)}." if missing else None


def witness_rows(hypothesis_class: Record, model: Points) -> list[tuple[str, str]]:
    """A hypothesis for every labelling, where there are few enough to print."""
    rows = []
    for labels in sorted(product((1, 0), repeat=len(model)), key=sum) if len(model) < 5 else ():
        found = realise(named(hypothesis_class["name"]), model, labels)
        assert isinstance(found, Witness)
        rows.append(("".join(compress("ABCD", labels)) or "none", found.rule))
    return rows


def collinear(model: Points) -> Points:
    return (*model[:-1], tuple(Fraction(a + b, 2) for a, b in zip(model[0], model[1], strict=True)))


def repeated(model: Points) -> Points:
    return (*model[:-1], model[0])
