from fractions import Fraction
from math import lcm

from exgen.problems import Stream, decimal
from exgen.theory.probability.events import overlap_range as overlap_range


def draw_claim(rng: Stream, p_a: Fraction, p_b: Fraction) -> Fraction | int:
    """Just inside or just outside an end of the range of P(A and not B), each half the time."""
    ends = [p_a - overlap for overlap in overlap_range(p_a, p_b) if overlap != p_a] or [Fraction(0)]
    return decimal(rng.choice(ends) + Fraction(rng.choice([-1, 1]) * rng.integer(1, 8), 100))


def _spaces(*chances: Fraction) -> tuple[int, list[tuple[int, int, int]]]:
    """A space of equally likely outcomes, and every way to fill the regions: (both, only A, only B)."""
    size = lcm(*(chance.denominator for chance in chances))
    a, b = (int(chance * size) for chance in chances[:2])
    fillings = [(both, a - both, b - both) for both in range(size + 1)]
    return size, [regions for regions in fillings if min(regions) >= 0 and sum(regions) <= size]


def overlaps_tried(p_a: Fraction, p_b: Fraction) -> tuple[Fraction, Fraction]:
    size, fillings = _spaces(p_a, p_b)
    return Fraction(min(fillings)[0], size), Fraction(max(fillings)[0], size)


def unions_tried(p_a: Fraction, p_b: Fraction) -> tuple[Fraction, Fraction]:
    size, fillings = _spaces(p_a, p_b)
    return Fraction(min(map(sum, fillings)), size), Fraction(max(map(sum, fillings)), size)


def claim_tried(p_a: Fraction, p_b: Fraction, claim: Fraction) -> bool:
    size, fillings = _spaces(p_a, p_b, claim)
    return claim * size in {only_a for _, only_a, _ in fillings}
