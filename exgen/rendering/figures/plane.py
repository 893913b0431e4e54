"""Labelled points in the plane, and curves fitted to points."""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import cycle, zip_longest
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, model_validator

from exgen.rendering.figures.base import (
    DARK,
    Fields,
    Figure,
    Label,
    Number,
    Point,
    Span,
    Text,
    all_inside,
    one_each,
    text_width,
)
from exgen.rendering.figures.frame import Frame, are_whole, around, thinned, ticks
from exgen.rendering.figures.shapes import Shape
from exgen.rendering.figures.words import list_points, pairs, sum_of

if TYPE_CHECKING:
    from exgen.rendering.figures.canvas import Canvas

_DASHES = ("none", "7 4", "2 3", "9 3 2 3")


def _legend(canvas: "Canvas", frame: Frame, names: Sequence[str]) -> None:
    """Each named line's pattern, beside the frame."""
    named = [(name, dash) for name, dash in zip(names, cycle(_DASHES)) if name]
    for row, (name, dash) in enumerate(named):
        y = frame.top + 10 + 20 * row
        canvas.lines([(frame.right + 14, y), (frame.right + 42, y)], stroke_width=1.6, stroke_dasharray=dash)
        canvas.text(name, frame.right + 48, y, "start")


class _Plot(Figure):
    points: Annotated[tuple[Point, ...], Field(max_length=2000)] = ()
    x: Span | None = None
    y: Span | None = None
    x_label: Text = ""
    y_label: Text = ""

    @model_validator(mode="after")
    def _shows_every_point(self) -> Self:
        all_inside([x for x, _ in self.points], self.x)
        all_inside([y for _, y in self.points], self.y)
        return self

    def framed(self, x: Span, y: Span, width: float, height: float) -> Frame:
        left = 18 + max(text_width(text) for _, text in ticks(*y, 10)) + 18 * bool(self.y_label)
        return Frame(*x, *y, round(left), round(left + width), 16, round(16 + height))

    def grid(self, frame: Frame, legend: Sequence[str]) -> "Canvas":
        margin = max([24, *(56 + text_width(name) for name in legend if name)])
        canvas = self.canvas(frame.right + margin, frame.bottom + 24 + 18 * bool(self.x_label))
        whole = are_whole(
            [frame.x0, frame.x1, frame.y0, frame.y1, *(value for point in self.points for value in point)]
        )
        room = 10 + max(text_width(text) for _, text in ticks(frame.x0, frame.x1, 10, whole))
        across = ticks(frame.x0, frame.x1, (frame.right - frame.left) / 15, whole)
        up = ticks(frame.y0, frame.y1, (frame.bottom - frame.top) / 15, whole)
        if not whole:
            across, up = ticks(frame.x0, frame.x1, 10), ticks(frame.y0, frame.y1, 10)
        # Every grid line is kept, so that a point can be read off, but numbers are dropped where they would touch.
        canvas.axes(frame, thinned(across, (frame.right - frame.left) / room), up, (self.x_label, self.y_label))
        if frame.x0 <= 0 <= frame.x1:
            canvas.lines([frame.at(0, frame.y0), frame.at(0, frame.y1)], stroke=DARK, stroke_width=0.9)
        if frame.y0 <= 0 <= frame.y1:
            canvas.lines([frame.at(frame.x0, 0), frame.at(frame.x1, 0)], stroke=DARK, stroke_width=0.9)
        _legend(canvas, frame, legend)
        return canvas


def _free_corner(x: float, y: float, places: Sequence[Point]) -> tuple[int, int]:
    """The side of a point on which its name covers the fewest others."""
    return min(
        ((1, -1), (-1, -1), (1, 1), (-1, 1)),
        key=lambda side: sum(0 < (u - x) * side[0] < 30 and -2 < (v - y) * side[1] < 24 for u, v in places),
    )


