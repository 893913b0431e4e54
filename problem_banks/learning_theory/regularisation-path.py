from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from exgen.problems import Stream, decimal
from exgen.theory.regression import Vector, fit, objective

PENALTIES = (Fraction(0), Fraction(1, 10), Fraction(1), Fraction(10))
INPUTS = tuple(Fraction(k, 2) for k in range(-2, 3))

Order = tuple[int, ...]  # for each name in turn, which of the penalties it had
Targets = tuple[tuple[int, ...], tuple[int, ...]]  # at the same inputs: for training, and for testing


class Result(NamedTuple):
    """As the student sees it, rounded."""

    weights: Vector
    training: Fraction
    test: Fraction

    @property
    def norm(self) -> Fraction:
        return sum((w * w for w in self.weights), Fraction(0))


Path = tuple[Result, ...]


def draw_targets(rng: Stream) -> list[list[Fraction]]:
    """A line with noise. The training noise zigzags, which tempts a cubic to overfit."""
    level, slope, sign = rng.integer(-3, 3), rng.choice((-6, -4, 4, 6)), rng.choice((-1, 1))
    zigzag = [sign * turn * rng.integer(1, 2) for turn in (-1, 1, 0, -1, 1)]
    noises = (zigzag, [rng.integer(-1, 1) for _ in INPUTS])
    return [[level + slope * x + e for x, e in zip(INPUTS, noise, strict=True)] for noise in noises]


def fit_path(targets: Targets) -> Path:
    training, test = (list(zip(INPUTS, row, strict=True)) for row in targets)
    path = []
    for penalty in PENALTIES:
        weights = fit(training, 3, penalty).weights
        errors = (round(objective(points, weights).squared_error / len(points), 2) for points in (training, test))
        path.append(Result(tuple(round(w, 2) for w in weights), *errors))
    return tuple(path)


def typeset(path: Path, targets: Targets, columns: Order, reports: Order) -> dict[str, Any]:
    def cell(value: Fraction) -> str:
        return f"${float(value):.2f}$"

    tests = [result.test for result in path]
    separated = all(a.norm > b.norm * Fraction(11, 10) and a.training < b.training for a, b in pairwise(path))
    return {
        "weights": [list(map(cell, path[i].weights)) for i in columns],
        "errors": [[cell(path[i].training), cell(path[i].test)] for i in reports],
        "summary": [
            [
                decimal(penalty),
                "ABCD"[columns.index(i)],
                cell(r.norm),
                "PQRS"[reports.index(i)],
                *map(cell, r[1:]),
            ]
            for i, (penalty, r) in enumerate(zip(PENALTIES, path, strict=True))
        ],
        "points": list(zip(map(decimal, INPUTS), targets[0], strict=True)),
        "curves": [
            {"coefficients": list(map(decimal, path[i].weights)), "name": f"λ = {PENALTIES[i]}"} for i in (0, 2, 3)
        ],
        "clear": separated and min(tests) < min(tests[0], tests[-1]),
        "weight_misleads": by_falling_linear_weight(path, columns) != by_falling_norm(path, columns),
    }


def ranked(names: str, order: Order, path: Path, key: Callable[[Result], Fraction]) -> list[str]:
    return sorted(names, key=lambda name: key(path[order[names.index(name)]]))


def by_falling_norm(path: Path, columns: Order) -> list[str]:
    return ranked("ABCD", columns, path, lambda result: -result.norm)


def by_rising_norm(path: Path, columns: Order) -> list[str]:
    return by_falling_norm(path, columns)[::-1]


def by_falling_linear_weight(path: Path, columns: Order) -> list[str]:
    return ranked("ABCD", columns, path, lambda result: -abs(result.weights[1]))


def by_rising_training_error(path: Path, reports: Order) -> list[str]:
    return ranked("PQRS", reports, path, lambda result: result.training)


def by_falling_training_error(path: Path, reports: Order) -> list[str]:
    return by_rising_training_error(path, reports)[::-1]


def by_rising_test_error(path: Path, reports: Order) -> list[str]:
    return ranked("PQRS", reports, path, lambda result: result.test)


# The keys reason from the rounded tables, as a student must. The checks use the penalty that each fit really had.


def fits_by_lambda(columns: Order) -> list[str]:
    return ["ABCD"[columns.index(i)] for i in range(4)]


def reports_by_lambda(reports: Order) -> list[str]:
    return ["PQRS"[reports.index(i)] for i in range(4)]
