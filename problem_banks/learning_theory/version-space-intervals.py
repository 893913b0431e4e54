from itertools import combinations_with_replacement


def fitting(left: int, first: int, last: int, right: int, top: int) -> list[tuple[int, ...]]:
    examples = {left: False, first: True, last: True, right: False}
    intervals = combinations_with_replacement(range(1, top + 1), 2)
    return [(a, b) for a, b in intervals if all((a <= x <= b) == label for x, label in examples.items())]


def widest(left: int, first: int, last: int, right: int, top: int) -> tuple[int, ...]:
    return max(fitting(left, first, last, right, top), key=lambda ends: ends[1] - ends[0])


def how_many(left: int, first: int, last: int, right: int, top: int) -> int:
    return len(fitting(left, first, last, right, top))
