from fractions import Fraction
from math import exp, fsum, log1p
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.random import Generator


def by_first_perfect_coin(coins: int, flips: int, p: Fraction) -> float:
    perfect = exp(flips * log1p(-p))
    return fsum(perfect * (1 - perfect) ** earlier for earlier in range(coins))


def expected_perfect_coins(coins: int, flips: int, p: Fraction) -> Fraction:
    """The union bound is the expected number of coins that are left when each head removes its coin."""
    left = Fraction(coins)
    for _ in range(flips):
        left -= p * left
    return left


def flip_coins(rng: "Generator", trials: int, coins: int, flips: int, p: Fraction) -> Any:
    """Flip by flip, keep the coins that have shown only tails."""
    left: Any = coins
    for _ in range(flips):
        left = rng.binomial(left, float(1 - p), trials)
    return left > 0
