"""Random choices that are the same on every Python and NumPy version, since they come from a hash."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from hashlib import shake_256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Rejected(Exception):
    """Raised while drawing a parameter, to give up this draw and start another."""


class Stream:
    """Every choice goes through `below`, so the checker can walk through all of them by supplying its own."""

    def __init__(self, below: Callable[[int], int]) -> None:
        self.below = below

    def integer(self, low: int, high: int) -> int:
        """From low to high, both included."""
        return self.choice(range(low, high + 1))

    def choice(self, options: Sequence[T]) -> T:
        if not options:
            raise Rejected("there is nothing to choose from")
        return options[self.below(len(options))]

    def chance(self, p: Fraction) -> bool:
        return self.below(p.denominator) < p.numerator

    def sample(self, options: Sequence[T], size: int) -> tuple[T, ...]:
        """So many options without repeats, in random order."""
        if not 0 <= size <= len(options):
            raise Rejected(f"{size} different values cannot be drawn from {len(options)}")
        moved: dict[int, int] = {}  # Fisher-Yates without copying, as the options may be a long range
        for i in range(size):
            j = i + self.below(len(options) - i)
            moved[i], moved[j] = moved.get(j, j), moved.get(i, i)
        return tuple(options[moved[i]] for i in range(size))

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        pool = tuple(items)
        return self.sample(pool, len(pool))


def stream(*name: object) -> Stream:
    """The stream of this name, such as a seed and a parameter."""
    prefix = "\0".join(map(str, name))
    calls = count()

    def below(n: int) -> int:
        # 64 spare bits make the remainder's bias negligible.
        digest = shake_256(f"{prefix}\0{next(calls)}".encode()).digest(n.bit_length() // 8 + 9)
        return int.from_bytes(digest) % n

    return Stream(below)
