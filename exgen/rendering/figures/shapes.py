"""Lines and regions, drawn behind points in the plane."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, model_validator

from exgen.rendering.figures.base import INK, Fields, Number, Point, Text
from exgen.rendering.figures.frame import Frame
from exgen.rendering.figures.words import pairs, sum_of

if TYPE_CHECKING:
    from exgen.rendering.figures.canvas import Canvas

_SHADE: dict[str, Any] = {"fill": "#000", "fill_opacity": 0.12}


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
            left = sum_of(list(zip(line, (x, y, ""), strict=True)))
            text = f"the line {left} = 0" if self.line else f"the shaded half-plane {left} ≥ 0"
        elif self.circle:
            text = "the disc with centre ({}, {}) and radius {}".format(*self.circle)
        else:
            text = f"the {'polygon' if self.polygon else 'rectangle'} with corners {', '.join(pairs(self.corners()))}"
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
            canvas.add("ellipse", *frame.at(x, y), *radii, **edge, **_SHADE)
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
