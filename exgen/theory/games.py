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
    return _play(table, max, lambda zero, one: _against_halving(zero, one, tie))


def halving_worst_case(table: Table, tie: int = 1) -> tuple[tuple[int, int], ...]:
    """A stream of (column, label) on which Halving errs most. It ends when one concept is left."""
    play, stream = halving_game(table, tie), []
    while play.moves:
        best = [
            (branch.value, move.column or 0, label, branch)
            for move in play.moves
            for label, branch in enumerate(move.branches)
            if branch.value + (label != _vote(move.branches[0], move.branches[1], tie)) == play.value
        ]
        # The move that leaves the least to force is a mistake now, if any best move is.
        _, column, label, play = min(best)
        stream.append((column, label))
    return tuple(stream)


def _vote(zero: Play, one: Play, tie: int) -> int:
    lead = len(one.rows) - len(zero.rows)
    return int(lead > 0) if lead else tie


def _against_halving(zero: Play, one: Play, tie: int) -> int:
    # A round that Halving gets right can still pay, by reshaping the version space.
    vote = _vote(zero, one, tie)
    return max(zero.value + (vote != 0), one.value + (vote != 1))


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
