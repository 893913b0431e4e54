"""Figures made of bars."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, model_validator

from exgen.rendering.figures.base import DARK, GREY, INK, LIGHT, Figure, Number, Span, Text, brief, one_each, text_width
from exgen.rendering.figures.frame import Frame, are_whole, round_step, ticks

if TYPE_CHECKING:
    from exgen.rendering.figures.canvas import Canvas

Numbers = Annotated[list[Number], Field(min_length=1, max_length=500)]

# Outlines in a square of side 100, because a logo's letter must fill its height exactly, whatever fonts there are.
_LETTERS = {
    "A": ("M0,100 40,0H60L100,100H79L70,76H30L21,100ZM36,60H64L50,22Z", INK),
    "C": ("M98,26A51,50 0 1 0 98,74L79,66A31,33 0 1 1 79,34Z", "#2456a6"),
    "G": ("M95,24A50,50 0 1 0 100,50V46H54V62H79A31,33 0 1 1 77,33Z", "#b9770e"),
    "T": ("M0,0H100V18H61V100H39V18H0Z", "#a82a2a"),
    "U": ("M2,0H23V60A27,23 0 0 0 77,60V0H98V60A48,40 0 0 1 2,60Z", "#a82a2a"),
}


def _columns(
    figure: Figure,
    x: Span,
    marks: Sequence[tuple[float, str]],
    tallest: float,
    titles: tuple[str, str],
    width: float,
    whole: bool = False,
) -> tuple["Canvas", Frame]:
    """Axes for upright bars."""
    step = max(round_step(tallest or 1, 6), whole)
    top = max(math.ceil(tallest / step - 1e-9), 1) * step
    up = ticks(0, top, round(top / step), whole)
    left = round(12 + max(text_width(text) for _, text in up) + 20 * bool(titles[1]))
    frame = Frame(*x, 0, top, left, left + round(width), 20, 180)
    canvas = figure.canvas(frame.right + 18, frame.bottom + 24 + 18 * bool(titles[0]))
    every = math.ceil((len(marks) - 1) * (5 + max(text_width(text) for _, text in marks)) / width) or 1
    canvas.axes(frame, marks[::every], up, titles, grid="y")
    return canvas, frame


def _bar(canvas: "Canvas", frame: Frame, x0: float, x1: float, height: float, fill: str) -> None:
    corners = ((x0, 0), (x0, height), (x1, height), (x1, 0))
    canvas.lines([frame.at(*corner) for corner in corners], fill=fill, stroke_width=0.8)


class Pmf(Figure):
    probabilities: Numbers
    values: tuple[Text, ...] = ()
    marked: tuple[Text, ...] = ()
    x_label: Text = ""
    y_label: Text = "probability"
    numbers: bool = False

    @model_validator(mode="after")
    def _match(self) -> Self:
        one_each(self.probabilities, "probabilities", values=self.values)
        if not all(0 <= p <= 1 for p in self.probabilities):
            raise ValueError("a probability is between 0 and 1")
        if strays := set(self.marked) - set(self.outcomes):
            raise ValueError(f"{min(strays)} is marked but is not one of the values")
        return self

    @property
    def outcomes(self) -> list[str]:
        return list(self.values) or [str(k) for k in range(len(self.probabilities))]

    def data(self) -> str:
        bars = "; ".join(f"{k}: {brief(p)}" for k, p in zip(self.outcomes, self.probabilities, strict=True))
        text = f"Bars of {self.y_label or 'probability'} for each {self.x_label or 'value'}. {bars}."
        return text + f" Darkened: {', '.join(self.marked)}." * bool(self.marked)

    def svg(self) -> str:
        count, texts = len(self.outcomes), [brief(p) for p in self.probabilities] * self.numbers
        width = min(count * max(30, *(text_width(text) + 4 for text in self.outcomes + texts)), 520)
        marks = [(k, value.replace("-", "−", value.startswith("-"))) for k, value in enumerate(self.outcomes)]
        titles = self.x_label, self.y_label
        canvas, frame = _columns(self, (-0.6, count - 0.4), marks, max(self.probabilities), titles, max(width, 160))
        for k, (value, p) in enumerate(zip(self.outcomes, self.probabilities, strict=True)):
            _bar(canvas, frame, k - 0.35, k + 0.35, p, DARK if value in self.marked else LIGHT)
        for k, text in enumerate(texts):
            size = round(min(11, 13 * width / count / max(map(text_width, texts))), 1)
            canvas.text(text, frame.x(k), frame.y(self.probabilities[k]) - 9, halo=True, font_size=size)
        return canvas.svg()


class Histogram(Figure):
    edges: Numbers
    counts: Numbers
    x_label: Text = ""
    y_label: Text = "count"

    @model_validator(mode="after")
    def _match(self) -> Self:
        if len(self.edges) != len(self.counts) + 1 or any(low >= high for low, high in pairwise(self.edges)):
            raise ValueError("the edges must rise, and there is one more of them than of counts")
        if min(self.counts) < 0:
            raise ValueError("a count cannot be negative")
        return self

    def data(self) -> str:
        bins = (f"{brief(a)} to {brief(b)}: {n}" for (a, b), n in zip(pairwise(self.edges), self.counts, strict=True))
        return f"A histogram of {self.x_label or 'values'}. {'; '.join(bins)}."

    def svg(self) -> str:
        marks, titles = [(edge, brief(edge)) for edge in self.edges], (self.x_label, self.y_label)
        span = self.edges[0], self.edges[-1]
        canvas, frame = _columns(self, span, marks, max(self.counts), titles, 440, are_whole(self.counts))
        for (low, high), count in zip(pairwise(self.edges), self.counts, strict=True):
            _bar(canvas, frame, low, high, count, LIGHT)
        return canvas.svg()


class Bars(Figure):
    names: Annotated[list[Text], Field(min_length=1)]
    values: Numbers
    texts: tuple[Text, ...] = ()
    x: Span | None = None
    x_label: Text = ""

    @model_validator(mode="after")
    def _match(self) -> Self:
        one_each(self.values, "values", names=self.names, texts=self.texts)
        return self

    @property
    def rows(self) -> list[tuple[str, float, str]]:
        return list(zip(self.names, self.values, self.texts or map(brief, self.values), strict=True))

    def data(self) -> str:
        return f"Bars of {self.x_label or 'values'}. " + "; ".join(f"{n}: {text}" for n, _, text in self.rows) + "."

    def svg(self) -> str:
        low, high = min(0, *self.values, *self.x or ()), max(0, *self.values, *self.x or ())
        names = [name if len(name) <= 44 else name[:43] + "…" for name in self.names]
        left, count = round(14 + max(map(text_width, names))), len(names)
        frame = Frame(low, high if high > low else 1, count - 0.5, -0.5, left, left + 320, 4, 4 + 22 * count)
        margin = 16 + max(text_width(text) for *_, text in self.rows)
        canvas = self.canvas(frame.right + margin, frame.bottom + 24 + 18 * bool(self.x_label))
        canvas.axes(frame, ticks(frame.x0, frame.x1, 6), list(enumerate(names)), (self.x_label, ""), grid="x")
        for row, (_, value, text) in enumerate(self.rows):
            start, end = sorted((frame.x(0), frame.x(value)))
            canvas.add("rect", start, frame.y(row) - 7, end - start, 14, fill=GREY)
            canvas.text(text, end + 5, frame.y(row), "start", halo=True, font_size=12)
        return canvas.svg()


class Logo(Figure):
    coloured = True
    columns: Annotated[list[dict[Text, Number]], Field(min_length=1, max_length=60)]
    alphabet_size: Annotated[int, Field(ge=2, le=1000)] = 4

    @model_validator(mode="after")
    def _are_frequencies(self) -> Self:
        for column in self.columns:
            if not 0 < len(column) <= self.alphabet_size or min(column.values()) < 0 or not any(column.values()):
                raise ValueError(f"a column gives counts or frequencies of 1 to {self.alphabet_size} letters")
        return self

    def stack(self, column: dict[str, float]) -> list[tuple[str, float]]:
        """Each letter's height in bits, from the bottom: its frequency times the column's information."""
        shares = {letter: count / sum(column.values()) for letter, count in column.items() if count}
        information = math.log2(self.alphabet_size) + sum(share * math.log2(share) for share in shares.values())
        heights = [(letter, share * information) for letter, share in shares.items() if information > 1e-12]
        return sorted(heights, key=lambda pair: pair[1])

    def data(self) -> str:
        stacks = (
            f"Position {position}: {', '.join(f'{c} {bits:.3g}' for c, bits in self.stack(column)[::-1]) or 'empty'}."
            for position, column in enumerate(self.columns, 1)
        )
        return "A sequence logo, with each letter's height in bits. " + " ".join(stacks)

    def svg(self) -> str:
        count = len(self.columns)
        marks, width = [(n, str(n)) for n in range(1, count + 1)], min(44 * count, 520)
        most = math.log2(self.alphabet_size)
        canvas, frame = _columns(self, (0.5, count + 0.5), marks, most, ("position", "bits"), width)
        for position, column in enumerate(self.columns, 1):
            level = 0.0
            for letter, bits in self.stack(column):
                level += bits
                x, y = frame.at(position - 0.45, level)
                place = f"translate({x} {y}) scale({width / count * 0.009:.4f} {(frame.y(level - bits) - y) / 100:.4f})"
                if letter in _LETTERS:
                    canvas.add(
                        "path", _LETTERS[letter][0], fill=_LETTERS[letter][1], fill_rule="evenodd", transform=place
                    )
                else:
                    canvas.text(letter, 50, 95, font_size=140, transform=place)
        return canvas.svg()
