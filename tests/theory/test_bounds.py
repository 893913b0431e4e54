"""Each bound is checked twice: against the inequality that it inverts, and against exact failure rates."""

import math
from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exgen.theory import bounds, finite
from exgen.theory import conjunctions as cj

chances = st.integers(1, 40).map(lambda k: F(k, 100))
sizes = st.integers(1, 10**6)


def binomial(m, p, counts):
    return sum(math.comb(m, k) * p**k * (1 - p) ** (m - k) for k in counts)


@given(sizes, chances, chances)
def test_the_occam_sample_size_is_the_least_that_meets_the_bound(size, epsilon, delta):
    m = bounds.occam_sample_size(size, epsilon, delta).m
    assert bounds.occam_failure(size, m, epsilon) <= delta < bounds.occam_failure(size, m - 1, epsilon)
    assert bounds.occam_error(size, m, delta) <= epsilon < bounds.occam_error(size, m - 1, delta)


@given(sizes, chances, chances, st.integers(1, 2))
def test_the_agnostic_sample_size_is_the_least_that_meets_the_bound(size, epsilon, delta, sides):
    m = bounds.agnostic_sample_size(size, epsilon, delta, sides).m
    assert bounds.hoeffding_tail(m, epsilon, sides) <= delta / size < bounds.hoeffding_tail(m - 1, epsilon, sides)
    assert bounds.agnostic_error_bar(size, m, delta, sides) <= epsilon


@pytest.mark.parametrize("growth", ["N^vc", "N^vc+1", "sauer"])
@given(chances, chances, st.sampled_from([1, 10**9]))
def test_iteration_finds_the_least_sample_size_for_the_vc_bound(growth, epsilon, delta, start):
    m = bounds.vc_iterates(3, epsilon, delta, growth, start)[-1]
    assert bounds.vc_error_bar(m, 3, delta, growth) <= epsilon < bounds.vc_error_bar(m - 1, 3, delta, growth)


def test_the_ways_to_count_conjunctions_give_different_sample_sizes():
    epsilon = F(1, 10)
    assert [bounds.occam_sample_size(size, epsilon, F(5, 100)).m for size in (3**10, 3**10 + 1, 4**10)] == [
        140,
        140,
        169,
    ]
    assert [bounds.occam_sample_size(size, epsilon, F(1, 100)).m for size in (3**5, 3**5 + 1)] == [101, 102]
    assert bounds.vc_upper_sample_size(10, epsilon, F(5, 100)).m == 5831


@pytest.mark.parametrize("m", [1, 5, 20])
def test_the_exact_chance_of_not_exhausting_lies_below_both_occam_bounds(m):
    table = [[cj.holds(h, x) for x in cj.cube(2)] for h in cj.all_conjunctions(2)]
    mass, epsilon = [F(1, 10), F(2, 10), F(3, 10), F(4, 10)], F(3, 10)
    sharp = bounds.occam_failure(len(table), m, epsilon, sharp=True)
    assert all(0 < finite.chance_not_exhausted(table, c, mass, m, epsilon) <= sharp for c in table)
    assert sharp < bounds.occam_failure(len(table), m, epsilon)


@given(st.integers(1, 40), chances, chances)
def test_exact_binomial_tails_lie_below_hoeffdings_bound(m, p, epsilon):
    above = binomial(m, p, [k for k in range(m + 1) if F(k, m) - p > epsilon])
    below = binomial(m, p, [k for k in range(m + 1) if p - F(k, m) > epsilon])
    assert max(above, below) <= bounds.hoeffding_tail(m, epsilon, 1)
    assert above + below <= bounds.hoeffding_tail(m, epsilon, 2)


@pytest.mark.parametrize("sides", [1, 2])
def test_independent_hypotheses_stay_within_the_agnostic_bound(sides):
    size, epsilon, delta = 20, F(1, 5), F(1, 10)
    m = bounds.agnostic_sample_size(size, epsilon, delta, sides).m
    one = sides * binomial(m, F(1, 2), [k for k in range(m + 1) if F(1, 2) - F(k, m) > epsilon])
    assert 0 < 1 - (1 - one) ** size <= delta


@pytest.mark.parametrize(("epsilon", "delta"), list(product([F(1, 10), F(3, 10)], repeat=2)))
def test_the_tightest_interval_fails_less_often_than_the_bounds_allow(epsilon, delta):
    # Its error is what m uniform points leave uncovered at both ends, which exceeds epsilon with this chance.
    def failure(m):
        return (1 - epsilon) ** m + m * epsilon * (1 - epsilon) ** (m - 1)

    assert failure(bounds.union_sample_size(2, epsilon, delta).m) <= delta
    assert failure(bounds.vc_upper_sample_size(2, epsilon, delta).m) <= delta


def test_the_lower_bound_asks_no_more_than_a_memoriser_needs():
    # On two points a memoriser fails only by missing a point of mass just above epsilon; 51 examples are enough.
    epsilon, delta = F(1, 10), F(5, 1000)
    assert (1 - epsilon) ** 51 + epsilon**51 <= delta
    assert max(bounds.vc_lower_terms(2, epsilon, delta)) <= 51 < math.log(1 / delta) / epsilon


@pytest.mark.parametrize(
    "call",
    [
        lambda: bounds.occam_sample_size(10, 0, F(1, 10)),
        lambda: bounds.agnostic_sample_size(10, F(1, 10), 95, 2),
        lambda: bounds.vc_lower_terms(5, F(1, 10), F(5, 100)),
    ],
)
def test_values_outside_a_theorem_are_refused(call):
    with pytest.raises(ValueError, match="delta"):
        call()
