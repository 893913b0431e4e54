"""Learning a finite class against an adversary: the Littlestone dimension, Halving's worst case, and queries.

A class is a table with a row of 0s and 1s for each concept. Rows and columns are numbered from 0.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

Table = Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Play:
    """The value of a game from one version space, and a move that attains it."""

    rows: tuple[int, ...]
    value: int
    column: int | None = None  # None once the concepts agree everywhere
    branches: tuple["Play", ...] = ()  # after label 0, and after label 1


def littlestone(table: Table) -> Play:
    """The fewest mistakes that any learner can guarantee: the depth of the deepest complete mistake tree.

    >>> littlestone([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]).value
    2
    """
    return _play(table, max, lambda zero, one: 1 + min(zero.value, one.value))


def queries(table: Table) -> Play:
    """The fewest labels that a learner must ask for, one after another, to be sure of any target."""
    return _play(table, min, lambda zero, one: 1 + max(zero.value, one.value))


def halving_worst_case(table: Table, tie: int = 1) -> tuple[tuple[int, int], ...]:
    """A stream of (column, label) on which Halving errs most. It ends when one concept is left."""

    def gains(zero: Play, one: Play) -> list[tuple[int, int]]:
        lead = len(one.rows) - len(zero.rows)
        vote = int(lead > 0) if lead else tie
        # A round that Halving gets right can still pay, by reshaping the version space.
        return [(play.value + (label != vote), label) for label, play in enumerate((zero, one))]

    play, stream = _play(table, max, lambda zero, one: max(gains(zero, one))[0]), []
    while play.column is not None:
        _, label = max(gains(*play.branches))
        stream.append((play.column, label))
        play = play.branches[label]
    return tuple(stream)


def _play(table: Table, best: Callable[..., Play], value: Callable[[Play, Play], int]) -> Play:
    ones = [frozenset(row for row, cell in enumerate(column) if cell) for column in zip(*table, strict=True)]

    def moves(rows: frozenset[int], listed: tuple[int, ...]) -> Iterator[Play]:
        for column, positive in enumerate(ones):
            if rows & positive and rows - positive:
                branches = solve(rows - positive), solve(rows & positive)
                yield Play(listed, value(*branches), column, branches)

    @cache
    def solve(rows: frozenset[int]) -> Play:
        listed = tuple(sorted(rows))
        return best(moves(rows, listed), key=lambda play: play.value, default=Play(listed, 0))

    return solve(frozenset(range(len(table))))
