from collections.abc import Sequence
from itertools import pairwise
from math import log2

from exgen.problems import Rejected, Stream
from exgen.theory.probability.information import information_gain as information_gain

Branches = Sequence[Sequence[int]]


def draw_branches(rng: Stream, counts: Sequence[int]) -> Branches:
    size = rng.integer(2, 3)
    cuts = [[0, *sorted(rng.integer(0, count) for _ in range(size - 1)), count] for count in counts]
    branches = list(zip(*([high - low for low, high in pairwise(ends)] for ends in cuts), strict=True))
    if min(map(sum, branches)) < 2:
        raise Rejected("a branch is nearly empty")
    return branches


def _bits(counts: Sequence[int]) -> float:
    total = sum(counts)
    return log2(total) - sum(count * log2(count) for count in counts if count) / total


def label_entropy(counts: Sequence[int]) -> float:
    return _bits(counts)


def by_the_chain_rule(branches: Branches) -> float:
    return _bits([count for branch in branches for count in branch]) - _bits(list(map(sum, branches)))


def mutual_information(branches: Branches, counts: Sequence[int]) -> float:
    total = sum(counts)
    cells = [(n, sum(branch) * counts[y]) for branch in branches for y, n in enumerate(branch) if n]
    return sum(n / total * log2(n * total / margins) for n, margins in cells)
