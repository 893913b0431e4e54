"""Labelled points on a line and in the plane, and curves fitted to points."""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import cycle, zip_longest
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, model_validator

from exgen.rendering.figures.base import (
    DARK,
    GREY,
    INK,
    LIGHT,
    Fields,
    Figure,
    Label,
    Number,
    Point,
    Span,
    Text,
    one_each,
    text_width,
)
from exgen.rendering.figures.frame import Frame, are_whole, around, ticks

if TYPE_CHECKING:
    from exgen.rendering.figures.canvas import Canvas

_DASHES = ("none", "7 4", "2 3", "9 3 2 3")
_SHADE: dict[str, Any] = {"fill": "#000", "fill_opacity": 0.12}


def _sum(terms: Sequence[tuple[float, str]]) -> str:
    """Such as `2x − y + 3`."""
    text = ""
    for weight, name in terms:
        size = str(weight).lstrip("−")
        if name:
            size = "" if abs(weight) == 1 else f"({size})" if "/" in size else size
        if weight:
            text += f" {'−' if weight < 0 else '+'} {size}{name}"
    return text.removeprefix(" + ").replace(" − ", "−", text.startswith(" −")) or "0"


def _listed(places: Sequence[str], names: Sequence[str], labels: Sequence[bool | None]) -> str:
    words = {True: " labelled +", False: " labelled −", None: ""}
    items = (
        f"{name} at " * bool(name) + place + words[label] for place, name, label in zip_longest(places, names, labels)
    )
    return f" Points: {'; '.join(items)}." if places else ""


def _pairs(points: Sequence[Point]) -> list[str]:
    return [f"({x}, {y})" for x, y in points]


def _inside(values: Sequence[float], span: tuple[float, float] | None) -> None:
    for value in values:
        if span and not span[0] <= value <= span[1]:
            raise ValueError(f"a point at {value} is outside the range {span[0]} to {span[1]}, so it would be hidden")


def _legend(canvas: "Canvas", frame: Frame, names: Sequence[str]) -> None:
    """Each named line's pattern, beside the frame."""
    named = [(name, dash) for name, dash in zip(names, cycle(_DASHES)) if name]
    for row, (name, dash) in enumerate(named):
        y = frame.top + 10 + 20 * row
        canvas.lines([(frame.right + 14, y), (frame.right + 42, y)], stroke_width=1.6, stroke_dasharray=dash)
        canvas.text(name, frame.right + 48, y, "start")


class Shape(Fields):
    line: tuple[Number, Number, Number] | None = None
    halfplane: tuple[Number, Number, Number] | None = None
    rectangle: tuple[Number, Number, Number, Number] | None = None
    circle: tuple[Number, Number, Number] | None = None
    polygon: Annotated[list[Point], Field(min_length=1)] | None = None
    name: Text = ""

    @model_validator(mode="after")
    def _is_one(self) -> Self:
        if sum(map(bool, (self.line, self.halfplane, self.rectangle, self.circle, self.polygon))) != 1:
            raise ValueError("a shape is one of line, halfplane, rectangle, circle and polygon")
        if (line := self.line or self.halfplane) and not (line[0] or line[1]):
            raise ValueError("ax + by + c = 0 is no line when a and b are both 0")
        if self.circle and self.circle[2] < 0:
            raise ValueError("a circle's radius cannot be negative")
        return self

    def corners(self) -> Sequence[tuple[float, float]]:
        """Those of the shape or of its bounding box. A line has none."""
        if self.circle:
            x, y, radius = self.circle
            return [(x - radius, y - radius), (x + radius, y + radius)]
        if self.rectangle:
            x0, y0, x1, y1 = self.rectangle
            return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        return self.polygon or []

    def data(self, x: str, y: str) -> str:
        if line := self.line or self.halfplane:
            left = _sum(list(zip(line, (x, y, ""), strict=True)))
            text = f"the line {left} = 0" if self.line else f"the shaded half-plane {left} ≥ 0"
        elif self.circle:
            text = "the disc with centre ({}, {}) and radius {}".format(*self.circle)
        else:
            text = f"the {'polygon' if self.polygon else 'rectangle'} with corners {', '.join(_pairs(self.corners()))}"
        return f" {self.name} is {text}." if self.name else f" It shows {text}."

    def draw(self, canvas: "Canvas", frame: Frame, dash: str) -> None:
        edge: dict[str, Any] = {"stroke": INK, "stroke_width": 1.6, "stroke_dasharray": dash}
        if line := self.line or self.halfplane:
            region, crossings = _cut(frame, *line)
            if self.halfplane and region:
                canvas.lines(region, stroke="none", **_SHADE)
            if crossings:
                canvas.lines(crossings, **edge)
        elif self.circle:
            x, y, radius = self.circle
            radii = frame.x(x + radius) - frame.x(x), frame.y(y) - frame.y(y + radius)
            canvas.add("Ellipse", *frame.at(x, y), *radii, **edge, **_SHADE)
        else:
            canvas.lines([frame.at(*corner) for corner in self.corners()], **edge, **_SHADE)


def _cut(frame: Frame, a: float, b: float, c: float) -> tuple[list[Point], list[Point]]:
    """The part of the frame where ax + by + c ≥ 0, and the places where its edge meets the frame's."""
    dx, dy = (frame.x1 - frame.x0) / 10, (frame.y1 - frame.y0) / 10  # a margin, so that a line on the edge shows
    x0, x1, y0, y1 = frame.x0 - dx, frame.x1 + dx, frame.y0 - dy, frame.y1 + dy
    box = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    region, crossings = [], []
    for (px, py), (qx, qy) in zip(box, box[1:] + box[:1], strict=True):
        here, there = a * px + b * py + c, a * qx + b * qy + c
        if here >= 0:
            region.append(frame.at(px, py))
        if (here >= 0) != (there >= 0):
            share = here / (here - there)
            crossings.append(frame.at(px + share * (qx - px), py + share * (qy - py)))
            region.append(crossings[-1])
    return region, crossings


