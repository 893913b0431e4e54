from collections.abc import Sequence
from fractions import Fraction

from exgen.problems import Stream, decimal
from exgen.theory.probability.bayes import smoothed
from exgen.theory.probability.bayes import update_on_all as update_on_all


def draw_likelihood(rng: Stream) -> list[list[Fraction | int]]:
    return [[decimal(Fraction(rng.integer(1, 9), 10)) for _feature in range(3)] for _class in range(2)]


def smoothed_rates(seen: Sequence[int], sizes: Sequence[int], levels: int) -> tuple[Fraction, ...]:
    return tuple(smoothed(count, size, levels) for count, size in zip(seen, sizes, strict=True))
