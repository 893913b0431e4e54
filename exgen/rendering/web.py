"""Markdown as HTML, with no script and no inline style."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING

from exgen.rendering.markdown import Node, has_row_headers, parse, run_in
from exgen.rendering.mathml import mathml, nestable
from exgen.rendering.unicode_math import unicode_math

if TYPE_CHECKING:
    from exgen.rendering.figures import Figure

# Chromium misplaces these marks, so math.css sets them.
_MARKS = {
    '<mo stretchy="true">\u0332': '<mo class="bar">\u0332',
    '<mo stretchy="false">\u20d7': '<mo stretchy="false" class="arrow">→',
    "<mo>′": '<mo class="prime">′',
}
_LONG = 30  # elements of MathML, which does not wrap, that may be wider than a phone
_WIDE = 18  # and likewise characters
_ELEMENTS = {"paragraph": "p", "emphasis": "em", "strong": "strong", "quote": "blockquote"}


@dataclass(frozen=True, slots=True)
class _Writer:
    math: Callable[[str, bool], str]
    figure: Callable[["Figure"], str]
    table: str  # a template for a table's rows
    align: str  # the attribute that says which way a cell is set

    def write(self, node: Node) -> str:
        match node.tag:
            case "text":
                return escape(node.info, quote=False)
            case "math" | "display":
                return self.math(node.info, node.tag == "display")
            case "code":
                return f"<code>{escape(node.info)}</code>"
            case "listing":
                return f"<pre><code>{escape(node.info)}</code></pre>"
            case "hardbreak":
                return "<br>"
            case "rule":
                return "<hr>"
            case "figure":
                figure = node.figure
                caption = f"<figcaption>{escape(figure.caption)}</figcaption>" if figure.caption else ""
                return f"<figure>{self.figure(figure)}{caption}</figure>"
            case "table":
                head, *body = (self._row(node, row) for row in node.children)
                return self.table.format(f"<thead>{head}</thead><tbody>{''.join(body)}</tbody>")
            case "item":
                return f"<li>{self.write(run_in(Node('document', node.children)))}</li>"
        inner = "".join(map(self.write, node.children))
        match node.tag:
            case "link":
                return f'<a href="{escape(node.info)}">{inner}</a>'
            case "list":
                return f"<ul>{inner}</ul>" if node.info is None else f'<ol start="{node.info}">{inner}</ol>'
            case "heading":  # below the page's title and the problem's
                return f"<h3>{inner}</h3>"
        element = _ELEMENTS.get(node.tag)
        return f"<{element}>{inner}</{element}>" if element else inner

    def _row(self, table: Node, row: Node) -> str:
        cells = []
        for column, (cell, side) in enumerate(zip(row.children, table.info, strict=True)):
            scope = "col" if row is table.children[0] else "row" if column == 0 and has_row_headers(table) else ""
            tag, scope = ("th", f' scope="{scope}"') if scope and cell.children else ("td", "")
            cells.append(
                f'<{tag}{scope} {self.align}="{side}">{self._name(cell) if scope else self.write(cell)}</{tag}>'
            )
        return f"<tr>{''.join(cells)}</tr>"

    def _name(self, node: Node) -> str:
        """Text that names a column or a control. A screen reader leaves bare MathML out of a name."""
        markup = self.write(node)
        if [child.tag for child in node.children] == ["math"]:
            return markup.replace("<math", f'<math aria-label="{escape(unicode_math(node.children[0].info))}"', 1)
        return markup

    def convert(self, markdown: str, inline: bool) -> str:
        document = parse(markdown)
        return self._name(run_in(document)) if inline else self.write(document)


def _scrollable(latex: str, display: bool) -> str:
    markup = mathml(latex, display)
    for mark, placed in _MARKS.items():
        markup = markup.replace(mark, placed)
    if display:
        return f'<span class="formula" tabindex="0">{markup}</span>'
    long = markup.count("<m") > _LONG or len(re.sub("<[^>]*>", "", markup)) > _WIDE
    return f'<span class="long" tabindex="0">{markup}</span>' if long else markup


# What can scroll sideways on a phone takes the focus, so that a keyboard can scroll it too.
_PAGE = _Writer(
    _scrollable, lambda figure: figure.html(), '<div class="data" tabindex="0"><table>{}</table></div>', "class"
)


@lru_cache(maxsize=1024)
def to_html(markdown: str, inline: bool = False) -> str:
    """A fragment with MathML, styled by fonts/math.css. `inline` drops the `<p>` of a lone paragraph."""
    return _PAGE.convert(markdown, inline)


def _delimited(latex: str, display: bool) -> str:
    body = escape(" ".join(nestable(latex).split()), quote=False)
    return rf"\[{body}\]" if display else rf"\({body}\)"


def to_lms_html(
    markdown: str,
    image: Callable[["Figure"], tuple[str, int]],
    inline: bool = False,
    math: Callable[[str, bool], str] = _delimited,
) -> str:
    r"""A fragment that needs no style sheet, by default with `\( \)` math. `image` gives a figure's URL and width."""

    def picture(figure: "Figure") -> str:
        url, width = image(figure)
        return f'<img src="{escape(url)}" alt="{escape(figure.describe())}" width="{width}">'

    return _Writer(math, picture, '<table border="1" cellpadding="5">{}</table>', "align").convert(markdown, inline)
