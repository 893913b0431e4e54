from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from exgen.problems import Stream, decimal

Rows = Sequence[Sequence[Fraction]]


def draw_candidates(rng: Stream) -> list[list[Fraction | int]]:
    """Five lists, with at least one that is valid, one that has a negative entry and one that has a wrong sum."""

    def valid() -> list[int]:
        return [high - low for low, high in pairwise([0, *sorted(rng.sample(range(1, 20), 3)), 20])]

    def negative() -> list[int]:
        a, b, *rest = valid()
        return [-a, b + 2 * a, *rest]

    def wrong_sum() -> list[int]:
        a, *rest = valid()
        return [abs(a + rng.choice([-3, -1, 1, 2])), *rest]

    spares = [valid(), negative(), wrong_sum(), [5, 5, 5, 5], [20, 0, 0, 0], [4, 4, 4, 4]]
    rows = rng.shuffled([valid(), negative(), wrong_sum(), *rng.sample(spares, 2)])
    return [[decimal(Fraction(twentieths, 20)) for twentieths in rng.shuffled(row)] for row in rows]


def written(candidates: Rows) -> dict[int, Sequence[Fraction]]:
    return dict(enumerate(candidates))


def summing_to_one(candidates: Rows) -> set[int]:
    return {i for i, row in enumerate(candidates) if sum(row) == 1}


def never_negative(candidates: Rows) -> set[int]:
    return {i for i, row in enumerate(candidates) if min(row) >= 0}


def valid_lists(candidates: Rows) -> set[int]:
    return summing_to_one(candidates) & never_negative(candidates)


def rising_to_one(candidates: Rows) -> set[int]:
    """A pmf is a list whose running totals climb from 0 to 1 and never fall."""
    totals = [list(accumulate(row, initial=Fraction(0))) for row in candidates]
    return {i for i, cdf in enumerate(totals) if cdf == sorted(cdf) and cdf[-1] == 1}


def weights(first: int, last: int, power: int, shift: int) -> tuple[int, ...]:
    return tuple(k**power + shift for k in range(first, last + 1))


def share_of_tickets(first: int, weights: Sequence[int], cut: int) -> Fraction:
    tickets = [k for k, weight in enumerate(weights, first) for _ in range(weight)]
    return Fraction(sum(k >= cut for k in tickets), len(tickets))
