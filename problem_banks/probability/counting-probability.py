from typing import TYPE_CHECKING, Any

from exgen.theory.probability.distributions import Count, hypergeometric, matches
from exgen.theory.probability.distributions import shared_birthday as shared_birthday

if TYPE_CHECKING:
    from numpy.random import Generator


def deal(cards: int, red: int, hand: int, wanted: int) -> Count:
    return hypergeometric(cards, red, hand, wanted)


def placed(letters: int, right: int) -> Count:
    return matches(letters, right)


def by_recurrence(letters: int, right: int) -> int:
    """Each new letter goes into its own envelope, or swaps with a rightly or a wrongly placed one."""
    ways = {0: 1}
    for n in range(letters):
        ways = {k: ways.get(k - 1, 0) + (k + 1) * ways.get(k + 1, 0) + (n - k) * ways.get(k, 0) for k in range(n + 2)}
    return ways[right]


def pick_days(rng: "Generator", trials: int, people: int, days: int) -> Any:
    picks = rng.integers(days, size=(people, trials), dtype="int16")
    return sum((picks[:i] == picks[i]).any(axis=0) for i in range(1, people)) > 0
