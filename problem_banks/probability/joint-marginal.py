from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from exgen.theory.probability.tables import Joint, from_probabilities

Counts = Sequence[Sequence[int]]
Cube = Sequence[Sequence[Sequence[Fraction]]]
CELLS = list(product((0, 1), repeat=3))


def row_totals(counts: Counts) -> tuple[int, ...]:
    return tuple(map(sum, counts))


def column_totals(counts: Counts) -> tuple[int, ...]:
    return tuple(map(sum, zip(*counts, strict=True)))


def row_marginal(law: Joint) -> Sequence[Fraction]:
    return law.marginal(0)


def column_marginal(law: Joint) -> Sequence[Fraction]:
    return law.marginal(1)


def first_column(law: Joint) -> Sequence[Fraction]:
    return [law.cells[x, 0] for x in range(law.shape[0])]


def first_row(law: Joint) -> Sequence[Fraction]:
    return law.conditional(1, {0: 0}).pmf


def row_averages(law: Joint) -> Sequence[Fraction]:
    return [p / law.shape[1] for p in law.marginal(0)]


def with_gap(cube: Cube, gap: tuple[int, ...]) -> list[Fraction | str]:
    return ["?" if (u, v, w) == gap else cube[u][v][w] for u, v, w in CELLS]


def cells_summed(cube: Cube, gap: tuple[int, ...], axis: int) -> tuple[Fraction, ...]:
    return tuple(cube[u][v][w] for u, v, w in CELLS if (u, v, w)[axis] == gap[axis])


def what_is_left(shown: Sequence[Fraction | str]) -> Fraction | int:
    return 1 - sum(entry for entry in shown if not isinstance(entry, str))


def summed_out(cube: Cube, gap: tuple[int, ...], axis: int) -> Fraction:
    return from_probabilities(cube).marginal(axis)[gap[axis]]


def row_names(counts: Counts) -> list[str]:
    return [f"P(X={x + 1})" for x in range(len(counts))]


def column_names(counts: Counts) -> list[str]:
    return [f"P(Y={y + 1})" for y in range(len(counts[0]))]
