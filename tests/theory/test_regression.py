from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exgen.theory.regression import cross_validate, fit, objective

small = st.integers(-5, 5)
data = st.lists(st.tuples(small, small), min_size=4, max_size=6, unique_by=lambda point: point[0])


def test_the_objective_halves_both_terms():
    points, weights = [(0, 1), (2, 2)], [2, 1]
    assert objective(points, weights, 3).value == Fraction(1 + 4, 2) + Fraction(3 * 5, 2)
    assert objective(points, weights, 3, penalise_constant=False).value == Fraction(1 + 4, 2) + Fraction(3, 2)


@given(data, st.integers(0, 2), st.sampled_from([0, Fraction(1, 2), 3]), st.booleans())
def test_the_gradient_vanishes_at_the_fit(points, degree, penalty, constant):
    best = fit(points, degree, penalty, penalise_constant=constant).weights

    def nudged(j, step):
        weights = [w + step * (i == j) for i, w in enumerate(best)]
        return objective(points, weights, penalty, penalise_constant=constant).value

    assert all(nudged(j, 1) == nudged(j, -1) > nudged(j, 0) for j in range(degree + 1))


@given(data)
def test_a_larger_penalty_never_raises_the_norm_or_lowers_the_error(points):
    light, heavy = (objective(points, fit(points, 2, penalty).weights) for penalty in (1, 10))
    assert heavy.squared_norm <= light.squared_norm
    assert heavy.squared_error >= light.squared_error


@given(data)
def test_leave_one_out_matches_the_leverage_formula(points):
    m = len(points)
    mean = Fraction(sum(x for x, _ in points), m)
    spread = sum((x - mean) ** 2 for x, _ in points)
    residuals = objective(points, fit(points, 1).weights).residuals
    leverages = [Fraction(1, m) + (x - mean) ** 2 / spread for x, _ in points]
    assert (
        cross_validate(points, 1).error
        == sum((r / (1 - h)) ** 2 for r, h in zip(residuals, leverages, strict=True)) / m
    )


def test_folds_are_consecutive_points():
    result = cross_validate([(0, 0), (1, 2), (2, 4), (3, 10)], 0, folds=2)
    assert [fold.weights for fold in result.folds] == [(7,), (1,)]
    assert result.error == Fraction(49 + 25 + 9 + 81, 4)


def test_a_fit_that_is_not_unique_and_unequal_folds_are_refused():
    with pytest.raises(ValueError, match="do not determine"):
        fit([(1, 0), (1, 2)], 1)
    with pytest.raises(ValueError, match="equal folds"):
        cross_validate([(0, 0), (1, 1), (2, 2)], 0, folds=2)
