"""Polynomial least squares, ridge regression and cross-validation, in exact arithmetic.

The ridge objective is Bishop's (Pattern Recognition and Machine Learning, equation 1.4): half the sum of squared
residuals plus lambda/2 times the squared norm of the weights. Weights are listed from the constant term up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq, fmpq_mat

from exgen.theory.linear import Rational

Point = Sequence[Rational]  # (x, t)
Vector = tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class Objective:
    predictions: Vector
    residuals: Vector  # prediction minus target
    squared_error: Fraction
    squared_norm: Fraction  # of the penalised weights
    value: Fraction


@dataclass(frozen=True, slots=True)
class Fit:
    """The normal equations `matrix` w = `moments`, and their solution."""

    matrix: tuple[Vector, ...]
    moments: Vector
    weights: Vector


@dataclass(frozen=True, slots=True)
class Fold:
    held_out: tuple[Point, ...]
    weights: Vector  # fitted to the other points
    predictions: Vector
    error: Fraction  # mean squared error on the held-out points


@dataclass(frozen=True, slots=True)
class CrossValidation:
    folds: tuple[Fold, ...]
    error: Fraction  # the mean of the folds' errors


def predict(weights: Sequence[Rational], x: Rational) -> Fraction:
    return sum((w * x**j for j, w in enumerate(weights)), Fraction(0))


def objective(
    points: Sequence[Point], weights: Sequence[Rational], penalty: Rational = 0, *, penalise_constant: bool = True
) -> Objective:
    predictions = tuple(predict(weights, x) for x, _ in points)
    residuals = tuple(y - t for y, (_, t) in zip(predictions, points, strict=True))
    error = sum((r * r for r in residuals), Fraction(0))
    norm = Fraction(sum(w * w for w in weights[0 if penalise_constant else 1 :]))
    return Objective(predictions, residuals, error, norm, (error + penalty * norm) / 2)


def fit(points: Sequence[Point], degree: int, penalty: Rational = 0, *, penalise_constant: bool = True) -> Fit:
    """The weights that minimise the objective, or ValueError if many do.

    >>> fit([(0, 1), (1, 3)], 1).weights
    (Fraction(1, 1), Fraction(2, 1))
    """
    design = _matrix([[x**j for j in range(degree + 1)] for x, _ in points])
    matrix = design.transpose() * design
    for j in range(0 if penalise_constant else 1, degree + 1):
        matrix[j, j] += fmpq(penalty.numerator, penalty.denominator)
    if matrix.det() == 0:
        raise ValueError(f"these points do not determine a polynomial of degree {degree}")
    moments = design.transpose() * _matrix([[t] for _, t in points])
    return Fit(_rows(matrix), _rows(moments.transpose())[0], _rows(matrix.solve(moments).transpose())[0])


def cross_validate(points: Sequence[Point], degree: int, folds: int | None = None) -> CrossValidation:
    """Least squares, refitted without each fold of consecutive points. By default each point is a fold."""
    folds = folds or len(points)
    size, spare = divmod(len(points), folds)
    if spare or folds < 2:
        raise ValueError(f"{len(points)} points do not split into {folds} equal folds, each with points to train on")
    done = []
    for start in range(0, len(points), size):
        held_out = tuple(points[start : start + size])
        weights = fit([*points[:start], *points[start + size :]], degree).weights
        score = objective(held_out, weights)
        done.append(Fold(held_out, weights, score.predictions, score.squared_error / size))
    return CrossValidation(tuple(done), sum((fold.error for fold in done), Fraction(0)) / folds)


def _matrix(rows: Sequence[Sequence[Rational]]) -> fmpq_mat:
    return fmpq_mat([[fmpq(entry.numerator, entry.denominator) for entry in row] for row in rows])


def _rows(matrix: fmpq_mat) -> tuple[Vector, ...]:
    return tuple(tuple(Fraction(int(entry.p), int(entry.q)) for entry in row) for row in matrix.tolist())
