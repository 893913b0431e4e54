from collections.abc import Mapping, Sequence
from typing import Any

from exgen.theory.classes import Certificate, Point, Witness, named
from exgen.theory.shattering import Labelling, realise, signs, unrealisable

Record = Mapping[str, Any]


def failures(hypothesis_class: Record, points: Sequence[Point]) -> dict[str, Any]:
    labellings = tuple(sorted(unrealisable(named(hypothesis_class["name"]), points), key=sum))
    return {
        "names": tuple("ABCDEFGH"[: len(points)]),
        "labellings": labellings,
        "written": ["(" + signs(labels).replace(" ", ", ") + ")" for labels in labellings],
        "alternates": tuple(alternating(points)) in labellings,
        "symmetric": any(tuple(1 - label for label in labels) in labellings for labels in labellings[:1]),
    }


def first_reason(hypothesis_class: Record, points: Sequence[Point], found: Record) -> str:
    why = realise(named(hypothesis_class["name"]), points, model_answer(found))
    assert isinstance(why, Certificate)
    return why.reason


def model_answer(found: Record) -> Labelling:
    return tuple(found["labellings"][0])


def refusal(labels: Sequence[bool], hypothesis_class: Record, points: Sequence[Point]) -> str | None:
    fitted = realise(named(hypothesis_class["name"]), points, labels)
    return f"This hypothesis fits your labels: positive when {fitted.rule}." if isinstance(fitted, Witness) else None


def alternating(points: Sequence[Point]) -> list[int]:
    return [1 - index % 2 for index in range(len(points))]


def exchanged(found: Record) -> list[int]:
    return [1 - label for label in model_answer(found)]
