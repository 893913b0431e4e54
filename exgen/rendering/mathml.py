"""LaTeX math as MathML. It is the one reader of formulas: the terminal and the PDF are written from its tree."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from exgen.rendering.errors import RenderError

APPLY = "\u2061"  # between a function's name and its argument
INVISIBLE = "\u2061\u2062\u2063\u2064"
BIG = set("∑∏∫∬∮⋃⋂⋀⋁")
OPERATOR_GAP = "0.1667em"  # what the converter puts around `\ln`; an author's own `\,` has more digits

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_WHOLE_LINE = re.compile(r"\\(begin|end)\{(align|gather|equation)\*?\}")

# A strict content security policy forbids `style`, so each declaration becomes a class of math.css.
_CLASSES = {
    "text-align:left": "left",
    "text-align:right": "right",
    "padding-left:0": "flush-left",
    "padding-right:0": "flush-right",
    "padding-left:1em": "gap",
    "border-top": "rule-top",
    "border-bottom": "rule-bottom",
    "border-left": "rule-left",
    "border-right": "rule-right",
    "margin-left": "back",
}


def nestable(latex: str) -> str:
    """`align` and its kin as the forms that LaTeX allows between math delimiters."""
    return _WHOLE_LINE.sub(lambda m: "" if m[2] == "equation" else f"\\{m[1]}{{{m[2]}ed}}", latex).strip()


def _attributes(style: re.Match[str]) -> str:
    classes, colour = [], ""
    for declaration in style[2].replace(" ", "").split(";"):
        name, _, value = declaration.partition(":")
        if name == "color":
            colour = f' mathcolor="{value}"'
        elif found := _CLASSES.get(declaration) or _CLASSES.get(name):
            classes.append(found)
    return style[1] + colour + (f' class="{" ".join(classes)}"' if classes else "")


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool) -> str:
    try:
        markup = _CONVERTER.convert_with_local_state(nestable(latex), displaystyle=display)
    except LatexError as error:
        raise RenderError(f"This formula is not valid LaTeX: {str(error).split(': ', 1)[-1]}", latex) from None
    if ' style="' in markup:
        markup = re.sub(r'(<\w+[^<>]*?) style="([^"]*)"', _attributes, markup)
    return markup.replace("&ApplyFunction;", APPLY)


def tree(latex: str, display: bool) -> Element:
    return fromstring(mathml(latex, display))


def text_of(element: Element) -> str:
    """Without the selectors that pick a style of script letter, which few fonts have."""
    return "".join(element.itertext()).replace("\ufe00", "").replace("\ufe01", "")


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def is_binomial(row: Element) -> bool:
    return len(row) == 3 and row[0].text == "(" and row[1].get("linethickness") == "0"


def is_aligned(table: Element) -> bool:
    """Lines of working, as opposed to a matrix or cases."""
    return table.get("displaystyle") == "true"


def accent_of(element: Element) -> str:
    """The combining character that an `mover` or `munder` puts on its base, if it is an accent."""
    if "true" not in (element.get("accent"), element.get("accentunder")):
        return ""
    mark = element[1].text or ""
    if mark == "\u0332":
        return "\u0305" if element.tag == "mover" else mark
    spacing = dict(
        zip("ˆ¯˜˙¨ˇ˘´`˚→", "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7", strict=True)
    )
    return spacing.get(mark, mark if "\u0300" <= mark <= "\u036f" or "\u20d0" <= mark <= "\u20ff" else "")
