"""Markdown as Typst markup. It calls `fitted`, `picture` and `data`, which templates/document.typ defines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, zip_longest

from exgen.rendering.markdown import Node, has_row_headers, parse, printable, run_in
from exgen.rendering.typst_math import string, typst_math

_CALLS = {"emphasis": "emph", "strong": "strong", "quote": "quote(block: true)", "heading": "heading(level: 3)"}
_MARKUP = re.compile(r"""[\\/#\[\]()*_`$<>@~=+;-]|\.(?<![A-Za-z]\.)""")
_TALL = re.compile(r"\\(?:d?frac|d?binom|begin)")
_RELATION = re.compile(r"[=<>+]|\\(?:le|ge|ne|approx|mid|in)\b")
_UNBROKEN = 30  # characters of LaTeX; so short a formula is not split at its relation over two lines
_MAY_OVERFLOW = 50  # characters of LaTeX; measuring a formula costs a second layout


def escape(text: str) -> str:
    """Plain text as markup that prints it exactly, with no curling of quotes."""
    return f"#{string(printable(text))};"


@lru_cache(maxsize=1024)
def to_typst(markdown: str, inline: bool = False) -> str:
    document = parse(markdown)
    if inline:
        return _write(run_in(document))
    blocks = [piece for block in document.children for piece in _split(block)]
    return "\n\n".join(
        f"#block(sticky: true)[{_write(block)}];" if _introduces(block, following) else _write(block)
        for block, following in zip_longest(blocks, blocks[1:])
    )


def _split(block: Node) -> Iterator[Node]:
    """A paragraph as its displayed formulas and the stretches of text between them."""
    if block.tag != "paragraph":
        yield block
        return
    for displayed, group in groupby(block.children, lambda child: child.tag == "display"):
        nodes = list(group)
        if displayed:
            yield from nodes
        elif any(node.tag != "text" or node.info.strip() for node in nodes):
            yield Node("paragraph", nodes)


def _introduces(block: Node, following: Node | None) -> bool:
    """Whether a page must not end between the two."""
    return (
        block.tag == "paragraph" and following is not None and following.tag in ("display", "table", "figure", "list")
    )


def _inline_math(latex: str) -> str:
    formula = typst_math(latex)
    if _TALL.search(latex):  # Typst would let it reach into the lines above and below
        formula = f'#text(top-edge: "bounds", bottom-edge: "bounds")[{formula}];'
    return f"#box[{formula}];" if len(latex) <= _UNBROKEN and _RELATION.search(latex) else formula


def _arguments(nodes: list[Node]) -> str:
    return "".join(f"[{_write(node)}], " for node in nodes)


def _write(node: Node) -> str:
    match node.tag:
        case "text":
            return _MARKUP.sub(r"\\\g<0>", node.info)
        case "math":
            return _inline_math(node.info)
        case "display":
            formula = typst_math(node.info, display=True)
            return f"#fitted({formula});" if len(node.info) > _MAY_OVERFLOW else formula
        case "code" | "listing":
            return f"#raw({string(node.info)}, block: {str(node.tag == 'listing').lower()});"
        case "hardbreak":
            return "#linebreak();"
        case "rule":
            return "#line(length: 100%);"
        case "figure":
            figure = node.figure
            return f"#picture({', '.join(map(string, (figure.svg(), figure.describe(), figure.caption)))});"
        case "list":
            call = "list(" if node.info is None else f"enum(start: {node.info}, "
            return f"#{call}{_arguments(node.children)});"
        case "table":
            cells = _arguments([cell for row in node.children for cell in row.children])
            return f"#data(({', '.join(node.info)},), {str(has_row_headers(node)).lower()}, {cells});"
    inner = ("\n\n" if node.tag in ("document", "item", "quote") else "").join(map(_write, node.children))
    if node.tag == "link":
        return f"#link({string(node.info)})[{inner}];"
    return f"#{_CALLS[node.tag]}[{inner}];" if node.tag in _CALLS else inner
