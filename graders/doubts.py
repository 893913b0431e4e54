"""Numbers that read as a piece of arithmetic, but are as likely to mean something else."""

import math

from graders.decimals import is_rounding
from graders.errors import Unreadable
from graders.formulas import value_of
from graders.patterns import pattern
from graders.reading import read_answer
from graders.real import approximate

_ASIDE = pattern(r"(?: |(?=\([\d.,]++ ?%))\((-?(?:[eE^{]-|[^-+()]){1,40}+)\)[ .]*+$")
_RECURRING = pattern(r"(?<![\d(])\d++(?:\.|,\d*+)\(\d++\)[ .]*+$")
_FLATTENED = pattern(r"\d ?[×xX·⋅] ?10[-−–]\d{1,3}[ .]*+$")  # a superscript, lost in copying
_EITHER_SIGN = pattern(r"(?<![^\s=])\+-")
_RAISED_POINT = pattern(r"(?<![\d.,])0·\d++[ .%]*+$")


def refuse_doubtful(text: str, whole: bool) -> None:
    if _RECURRING.search(text):
        advice = "Write a recurring decimal as a fraction, or * to multiply."
    elif not whole and _FLATTENED.search(text):
        advice = "Write a power of ten as 10^-4, or put spaces round a minus sign."
    elif _EITHER_SIGN.search(text):
        advice = "Give each value by itself, or put a negative number in brackets."
    elif _RAISED_POINT.search(text):
        advice = "Write a decimal with a point on the line, as in 0.5."
    elif (aside := _ASIDE.search(text)) and _restates(text[: aside.start()], aside[1], whole):
        advice = "Give the number once, or write * to multiply."
    else:
        return
    raise Unreadable(f"This has two readings. {advice}", "ambiguous")


def _restates(before: str, bracketed: str, whole: bool) -> bool:
    """`0.25 (25%)` and `280 (279.6)` may be one number said twice. `0.5 (0.5)` and `0.51 (0.49)` are products."""
    try:
        first, second = (read_answer(text, whole=whole) for text in (before, bracketed))
        one, other = value_of(first), value_of(second)
    except Unreadable:
        return False
    if not math.isclose(approximate(one), approximate(other), rel_tol=0.05):
        return False
    if one == other:
        return first.op != second.op
    return isinstance(one, int) != isinstance(other, int) or is_rounding(one, other, 1) or is_rounding(other, one, 1)
