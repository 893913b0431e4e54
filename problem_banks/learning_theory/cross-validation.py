from fractions import Fraction

from exgen.problems import Stream
from exgen.theory.regression import CrossValidation, cross_validate, fit, objective

Points = tuple[tuple[int, int], ...]


def draw_points(rng: Stream) -> list[tuple[int, int]]:
    """With a trend about half the time, so that either model can win."""
    slope, level = rng.choice((-2, -1, 0, 0, 1, 2)), rng.integer(0, 5)
    return [(x, level + slope * x + rng.integer(-2, 2)) for x in rng.sample(range(-2, 5), rng.integer(3, 4))]


def validate_both(points: Points, folds: int) -> tuple[CrossValidation, ...]:
    return tuple(cross_validate(points, degree, folds) for degree in (0, 1))


def training_errors(points: Points) -> tuple[Fraction, ...]:
    return tuple(objective(points, fit(points, degree).weights).squared_error / len(points) for degree in (0, 1))


def refit(points: Points, folds: int, degree: int) -> Fraction:
    """By means and covariances, with no matrices."""
    size, total = len(points) // folds, Fraction(0)
    for i, (x, t) in enumerate(points):
        rest = [point for j, point in enumerate(points) if j // size != i // size]
        mean_x, mean_t = (Fraction(sum(column), len(rest)) for column in zip(*rest, strict=True))
        cross, spread = sum((u - mean_x) * v for u, v in rest), sum((u - mean_x) * u for u, _ in rest)
        slope = Fraction(cross, spread) if degree else Fraction(0)
        total += (mean_t + slope * (x - mean_x) - t) ** 2
    return total / len(points)


def refit_first(points: Points, folds: int, own: int) -> Fraction:
    return refit(points, folds, own)


def refit_second(points: Points, folds: int, other: int) -> Fraction:
    return refit(points, folds, other)


def refit_both(points: Points, folds: int) -> str:
    return "line" if refit(points, folds, 1) < refit(points, folds, 0) else "constant"
