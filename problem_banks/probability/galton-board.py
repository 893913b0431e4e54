from fractions import Fraction
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.random import Generator


def _poured(rows: int, left: int, right: int) -> list[int]:
    """What reaches each bin when every peg passes on multiples of what reaches it."""
    level = [1]
    for _ in range(rows):
        below = [0] * (len(level) + 1)
        for peg, amount in enumerate(level):
            below[peg] += amount * left
            below[peg + 1] += amount * right
        level = below
    return level


def paths_peg_by_peg(rows: int, k: int) -> int:
    return _poured(rows, 1, 1)[k]


def mass_peg_by_peg(rows: int, p: Fraction, k: int) -> Fraction:
    bins = _poured(rows, p.denominator - p.numerator, p.numerator)
    return Fraction(bins[k], sum(bins))


def balls_peg_by_peg(rows: int, p: Fraction, k: int, balls: int) -> Fraction:
    return balls * mass_peg_by_peg(rows, p, k)


def drop_balls(rng: "Generator", trials: int, rows: int, p: Fraction, first_bin: int, bin: int) -> Any:
    return first_bin + sum(rng.random(trials) < float(p) for _ in range(rows)) == bin
