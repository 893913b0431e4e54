from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from exgen.problems import Stream, decimal
from exgen.theory.probability.tables import from_probabilities

Table = Sequence[Sequence[Fraction]]


def draw_table(rng: Stream) -> list[list[Fraction | int]]:
    """A product table, half the time with mass moved round four cells so that the first column still factorises."""
    top, (low, high) = rng.integer(2, 8), sorted(rng.sample(range(1, 10), 2))
    cells = [[row * column for column in (low, high - low, 10 - high)] for row in (top, 10 - top)]
    if rng.chance(Fraction(1, 2)):
        moved = rng.integer(1, min(3, cells[0][2] - 1, cells[1][1] - 1))
        cells = [[a, b + change, c - change] for (a, b, c), change in zip(cells, (moved, -moved), strict=True)]
    return [[decimal(Fraction(cell, 100)) for cell in row] for row in cells]


def compared(joint: Table) -> dict[str, Any]:
    law = from_probabilities(joint)
    return {"rows": law.marginal(0), "columns": law.marginal(1), "failing": law.dependence(0, 1)}


def completes_independently(table: Table, left: Fraction, middle: Fraction) -> str | None:
    entries = [entry for row in table for entry in row]
    if entries[:2] != [left, middle]:
        return f"The first row must begin with {left} and {middle}."
    if min(entries) <= 0:
        return f"Every entry must be above 0, and {decimal(min(entries))} is not."
    if sum(entries) != 1:
        return f"The entries sum to {decimal(sum(entries))}, not to exactly 1."
    for cell in from_probabilities(table).dependence(0, 1):
        (s, t), (row, column) = cell.values, map(decimal, cell.marginals)
        return (
            f"P(S = {s + 1}, T = {t + 1}) is {decimal(cell.joint)}, "
            f"but P(S = {s + 1}) P(T = {t + 1}) is {row} × {column} = {decimal(cell.product)}."
        )
    return None


def has_rank_one(joint: Table) -> bool:
    pairs = list(combinations(range(len(joint[0])), 2))
    return all(a[i] * b[j] == a[j] * b[i] for a, b in combinations(joint, 2) for i, j in pairs)


def is_a_rank_one_pmf(filled: Table) -> bool:
    return has_rank_one(filled) and sum(map(sum, filled)) == 1 and min(map(min, filled)) > 0
