from itertools import product

from exgen.problems import Stream
from exgen.theory.games import Play, queries

Table = tuple[tuple[int, ...], ...]
COLUMNS = 5


def draw_table(rng: Stream) -> Table:
    """Aim at 2 to 5 queries. A row and its near neighbours are hard to tell apart, as each query removes only one."""
    aim, cube = rng.integer(2, COLUMNS), list(product((0, 1), repeat=COLUMNS))
    if aim == 2:
        rows = list(rng.sample(cube, 4))
    else:
        rows = [cube[0], *rng.sample([row for row in cube if sum(row) == 1], aim)]
        rows += rng.sample([row for row in cube if sum(row) > 1], rng.integer(0, min(3, 7 - aim)))
    flips = rng.choice(cube)
    return rng.shuffled(tuple(cell ^ flip for cell, flip in zip(row, flips, strict=True)) for row in rows)


def played(concepts: Table) -> Play:
    return queries(concepts)


def shortest_path(game: Play) -> int:
    return min((1 + shortest_path(branch) for branch in game.branches), default=0)


def bisections(points: int) -> int:
    return points.bit_length()
