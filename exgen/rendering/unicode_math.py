"""A formula as one would write it in a plain-text message: `m ≥ (1/ε)(ln |H| + ln(1/δ))`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from exgen.rendering import mathml
from exgen.rendering.mathml import APPLY, BIG, INVISIBLE

_RAISED = dict(zip("0123456789+−=()nikmdjrtxT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏᵐᵈʲʳᵗˣᵀ", strict=True))
_LOWERED = dict(zip("0123456789+−=()ijkmntx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₜₓ", strict=True))
_UNSPACED = set("|‖¬∂∇∀∃∞′″⋯…√") | BIG
_OPENING, _CLOSING = "([{⌈⌊⟨", ")]}⌉⌋⟩"
_TERM = re.compile(r"[\w.,′!\u0300-\u036f]*")
_FACTOR = re.compile(
    r"(\d[\d.,]*|[^\W\d])?[\u0300-\u036f]?[" + "".join([*_RAISED.values(), *_LOWERED.values()]) + "]*!?"
)
_GAP = "\x00"  # a space, needed only if a letter or digit follows


@lru_cache(maxsize=4096)
def unicode_math(latex: str) -> str:
    text = _write(mathml.tree(latex, display=True), tight=False)
    return _tidy(text).replace("\x01", " ").replace("∣", "|")


def _tidy(text: str) -> str:
    text = re.sub(f"{_GAP}+(?=[\\w√∑∏∫|#−])", " ", text).replace(_GAP, "")
    return re.sub(" +", " ", text).strip(" ")


def _flat(children: Iterable[Element]) -> Iterator[Element]:
    for child in children:
        if child.tag == "mrow" and not mathml.is_binomial(child) and all(part.tag != "mtable" for part in child):
            yield from _flat(child)
        elif child.tag != "mspace" or child.get("width"):
            yield child


def _row(children: Iterable[Element], tight: bool) -> str:
    items = list(_flat(children))
    parts = [_write(item, tight) for item in items]
    for index, item in enumerate(items):
        if item.tag != "mfrac" and item.text not in ("+", "−", "±"):
            continue
        before, after = "".join(parts[:index]).rstrip(" " + _GAP), "".join(parts[index + 1 :]).lstrip(" " + _GAP)
        starts = not before or _separates(before[-1], _OPENING)
        if item.tag == "mo" and starts:
            parts[index] = parts[index].strip()  # a sign
        elif item.tag == "mfrac" and not (starts and (not after or _separates(after[0], _CLOSING + "."))):
            parts[index] = f"({parts[index]})"
    return "".join(parts)


def _separates(character: str, brackets: str) -> bool:
    """Whether a fraction beside this character is safe without brackets."""
    return character in brackets + ",;" or (_is_infix(character) and character not in "÷∕")


def _is_infix(text: str) -> bool:
    return len(text) == 1 and text not in _UNSPACED and (unicodedata.category(text) == "Sm" or text in "·:")


def _operator(element: Element, tight: bool) -> str:
    text = mathml.text_of(element)
    if text in INVISIBLE:
        return _GAP if text == APPLY else ""
    left, right = ("" if tight or element.get(side) == "0" else " " for side in ("lspace", "rspace"))
    if text in ",;":
        return text + right
    if text in BIG:
        return text + _GAP
    return left + text + right if _is_infix(text) and element.get("form") != "prefix" else text


def _operand(element: Element, simple: re.Pattern[str]) -> str:
    """In brackets, unless it is `simple`, one bracketed group or a function of one."""
    text = _tidy(_write(element, tight=False))
    outside, count = text, 1
    while count:
        outside, count = re.subn(r"[(\[⌈⌊][^()\[\]⌈⌉⌊⌋]*[)\]⌉⌋]", "\x02", outside)
    whole = re.fullmatch(r"([PCE]|Pr|ln|lg|log₂?|exp|Var|√)?\x02!?|\|[^|]*\|", outside)
    return text if whole or simple.fullmatch(text) else f"({text})"


def _script(element: Element, sign: str) -> str:
    text = _tidy(_write(element, tight=True))
    small = _RAISED if sign == "^" else _LOWERED
    if not text.strip("′″‴†"):
        return text
    if text in ("∗", "*", "∘"):
        return "°" if text == "∘" else "*"
    if all(character in small for character in text) and not (text.isalpha() and len(text) > 2):
        return "".join(small[character] for character in text)
    bare = len(text) == 1 or (sign == "_" and text.isalnum())
    return f"{sign}{text}{_GAP}" if bare else f"{sign}({text})"


def _scripted(element: Element) -> str:
    base, *scripts = element
    text = _write(base, tight=False)
    if accent := mathml.accent_of(element):
        letters = _tidy(text)
        return "".join(letter + accent for letter in letters)
    if scripts[0].text in ("⏟", "⏞"):
        return f"({_tidy(text)})"
    if any(item.tag == "mfrac" for item in _flat([base])) and text[-1] not in _CLOSING:
        text = f"({text})"
    signs = {"msub": "_", "munder": "_", "msup": "^", "mover": "^"}.get(element.tag, "_^")
    core = text.rstrip(" " + _GAP)
    return core + "".join(_script(*pair) for pair in zip(scripts, signs, strict=True)) + text[len(core) :]


def _table(table: Element) -> str:
    rows = [[_tidy(_write(cell, tight=False)) for cell in row] for row in table]
    if not mathml.is_aligned(table):
        return "; ".join(", ".join(cell.rstrip(",") for cell in row) for row in rows)
    width = max((len(row[0]) for row in rows if len(row) > 1), default=0)
    # \x01 is a space that tidying keeps.
    return "\n".join(" ".join([row[0].rjust(width, "\x01"), *row[1:]]) for row in rows if any(row))


def _write(element: Element, tight: bool) -> str:
    match element.tag:
        case "mo":
            return _operator(element, tight)
        case "mi" | "mn" | "mtext":
            return mathml.text_of(element).replace("\xa0", " ").replace("ϵ", "ε")
        case "mspace":
            return _GAP if element.get("width") == mathml.OPERATOR_GAP else " " * ("width" in element.attrib)
        case "mrow" if mathml.is_binomial(element):
            return "{}C({}, {})".format(_GAP, *(_tidy(_write(part, tight)) for part in element[1]))
        case "mrow" if any(part.tag == "mtable" for part in element) and element[0].text == "{":
            return _row(element, tight).removesuffix("}") + "}"
        case "mfrac":
            return f"{_operand(element[0], _TERM)}/{_operand(element[1], _FACTOR)}{_GAP}"
        case "msqrt":
            text = _tidy(_row(element, tight))
            return f"√{text}{_GAP}" if len(text) == 1 or text.isdecimal() else f"√({text})"
        case "mroot":
            return f"{_operand(element[0], _FACTOR)}^(1/{_operand(element[1], _FACTOR)})"
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _scripted(element)
        case "mtable":
            return _table(element)
        case "mphantom":
            return ""
        case "menclose" if "strike" in element.get("notation", ""):
            return "".join(character + "\u0336" for character in _tidy(_row(element, tight)))
    return _row(element, tight)
