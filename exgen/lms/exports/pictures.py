"""A quiz's figures as PNG files. They are made in batches in other threads, while further variants are drawn."""

import sys
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from exgen.rendering.markdown import lift

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from exgen.rendering.figures import Figure

_BATCH = 2500  # the height of its figures together


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    figure: "Figure"
    svg: str
    size: tuple[int, int]  # in a page


class Pictures:
    def __init__(self) -> None:
        self._known: dict[int, Picture] = {}  # by identity, since a figure has no hash
        self._waiting: dict[str, Picture] = {}  # by name
        self._begun: dict[str, tuple[Future[list[bytes]], int]] = {}  # a name's batch, and its place there

    @cached_property
    def _threads(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor

        sys.setswitchinterval(0.001)  # or they would spend most of their time waiting for Python's lock
        return ThreadPoolExecutor(3)

    def of(self, figure: "Figure") -> Picture:
        from exgen.rendering.png import size_of

        if id(figure) not in self._known:
            svg = figure.svg()
            name = f"figure-{sha256(svg.encode()).hexdigest()[:16]}.png"
            self._known[id(figure)] = picture = Picture(name, figure, svg, size_of(svg))
            if name not in self._begun:
                self._waiting[name] = picture
            if sum(each.size[1] for each in self._waiting.values()) > _BATCH:
                self.flush()
        return self._known[id(figure)]

    def begin(self, markdown: str) -> None:
        """Start on the figures of a text that will probably be wanted."""
        for piece in lift(markdown)[1] if "```figure" in markdown else ():
            if piece.tag == "figure":
                self.of(piece.figure)

    def flush(self) -> None:
        """Start on those that are waiting for their batch to fill."""
        if batch := list(self._waiting.values()):
            from exgen.rendering.png import pngs

            svgs, sizes = [each.svg for each in batch], [each.size for each in batch]
            made = self._threads.submit(pngs, svgs, sizes, coloured=any(each.figure.coloured for each in batch))
            self._begun |= {each.name: (made, at) for at, each in enumerate(batch)}
            self._waiting = {}

    def png(self, name: str) -> bytes:
        self.flush()
        made, at = self._begun[name]
        return made.result()[at]
