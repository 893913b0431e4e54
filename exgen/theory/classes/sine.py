"""A class with one parameter and infinite VC dimension."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import gcd, inf, lcm

from exgen.errors import ExgenError
from exgen.theory.classes.base import Certificate, HypothesisClass, Points, Witness

MOST_BREAKPOINTS = 20_000


@dataclass(frozen=True, kw_only=True)
class Sines(HypothesisClass):
    """sin(ωx) ≥ 0, at rational x. Parameters: ω/π."""

    name = "sign of sin(ωx)"
    vc = vc_either_sign = inf

    def landmarks(self, m: int) -> Points:
        return [(2**power,) for power in range(m)]

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        sizes = [max(x, -x) for (x,) in (*positives, *negatives) if x] or [1]
        # With ω = πt, the labels repeat in t with this period, and change only where some tx is whole.
        period = Fraction(2 * lcm(*(x.denominator for x in sizes)), gcd(*(x.numerator for x in sizes)))
        if sum(sizes) * period > MOST_BREAKPOINTS:
            raise ExgenError(f"The signs of sin(ωx) at these points change over {MOST_BREAKPOINTS} times a period.")
        breaks = sorted({Fraction(turn) / x for x in sizes for turn in range(int(x * period) + 1)})
        for t in [*((a + b) / 2 for a, b in pairwise(breaks)), *breaks]:
            if all(t * x % 2 <= 1 for (x,) in positives) and all(t * x % 2 > 1 for (x,) in negatives):
                break
        else:
            reason = f"the labels repeat when ω grows by {period}π, and no ω from 0 to {period}π gives these"
            return Certificate(reason, (*positives, *negatives))
        return Witness(f"sin({t} πx) ≥ 0", lambda point: t * point[0] % 2 <= 1, (t,))
