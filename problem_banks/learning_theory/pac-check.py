from fractions import Fraction
from typing import Any


def runs(rng: Any, trials: int, errors: tuple[Fraction, ...], p: tuple[Fraction, ...], epsilon: Fraction) -> Any:
    return rng.choice([error > epsilon for error in errors], trials, p=list(map(float, p)))
