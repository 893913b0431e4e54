"""Model answers and verifiers for the two problems that ask for a class with a gap between its measures."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from exgen.theory.classes import named
from exgen.theory.games import halving_game, littlestone
from exgen.theory.shattering import largest_shattered

Row = tuple[int, ...]
Table = tuple[Row, ...]


def _including(anchor: Row, rows: Iterable[Row]) -> Table:
    """Pad with 0s and flip columns, which changes no measure, so that the all-zero row becomes the anchor."""
    return tuple(tuple(bit ^ (row[x] if x < len(row) else 0) for x, bit in enumerate(anchor)) for row in rows)


def thresholds_with_free_points(anchor: Row, vc: int, opt: int) -> Table:
    length = 2 ** (opt - vc + 1) - 1
    steps = [tuple(int(x < cut) for x in range(length)) for cut in range(length + 1)]
    return _including(anchor, (step + free for step in steps for free in product((0, 1), repeat=vc - 1)))


def misleading_majority(anchor: Row) -> Table:
    hard = [(0, *pair) for pair in product((0, 1), repeat=2)]
    easy = [(1, 0, 0, *(int(x == own) for x in range(5))) for own in range(5)]
    return _including(anchor, hard + easy)


def power_set(anchor: Row, size: int = 2) -> Table:
    return _including(anchor, product((0, 1), repeat=size))


def free_points(anchor: Row, vc: int) -> Table:
    return power_set(anchor, vc)


def repeated_row(model: Table) -> Table:
    return (*model, model[0])


def _malformed(rows: Table, anchor: Row) -> str | None:
    for index, row in enumerate(rows):
        if row in rows[:index]:
            return f"The row {''.join(map(str, row))} is listed twice. A class is a set of different concepts."
    return None if anchor in rows else f"The class must include the concept {''.join(map(str, anchor))}."


def gap_refusal(rows: Table, anchor: Row, vc: int, opt: int) -> str | None:
    if reason := _malformed(rows, anchor):
        return reason
    shattered = [f"x{x}" for (x,) in largest_shattered(named("explicit table", rows=rows))]
    if len(shattered) > vc:
        return f"Your class shatters {{{', '.join(shattered)}}}, so its VC dimension is above {vc}."
    if len(shattered) < vc:
        return f"Your class has VC dimension {len(shattered)}, not {vc}."
    found = littlestone(rows).value
    return None if found == opt else f"The VC dimension is right, but your class has Opt = {found}, not {opt}."


@lru_cache(maxsize=64)  # building a key and checking it both ask about the model answer
def halving_refusal(rows: Table, anchor: Row, tie: int) -> str | None:
    if reason := _malformed(rows, anchor):
        return reason
    best, worst = littlestone(rows).value, halving_game(rows, tie).value
    return None if worst > best else f"On your class, Halving's worst case and Opt are both {best}."