class _Plot(Figure):
    points: Annotated[tuple[Point, ...], Field(max_length=2000)] = ()
    x: Span | None = None
    y: Span | None = None
    x_label: Text = ""
    y_label: Text = ""

    @model_validator(mode="after")
    def _shows_every_point(self) -> Self:
        _inside([x for x, _ in self.points], self.x)
        _inside([y for _, y in self.points], self.y)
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
        canvas.axes(frame, _thinned(across, (frame.right - frame.left) / room), up, (self.x_label, self.y_label))
        if frame.x0 <= 0 <= frame.x1:
            canvas.lines([frame.at(0, frame.y0), frame.at(0, frame.y1)], stroke=DARK, stroke_width=0.9)
        if frame.y0 <= 0 <= frame.y1:
            canvas.lines([frame.at(frame.x0, 0), frame.at(frame.x1, 0)], stroke=DARK, stroke_width=0.9)
        _legend(canvas, frame, legend)
        return canvas


def _thinned(marks: list[tuple[float, str]], most: float) -> list[tuple[float, str]]:
    every = next((n for n in (1, 2, 5) if len(marks) - 1 <= most * n), 10)
    step = marks[1][0] - marks[0][0] if len(marks) > 1 else 1
    return [(value, "" if round(value / step) % every else text) for value, text in marks]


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
        text = text.replace(" -", " −") + _listed(_pairs(self.points), self.names, self.labels)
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


class NumberLine(Figure):
    points: Annotated[tuple[Number, ...], Field(max_length=200)] = ()
    labels: tuple[Label, ...] = ()
    names: tuple[Text, ...] = ()
    intervals: tuple[tuple[Number | None, Number | None], ...] = ()
    x: Span | None = None

    @model_validator(mode="after")
    def _match(self) -> Self:
        one_each(self.points, "points", labels=self.labels, names=self.names)
        _inside(self.points, self.x)
        if any(low is not None and high is not None and low > high for low, high in self.intervals):
            raise ValueError("an interval runs from its smaller end to its larger")
        return self

    @cached_property
    def frame(self) -> Frame:
        ends = [end for interval in self.intervals for end in interval if end is not None]
        height = 16 + 18 * bool(self.names)
        return Frame(*(self.x or around([*self.points, *ends])), 0, 1, 26, 486, height, height)

    def data(self) -> str:
        text = f"A number line from {self.frame.x0:g} to {self.frame.x1:g}.".replace(" -", " −")
        text += _listed([str(x) for x in self.points], self.names, self.labels)
        shaded = [
            ("(−∞" if low is None else f"[{low}") + (", ∞)" if high is None else f", {high}]")
            for low, high in self.intervals
        ]
        return text + f" Shaded: {', '.join(shaded)}." * bool(shaded)

    def svg(self) -> str:
        frame, y = self.frame, self.frame.top
        canvas = self.canvas(frame.right + 26, y + 34)
        canvas.publish(frame)
        for low, high in self.intervals:
            left = 8.0 if low is None or low < frame.x0 else frame.x(min(low, frame.x1))
            right = frame.right + 18 if high is None or high > frame.x1 else frame.x(max(high, frame.x0))
            canvas.add("Rectangle", left, y - 11, right - left, 22, fill=LIGHT)
            for end, inward in ((left, 4), (right, -4)):
                if frame.left <= end <= frame.right:
                    bracket = [(end + inward, y - 11), (end, y - 11), (end, y + 11), (end + inward, y + 11)]
                    canvas.lines(bracket, stroke_width=1.5)
        marks = ticks(frame.x0, frame.x1, 42, are_whole([frame.x0, frame.x1, *self.points]))
        canvas.lines([(8, y), (frame.right + 18, y)], *([(frame.x(x), y - 4), (frame.x(x), y + 4)] for x, _ in marks))
        for x, text in _thinned(marks, 460 / (7 + max(text_width(text) for _, text in marks))):
            canvas.text(text, frame.x(x), y + 22, font_size=12)
        for index, (x, label, name) in enumerate(zip_longest(self.points, self.labels, self.names)):
            canvas.marker(frame.x(x), y, label, index)
            if name:
                canvas.text(name, frame.x(x), y - 22)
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
        return f" {self.name or 'Curve'}: y = {_sum(list(zip(self.coefficients, powers, strict=False)))}."


class Fit(_Plot):
    curves: tuple[Curve, ...] = ()
    residuals: bool = False

    @model_validator(mode="after")
    def _has_a_curve_to_miss(self) -> Self:
        if self.residuals and not self.curves:
            raise ValueError("residuals need a curve")
        return self

    def data(self) -> str:
        text = f"A plot of {self.y_label or 'y'} against {self.x_label or 'x'}." + _listed(_pairs(self.points), [], [])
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
            canvas.lines([frame.at(*point), on(self.curves[0], point[0])], stroke=GREY, stroke_width=2)
        for curve, dash in zip(self.curves, cycle(_DASHES)):
            steps = 120 if len(curve.coefficients) > 2 else 8
            run = [on(curve, x[0] + (x[1] - x[0]) * n / steps) for n in range(steps + 1)]
            canvas.lines(run, stroke_width=1.6, stroke_dasharray=dash)
        canvas.clip(None)
        for index, point in enumerate(self.points):
            canvas.marker(*frame.at(*point), None, index)
        return canvas.svg()
