"""Exact numbers as people write them, and whether one is a rounding of another."""

from fractions import Fraction

from flint import fmpq

from graders.real import Exact, Real, approximate, bounds, decade, decimal, is_infinite

_BRIEF = 12  # a decimal of up to this many figures is given whole


def ratio(value: int | Fraction) -> str:
    return str(fmpq(value.numerator, value.denominator))  # Python refuses to print very long integers


def briefly(value: Exact) -> str | None:
    """The value as an integer or a short decimal, if it is one."""
    if isinstance(value, Real):
        return None
    if value.denominator == 1:
        return ratio(value)
    if pow(10, value.denominator.bit_length(), value.denominator):
        return None
    places = value.denominator.bit_length()
    shown = decimal(abs(value.numerator) * 10**places // value.denominator, places).rstrip("0")
    return "-" * (value.numerator < 0) + shown if len(shown.replace(".", "").lstrip("0")) <= _BRIEF else None


def is_rounding(answer: Exact, value: Exact, least: int) -> bool:
    """Whether the answer is the value, rounded or cut to at least this many significant figures."""
    gap = abs(approximate(answer) - approximate(value))
    if gap > abs(approximate(value)) * 2 / 10 ** (least - 1) or is_infinite(value):
        return False
    brief = briefly(answer)
    if brief is None or not answer or isinstance(answer, Real):
        return False
    digits = len(brief.replace(".", "").strip("-0"))
    unit = Fraction(10) ** (decade(abs(Fraction(answer))) + 1 - max(digits, least))
    near = bounds(value)[0]
    return near * answer > 0 and -unit / 2 <= abs(near) - abs(Fraction(answer)) < (unit if digits > 1 else unit / 2)
