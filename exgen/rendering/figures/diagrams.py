"""Figures without axes: Venn diagrams, trees and the Galton board."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, product
from typing import Annotated, Self

from pydantic import Field, model_validator

from exgen.rendering.figures.base import DARK, GREY, INK, LIGHT, Fields, Figure, Text, text_width

_RADIUS = 78
_CENTRES = {2: [(122, 112), (208, 112)], 3: [(126, 106), (204, 106), (165, 174)]}
_PLACES = {
    "10": (88, 112), "01": (242, 112), "11": (165, 112), "00": (296, 194),
    "100": (90, 92), "010": (240, 92), "001": (165, 212), "110": (165, 76),
    "101": (118, 156), "011": (212, 156), "111": (165, 128), "000": (290, 248),
}  # fmt: skip


class Venn(Figure):
    sets: Annotated[list[Text], Field(min_length=2, max_length=3)]
    regions: dict[str, Text] = Field(default_factory=dict)
    shaded: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _are_regions(self) -> Self:
        for region in [*self.regions, *self.shaded]:
            if region not in _PLACES or len(region) != len(self.sets):
                raise ValueError(f'{region} is not a region. Write 1 (inside) or 0 for each set, as in "10" or "101"')
        return self

    def words(self, region: str) -> str:
        inside = [name for name, bit in zip(self.sets, region, strict=True) if bit == "1"]
        return " and ".join(inside) + " only" * ("0" in region) if inside else "outside every set"

    def data(self) -> str:
        regions = "".join(f" {self.words(region)}: {text};" for region, text in self.regions.items())
        text = (
            f"A Venn diagram of {', '.join(self.sets[:-1])} and {self.sets[-1]}." + regions[:-1] + "." * bool(regions)
        )
        return text + f" Shaded: {'; '.join(map(self.words, self.shaded))}." * bool(self.shaded)

    def svg(self) -> str:
        centres = _CENTRES[len(self.sets)]
        height = centres[-1][1] + _RADIUS + (22 if len(centres) == 2 else 14)
        canvas = self.canvas(330, height + 1)
        canvas.add(
            "rect", 1, 1, 328, height - 1, stroke=INK, fill=LIGHT if "0" * len(centres) in self.shaded else "white"
        )
        # Each overlap is painted over those of fewer sets, which leaves every region in its own shade.
        _, *overlaps = sorted(product("01", repeat=len(centres)), key=lambda bits: bits.count("1"))
        for bits in overlaps if self.shaded else ():
            discs = [centre for centre, bit in zip(centres, bits, strict=True) if bit == "1"]
            canvas.lines(_overlap(discs), stroke="none", fill=LIGHT if "".join(bits) in self.shaded else "white")
        for centre in centres:
            canvas.add("circle", *centre, _RADIUS, fill="none", stroke=INK, stroke_width=1.3)
        for name, place in zip(self.sets, ((12, 18, "start"), (318, 18, "end"), (100, 242, "end")), strict=False):
            x, y, anchor = place
            inset = max(0, 56 - text_width(name)) * (y < 100)  # a short name moves in to its circle
            canvas.text(
                name,
                x + (inset if anchor == "start" else -inset),
                y + inset / 4,
                anchor,
                font_size=14,
                font_weight="bold",
            )
        for region, text in self.regions.items():
            canvas.text(text, *_PLACES[region])
        return canvas.svg()


def _overlap(centres: list[tuple[int, int]]) -> list[tuple[float, float]]:
    """The outline of the discs' common part, as seen from a point inside them all."""
    x, y = (sum(values) / len(centres) for values in zip(*centres, strict=True))
    outline = []
    for step in range(72):
        dx, dy = math.cos(step * math.tau / 72), math.sin(step * math.tau / 72)
        offsets = [((u - x) * dx + (v - y) * dy, (u - x) * dy - (v - y) * dx) for u, v in centres]
        reach = min(along + math.sqrt(_RADIUS**2 - across**2) for along, across in offsets)
        outline.append((round(x + reach * dx, 1), round(y + reach * dy, 1)))
    return outline


class Branch(Fields):
    label: Text
    p: Text = ""
    note: Text = ""
    branches: tuple["Branch", ...] = ()


def _paths(branches: Sequence[Branch]) -> Iterator[list[Branch]]:
    for branch in branches:
        yield from ([branch, *rest] for rest in (_paths(branch.branches) if branch.branches else [[]]))


