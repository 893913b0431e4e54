"""Figures as PNG files. Typst makes them in other threads, while further variants are drawn."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from exgen.rendering.markdown import parse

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
        self._known: dict[int, tuple[Figure, Picture]] = {}  # by identity, since a figure has no hash

    @cached_property
    def _threads(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(2)  # one would idle between pictures, waiting for Python's lock

    def of(self, figure: "Figure") -> Picture:
        from exgen.rendering.pdf import picture

        if id(figure) not in self._known:
            svg = figure.svg()
            name, width = f"figure-{sha256(svg.encode()).hexdigest()[:16]}.png", re.findall(r'width="(\d+)', svg)[0]
            self._known[id(figure)] = figure, Picture(name, int(width), self._threads.submit(picture, svg, "png"))
        return self._known[id(figure)][1]

    def begin(self, markdown: str) -> None:
        """Start on the figures of a text that will probably be wanted."""
        for node in parse(markdown).walk() if "figure" in markdown else ():
            if node.tag == "figure":
                self.of(node.figure)
