"""Learning a finite class against an adversary: the Littlestone dimension, Halving's worst case, and queries.

A class is a table with a row of 0s and 1s for each concept. Rows and columns are numbered from 0.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

Table = Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Play:
    """The value of a game from one version space, and a move that attains it."""

    rows: tuple[int, ...]
    value: int
    column: int | None = None  # None once the concepts agree everywhere
    branches: tuple["Play", ...] = ()  # after label 0, and after label 1
    moves: tuple["Play", ...] = field(default=(), repr=False, compare=False)  # every move from here, good or bad


def littlestone(table: Table) -> Play:
    """The fewest mistakes that any learner can guarantee: the depth of the deepest complete mistake tree.

    >>> littlestone([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]).value
    2
    """
    return _play(table, max, lambda zero, one: 1 + min(zero.value, one.value))


def queries(table: Table) -> Play:
    """The fewest labels that a learner must ask for, one after another, to be sure of any target."""
    return _play(table, min, lambda zero, one: 1 + max(zero.value, one.value))


def halving_game(table: Table, tie: int = 1) -> Play:
    """The most mistakes that any target and order of points can force on Halving."""
    return _play(table, max, lambda zero, one: _against_halving(zero, one, tie)[0])


def halving_worst_case(table: Table, tie: int = 1) -> tuple[tuple[int, int], ...]:
    """A stream of (column, label) on which Halving errs most. It ends when one concept is left."""
    play, stream = halving_game(table, tie), []
    while play.column is not None:
        _, label = _against_halving(play.branches[0], play.branches[1], tie)
        stream.append((play.column, label))
        play = play.branches[label]
    return tuple(stream)


def _against_halving(zero: Play, one: Play, tie: int) -> tuple[int, int]:
    """The most mistakes from here on, and the label that gets them."""
    lead = len(one.rows) - len(zero.rows)
    vote = int(lead > 0) if lead else tie
    # A round that Halving gets right can still pay, by reshaping the version space.
    return max((zero.value + (vote != 0), 0), (one.value + (vote != 1), 1))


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
        if not (options := tuple(moves(rows, listed))):
            return Play(listed, 0)
        chosen = best(options, key=lambda play: play.value)
        return Play(listed, chosen.value, chosen.column, chosen.branches, options)

    return solve(frozenset(range(len(table))))
