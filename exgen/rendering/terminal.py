"""Markdown as plain text."""

import textwrap
import unicodedata
from collections.abc import Sequence

from exgen.rendering.labels import option_letter
from exgen.rendering.markdown import Node, parse, printable
from exgen.rendering.unicode_math import unicode_math

_GLUE = "\ue000"  # a space at which no line ends


def to_text(markdown: str, width: int | None = None) -> str:
    """Unicode math, aligned tables, and each figure as its data. Paragraphs wrap if a width is given."""
    return _finished(_block(parse(markdown), width))


def part_text(label: str, prompt: str, options: Sequence[str], *notes: str, width: int = 100) -> str:
    """A part's prompt, its lettered options and some notes in plain text, all hanging from its label."""
    marker = f"{label:<3} "
    room = width - len(marker)
    lettered = (_hanging(f"  {option_letter(index)}. ", parse(option), room) for index, option in enumerate(options))
    lines = [_block(parse(prompt), room), *lettered, *(_wrapped(printable(note), room) for note in notes)]
    return _finished(_hang(marker, "\n".join(filter(None, lines))))


def _finished(text: str) -> str:
    return printable(text.replace(_GLUE, " "))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _inline(node: Node) -> str:
    match node.tag:
        case "text" | "code":
            return str(node.info)
        case "math":
            text = unicode_math(node.info)
            return text.replace(" ", _GLUE) if len(text) < 30 else text
        case "display":
            return "\n" + textwrap.indent(unicode_math(node.info), "    ").replace(" ", _GLUE) + "\n"
        case "hardbreak":
            return "\n"
    text = "".join(map(_inline, node.children))
    return f"{text} ({node.info})" if node.tag == "link" and text != node.info else text


def _wrapped(text: str, width: int | None) -> str:
    lines = [line.strip(" ") for line in text.split("\n") if line.strip(" ")]
    if width:
        lines = [textwrap.fill(line, max(width, 20), break_long_words=False, break_on_hyphens=False) for line in lines]
    return "\n".join(lines)


def _hanging(marker: str, node: Node, width: int | None) -> str:
    return _hang(marker, _block(node, width and width - len(marker)))


def _hang(marker: str, text: str) -> str:
    return marker + textwrap.indent(text, " " * len(marker))[len(marker) :]


def _table(table: Node) -> str:
    rows = [[" ".join(_inline(cell).split()) for cell in row.children] for row in table.children]
    widths = [max(map(_cells, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["─" * width for width in widths])

    def padded(cell: str, width: int, side: str) -> str:
        padding = " " * (width - _cells(cell))
        return padding + cell if side == "right" else cell + padding

    return "\n".join("  ".join(["", *map(padded, row, widths, table.info)]).rstrip() for row in rows)


def _block(node: Node, width: int | None) -> str:
    match node.tag:
        case "document" | "item":
            return ("\n" if node.tag == "item" else "\n\n").join(_block(child, width) for child in node.children)
        case "quote":
            return _hanging("  ", Node("document", node.children), width)
        case "list":
            return "\n".join(
                _hanging("• " if node.info is None else f"{number}. ", item, width)
                for number, item in enumerate(node.children, node.info or 0)
            )
        case "table":
            return _table(node)
        case "listing":
            return textwrap.indent(node.info, "    ")
        case "figure":
            figure = node.figure
            return _wrapped(f"Figure: {figure.caption}\n" * bool(figure.caption) + figure.describe(), width)
        case "rule":
            return "─" * 20
    return _wrapped(_inline(node), width)
