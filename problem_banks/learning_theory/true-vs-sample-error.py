from fractions import Fraction
from typing import Any

from exgen.theory import finite

Row = tuple[int, ...]
Mass = tuple[Fraction, ...]


def differing(target: Row, hypothesis: Row) -> Row:
    return finite.disagreements(hypothesis, target)


def error_on_distribution(mass: Mass, target: Row, hypothesis: Row) -> Fraction:
    return finite.true_error(hypothesis, target, mass)


def error_on_sample(target: Row, hypothesis: Row, sample: Row) -> Fraction:
    return finite.sample_error(hypothesis, [(x, target[x]) for x in sample])


def without_repeats(target: Row, hypothesis: Row, sample: Row) -> Fraction:
    return error_on_sample(target, hypothesis, tuple(set(sample)))


def fresh_instances(rng: Any, trials: int, mass: Mass, target: Row, hypothesis: Row) -> Any:
    return rng.choice([a != b for a, b in zip(target, hypothesis, strict=True)], trials, p=list(map(float, mass)))
