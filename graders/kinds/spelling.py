"""The many ways to type one name, and the tidying that every structured answer gets first."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from graders.errors import Unreadable
from graders.patterns import pattern

LONGEST = 4000
EMPTY = pattern(
    r"\{ ?\}|\[ ?\]|\( ?\)|[∅ø⌀]|\\emptyset|\\varnothing|none|nothing|(?:the )?empty(?: set)?", re.IGNORECASE
)

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
_LETTERS = dict(
    zip(f"{_GREEK} varsigma sigma tau upsilon phi chi psi omega".split(), map(chr, range(945, 970)), strict=True)
)
_LOOKALIKES = str.maketrans(
    "−–—‐‑﹣，、；（）［］｛｝＋－＜＞＝～！＆｜．。’′´０１２３４５６７８９\xa0\u2009\u202f\u3000",
    "------,,;()[]{}+-<>=~!&|..'''0123456789    ",
    "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff$",
)
_DECORATION = pattern(r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|hline)(?![a-zA-Z])|\\[()\[\]!]")
_SPACE = pattern(r"(?<!/)\\[,;: ]|\\q?quad(?![a-zA-Z])")
_FONT = pattern(r"\\(?:text(?:rm|tt)?|math(?:rm|it|bf|sf|cal)|operatorname)\s*\{([^{}]*)\}")
_NEGATION = pattern(
    r"(?:[~!¬-]|not(?=[\s(])|\\(?:neg|lnot|bar|overline)(?![a-zA-Z]))(?=\s*[{(]?[^\W\d])", re.IGNORECASE
)
_TIDY = pattern(r"(?:[-+*/^(){}\[\],;A-Za-z0-9_]|\.(?=[0-9])|(?<=\S) (?=\S))*+")
_BARS = pattern("[\u0304\u0305]")


def tidy(text: str) -> str:
    """The text without what pasting adds: math delimiters, sizing commands, look-alike signs, a full stop."""
    if len(text) > LONGEST:
        raise Unreadable(f"The answer is longer than {LONGEST} characters.", "too-long")
    if _TIDY.fullmatch(text):
        return text
    # A LaTeX row break is set aside so that its second backslash starts no command.
    rows = text.translate(_LOOKALIKES).replace("\r", "\n").split("\\\\")
    text = "\\\\".join(_FONT.sub(r"\1", _SPACE.sub(" ", _DECORATION.sub("", row))) for row in rows)
    text = text.replace("\\{", "{").replace("\\}", "}")
    text = re.sub(r"\s+", lambda run: next((c for c in "\n\t" if c in run[0]), " "), text).strip()
    return text[:-1].rstrip() if text.endswith(".") and not text.endswith("..") else text


@lru_cache(maxsize=1024)
def spelling(name: str) -> str:
    """One form for `x1`, `x_{1}` and `x₁`, and one for `~x1`, `not x1`, `x1'` and `\\bar{x}_1`."""
    name = unicodedata.normalize("NFKD", tidy(name))
    if negation := _NEGATION.match(name):
        name = "¬" + name[negation.end() :].strip().removeprefix("(").removesuffix(")")
    elif re.fullmatch(r"[^\W\d][\w{}]*'", name) or _BARS.search(name):
        name = "¬" + _BARS.sub("", name).removesuffix("'")
    name = re.sub(r"[a-z]+", lambda word: _LETTERS.get(word[0], word[0]), name.replace("varepsilon", "epsilon"))
    return re.sub(r"[\s_{}\\]", "", name) or name


def matches(text: str, spellings: Iterable[str]) -> list[int]:
    """Where the typed name is among these spellings. Capitals matter only if a name is spelt just so."""
    typed, spellings = spelling(text), list(spellings)
    exact = [index for index, name in enumerate(spellings) if name == typed]
    return exact or [index for index, name in enumerate(spellings) if name.casefold() == typed.casefold()]


def quoted(text: str) -> str:
    """A student's text for a message: short, and on one line."""
    text = "".join(c if c.isprintable() else " " for c in text.strip())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun.removesuffix('y')}{'ies' if noun.endswith('y') else 's'}"


def latex_text(text: str) -> str:
    """Plain text, safe inside LaTeX math."""
    words = {"\\": r"}\backslash\text{", "^": r"}\wedge\text{", "~": r"}\sim\text{"}
    escaped = re.sub(r"[\\^~#$%&_{}]", lambda sign: words.get(sign[0], "\\" + sign[0]), " ".join(text.split()))
    return rf"\text{{{escaped}}}"


def latex_name(name: str) -> str:
    """A declared name as LaTeX math: `h12` and `~x_3` get their subscripts, and words stay words."""
    if re.fullmatch(r"\$[^$]+\$", name):
        return name[1:-1]
    if symbol := re.fullmatch(r"(¬?)([A-Za-z])(\d*)", spelling(name)):
        return (r"\neg " if symbol[1] else "") + symbol[2] + (f"_{{{symbol[3]}}}" if symbol[3] else "")
    return latex_text(name)
