from itertools import product

from exgen.problems import Stream
from exgen.theory.classes import named
from exgen.theory.games import Play, littlestone
from exgen.theory.shattering import vc_dimension

Table = tuple[tuple[int, ...], ...]
COLUMNS = 5


def draw_table(rng: Stream) -> Table:
    """Aim at 1, 2 or 3 mistakes, and mostly at tables where the VC dimension or log₂ |C| is a wrong answer."""
    aim, cube = rng.integer(1, 3), list(product((0, 1), repeat=COLUMNS))
    if aim == 3:
        rows = _leaves(rng, {}, aim)
    else:  # a row with at most `aim` ones costs the learner that predicts 0 at most `aim` mistakes
        rows = list(rng.sample([row for row in cube if sum(row) <= aim], 4 * aim + rng.integer(0, 1)))
    flips = rng.choice(cube)
    return rng.shuffled(tuple(cell ^ flip for cell, flip in zip(row, flips, strict=True)) for row in rows)


def _leaves(rng: Stream, path: dict[int, int], depth: int) -> list[tuple[int, ...]]:
    """A concept for each leaf of a random mistake tree."""
    if depth == 0:
        return [tuple(path.get(column, rng.below(2)) for column in range(COLUMNS))]
    column = rng.choice([column for column in range(COLUMNS) if column not in path])
    return [row for label in (0, 1) for row in _leaves(rng, {**path, column: label}, depth - 1)]


def played(concepts: Table) -> Play:
    return littlestone(concepts)


def vc_of_table(concepts: Table) -> float:
    return vc_dimension(named("explicit table", rows=concepts))


def halvings(points: int) -> int:
    return (points + 1).bit_length() - 1


def by_bisection(points: int) -> int:
    """Play the game: show the middle point, and contradict the learner, who sides with the larger part."""
    low, high, mistakes = 1, points + 1, 0
    while low < high:
        x = (low + high) // 2
        low, high = min((low, x), (x + 1, high), key=lambda part: part[1] - part[0])
        mistakes += 1
    return mistakes
