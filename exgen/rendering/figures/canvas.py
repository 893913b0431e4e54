"""Drawing in the house style: black and greys, and presentation attributes in place of CSS."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from exgen.rendering.figures.base import INK, LIGHT
from exgen.rendering.figures.frame import Frame

# A browser takes the first. Typst knows only the second, which it carries with it.
_FONTS = "system-ui, 'Libertinus Serif', sans-serif"
_SUBSCRIPT = re.compile(r"(?<!\w\w)(?<=[^\W_])_(?:\{([^{}]*)\}|(\d+|\w)\b)")
_GEOMETRY = {
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "path": ("d",),
    "rect": ("x", "y", "width", "height"),
    "svg": ("x", "y", "width", "height"),
    "text": ("x", "y"),
}


class Canvas:
    def __init__(self, width: float, height: float, alt: str) -> None:
        width, height = round(width), round(height)
        size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
        style = {"role": "img", "aria-label": alt, "font-family": _FONTS, "font-size": "13", "fill": INK}
        self.drawing = self.layer = Element("svg", {"xmlns": "http://www.w3.org/2000/svg"} | size | style)

    def svg(self) -> str:
        return tostring(self.drawing, "unicode")

    def add(self, tag: str, *geometry: float | str, **style: Any) -> Element:
        """Add an SVG element. `stroke_width` stands for `stroke-width`, and `class_` for `class`."""
        element = SubElement(self.layer, tag)
        for name, value in zip(_GEOMETRY.get(tag, ()), geometry, strict=True):
            element.set(name, value if isinstance(value, str) else f"{value:.5g}")
        for name, value in style.items():
            element.set(name.strip("_").replace("_", "-"), str(value))
        return element

    def lines(self, *runs: Iterable[tuple[float, float]], stroke: str = INK, fill: str = "none", **style: Any) -> None:
        path = " ".join("M" + " ".join(f"{x:.5g},{y:.5g}" for x, y in run) for run in runs)
        self.add("path", path + "Z" * (fill != "none"), stroke=stroke, fill=fill, **style)

    def text(self, text: str, x: float, y: float, anchor: str = "middle", halo: bool = False, **style: Any) -> None:
        """One line, with its middle at height `y`. `x_1` has a subscript. A halo clears what lies behind it."""
        parts = _SUBSCRIPT.split(text)
        if not text:
            return
        if halo:
            style |= {"stroke": "white", "stroke_width": 3.5, "stroke_linejoin": "round", "paint_order": "stroke"}
        line = self.add("text", x, y + 4.3, text_anchor=anchor, **style)
        line.text = parts[0]
        for braced, bare, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            SubElement(line, "tspan", {"dy": "3", "font-size": "10"}).text = braced or bare
            SubElement(line, "tspan", dy="-3").text = after

    def marker(self, x: float, y: float, label: bool | None, index: int) -> None:
        """A dark disc with a plus, a white disc with a minus, or a plain dot."""
        outer, self.layer = self.layer, self.add("g", class_="point", data_index=index)
        if label is None:
            self.add("circle", x, y, 4.5, fill=INK, stroke="white")
        else:
            self.add("circle", x, y, 7.5, fill=INK if label else "white", stroke=INK, stroke_width=1.3)
            strokes = [[(x - 4.2, y), (x + 4.2, y)], [(x, y - 4.2), (x, y + 4.2)]]
            self.lines(*strokes[: 1 + label], stroke="white" if label else INK, stroke_width=1.7)
        self.layer = outer

    def publish(self, frame: Frame) -> None:
        """Tell a page's script how to turn a click into data."""
        self.drawing.attrib |= {f"data-{name}": f"{value:.12g}" for name, value in asdict(frame).items()}

    def clip(self, frame: Frame | None) -> None:
        """Keep what is drawn next inside a frame. A nested `svg` does so without an id, which could clash on a page."""
        self.layer = self.drawing
        if frame:
            box = frame.left, frame.top, frame.right - frame.left, frame.bottom - frame.top
            self.layer = self.add("svg", *box, viewBox=" ".join(f"{each:.5g}" for each in box))

    def axes(
        self,
        frame: Frame,
        across: Sequence[tuple[float, str]],
        up: Sequence[tuple[float, str]],
        titles: tuple[str, str],
        grid: str = "xy",
    ) -> None:
        """Ticks and titles, and a grid line at each tick of the axes named in `grid`."""
        uprights = ([(frame.x(x), frame.top), (frame.x(x), frame.bottom)] for x, _ in across if "x" in grid)
        levels = ([(frame.left, frame.y(y)), (frame.right, frame.y(y))] for y, _ in up if "y" in grid)
        self.lines(
            [(frame.left, frame.top), (frame.left, frame.bottom), (frame.right, frame.bottom)],
            *chain(uprights, levels),
            stroke=LIGHT,
            stroke_width=0.7,
        )
        for x, text in across:
            self.text(text, frame.x(x), frame.bottom + 13, font_size=12)
        for y, text in up:
            self.text(text, frame.left - 7, frame.y(y), "end", font_size=12)
        if titles[0]:
            self.text(titles[0], (frame.left + frame.right) / 2, frame.bottom + 32)
        if titles[1]:
            middle = (frame.top + frame.bottom) / 2
            turn = {"transform": f"rotate(-90 10 {middle})"} if len(titles[1]) > 3 else {}
            self.text(titles[1], 10, middle, "middle", False, **turn)
