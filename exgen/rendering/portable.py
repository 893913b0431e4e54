"""Markdown that other programs read as we do: figures are linked files, and no formula splits a table's cell."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from exgen.rendering.markdown import SLOT, lift, printable
from exgen.rendering.mathml import nestable

if TYPE_CHECKING:
    from exgen.rendering.figures import Figure


def escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$|&~#]", r"\\\g<0>", printable(text).replace("\n", " "))


def to_markdown(markdown: str, attach: Callable[["Figure"], str], inline: bool = False) -> str:
    """`attach` stores a figure as an SVG file and returns its path. `inline` is for text that follows a label."""
    text, pieces = lift(markdown)

    def written(slot: re.Match[str]) -> str:
        piece = pieces[int(slot[1])]
        if piece.tag == "figure":
            figure = piece.figure
            caption = f"\n\n{escape(figure.caption)}" if figure.caption else ""
            return f"![{escape(figure.describe())}]({attach(figure)}){caption}"
        latex = " ".join(nestable(piece.info).split())
        if "|" in slot.string:
            latex = re.sub(r"\\\| ?|\| ?", lambda bar: r"\Vert " if "\\" in bar[0] else r"\vert ", latex).strip()
            latex = re.sub(r"(\\[vV]ert)$", r"\1{}", latex)
        return f"$${latex}$$" if piece.tag == "display" else f"${latex}$"

    lines = re.sub(r"(?<!\\)\$", r"\\$", text).strip().split("\n")
    result = "\n".join(SLOT.sub(written, line) for line in lines)
    return "\n\n" + result if inline and re.match(r"[|>#]|[-*+] |\d+[.)] ", result) else result
