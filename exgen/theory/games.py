"""Learning a finite class against an adversary: the Littlestone dimension, Halving's worst case, and queries.

A class is a table with a row of 0s and 1s for each concept. Rows and columns are numbered from 0.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

Table = Sequence[Sequence[int]]
Space = int  # a version space, with a bit for each row


@dataclass(frozen=True, slots=True)
class Play:
    """The value of a game from one version space, and a move that attains it."""

    value: int
    column: int | None  # None once the concepts agree everywhere
    space: Space
    game: "Game" = field(repr=False, compare=False)

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(row for row in range(self.space.bit_length()) if self.space >> row & 1)

    @property
    def branches(self) -> tuple["Play", ...]:
        """The best play after label 0, and after label 1."""
        if self.column is None:
            return ()
        ones = self.game.ones[self.column]
        return self.game.play(self.space & ~ones), self.game.play(self.space & ones)

    @property
    def moves(self) -> tuple["Play", ...]:
        """Every move from here, good or bad."""
        return tuple(Play(value, column, self.space, self.game) for value, column in self.game.moves(self.space))


class Game(dict[Space, int]):
    """The value of each version space, found when it is first needed. `worth` values a move by its two branches."""

    def __init__(self, table: Table, best: Callable[..., int], worth: Callable[["Game", Space, Space], int]) -> None:
        self.ones = [sum(bool(cell) << row for row, cell in enumerate(cells)) for cells in zip(*table, strict=True)]
        self.best, self.worth = best, worth

    def __missing__(self, space: Space) -> int:
        self[space] = self.best([value for value, _ in self.moves(space)], default=0)
        return self[space]

    def moves(self, space: Space) -> Iterator[tuple[int, int]]:
        """The value and the column of each move that splits the version space."""
        for column, ones in enumerate(self.ones):
            if 0 != (one := space & ones) != space:
                yield self.worth(self, space ^ one, one), column

    def play(self, space: Space) -> Play:
        column = next((column for value, column in self.moves(space) if value == self[space]), None)
        return Play(self[space], column, space, self)


def littlestone(table: Table) -> Play:
    """The fewest mistakes that any learner can guarantee: the depth of the deepest complete mistake tree.

    >>> littlestone([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]).value
    2
    """
    return _play(table, max, lambda game, zero, one: 1 + min(game[zero], game[one]))


def queries(table: Table) -> Play:
    """The fewest labels that a learner must ask for, one after another, to be sure of any target."""
    return _play(table, min, lambda game, zero, one: 1 + max(game[zero], game[one]))


def halving_game(table: Table, tie: int = 1) -> Play:
    """The most mistakes that any target and order of points can force on Halving."""

    def worth(game: Game, zero: Space, one: Space) -> int:
        # A round that Halving gets right can still pay, by reshaping the version space.
        vote = _vote(zero, one, tie)
        return max(game[zero] + vote, game[one] + 1 - vote)

    return _play(table, max, worth)


def halving_worst_case(table: Table, tie: int = 1) -> tuple[tuple[int, int], ...]:
    """A stream of (column, label) on which Halving errs most. It ends when one concept is left."""
    play, stream = halving_game(table, tie), []
    while play.column is not None:
        best = []
        for move in play.moves:
            zero, one = branches = move.branches
            vote = _vote(zero.space, one.space, tie)
            best += [
                (branch.value, move.column or 0, label, branch)
                for label, branch in enumerate(branches)
                if branch.value + (label != vote) == play.value
            ]
        # The move that leaves the least to force is a mistake now, if any best move is.
        _, column, label, play = min(best)
        stream.append((column, label))
    return tuple(stream)


def _vote(zero: Space, one: Space, tie: int) -> int:
    lead = one.bit_count() - zero.bit_count()
    return int(lead > 0) if lead else tie


def _play(table: Table, best: Callable[..., int], worth: Callable[[Game, Space, Space], int]) -> Play:
    return Game(table, best, worth).play((1 << len(table)) - 1)
