"""Figures as PNG files. Typst makes them in other threads, while further variants are drawn."""

import re
import sys
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from exgen.rendering.markdown import lift

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from exgen.rendering.figures import Figure


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    width: int  # in a page
    png: "Future[bytes]"


class Pictures:
    def __init__(self) -> None:
        self._known: dict[str, Picture] = {}  # by SVG
        self._drawn: dict[int, tuple[Figure, str]] = {}  # by identity, since a figure has no hash

    @cached_property
    def _threads(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor

        sys.setswitchinterval(0.0002)  # or after each picture a thread waits as long again for Python's lock
        return ThreadPoolExecutor(2)

    def of(self, figure: "Figure") -> Picture:
        from exgen.rendering.pdf import PNG_SCALE, picture

        if id(figure) not in self._drawn:
            self._drawn[id(figure)] = figure, figure.svg()
        _, svg = self._drawn[id(figure)]
        if svg not in self._known:
            png = self._threads.submit(picture, svg, "png")
            # An author's own SVG may be sized in other units, and then the PNG's header has to be waited for.
            stated = re.match(r'<svg[^>]* width="(\d+)"', svg)
            width = int(stated[1]) if stated else int.from_bytes(png.result()[16:20]) // PNG_SCALE
            self._known[svg] = Picture(f"figure-{sha256(svg.encode()).hexdigest()[:16]}.png", width, png)
        return self._known[svg]

    def begin(self, markdown: str) -> None:
        """Start on the figures of a text that will probably be wanted."""
        for piece in lift(markdown)[1] if "```figure" in markdown else ():
            if piece.tag == "figure":
                self.of(piece.figure)
