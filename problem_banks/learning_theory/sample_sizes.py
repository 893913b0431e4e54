"""Sample sizes to compare with a VC bound, for the upper and the lower one."""

from fractions import Fraction
from math import ceil, log

from graders import Exact

Sizes = tuple[int, ...]

PERCENTAGES = (20, 30, 40, 55, 70, 85, 115, 140, 170, 200, 250, 300)


def sizes_around(unrounded: Exact, below: int) -> Sizes:
    """Seven round sizes, of which so many are clearly below the bound and the rest clearly above."""
    step = 100 if unrounded > 1000 else 10 if unrounded > 100 else 1
    return tuple(ceil(unrounded * percent / (100 * step)) * step for percent in PERCENTAGES[6 - below : 13 - below])


def at_least_m(sizes: Sizes, m: Exact) -> list[int]:
    return [size for size in sizes if size >= m]


def below_m(sizes: Sizes, m: Exact) -> list[int]:
    return [size for size in sizes if size < m]


def certified(sizes: Sizes, vc: int, epsilon: Fraction, delta: Fraction) -> list[int]:
    return [size for size in sizes if 2 * vc * log(13 / epsilon) + (1 - epsilon * size / 4) * log(2) <= log(delta)]


def refuted(sizes: Sizes, vc: int, epsilon: Fraction, delta: Fraction) -> list[int]:
    return [size for size in sizes if size * epsilon / (epsilon - 1) > log(delta) or 32 * epsilon * size + 1 < vc]
