"""Brute force on a table of concepts, with rows as bit masks. It checks exgen.theory, so it uses none of it."""

from collections.abc import Sequence
from functools import cache
from itertools import count

Table = Sequence[Sequence[int]]


def _columns(concepts: Table) -> list[int]:
    return [sum(cell << row for row, cell in enumerate(column)) for column in zip(*concepts, strict=True)]


def vc_by_splitting(concepts: Table) -> int:
    """A shattered set grows by a column that splits every group of rows made so far."""

    def deepest(groups: list[int], columns: list[int]) -> int:
        best = 0
        for index, column in enumerate(columns):
            halves = [group & side for group in groups for side in (column, ~column)]
            if all(halves):
                best = max(best, 1 + deepest(halves, columns[index + 1 :]))
        return best

    return deepest([(1 << len(concepts)) - 1], _columns(concepts))


def mistakes_by_minimax(concepts: Table) -> int:
    """The adversary picks a point, the learner a prediction, and the adversary a label."""
    columns = _columns(concepts)

    @cache
    def value(rows: int) -> int:
        splits = [(value(rows & ~column), value(rows & column)) for column in columns if 0 != rows & column != rows]
        return max((min(max(zero, one + 1), max(zero + 1, one)) for zero, one in splits), default=0)

    return value((1 << len(concepts)) - 1)


def halving_by_target(concepts: Table, tie: int) -> int:
    """The most mistakes of Halving, over every target and every order of the points."""
    columns = _columns(concepts)

    def against(target: int) -> int:
        labelled = {(column, 1) if column >> target & 1 else (~column, 0) for column in columns}

        @cache
        def worst(rows: int) -> int:
            best, size = 0, rows.bit_count()
            for agreeing, label in labelled:
                if (kept := rows & agreeing) != rows:
                    margin = 2 * kept.bit_count() - size
                    if (found := (margin < 0 or (margin == 0 and label != tie)) + worst(kept)) > best:
                        best = found
            return best

        return worst((1 << len(concepts)) - 1)

    return max(map(against, range(len(concepts))))


def queries_by_depth(concepts: Table) -> int:
    """The least depth at which some tree of queries tells all the rows apart."""
    columns = _columns(concepts)

    @cache
    def enough(rows: int, depth: int) -> bool:
        if rows.bit_count() <= 1 or depth == 0:
            return rows.bit_count() <= 1
        return any(enough(rows & column, depth - 1) and enough(rows & ~column, depth - 1) for column in columns)

    return next(depth for depth in count() if depth == len(columns) or enough((1 << len(concepts)) - 1, depth))


def witness_shows_every_pattern(concepts: Table, witness: Sequence[int]) -> bool:
    return len({tuple(row[x - 1] for x in witness) for row in concepts}) == 1 << vc_by_splitting(concepts)


def stream_is_worst(concepts: Table, tie: int, examples: Sequence[Sequence[int]]) -> bool:
    rows, mistakes = list(concepts), 0
    for x, label in examples:
        votes = sum(2 * row[x - 1] - 1 for row in rows)
        mistakes += label != (votes > 0 if votes else tie)
        rows = [row for row in rows if row[x - 1] == label]
    return bool(rows) and mistakes == halving_by_target(concepts, tie)


def has_both_dimensions(built: Table, vc: int, opt: int) -> bool:
    return (vc_by_splitting(built), mistakes_by_minimax(built)) == (vc, opt)


def halving_is_beaten(built: Table, tie: int) -> bool:
    return halving_by_target(built, tie) > mistakes_by_minimax(built)
