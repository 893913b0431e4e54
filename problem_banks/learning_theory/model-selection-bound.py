from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise
from math import ceil, exp, floor, isclose

from exgen.problems import Stream, decimal
from exgen.theory.bounds import agnostic_error_bar
from graders import Exact

Errors = tuple[Fraction, ...]


@cache
def error_bars(bits: tuple[int, ...], m: int, delta: Fraction) -> tuple[Exact, ...]:
    return tuple(agnostic_error_bar(2**b, m, Fraction(delta, 2**k), 2) for k, b in enumerate(bits, 1))


def draw_errors(rng: Stream, bits: tuple[int, ...], m: int, delta: Fraction) -> list[Fraction | int]:
    """Up to a winner chosen evenly, the training error falls by clearly more than the error bar grows; then by less."""
    winner = rng.integer(0, 3)
    rises = [100 * (wider - bar) for bar, wider in pairwise(error_bars(bits, m, delta))]
    drops = [
        ceil(rise) + rng.integer(1, 3) if k < winner else rng.integer(1, max(1, floor(rise) - 1))
        for k, rise in enumerate(rises)
    ]
    percentages = list(accumulate(reversed(drops), initial=rng.integer(1, 10)))
    return [decimal(Fraction(percentage, 100)) for percentage in reversed(percentages)]


def unshared(errors: Errors, bits: tuple[int, ...], m: int, delta: Fraction) -> list[Exact]:
    return [error + agnostic_error_bar(2**b, m, delta, 2) for error, b in zip(errors, bits, strict=True)]


def one_sided(errors: Errors, bits: tuple[int, ...], m: int, delta: Fraction) -> list[Exact]:
    return [error + bar for error, bar in zip(errors, error_bars(bits, m, 2 * delta), strict=True)]


def risks(levels: list[float], errors: Errors, bits: tuple[int, ...], m: int) -> list[float]:
    """For each class, Hoeffding's bound on a true error above its level, divided by the class's share."""
    gaps = [max(0, level - float(error)) for level, error in zip(levels, errors, strict=True)]
    return [2 * 2 ** bits[k] * exp(-2 * m * gap**2) * 2 ** (k + 1) for k, gap in enumerate(gaps)]


def spend_their_shares(
    bounds: tuple[Exact, ...], errors: Errors, bits: tuple[int, ...], m: int, delta: Fraction
) -> bool:
    return all(isclose(risk, delta) for risk in risks([float(bound) for bound in bounds], errors, bits, m))


def first_to_certify(errors: Errors, bits: tuple[int, ...], m: int, delta: Fraction) -> str:
    """Bisect for the lowest level of true error that some class can certify."""
    low, high = 0.0, 8.0
    for _ in range(30):
        level = (low + high) / 2
        low, high = (low, level) if min(risks([level] * 4, errors, bits, m)) <= float(delta) else (level, high)
    found = risks([high] * 4, errors, bits, m)
    return ("first", "second", "third", "fourth")[found.index(min(found))]
