from collections.abc import Sequence
from fractions import Fraction

from exgen.theory.probability.tables import Joint


def given_row(law: Joint, row: int) -> Sequence[Fraction]:
    return law.conditional(1, {0: row - 1}).pmf


def not_rescaled(law: Joint, row: int) -> Sequence[Fraction]:
    return law.conditional(1, {0: row - 1}).cells


def reversed_condition(law: Joint, row: int) -> Sequence[Fraction]:
    return [cell and cell / column for cell, column in zip(not_rescaled(law, row), law.marginal(1), strict=True)]


def entry_names(counts: Sequence[Sequence[int]], row: int) -> list[str]:
    return [f"P(Y={y + 1}|X={row})" for y in range(len(counts[0]))]
