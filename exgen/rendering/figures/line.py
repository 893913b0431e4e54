"""Labelled points and intervals on a line."""

from functools import cached_property
from itertools import zip_longest
from typing import Annotated, Self

from pydantic import Field, model_validator

from exgen.rendering.figures.base import LIGHT, Figure, Label, Number, Span, Text, all_inside, one_each, text_width
from exgen.rendering.figures.frame import Frame, are_whole, around, thinned, ticks
from exgen.rendering.figures.words import list_points


class NumberLine(Figure):
    points: Annotated[tuple[Number, ...], Field(max_length=200)] = ()
    labels: tuple[Label, ...] = ()
    names: tuple[Text, ...] = ()
    intervals: tuple[tuple[Number | None, Number | None], ...] = ()
    x: Span | None = None

    @model_validator(mode="after")
    def _match(self) -> Self:
        one_each(self.points, "points", labels=self.labels, names=self.names)
        all_inside(self.points, self.x)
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
        text += list_points([str(x) for x in self.points], self.names, self.labels)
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
            canvas.add("rect", left, y - 11, right - left, 22, fill=LIGHT)
            for end, inward in ((left, 4), (right, -4)):
                if frame.left <= end <= frame.right:
                    bracket = [(end + inward, y - 11), (end, y - 11), (end, y + 11), (end + inward, y + 11)]
                    canvas.lines(bracket, stroke_width=1.5)
        marks = ticks(frame.x0, frame.x1, 42, are_whole([frame.x0, frame.x1, *self.points]))
        canvas.lines([(8, y), (frame.right + 18, y)], *([(frame.x(x), y - 4), (frame.x(x), y + 4)] for x, _ in marks))
        for x, text in thinned(marks, 460 / (7 + max(text_width(text) for _, text in marks))):
            canvas.text(text, frame.x(x), y + 22, font_size=12)
        for index, (x, label, name) in enumerate(zip_longest(self.points, self.labels, self.names)):
            canvas.marker(frame.x(x), y, label, index)
            if name:
                canvas.text(name, frame.x(x), y - 22)
        return canvas.svg()
