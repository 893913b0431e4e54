from fractions import Fraction
from math import exp

from exgen.problems import Stream
from exgen.theory.regression import Objective, objective, predict

Points = tuple[tuple[int, int], ...]
Weights = tuple[int, ...]


def draw_points(rng: Stream, weights: Weights) -> list[tuple[int, Fraction]]:
    return [(x, predict(weights, x) + rng.integer(-3, 3)) for x in sorted(rng.sample(range(-2, 3), 4))]


def evaluate_objective(points: Points, weights: Weights, penalise_constant: bool) -> Objective:
    return objective(points, weights, penalise_constant=penalise_constant)


def objective_by_moments(points: Points, weights: Weights, lambda_: float, penalise_constant: bool) -> float:
    """The matrix form: w'(X'X + lambda I)w/2 - w'X't + t't/2."""
    total = sum(t * t for _, t in points) / 2
    for i, u in enumerate(weights):
        total -= u * sum(x**i * t for x, t in points)
        for j, v in enumerate(weights):
            ridge = lambda_ if i == j and (penalise_constant or i) else 0
            total += u * v * (sum(x ** (i + j) for x, _ in points) + float(ridge)) / 2
    return float(total)


def half_error_by_moments(points: Points, weights: Weights) -> float:
    return objective_by_moments(points, weights, 0, True)


def objective_at_logarithm(points: Points, weights: Weights, log_lambda: int, penalise_constant: bool) -> float:
    return objective_by_moments(points, weights, exp(log_lambda), penalise_constant)
