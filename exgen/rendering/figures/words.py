"""Phrases for text alternatives."""

from collections.abc import Sequence
from itertools import zip_longest

from exgen.rendering.figures.base import Point


def sum_of(terms: Sequence[tuple[float, str]]) -> str:
    """Such as `2x − y + 3`."""
    text = ""
    for weight, name in terms:
        size = str(weight).lstrip("−")
        if name:
            size = "" if abs(weight) == 1 else f"({size})" if "/" in size else size
        if weight:
            text += f" {'−' if weight < 0 else '+'} {size}{name}"
    return text.removeprefix(" + ").replace(" − ", "−", text.startswith(" −")) or "0"


def list_points(places: Sequence[str], names: Sequence[str], labels: Sequence[bool | None]) -> str:
    words = {True: " labelled +", False: " labelled −", None: ""}
    items = (
        f"{name} at " * bool(name) + place + words[label] for place, name, label in zip_longest(places, names, labels)
    )
    return f" Points: {'; '.join(items)}." if places else ""


def pairs(points: Sequence[Point]) -> list[str]:
    return [f"({x}, {y})" for x, y in points]
