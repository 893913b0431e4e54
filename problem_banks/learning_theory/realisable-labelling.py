from collections.abc import Mapping, Sequence
from typing import Any

from exgen.problems import Rejected, Stream
from exgen.theory.classes import Certificate, Point, named
from exgen.theory.classes.base import show
from exgen.theory.shattering import realise, realises, signs

Record = Mapping[str, Any]
HALF_PLANES, SQUARES = "affine half-spaces", "axis-parallel squares"


def draw_labels(rng: Stream, hypothesis_class: Record, points: Sequence[Point]) -> tuple[int, ...]:
    """One labelling in six is impossible, so that "none" is a poor guess."""
    possible, hypotheses = rng.below(6) > 0, named(hypothesis_class["name"])
    for _ in range(30):
        positives = rng.sample(range(len(points)), min(rng.integer(2, 3), len(points)))
        labels = tuple(1 if index in positives else -1 for index in range(len(points)))
        if realises(hypotheses, points, labels) == possible:
            return labels
    raise Rejected("these points have no such labelling")


def fitted(hypothesis_class: Record, points: Sequence[Point], labels: Sequence[int]) -> dict[str, Any]:
    found = realise(named(hypothesis_class["name"]), points, labels)
    if isinstance(found, Certificate):
        return {"possible": False, "text": found.reason}
    numbers = found.parameters
    if hypothesis_class["name"] == HALF_PLANES:
        shape, heading = {"halfplane": numbers}, "$a x_1 + b x_2 + c$"
        results: list[Any] = [numbers[0] * x + numbers[1] * y + numbers[2] for x, y in points]
    else:
        left, right, bottom, top = numbers
        shape, heading = {"rectangle": (left, bottom, right, top)}, "Position"
        results = ["inside" if found.holds(point) else "outside" for point in points]
        numbers = (left, bottom, right - left) if hypothesis_class["name"] == SQUARES else numbers
    checks = [(point, f"${signs([label])}$", end) for point, label, end in zip(points, labels, results, strict=True)]
    return dict(possible=True, text=found.rule, numbers=numbers, shape=shape, heading=heading, checks=checks)  # noqa: C408


def model_answer(found: Record) -> Any:
    return found.get("numbers")


def refusal(
    answer: Point | None, hypothesis_class: Record, points: Sequence[Point], labels: Sequence[int], found: Record
) -> str | None:
    if answer is None:
        return f"There is one: say positive when {found['text']}." if found["possible"] else None
    for point, label in zip(points, labels, strict=True):
        if _positive(hypothesis_class["name"], answer, point) != (label > 0):
            given, wanted = ("negative", "positive") if label > 0 else ("positive", "negative")
            return f"Your hypothesis makes {show(point)} {given}, but that point is {wanted}."
    return None


def _positive(name: str, numbers: Point, point: Point) -> bool:
    (x, y), (a, b, c, *_) = point, numbers
    if name == HALF_PLANES:
        return a * x + b * y + c >= 0
    if name == SQUARES:
        return a <= x <= a + c and b <= y <= b + c
    return a <= x <= b and c <= y <= numbers[3]


def exchanged(model: Point) -> Point:
    return tuple(-number for number in model)


def tightest(hypothesis_class: Record, points: Sequence[Point], labels: Sequence[int]) -> Point:
    xs, ys = zip(*(point for point, label in zip(points, labels, strict=True) if label > 0), strict=True)
    if hypothesis_class["name"] == SQUARES:
        return min(xs), min(ys), max(max(xs) - min(xs), max(ys) - min(ys))
    return min(xs), max(xs), min(ys), max(ys)


def letters(hypothesis_class: Record) -> list[str]:
    return str(hypothesis_class["letters"]).split(", ")
