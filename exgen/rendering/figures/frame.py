"""Where data fall on a picture."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Frame:
    """The data from (x0, y0) to (x1, y1) fill the box from (left, bottom) to (right, top), in SVG units."""

    x0: float
    x1: float
    y0: float
    y1: float
    left: float
    right: float
    top: float
    bottom: float

    def x(self, value: float) -> float:
        return round(self.left + (value - self.x0) / (self.x1 - self.x0) * (self.right - self.left), 2)

    def y(self, value: float) -> float:
        return round(self.bottom + (value - self.y0) / (self.y1 - self.y0) * (self.top - self.bottom), 2)

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.x(x), self.y(y)


def round_step(length: float, most: float) -> float:
    """The least of 1, 2 and 5 times a power of ten that divides a length into at most so many steps."""
    power = 10.0 ** math.floor(math.log10(length / most))
    return next(power * factor for factor in (1, 2, 5, 10) if length / (power * factor) <= most + 1e-9)


def ticks(low: float, high: float, most: float, whole: bool = False) -> list[tuple[float, str]]:
    """Round values in a range, each with its text."""
    step = max(round_step(high - low, most), whole)
    values = (n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1))
    return [(value, f"{value:.10g}".replace("-", "−")) for value in values]


def thinned(marks: list[tuple[float, str]], most: float) -> list[tuple[float, str]]:
    """Every mark, but with text on at most so many."""
    every = next((n for n in (1, 2, 5) if len(marks) - 1 <= most * n), 10)
    step = marks[1][0] - marks[0][0] if len(marks) > 1 else 1
    return [(value, "" if round(value / step) % every else text) for value, text in marks]


def around(values: Iterable[float]) -> tuple[float, float]:
    """A round range with the values well inside it."""
    values = list(values) or [-4, 4]
    low, high = min(values), max(values)
    step = max(round_step(max(high - low, abs(high) * 1e-6) or 1, 20 if are_whole(values) else 10), are_whole(values))
    return (math.ceil(low / step - 1.5) * step, math.floor(high / step + 1.5) * step)


def are_whole(values: Iterable[float]) -> bool:
    return all(value == int(value) for value in values)
