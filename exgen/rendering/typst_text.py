"""Markdown as Typst markup. It calls `fitted`, `picture` and `data`, which templates/document.typ defines."""

import re
from functools import lru_cache

from exgen.rendering.markdown import Node, has_row_headers, parse, printable, run_in
from exgen.rendering.typst_math import string, typst_math

_CALLS = {"emphasis": "emph", "strong": "strong", "quote": "quote(block: true)", "heading": "heading(level: 3)"}
_MARKUP = re.compile(r"""[\\/#\[\]()*_`$<>@~=+;-]|\.(?<![A-Za-z]\.)""")
_MAY_OVERFLOW = 50  # characters of LaTeX; measuring a formula costs a second layout


def escape(text: str) -> str:
    """Plain text as markup that prints it exactly, with no curling of quotes."""
    return f"#{string(printable(text))};"


@lru_cache(maxsize=1024)
def to_typst(markdown: str, inline: bool = False) -> str:
    document = parse(markdown)
    return _write(run_in(document) if inline else document)


def _arguments(nodes: list[Node]) -> str:
    return "".join(f"[{_write(node)}], " for node in nodes)


def _write(node: Node) -> str:
    match node.tag:
        case "text":
            return _MARKUP.sub(r"\\\g<0>", node.info)
        case "math":
            return typst_math(node.info)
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
