from functools import cache
from itertools import combinations, product
from typing import Any

from exgen.problems import Stream
from graders import evaluate


def draw_sizes(rng: Stream) -> list[int]:
    return [rng.integer(2, 5) for _ in range(rng.integer(3, 5))]


def satisfiable_constraints(attribute_sizes: tuple[int, ...], subsets: bool) -> tuple[int, ...]:
    return tuple(2**v - 1 if subsets else v + 1 for v in attribute_sizes)


def slot_contents(v: int, subsets: bool) -> list[tuple[int, ...]]:
    """Everything that a slot can hold, as the values that it accepts."""
    return [held for size in (range(v + 1) if subsets else (0, 1, v)) for held in combinations(range(v), size)]


def count_slot_by_slot(attribute_sizes: tuple[int, ...], subsets: bool, semantic: bool) -> int:
    accepting, rejecting = 1, 0
    for v in attribute_sizes:
        contents = slot_contents(v, subsets)
        rejecting = rejecting * len(contents) + accepting * contents.count(())
        accepting *= sum(map(bool, contents))
    return accepting + (min(rejecting, 1) if semantic else rejecting)


@cache
def count_by_listing(k: int, v: int, subsets: bool, semantic: bool) -> int:
    positives = [frozenset(product(*h)) for h in product(slot_contents(v, subsets), repeat=k)]
    return len(set(positives) if semantic else positives)


def rule_counts_small_cases(rule: Any, subsets: bool, semantic: bool) -> bool:
    cases = [(1, 2), (2, 3), (3, 2)]
    return all(evaluate(str(rule), {"k": k, "v": v}) == count_by_listing(k, v, subsets, semantic) for k, v in cases)
