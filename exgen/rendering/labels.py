"""How sheets, answers files and pages write the names of parts and options, and points."""

import math
from collections.abc import Iterable
from fractions import Fraction


def part_letter(index: int) -> str:
    """a, b, ..., z, aa, ab, ..."""
    rest, last = divmod(index, 26)
    return (part_letter(rest - 1) if rest else "") + chr(ord("a") + last)


def part_label(problem_number: int, part_index: int) -> str:
    """`1a` for the first part (index 0) of problem 1."""
    return f"{problem_number}{part_letter(part_index)}"


def option_letter(index: int) -> str:
    return part_letter(index).upper()


def total(points: Iterable[Fraction]) -> Fraction:
    """Their sum, several times quicker than `sum`, which reduces at every step."""
    ratios = [each.as_integer_ratio() for each in points]
    common = math.lcm(*{denominator for _, denominator in ratios})
    return Fraction(sum(numerator * (common // denominator) for numerator, denominator in ratios), common)


def show_points(points: Fraction) -> str:
    """To at most two places."""
    top, bottom = points.as_integer_ratio()
    hundredths = (200 * abs(top) + bottom) // (2 * bottom)
    return f"{(hundredths if top > 0 else -hundredths) / 100:.2f}".rstrip("0").rstrip(".")