class Points(_Plot):
    labels: tuple[Label, ...] = ()
    names: tuple[Text, ...] = ()
    shapes: tuple[Shape, ...] = ()

    @model_validator(mode="after")
    def _match(self) -> Self:
        one_each(self.points, "points", labels=self.labels, names=self.names)
        return self

    @cached_property
    def frame(self) -> Frame:
        places = [*self.points, *(corner for shape in self.shapes for corner in shape.corners())]
        x, y = self.x or around(x for x, _ in places), self.y or around(y for _, y in places)
        wide, high = x[1] - x[0], y[1] - y[0]
        scale = min(340 / wide, 260 / high, 44 if min(wide, high) >= 2 else float("inf"))
        # One scale on both axes keeps circles round and distances true, unless it would leave a sliver.
        size = (wide * scale, high * scale) if 1 / 5 <= wide / high <= 6 else (320, 240)
        return self.framed(x, y, *size)

    def data(self) -> str:
        frame, x, y = self.frame, self.x_label or "x", self.y_label or "y"
        text = f"A grid with {x} from {frame.x0:g} to {frame.x1:g} and {y} from {frame.y0:g} to {frame.y1:g}."
        text = text.replace(" -", " −") + list_points(pairs(self.points), self.names, self.labels)
        return text + "".join(shape.data(x, y) for shape in self.shapes)

    def svg(self) -> str:
        frame = self.frame
        canvas = self.grid(frame, [shape.name for shape in self.shapes])
        canvas.publish(frame)
        canvas.clip(frame)
        for shape, dash in zip(self.shapes, cycle(_DASHES)):
            shape.draw(canvas, frame, dash)
        canvas.clip(None)
        places = [frame.at(*point) for point in self.points]
        for (x, y), name in zip(places, self.names, strict=False):
            dx, dy = _free_corner(x, y, places)
            canvas.text(name, x + 7 * dx, y + 11 * dy, "start" if dx > 0 else "end", halo=True)
        for index, ((x, y), label) in enumerate(zip_longest(places, self.labels)):
            canvas.marker(x, y, label, index)
        return canvas.svg()


class Curve(Fields):
    coefficients: Annotated[list[Number], Field(min_length=1, max_length=20)]
    name: Text = ""

    def at(self, x: float) -> float:
        return reduce(lambda total, weight: total * x + weight, reversed(self.coefficients), 0.0)

    def extremes(self, low: float, high: float) -> tuple[float, float]:
        """About its least and greatest height on a stretch, which a peak may put between the ends."""
        heights = [self.at(low + (high - low) * n / 128) for n in range(129)]
        return min(heights), max(heights)

    def data(self) -> str:
        powers = ["", "x", "x²", "x³", *(f"x^{n}" for n in range(4, 20))]
        return f" {self.name or 'Curve'}: y = {sum_of(list(zip(self.coefficients, powers, strict=False)))}."


class Fit(_Plot):
    curves: tuple[Curve, ...] = ()
    residuals: bool = False

    @model_validator(mode="after")
    def _has_a_curve_to_miss(self) -> Self:
        if self.residuals and not self.curves:
            raise ValueError("residuals need a curve")
        return self

    def data(self) -> str:
        text = f"A plot of {self.y_label or 'y'} against {self.x_label or 'x'}." + list_points(
            pairs(self.points), [], []
        )
        text += "".join(curve.data() for curve in self.curves)
        return text + " A vertical line joins each point to the first curve." * self.residuals

    def svg(self) -> str:
        x = self.x or around(x for x, _ in self.points)
        inputs = [x for x, _ in self.points] or x
        fitted = [height for curve in self.curves for height in curve.extremes(min(inputs), max(inputs))]
        frame = self.framed(x, self.y or around([*(y for _, y in self.points), *fitted]), 320, 220)
        canvas = self.grid(frame, [curve.name for curve in self.curves])

        def on(curve: Curve, x: float) -> Point:
            return frame.x(x), min(max(frame.y(curve.at(x)), -5000), 5000)

        canvas.clip(frame)
        for point in self.points * self.residuals:
            canvas.lines([frame.at(*point), on(self.curves[0], point[0])], stroke=DARK, stroke_width=2.4)
        for curve, dash in zip(self.curves, cycle(_DASHES)):
            steps = 120 if len(curve.coefficients) > 2 else 8
            run = [on(curve, x[0] + (x[1] - x[0]) * n / steps) for n in range(steps + 1)]
            canvas.lines(run, stroke_width=1.6, stroke_dasharray=dash)
        canvas.clip(None)
        for index, point in enumerate(self.points):
            canvas.marker(*frame.at(*point), None, index)
        return canvas.svg()
