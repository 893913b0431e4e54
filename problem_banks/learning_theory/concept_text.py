"""How the problems about a table of concepts name its rows and columns, and show a game played on it."""

from collections.abc import Iterable, Sequence
from typing import Any

from exgen.theory.games import Play
from exgen.theory.online import halving

Table = Sequence[Sequence[int]]


def table_names(concepts: Table) -> dict[str, Any]:
    return {
        "rows": [f"$h_{{{row + 1}}}$" for row in range(len(concepts))],
        "columns": [f"$x_{{{column + 1}}}$" for column in range(len(concepts[0]))],
        "distinct": len(set(map(tuple, concepts))) == len(concepts),
    }


def halving_rounds(concepts: Table, stream: Sequence[tuple[int, int]], tie: int) -> list[tuple[Any, ...]]:
    """A row for each round. The stream numbers its points from 1."""
    votes = halving(concepts, [(x - 1, label) for x, label in stream], tie)
    return [
        (f"$x_{{{x}}}$", vote.for_zero, vote.for_one, vote.prediction, label, _concepts(vote.survivors))
        for (x, label), vote in zip(stream, votes, strict=True)
    ]


def first_moves(game: Play) -> list[tuple[Any, ...]]:
    """For each point that splits the class: the concepts on each side with the game's value there, and its own."""
    return [
        (
            f"$x_{{{(move.column or 0) + 1}}}$",
            *(cell for branch in move.branches for cell in (_concepts(branch.rows), branch.value)),
            move.value,
        )
        for move in game.moves
    ]


def _concepts(rows: Iterable[int]) -> str:
    return "$" + ", ".join(f"h_{{{row + 1}}}" for row in rows) + "$"


def game_tree(game: Play) -> list[dict[str, Any]]:
    """The best moves, as the branches of a figure."""
    return _branches(game, game.value)


def _branches(play: Play, depth: int) -> list[dict[str, Any]]:
    nodes = []
    for label, branch in enumerate(play.branches):
        node: dict[str, Any] = {"label": f"x_{(play.column or 0) + 1} = {label}"}
        if depth > 1 and branch.branches:
            node["branches"] = _branches(branch, depth - 1)
        else:
            node["note"] = ", ".join(f"h_{row + 1}" for row in branch.rows)
        nodes.append(node)
    return nodes
