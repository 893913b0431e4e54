"""Markdown as a small tree, which each format walks.

Math and figures are lifted out before the Markdown parser sees the text. So a `|` in a formula splits no cell, a
`_` or `*` in one starts no emphasis, and a line of one that begins with `-` starts no list.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import pyromark

if TYPE_CHECKING:
    from exgen.rendering.figures import Figure


class Node(NamedTuple):
    """A leaf (`text`, `code`, `listing`, `math`, `display`, `figure`) has its source as `info`."""

    tag: str
    children: list["Node"]
    info: Any = None

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def figure(self) -> "Figure":
        from exgen.rendering.figures import read_figure

        return read_figure(self.info)

    @property
    def runs_on(self) -> bool:
        """Whether it belongs inside a paragraph."""
        return self.tag not in {"paragraph", "heading", "list", "quote", "table", "listing", "figure", "rule"}


FIGURE = r"```figure[ \t]*\n(?P<figure>.*?)\n[ \t]*```"
PIECES = re.compile(
    rf"""(?=[`~$\\<])(?: {FIGURE}
    | (?P<kept> (?P<ticks>`+|~~~+)(?![`~]) .+? (?<!`)(?P=ticks)(?!`) | \\[^\n] | <https?://[^\s<>]+> )
    | \$\$ (?P<display> (?:\\.|[^\\$])+? ) \$\$
    | \$ (?!\s) (?P<math> (?:\\.|\n(?![ \t]*\n)|[^\\$\n])++ ) (?<!\s) \$ (?!\d)  # so "$5 and $10" is money
    | < )""",
    re.VERBOSE | re.DOTALL,
)
SLOT = re.compile("\ue000(\\d+)\ue001")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000\ue001]")
_TALL = re.compile(r"\\frac|\\begin")
_NEGATIVE = re.compile(r"(?<=[\s(\[{])-(?=\d)")
_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_TAGS = {"BlockQuote": "quote", "CodeBlock": "listing", "TableHead": "row", "TableRow": "row", "TableCell": "cell"}
_LINKS = ("https://", "http://", "mailto:")


def printable(text: str) -> str:
    """Without control characters, which no format can show and a terminal would obey."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def lift(source: str) -> tuple[str, list[Node]]:
    """The text with a numbered slot in place of each formula and figure, and what the slots hold."""
    pieces: list[Node] = []

    def replace(match: re.Match[str]) -> str:
        tag = match.lastgroup
        if tag is None:
            return r"\<"  # raw HTML is text
        if tag == "kept":
            return match[0]
        pieces.append(Node(tag, [], match[tag].strip()))
        slot = f"\ue000{len(pieces) - 1}\ue001"
        if tag != "figure":
            return slot
        line = match.string[: match.start()].rpartition("\n")[2]
        indent = line if line.isspace() else ""
        return f"\n\n{indent}{slot}\n\n{indent}"

    return PIECES.sub(replace, printable(source)), pieces


def restore(text: str, pieces: list[Node]) -> str:
    """Lifted text as its author wrote it."""

    def source(match: re.Match[str]) -> str:
        piece = pieces[int(match[1])]
        fence = "$$" if piece.tag == "display" else "$"
        return f"{fence}{piece.info}{fence}"

    return SLOT.sub(source, text).replace(r"\<", "<")


def parse(source: str) -> Node:
    text, pieces = lift(source)
    stack = [Node("document", [])]
    events: Any = _PARSER.events(text)
    for event in events:
        siblings = stack[-1].children
        if isinstance(event, str):
            siblings.append(Node("text", [], " ") if event == "SoftBreak" else Node(event.lower(), []))
            continue
        ((name, value),) = event.items()
        if name == "Start":
            stack.append(_opened(value))
        elif name == "End":
            node = _closed(stack.pop(), pieces)
            stack[-1].children.append(node)
        elif name == "Code":
            siblings.append(Node("code", [], value))
        elif stack[-1].tag == "listing":
            siblings.append(Node("text", [], value))
        else:
            for index, part in enumerate(SLOT.split(_with_minus(value, siblings))):
                if part:
                    siblings.append(pieces[int(part)] if index % 2 else Node("text", [], part))
    return stack[0]


def _with_minus(text: str, before: list[Node]) -> str:
    """A hyphen that starts a number is a minus. That of `1-2` or `$k$-1` is not known to be."""
    last = " " if not before else before[-1].info[-1] if before[-1].tag == "text" else "x"
    return _NEGATIVE.sub("−", last + text)[1:] if "-" in text else text


def _opened(start: str | dict[str, Any]) -> Node:
    """`info` is a list's first number (None for bullets), a table's alignments, a heading's level or an address."""
    if isinstance(start, str):
        return Node(_TAGS.get(start, start.lower()), [])
    ((name, info),) = start.items()
    if name == "Heading":
        info = int(info["level"][1])
    elif name in ("Link", "Image"):
        info = info["dest_url"]
        if name == "Image" or not info.startswith(_LINKS):
            return Node("unlinked", [], info)
    elif name == "Table":
        info = tuple(side.lower().replace("none", "center") for side in info)
    return Node(_TAGS.get(name, name.lower()), [], info)


def _closed(node: Node, pieces: list[Node]) -> Node:
    if node.tag == "listing":
        return Node("listing", [], restore("".join(child.info for child in node.children), pieces).rstrip("\n"))
    if node.tag == "paragraph" and [child.tag for child in node.children] == ["figure"]:
        return node.children[0]
    if node.tag == "item":  # the parser leaves the text of a tight list bare
        blocks: list[Node] = []
        for child in node.children:
            if not child.runs_on:
                blocks.append(child)
            elif blocks and blocks[-1].tag == "paragraph":
                blocks[-1].children.append(child)
            else:
                blocks.append(Node("paragraph", [child]))
        return Node("item", blocks)
    return node


def run_in(document: Node) -> Node:
    """A text of one paragraph without the paragraph, to follow a label on its line."""
    match document.children:
        case [Node("paragraph", [Node("math", _, latex)])] if _TALL.search(latex):  # alone, it has room to be legible
            return Node("span", [Node("math", [], rf"\displaystyle {latex}")])
        case [Node("paragraph", children)]:
            return Node("span", children)
    return document


def has_row_headers(table: Node) -> bool:
    """A blank corner marks a two-way table, whose first column names its rows."""
    return not table.children[0].children[0].children
