"""How a number is written: as "-3", "3/8", "0.125", "8.5e-18" or "∞", before any typesetting."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Any

from exgen.problems.values import Decimal, Ratio, decimal_text
from graders import Real, significant

FIGURES = 5  # for a value that has no short exact form


class Numeral(str):
    """A number whose form has been chosen."""


class Rounded(Numeral):
    """One that is not the exact value."""


def is_number(value: Any) -> bool:
    kind: type = type(value)
    return _is_numeric(kind)


@lru_cache(maxsize=256)  # asking whether something is a Fraction is slow
def _is_numeric(kind: type) -> bool:
    return issubclass(kind, int | Fraction | Real | float) and kind is not bool


def numeral(value: Any, decimals: bool = False) -> Numeral:
    """A parameter as it was written; a computed value in its shortest exact form, else rounded.

    `decimals` says that the instance's parameters are decimals, so that 1 - 0.25 is 0.75 and not 3/4.
    """
    if type(value) in (Decimal, Ratio) or (isinstance(value, int) and value.bit_length() < 200):
        return Numeral(value)
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return numeral(value.numerator)
        short = decimal_text(value, 8)
        tidy = value.denominator < (10**4 if decimals else 10**6) and abs(value.numerator) < 10**9
        if tidy and not (short and decimals):
            return Numeral(value)
        if short:
            return _scientific(short)
    return figures(value, FIGURES)


def figures(value: Any, digits: int) -> Numeral:
    """Rounded to significant figures. A value that needs fewer is not padded."""
    if isinstance(value, Real | float) and math.isinf(float(value)) and "inf" in str(value):
        return Numeral("∞" if value > 0 else "-∞")
    if isinstance(value, float):
        value = Fraction(value)
    short = None if isinstance(value, Real) else decimal_text(Fraction(value), digits)
    return _scientific(short) if short else Rounded(_scientific(significant(value, digits)))


def places(value: Any, count: int) -> Numeral:
    """Rounded to decimal places, ties away from zero. A negative count rounds to tens, hundreds and so on."""
    size = abs(Fraction(value) if isinstance(value, float) else value)
    scaled = size * Fraction(10) ** count
    units = math.floor(scaled + Fraction(1, 2))
    text = str(units).rjust(count + 1, "0")
    form = Numeral if isinstance(size, int | Fraction) and units == scaled else Rounded
    digits = f"{text[:-count]}.{text[-count:]}" if count > 0 else str(units * 10**-count)
    return form("-" * (value < 0 and units > 0) + digits)


def _scientific(text: str) -> Numeral:
    sign, size = ("-", text[1:]) if text.startswith("-") else ("", text)
    whole, _, part = size.partition(".")
    if whole == "0" and part.startswith("00000"):
        digits = part.lstrip("0")
        exponent = len(digits) - len(part) - 1
    elif len(whole) > 12:
        digits, exponent = (whole + part).rstrip("0"), len(whole) - 1
    else:
        return Numeral(text)
    return Numeral(f"{sign}{digits[0]}.{digits[1:]}".rstrip(".") + f"e{exponent}")
