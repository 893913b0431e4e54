from collections.abc import Sequence

from exgen.errors import ExgenError
from exgen.theory.games import Play, halving_game, halving_worst_case
from exgen.theory.online import halving
from graders import Unreadable

Table = Sequence[Sequence[int]]
Examples = Sequence[tuple[int, int]]  # a point's number, from 1, and its label


def played(concepts: Table, tie: int) -> Play:
    return halving_game(concepts, tie)


def worst_stream(concepts: Table, tie: int) -> Examples:
    return tuple((column + 1, label) for column, label in halving_worst_case(concepts, tie))


def refusal(stream: Examples, concepts: Table, tie: int, game: Play) -> str | None:
    for x, label in stream:
        if not 1 <= x <= len(concepts[0]) or label not in (0, 1):
            raise Unreadable(f"In ({x}, {label}): points are numbered 1 to {len(concepts[0])}, and labels are 0 or 1.")
    try:
        votes = halving(concepts, [(x - 1, label) for x, label in stream], tie)
    except ExgenError as error:
        return str(error)
    if (mistakes := sum(vote.mistake for vote in votes)) < game.value:
        predictions = ", ".join(str(vote.prediction) for vote in votes)
        return (
            f"Halving predicts {predictions}, and so errs in {mistakes} of your rounds. It can be made to err in more."
        )
    return None


def cut_short(stream: Examples) -> Examples:
    return stream[:1]


def contradictory(stream: Examples) -> Examples:
    x, label = stream[-1]
    return (*stream, (x, 1 - label))
