"""Draws and names for the problems in which a hypothesis is a row of labels."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, combinations
from math import lcm

from exgen.problems import Rejected, Stream

Row = tuple[int, ...]
Table = tuple[Row, ...]


def hypothesis_names(hypotheses: Table) -> tuple[str, ...]:
    return tuple(f"h{i + 1}" for i in range(len(hypotheses)))


def row_headings(hypotheses: Table) -> list[str]:
    return [f"$h_{{{i + 1}}}$" for i in range(len(hypotheses))]


def column_headings(width: int) -> list[str]:
    return [f"$x_{{{x + 1}}}$" for x in range(width)]


def lister() -> Callable[[str, Iterable[int]], str]:
    """For a template: `listing("x", [0, 2])` is x1, x3 as math."""
    return lambda letter, indices: ", ".join(f"${letter}_{{{i + 1}}}$" for i in indices) or "none"


def draw_sample(rng: Stream, mass: tuple[Fraction, ...]) -> list[int]:
    """From 8 to 12 independent instances, sorted."""
    units = lcm(*(p.denominator for p in mass))
    ends = [int(end * units) for end in accumulate(mass)]
    return sorted(bisect_right(ends, rng.integer(0, units - 1)) for _ in range(rng.integer(8, 12)))


def flipped(row: Row, instances: Sequence[int]) -> Row:
    return tuple(label ^ (x in instances) for x, label in enumerate(row))


def draw_one_hypothesis(rng: Stream, target: Row) -> Row:
    """It has a false positive and a false negative, and perhaps one more error."""
    wrong = [rng.choice([x for x, label in enumerate(target) if label == wanted]) for wanted in (0, 1)]
    return flipped(target, [*wrong, rng.choice(range(len(target)))])


def draw_class_with_target(rng: Stream, target: Row, seen: Row) -> Table:
    """The target, two or three wrong rows that fit the sample, and some that each miss one example."""
    unseen = [x for x in range(len(target)) if x not in seen]
    fitting = rng.integer(2, 3)
    wrong = [rng.sample(unseen, rng.integer(1, 2)) for _ in range(fitting)]
    wrong += [(rng.choice(seen), *rng.sample(unseen, rng.integer(1, 3))) for _ in range(5 - fitting)]
    rows = [target, *(flipped(target, instances) for instances in wrong)]
    if len(set(rows)) < len(rows):
        raise Rejected("a hypothesis is repeated")
    return rng.shuffled(rows)


def draw_class_without_target(rng: Stream, target: Row) -> Table:
    ways = [wrong for size in (2, 3) for wrong in combinations(range(len(target)), size)]
    return tuple(flipped(target, wrong) for wrong in rng.sample(ways, 6))
