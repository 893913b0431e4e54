"""Tables of counts: drawing one, and checking a claim about it by listing its items one by one."""

from collections.abc import Sequence
from fractions import Fraction

from exgen.problems import Stream
from exgen.theory.probability.tables import Joint, from_counts

Counts = Sequence[Sequence[int]]


def draw_counts(rng: Stream) -> list[list[int]]:
    rows, columns = rng.choice([(2, 3), (3, 3), (3, 4), (2, 4)])
    return [[rng.integer(2, 40) for _ in range(columns)] for _ in range(rows)]


def law_of(counts: Counts) -> Joint:
    return from_counts(counts)


def _items(counts: Counts) -> list[tuple[int, int]]:
    """Each item's row and column, from 1."""
    return [cell for i, row in enumerate(counts, 1) for j, count in enumerate(row, 1) for cell in [(i, j)] * count]


def _shares(values: Sequence[int], size: int) -> list[Fraction]:
    return [Fraction(values.count(value), len(values)) for value in range(1, size + 1)]


def counted_rows(counts: Counts) -> list[Fraction]:
    return _shares([x for x, _ in _items(counts)], len(counts))


def counted_columns(counts: Counts) -> list[Fraction]:
    return _shares([y for _, y in _items(counts)], len(counts[0]))


def counted_in_row(counts: Counts, row: int) -> list[Fraction]:
    return _shares([y for x, y in _items(counts) if x == row], len(counts[0]))


def counted_in_column(counts: Counts, row: int, column: int) -> Fraction:
    return _shares([x for x, y in _items(counts) if y == column], row)[-1]


def counted_outside_column(counts: Counts, row: int, column: int) -> Fraction:
    return _shares([x for x, y in _items(counts) if y != column], row)[-1]
