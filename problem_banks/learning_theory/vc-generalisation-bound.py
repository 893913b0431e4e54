from bisect import bisect_left
from fractions import Fraction
from math import log

from exgen.theory.bounds import vc_iterates


def iterate(power: int, spare: int, epsilon: Fraction, delta: Fraction) -> tuple[int, ...]:
    return vc_iterates(power, epsilon, delta, "N^vc+1" if spare else "N^vc", start=1000)


def bisect_error_bar(power: int, spare: int, epsilon: Fraction, delta: Fraction, copies: int = 2) -> int:
    most, confidence = float(epsilon) ** 2 / 8, log(4 / delta)
    sizes = range(1, 2**31)
    return sizes[bisect_left(sizes, True, key=lambda m: (log((copies * m) ** power + spare) + confidence) / m <= most)]


def with_growth_at_m(power: int, spare: int, epsilon: Fraction, delta: Fraction) -> int:
    return bisect_error_bar(power, spare, epsilon, delta, copies=1)
