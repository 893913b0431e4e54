from typing import Any

from exgen.problems import Stream
from exgen.theory.conjunctions import cube
from exgen.theory.finite import VersionSpace, more_general, version_space

Row = tuple[int, ...]
Table = tuple[Row, ...]
Names = tuple[str, ...]


def draw_hypotheses(rng: Stream, seen: Row, labels: Row) -> Table:
    """Four or five rows that fit; each of the others gets one example wrong, and every example refutes some row."""
    fitting = rng.integer(4, 5)
    wrong = [None] * fitting + [*seen, *rng.sample(seen, 6 - fitting)]
    rows = []
    for flipped, free in zip(wrong, rng.sample(cube(4), 9), strict=True):
        fixed, bits = dict(zip(seen, labels, strict=True)), iter(free)
        rows.append(tuple(fixed[x] ^ (x == flipped) if x in fixed else next(bits) for x in range(7)))
    return rng.shuffled(rows)


def solve(hypotheses: Table, seen: Row, labels: Row) -> VersionSpace:
    return version_space(hypotheses, zip(seen, labels, strict=True))


def compare_members(hypotheses: Table, space: VersionSpace) -> list[dict[str, Any]]:
    return [
        {
            "row": i,
            "positives": [x for x, label in enumerate(hypotheses[i]) if label],
            "below": [j for j in space.members if more_general(hypotheses[i], hypotheses[j])],
            "above": [j for j in space.members if more_general(hypotheses[j], hypotheses[i])],
        }
        for i in space.members
    ]


def name_subsets(names: Names, hypotheses: Table, seen: Row, labels: Row, space: VersionSpace) -> dict[str, Names]:
    """The keys, and then what typical mistakes give."""
    sizes = {i: sum(hypotheses[i]) for i in space.members}
    positives = [(x, 1) for x, label in zip(seen, labels, strict=True) if label]
    found = {
        "members": space.members,
        "specific": space.most_specific,
        "general": space.most_general,
        "fitting_positives": version_space(hypotheses, positives).members,
        "boundaries": sorted({*space.most_specific, *space.most_general}),
        "smallest": [i for i in sizes if sizes[i] == min(sizes.values())],
        "largest": [i for i in sizes if sizes[i] == max(sizes.values())],
    }
    return {key: tuple(names[i] for i in rows) for key, rows in found.items()}


# Checks, with each hypothesis as a set of instances


def survivors(hypotheses: Table, seen: Row, labels: Row) -> dict[str, set[int]]:
    sets = {f"h{i}": {x for x, label in enumerate(row) if label} for i, row in enumerate(hypotheses, 1)}
    positive = {x for x, label in zip(seen, labels, strict=True) if label}
    return {name: held for name, held in sets.items() if held & set(seen) == positive}


def members_by_sets(hypotheses: Table, seen: Row, labels: Row) -> list[str]:
    return list(survivors(hypotheses, seen, labels))


def minimal_sets(hypotheses: Table, seen: Row, labels: Row) -> list[str]:
    sets = survivors(hypotheses, seen, labels)
    return [name for name in sets if not any(other < sets[name] for other in sets.values())]


def maximal_sets(hypotheses: Table, seen: Row, labels: Row) -> list[str]:
    sets = survivors(hypotheses, seen, labels)
    return [name for name in sets if not any(other > sets[name] for other in sets.values())]
