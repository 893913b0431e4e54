from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exgen.problems import Stream
from exgen.theory.probability.distributions import binomial
from exgen.theory.probability.distributions import binomial_between as binomial_between
from exgen.theory.probability.distributions import binomial_modes as binomial_modes

if TYPE_CHECKING:
    from numpy.random import Generator


def draw_least(rng: Stream, n: int, p: Fraction) -> int:
    """0 makes an "at most" question. The others start near the mean, where the chances are not tiny."""
    return 0 if rng.chance(Fraction(1, 3)) else max(1, round(n * p) + rng.integer(-2, 2))


def draw_most(rng: Stream, n: int, p: Fraction, k_min: int) -> int:
    if k_min == 0:
        return max(1, round(n * p) + rng.integer(-2, 2))
    return rng.choice([k_min, k_min + rng.integer(1, 3), n])


def whole_pmf(n: int, p: Fraction) -> tuple[Fraction, ...]:
    return tuple(binomial(n, p, k).probability for k in range(n + 1))


def _convolved(n: int, p: Fraction) -> list[int]:
    """Weights proportional to the chances of 0, 1, ..., n successes, built one trial at a time."""
    success, failure = p.numerator, p.denominator - p.numerator
    weights = [1]
    for _ in range(n):
        weights = [same * failure + fewer * success for same, fewer in zip([*weights, 0], [0, *weights], strict=True)]
    return weights


def convolved_chance(n: int, p: Fraction, k_min: int, k_max: int) -> Fraction:
    weights = _convolved(n, p)
    return Fraction(sum(weights[k_min : k_max + 1]), sum(weights))


def convolved_modes(n: int, p: Fraction) -> set[int]:
    weights = _convolved(n, p)
    peak = max(weights)
    return {k for k, weight in enumerate(weights) if weight == peak}


def simulate_trials(rng: "Generator", trials: int, n: int, p: Fraction, k_min: int, k_max: int) -> Any:
    successes = rng.binomial(n, float(p), trials)
    return (k_min <= successes) & (successes <= k_max)
