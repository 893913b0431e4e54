from collections.abc import Sequence
from itertools import combinations, product

from exgen.problems import Stream
from exgen.theory.classes import named
from exgen.theory.shattering import largest_shattered, unrealisable
from graders import Unreadable

Table = tuple[tuple[int, ...], ...]
COLUMNS = 5


def draw_table(rng: Stream) -> Table:
    """Aim at a dimension of 1, 2 or 3, since a table of random bits nearly always has 2."""
    aim, cube = rng.choice((1, 1, 2, 2, 2, 3, 3, 3)), list(product((0, 1), repeat=COLUMNS))
    if aim == 3:
        rows = [(*pattern, rng.below(2), rng.below(2)) for pattern in product((0, 1), repeat=3)]
        rows += rng.sample([row for row in cube if row not in rows], rng.integer(0, 2))
    elif aim == 2:
        rows = list(rng.sample([row for row in cube if sum(row) <= 2], rng.integer(6, 10)))
    else:  # paths from the root of a tree: each row adds one point to an earlier row
        rows = [cube[0]]
        for column in range(rng.integer(3, COLUMNS)):
            rows.append(tuple(cell | (index == column) for index, cell in enumerate(rng.choice(rows))))
    order, flips = rng.shuffled(range(COLUMNS)), rng.choice(cube)
    return rng.shuffled(tuple(row[column] ^ flips[column] for column in order) for row in rows)


def shattered_columns(concepts: Table) -> tuple[int, ...]:
    return tuple(int(x) for (x,) in largest_shattered(named("explicit table", rows=concepts)))


def _missing(concepts: Table, points: Sequence[int]) -> str:
    return "".join(map(str, next(unrealisable(named("explicit table", rows=concepts), points), ())))


def missing_patterns(concepts: Table, best: Sequence[int]) -> list[tuple[str, str]]:
    larger = combinations(range(1, len(concepts[0]) + 1), len(best) + 1)
    return [("$" + ", ".join(f"x_{{{x}}}" for x in points) + "$", _missing(concepts, points)) for points in larger]


def refusal(points: Sequence[int], concepts: Table, best: Sequence[int]) -> str | None:
    if not set(points) <= set(range(1, len(concepts[0]) + 1)):
        raise Unreadable(f"The points are numbered from 1 to {len(concepts[0])}.")
    distinct = list(dict.fromkeys(points))
    if pattern := _missing(concepts, distinct):
        return f"No row shows the pattern {pattern} on {', '.join(f'x{x}' for x in distinct)}."
    return "That set is shattered, but a larger one is too." if len(distinct) < len(best) else None
