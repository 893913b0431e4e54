"""A formula as Typst math. Every symbol is escaped, so that Typst's own shorthands and names play no part."""

import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

from exgen.rendering import mathml
from exgen.rendering.errors import RenderError

_DELIMITERS = set("()[]{}⌈⌉⌊⌋⟨⟩|‖") | set(mathml.INVISIBLE)
_SPANS = {"\u0305": "overline", "\u0332": "underline", "⏞": "overbrace", "⏟": "underbrace"}
_STYLES = {"b": "bold", "i": "italic", "code": "mono"}


def string(text: str) -> str:
    """A Typst string literal."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


@lru_cache(maxsize=4096)
def typst_math(latex: str, display: bool = False) -> str:
    """With its dollar signs."""
    try:
        body = _row(mathml.tree(latex, display))
    except NotImplementedError as error:
        raise RenderError(f"This formula uses a construct that cannot be printed ({error}).", latex) from None
    return f"$ {body} $" if display else f"${body}$"


def _row(children: Iterable[Element]) -> str:
    # A space beside quoted text would be printed; between anything else, it only keeps names apart.
    return " ".join(filter(None, map(_write, children))).replace(" \x00", "").replace("\x00 ", "").replace("\x00", "")


def _argument(element: Element) -> str:
    return _row([element]) or '""'


def _symbol(text: str) -> str:
    return " ".join(c if c.isalnum() else "\\" + c for c in text if not c.isspace())


def _operator(element: Element) -> str:
    text = mathml.text_of(element)
    if text in mathml.INVISIBLE:
        return ""
    if text.isalpha() and len(text) > 1:
        return f"op({string(text)})"
    symbol = _symbol(text)
    if size := element.get("minsize"):
        symbol = f"stretch({symbol}, size: #{size})"
    if text in "|‖":
        if element.get("stretchy") == "true":
            return f'class("normal", mid({symbol}))'
        side = {"prefix": "opening", "postfix": "closing"}.get(element.get("form", ""), "normal")
        return f'class("{side}", {symbol})'
    if text == "∣":
        return f'class("relation", {symbol})'
    unspaced = element.get("rspace") == "0" and (text == "," or element.get("lspace") == "0")
    return f'class("normal", {symbol})' if unspaced and text not in _DELIMITERS else symbol


def _group(row: Element) -> str:
    if mathml.is_binomial(row):
        return f"binom({_argument(row[1][0])}, {_argument(row[1][1])})"
    body = _row(row)
    ends = (row[0], row[-1]) if len(row) > 1 else ()
    if ends and all(end.text in _DELIMITERS and end.get("stretchy") != "false" for end in ends):
        body = f"lr({_symbol(_visible(ends[0]))} {_row(row[1:-1])} {_symbol(_visible(ends[1]))})"
    if colour := row.get("mathcolor"):
        return f"#text(rgb({string(colour)}), ${body}$);"
    return _styled(row, body)


def _visible(element: Element) -> str:
    return mathml.text_of(element).strip(mathml.INVISIBLE)


def _styled(element: Element, body: str) -> str:
    style = {"true": "display", "false": "inline"}.get(element.get("displaystyle", ""))
    return f"{style}({body})" if style and body else body


def _scripted(element: Element) -> str:
    base, *scripts = element
    body = _argument(base)
    accent = mathml.accent_of(element)
    if span := _SPANS.get(accent or scripts[0].text or ""):
        return f"{span}({body})"
    if accent:
        return f"accent({body}, {string(accent)})"
    if element.tag == "msup" and (primes := {"′": 1, "″": 2, "‴": 3}.get(mathml.text_of(scripts[0]))):
        return f"attach({body}, tr: primes(#{primes}))"
    places = {"msub": "b", "munder": "b", "msup": "t", "mover": "t"}.get(element.tag, "bt")
    attached = ", ".join(f"{place}: {_argument(script)}" for place, script in zip(places, scripts, strict=True))
    if element.tag.startswith("ms"):
        return f"attach(scripts({body}), {attached})"
    # In a line of text, a sum's limits move to its side.
    return f"attach(limits({body}, inline: #{str(base.text not in mathml.BIG).lower()}), {attached})"


def _table(table: Element) -> str:
    if mathml.is_aligned(table):
        rows = [" & ".join(f"display({_row(cell) or 'zws'})" for cell in _spread(row)) for row in table]
        return f"mat(delim: #none, row-gap: #0.7em, {'; '.join(rows)})"

    def placed(cell: Element) -> str:
        sides = mathml.classes(cell)
        return "& " * ("left" in sides) + _argument(cell) + " &" * ("right" in sides)

    rows = [", ".join(map(placed, row)) for row in table]
    across = "".join(f"{n}," for n, row in enumerate(table) if len(row) and "rule-top" in mathml.classes(row[0]))
    down = "".join(f"{n}," for n, cell in enumerate(table[0], 1) if "rule-right" in mathml.classes(cell))
    rules = f"augment: #(hline: ({across}), vline: ({down}))"
    return f"mat(delim: #none, column-gap: #0.9em, row-gap: #0.4em, {rules}, {'; '.join(rows)})"


def _spread(row: Element) -> list[Element]:
    """An aligned row's cells, with a gap before each pair of columns after the first."""
    for cell in row[2::2]:
        cell.insert(0, Element("mspace", width="2em"))
    return list(row)


def _write(element: Element) -> str:
    match element.tag:
        case "mi":
            text = mathml.text_of(element)
            if len(text) > 1:
                return f"op({string(text)})"
            return f"upright({_symbol(text)})" if element.get("mathvariant") == "normal" else _symbol(text)
        case "mn":
            text = mathml.text_of(element)
            return text if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else _symbol(text)
        case "mo":
            return _operator(element)
        case "mtext":
            body = f"#{string(mathml.text_of(element))};"
            for inner in element.iter():
                body = f"#math.{_STYLES[inner.tag]}[{body}];" if inner.tag in _STYLES else body
            return f"\x00{body}\x00"
        case "mspace":
            width = "-0.1667em" if "back" in mathml.classes(element) else element.get("width")
            if width in (None, "0", mathml.OPERATOR_GAP):
                return ""
            if not re.fullmatch(r"-?[\d.]+(em|pt|mm|cm|in)", width):
                raise NotImplementedError(f"a space of {width}")
            return f"#h({width});"
        case "mrow" | "mstyle" | "mpadded" | "mtd":
            return _group(element)
        case "mfrac":
            top, bottom = map(_argument, element)
            if element.get("linethickness") == "0":
                return f"vec(delim: #none, {top}, {bottom})"
            return _styled(element, f"frac({top}, {bottom})")
        case "msqrt":
            return f"sqrt({_row(element) or 'zws'})"
        case "mroot":
            return f"root({_argument(element[1])}, {_argument(element[0])})"
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _scripted(element)
        case "mtable":
            return _table(element) if len(element) else ""
        case "mphantom":
            return f"#hide(${_row(element)}$);"
        case "menclose" if element.get("notation") == "box":
            return f"#box(stroke: 0.5pt, outset: (y: 0.35em), inset: (x: 0.3em), ${_row(element)}$);"
        case "menclose":
            return f"cancel({_row(element) or 'zws'})"
    raise NotImplementedError(element.tag)
