from fractions import Fraction
from typing import Any

from exgen.problems import Stream
from exgen.theory.regression import Fit, Vector, fit
from graders import evaluate

Points = tuple[tuple[int, int], ...]


def draw_points(rng: Stream, degree: int) -> list[tuple[int, int]]:
    """For a parabola the inputs are symmetric, so that its three equations split into two and one."""
    symmetric = [(-1, 0, 1), (-2, 0, 2), (-2, -1, 1, 2)]
    inputs = rng.choice(symmetric) if degree == 2 else sorted(rng.sample(range(-2, 5), rng.integer(3, 4)))
    return [(x, rng.integer(-3, 6)) for x in inputs]


def solve(points: Points, degree: int, lambda_: int | Fraction, penalise_constant: bool) -> Fit:
    return fit(points, degree, lambda_, penalise_constant=penalise_constant)


def with_half_lambda(points: Points, degree: int, lambda_: int, penalise_constant: bool) -> Vector:
    return solve(points, degree, Fraction(lambda_, 2), penalise_constant).weights


def with_lambda_for_each_point(points: Points, degree: int, lambda_: int, penalise_constant: bool) -> Vector:
    return solve(points, degree, lambda_ * len(points), penalise_constant).weights


def with_other_convention(points: Points, degree: int, lambda_: int, penalise_constant: bool) -> Vector:
    return solve(points, degree, lambda_, not penalise_constant).weights


def gradient_vanishes(weights: Vector, points: Points, lambda_: int, penalise_constant: bool) -> bool:
    misses = [(x, sum(w * x**j for j, w in enumerate(weights)) - t) for x, t in points]
    return all(
        sum(miss * x**j for x, miss in misses) + (lambda_ * w if j or penalise_constant else 0) == 0
        for j, w in enumerate(weights)
    )


def slope_is_lowest(slope: Any, points: Points) -> bool:
    """A parabola is lowest midway between two inputs at which it has equal values."""

    def cost(w: Any, penalty: int) -> Any:
        return sum((w * x - t) ** 2 for x, t in points) + penalty * w**2

    best: dict[int, Any] = {penalty: evaluate(str(slope), {"lambda": penalty}) for penalty in (1, 7)}
    return all(cost(w - 1, penalty) == cost(w + 1, penalty) for penalty, w in best.items())


def weight_names(size: int) -> list[str]:
    return [f"w{j}" for j in range(size)]
