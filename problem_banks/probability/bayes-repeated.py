from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exgen.problems import Stream, decimal
from exgen.theory.probability.bayes import Update, update
from exgen.theory.probability.bayes import update_on_all as update_on_all

Chances = Sequence[Fraction]


def draw_further(rng: Stream) -> list[Fraction | int]:
    """A check fires more often in the first case than in the second."""
    return [decimal(Fraction(rng.integer(*tenths), 10)) for tenths in ((6, 9), (1, 4))]


def draw_likelihood(rng: Stream) -> list[list[Fraction | int]]:
    checks = [(draw_further(rng), rng.chance(Fraction(3, 5))) for _ in range(3)]
    return [[decimal(rates[case] if fired else 1 - rates[case]) for rates, fired in checks] for case in (0, 1)]


def checks(likelihood: Sequence[Chances]) -> list[dict[str, Any]]:
    """A result that favours the first case is told as the check firing, and any other as its staying quiet."""
    pairs = zip(*likelihood, strict=True)
    return [{"fired": a >= b, "rates": (a, b) if a >= b else (1 - a, 1 - b)} for a, b in pairs]


def one_at_a_time(prior: Chances, likelihood: Sequence[Chances]) -> tuple[Update, ...]:
    steps: list[Update] = []
    for chances in zip(*likelihood, strict=True):
        steps.append(update(steps[-1].posterior if steps else prior, chances))
    return tuple(steps)
