from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.random import Generator


def four_cases(mu: Fraction, eta: Fraction) -> Fraction | int:
    """Take the target's value to be +1, and list what the hypothesis and the label can be."""
    cases = product({1: 1 - mu, -1: mu}.items(), {1: 1 - eta, -1: eta}.items())
    return sum(p * q for (predicted, p), (label, q) in cases if predicted != label)


def explains_the_observed(clean: Fraction, eta: Fraction, observed: Fraction) -> bool:
    return four_cases(clean, eta) == observed


def simulate_labels(rng: "Generator", trials: int, mu: Fraction, eta: Fraction) -> Any:
    return (rng.random(trials) < float(mu)) != (rng.random(trials) < float(eta))
