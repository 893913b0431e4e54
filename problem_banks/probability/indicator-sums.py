from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.random import Generator


def pairs_by_example(size: int, draws: int) -> Fraction:
    """An example that is drawn k times makes C(k, 2) pairs."""
    pairs = sum(comb(k, 2) * comb(draws, k) * (size - 1) ** (draws - k) for k in range(draws + 1))
    return Fraction(size * pairs, size**draws)


def distinct_draw_by_draw(size: int, draws: int) -> Fraction:
    expected = Fraction(0)
    for _ in range(draws):
        expected += (size - expected) / size
    return expected


def simulate_pairs(rng: "Generator", trials: int, size: int, draws: int) -> Any:
    picks = rng.integers(size, size=(draws, trials // draws), dtype="int16")
    return sum((picks[:i] == picks[i]).sum(axis=0) for i in range(1, draws))