class Tree(Figure):
    branches: Annotated[list[Branch], Field(min_length=1)]

    def data(self) -> str:
        paths = (
            ", then ".join(
                step.label + f" ({step.p})" * bool(step.p) + f": {step.note}" * bool(step.note) for step in path
            )
            for path in _paths(self.branches)
        )
        return "A tree, path by path.\n" + "\n".join(f"{path}." for path in paths)

    def svg(self) -> str:
        paths = list(_paths(self.branches))
        levels = [[path[depth] for path in paths if len(path) > depth] for depth in range(max(map(len, paths)))]
        edges = [46 + max(30, *(text_width(step.p) for step in level)) for level in levels]
        labels = [10 + max(text_width(step.label) for step in level) for level in levels]
        starts = list(accumulate(map(sum, zip(edges, labels, strict=True)), initial=6.0))
        notes = max(text_width(step.note) for path in paths for step in path)
        canvas = self.canvas(starts[-1] + notes + 16, 40 * len(paths) + 4)
        rows = count(22, 40)

        def draw(branches: Sequence[Branch], depth: int, start: float) -> float:
            """Draw the branches that leave one node, and return that node's height."""
            x = starts[depth] + edges[depth]
            ends = [draw(b.branches, depth + 1, x + labels[depth]) if b.branches else next(rows) for b in branches]
            y = (ends[0] + ends[-1]) / 2
            for branch, end in zip(branches, ends, strict=True):
                canvas.lines([(start, y), (x, end)])
                if branch.branches:
                    canvas.text(branch.label, x + labels[depth] / 2, end)
                else:
                    canvas.text(branch.label, x + 5, end, "start")
                if branch.note:
                    canvas.text(branch.note, starts[depth + 1] + 10, end, "start", fill=DARK)
            for branch, end in zip(branches, ends, strict=True):
                clear = 9 + abs(end - y) / edges[depth] * text_width(branch.p) / 2
                along = 0.55 if len(branches) < 3 else 0.72
                place = start + (x - start) * along, y + (end - y) * along + (clear if end > y else -clear)
                canvas.text(branch.p, *place, halo=True, font_size=12)
            return y

        canvas.add("circle", 6, draw(self.branches, 0, 6), 2.5)
        return canvas.svg()


class Galton(Figure):
    rows: Annotated[int, Field(ge=1, le=30)]
    first_bin: int = 0
    marked: tuple[int, ...] = ()
    path: Annotated[str, Field(pattern="^[LR]*$")] = ""

    @model_validator(mode="after")
    def _fit(self) -> Self:
        if len(self.path) > self.rows:
            raise ValueError(f"the path has more than {self.rows} bounces")
        if any(not 0 <= number - self.first_bin <= self.rows for number in self.marked):
            raise ValueError(f"the bins are {self.first_bin} to {self.first_bin + self.rows}")
        return self

    def data(self) -> str:
        text = (
            f"A Galton board with {self.rows} row{'s' * (self.rows > 1)} of pegs above {self.rows + 1} bins, "
            f"numbered {self.first_bin} to {self.first_bin + self.rows} from left to right."
        )
        text += f" Shaded: bin {', '.join(map(str, self.marked))}." * bool(self.marked)
        bounces = ", ".join("left" if step == "L" else "right" for step in self.path)
        return text + f" A ball bounces {bounces}." * bool(self.path)

    def svg(self) -> str:
        gap = min(32, max(20, 340 / (self.rows + 1)))
        drop, middle = gap * 0.68, 2 + gap * (self.rows + 1) / 2
        floor = 34 + drop * self.rows + 24
        canvas = self.canvas(2 * middle, floor + 22)
        for index in range(self.rows + 1):
            left, number = 2 + gap * index, index + self.first_bin
            if number in self.marked:
                canvas.add("rect", left, floor - 26, gap, 26, fill=GREY)
            canvas.lines([(left, floor - 30), (left, floor), (left + gap, floor), (left + gap, floor - 30)])
            canvas.text(str(number), left + gap / 2, floor + 11, font_size=12)
        for row in range(self.rows):
            for peg in range(row + 1):
                canvas.add("circle", middle + gap * (peg - row / 2), 34 + drop * row, 2.6, fill=DARK)
        shifts = accumulate((gap / 2 if step == "R" else -gap / 2 for step in self.path), initial=0.0)
        route = [(middle, 9.0), *((middle + shift, 27 + drop * row) for row, shift in enumerate(shifts))]
        if len(self.path) == self.rows:
            route.append((route[-1][0], floor - 5))
        canvas.lines(route, stroke_width=1.7, stroke_linejoin="round")
        canvas.add("circle", middle, 8, 5.5, fill="white", stroke=INK, stroke_width=1.5)
        return canvas.svg()
