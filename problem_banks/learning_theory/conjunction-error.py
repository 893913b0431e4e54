from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from exgen.theory.conjunctions import chance, disagreement, latex

Chances = tuple[Fraction, ...]
Numbers = tuple[int, ...]  # the target's two literals come first, then the two extra ones


def typeset(literals: Numbers) -> dict[str, str]:
    return {"target": latex(literals[:2]), "learnt": latex(literals), "extra": latex(literals[2:3])}


def literal_chances(literals: Numbers, p: Chances) -> Chances:
    return tuple(chance([literal], p) for literal in literals)


def true_error(literals: Numbers, p: Chances) -> Fraction:
    return disagreement(frozenset(literals), frozenset(literals[:2]), p)


def outcomes(indices: Numbers, signs: Numbers, p: Chances) -> list[tuple[list[bool], float]]:
    """For each setting of the four bits in play, which literals are true, and its chance."""
    options = [
        ((sign > 0, float(p[i - 1])), (sign < 0, 1 - float(p[i - 1]))) for i, sign in zip(indices, signs, strict=True)
    ]
    return [([true for true, _ in bits], prod(mass for _, mass in bits)) for bits in product(*options)]


def mass_of_disagreements(indices: Numbers, signs: Numbers, p: Chances) -> float:
    return sum(mass for true, mass in outcomes(indices, signs, p) if all(true) != all(true[:2]))


def mass_of_refutations(indices: Numbers, signs: Numbers, p: Chances) -> float:
    return sum(mass for true, mass in outcomes(indices, signs, p) if true[:3] == [True, True, False])


def run_many_times(rng: Any, trials: int, indices: Numbers, signs: Numbers, p: Chances, m: int) -> Any:
    """Thin the examples down to those that are positive and falsify the literal."""
    left = m
    for i, wanted in zip(indices, (signs[0], signs[1], -signs[2]), strict=False):
        ones = rng.binomial(left, float(p[i - 1]), trials)
        left = ones if wanted > 0 else left - ones
    return left == 0
