"""Set each inserted value into the text around it: x^{-12}, (-3)^2, x - 3 and never + -3 or 1x.

Jinja leaves every value between two marks. What surrounds a value is known only once loops and branches have run.
"""

import re
from functools import lru_cache
from typing import Literal

Style = Literal["markdown", "plain", "typed"]
NUMBER, ROUNDED, TEXT, MATH = "n", "r", "t", "m"

VALUE = re.compile("\x02(.)([^\x02\x03]*)\x03", re.DOTALL)
VERBATIM = re.compile(
    r"""( [0-9{]  # a search is quickest where one class of characters starts every match
      (?: (?<!\{) [0-9.]*+ (?=[-0-9./e%]{0,60}\x03) (?<!\.) (?<![^0-9.]1)  # an inserted number's digits, but for 1
        | (?<=\{) "kind": [^\n\x02]*+ (?=\n```) ) )  # a figure's data""",
    re.VERBOSE,
)
STAND_IN = "\U0001fbf7"  # a digit too, but one that hardly any text has
DOLLAR = re.compile(r"\\.|\$\$?", re.DOTALL)
MONEY = re.compile(r"\$(?=\d)(?![^$]*[^\s$]\$(?!\d))")  # no later dollar could close it
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
TAKES_TWO = r"\\(?:[dt]?frac|[dt]?binom|overset|underset)"
TAKES_ONE = r"\\(?:sqrt(?:\[[^]]*\])?|text\w*|math\w+|operatorname|(?:wide)?(?:hat|tilde)|bar|vec|overline|boxed)"
WANTS_GROUP = re.compile(rf"(?:[\^_]|{TAKES_ONE}|{TAKES_TWO}(?:\s*{GROUP})?)$")
RELATIONS = "le|ge|leq|geq|lt|gt|ne|neq|approx|in|to|mapsto|sim|equiv|mid|quad|qquad|implies|Rightarrow|lceil|lfloor"
OPENS_TERM = re.compile(rf"(?:^|[=<>(\[{{,;:&|$]|\\\\|\\[ ,;]|\\(?:{RELATIONS})|\\(?:begin|text\w*){GROUP})$")
TAKES_FACTOR = re.compile(rf"(?:/|\\(?:div|ln|lg|exp)|\\log(?:_(?:\w|{GROUP}))?)$")
SUBSCRIPT = re.compile(r"_\{[^{}]*$")
LETTER = re.compile(
    r"\s*(?:[A-Za-z]|\\(?:alpha|beta|gamma|delta|(?:var)?epsilon|eta|theta|lambda|mu|sigma|sqrt|ln)(?![a-z]))"
)


def marked(kind: str, text: str) -> str:
    return f"\x02{kind}{text}\x03"


def typeset(output: str, style: Style) -> str:
    if "\x02" not in output:
        return output
    if STAND_IN in output:
        return _typeset(output, style)
    # Instances differ mostly in what is passed on as it stands, so the rest is set once for them all.
    pieces = VERBATIM.split(output)
    pieces[::2] = _set_around(STAND_IN.join(pieces[::2]), style)
    return "".join(pieces)


@lru_cache(maxsize=4096)
def _set_around(shape: str, style: Style) -> list[str]:
    return _typeset(shape, style).split(STAND_IN)


def _typeset(output: str, style: Style) -> str:
    text, *rest = VALUE.split(output.replace("\x02" + ROUNDED, "\x02" + NUMBER))
    if style != "markdown":
        for kind, value, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            bracket = style == "typed" and kind == NUMBER and not value.replace(".", "").isdigit()
            text += (f"({value})" if bracket else value) + after
        return text
    in_math, scanned = False, 0
    for i in range(0, len(rest), 3):
        kind, value, after = rest[i : i + 3]
        if "$" in text[scanned:]:
            in_math = _ends_in_math(text, scanned, in_math, "".join(rest[i + 1 :]))
        scanned = len(text)
        if not in_math:
            text += _in_prose(kind, value)
        elif _wants_group(text[-160:].rstrip()):
            text += "{" + _latex(kind, value) + "}"
        elif kind == NUMBER:
            text = _with_number(
                text, value, after or "".join(rest[i + 4 : i + 5] if rest[i + 3 : i + 4] == [TEXT] else ())
            )
            scanned = len(text)
        else:
            text += " " * bool(re.search(r"\\[A-Za-z]+$", text[-20:])) + value
        text += after
    return text


def _wants_group(before: str) -> bool:
    last = before[-1:]  # it mostly settles the matter, and the search is slow
    return last in ("^", "_") or ((last in ("}", "]") or last.isalnum()) and bool(WANTS_GROUP.search(before)))


def _in_prose(kind: str, value: str) -> str:
    if kind == MATH or (kind == NUMBER and "e" in value):
        return f"${_latex(kind, value)}$"
    return value.replace("-", "−") if kind == NUMBER else value


def _ends_in_math(text: str, start: int, in_math: bool, following: str) -> bool:
    for found in DOLLAR.finditer(text, start):
        if found[0][0] == "$" and (in_math or not MONEY.match(text[found.start() :] + following)):
            in_math = not in_math
    return in_math


def _latex(kind: str, value: str) -> str:
    if kind != NUMBER or value.replace(".", "").isdigit():
        return value
    if "/" in value:
        top, bottom = value.lstrip("-").split("/")
        return "-" * value.startswith("-") + rf"\frac{{{top}}}{{{bottom}}}"
    return re.sub(r"e(-?\d+)", r" \\times 10^{\1}", value).replace("%", r"\%").replace("∞", r"\infty ")


def _closes_bars(before: str) -> bool:
    return before.endswith("|") and before.rpartition("$")[2].count("|") % 2 == 0


def _with_number(text: str, value: str, after: str) -> str:
    before, following = text[-160:].rstrip(), after.lstrip()
    negative, last = value.startswith("-"), before[-1:]
    raised = following[:1] in ("^", "!")
    if negative and last == "+" and not raised and not OPENS_TERM.search(before[:-1].rstrip()):
        text, value, negative, last = text.rstrip()[:-1] + "- ", value[1:], False, "-"
    latex = _latex(NUMBER, value)
    follows_term = negative and (not OPENS_TERM.search(before) or _closes_bars(before))
    split = "e" in value and TAKES_FACTOR.search(before)  # 1/2 × 10⁻⁹ is not 1/(2 × 10⁻⁹)
    if (raised and (negative or "\\" in latex)) or follows_term or split:
        return text + (rf"\left({latex}\right)" if "\\" in latex else f"({latex})")
    if value in ("1", "-1") and LETTER.match(after) and (last in ("+", "-") or OPENS_TERM.search(before)):
        return text + value[:-1]
    if SUBSCRIPT.search(before):  # w_{12} is two indices side by side
        return text + latex
    # Side by side, 2 and 3 would read as 23.
    times = r" \cdot "
    return text + times * (last.isdigit() and before[-2:-1] not in ("_", "^")) + latex + times * following[:1].isdigit()
