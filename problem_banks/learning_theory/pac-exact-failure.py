from fractions import Fraction
from typing import Any


def runs(rng: Any, trials: int, length: int, theta: int, epsilon: Fraction, m: int) -> Any:
    examples = rng.random((m, trials), dtype="float32") * length
    threshold = examples.min(axis=0, where=examples >= theta, initial=length)
    return (threshold - theta) / length > float(epsilon)
