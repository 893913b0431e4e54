from fractions import Fraction as F
from itertools import combinations, permutations, product
from math import log2, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exgen.theory.probability import bayes, distributions, events, information, moments, tables

chances = st.fractions(0, 1, max_denominator=12)
counts = st.lists(st.lists(st.integers(1, 9), min_size=3, max_size=3), min_size=2, max_size=3)


def test_the_overlap_range_is_what_subsets_of_a_small_space_reach():
    for a, b in product(range(6), repeat=2):
        overlaps = [F(len(set(range(a)) & set(other)), 5) for other in combinations(range(5), b)]
        assert events.overlap_range(F(a, 5), F(b, 5)) == (min(overlaps), max(overlaps))


def test_venn_regions():
    regions = events.venn(F(1, 2), F(2, 5), F(1, 10))
    assert regions == events.Venn(F(1, 10), F(2, 5), F(3, 10), F(1, 5))
    assert (regions.union, regions.exactly_one) == (F(4, 5), F(7, 10))


def test_two_wrongs_cancel():
    assert events.exactly_one(F(1, 10), F(1, 5)) == F(26, 100)
    assert events.exactly_one(1, 1) == 0


def test_a_three_way_table_is_summed_and_conditioned_along_the_named_axes():
    joint = tables.from_counts([[[1, 2], [3, 4]], [[5, 6], [7, 12]]])
    assert joint.marginal(2) == (F(2, 5), F(3, 5))
    assert joint.conditional(0, {1: 1, 2: 0}) == tables.Conditional((F(3, 40), F(7, 40)), F(1, 4), (F(3, 10), F(7, 10)))


def test_a_parity_bit_is_independent_in_pairs_only():
    joint = tables.from_counts([[[1, 0], [0, 1]], [[0, 1], [1, 0]]])
    assert [joint.dependence(*pair) for pair in combinations(range(3), 2)] == [(), (), ()]
    assert joint.dependence(0, 1, 2)[0] == tables.Comparison((0, 0, 0), F(1, 4), (F(1, 2),) * 3)


def test_one_cell_that_factorises_does_not_make_a_table_independent():
    failing = tables.from_counts([[2, 1, 3], [2, 3, 1]]).dependence(0, 1)
    assert [cell.values for cell in failing] == [(0, 1), (0, 2), (1, 1), (1, 2)]


@given(counts)
def test_no_rule_beats_the_bayes_classifier(table):
    joint = tables.from_counts(table)
    errors = {
        rule: sum(p for (x, y), p in joint.cells.items() if rule[x] != y)
        for rule in product(range(3), repeat=len(table))
    }
    best = tables.bayes_classifier(joint)
    assert best.error == errors[best.labels] == min(errors.values())


def test_updating_in_steps_equals_updating_at_once():
    prior, first, second = [F(1, 5), F(4, 5)], [F(9, 10), F(1, 4)], [F(1, 3), F(1, 2)]
    stepwise = bayes.update(bayes.update(prior, first).posterior, second)
    assert bayes.update_on_all(prior, list(zip(first, second, strict=True))).posterior == stepwise.posterior
    assert stepwise.posterior == (F(3, 8), F(5, 8))


def test_estimates_of_a_bias():
    assert bayes.estimate_bias(7, 10, 2, 3) == bayes.Estimates(F(7, 10), 9, 6, F(8, 13), F(3, 5))
    assert bayes.smoothed(0, 5, 3) == F(1, 8)


@given(st.integers(0, 6), chances, st.integers(-1, 7), st.integers(-1, 7))
def test_binomial_ranges_and_modes_agree_with_listing_sequences(n, p, low, high):
    law = [0] * (n + 1)
    for flips in product((0, 1), repeat=n):
        law[sum(flips)] += prod(p if flip else 1 - p for flip in flips)
    tail = distributions.binomial_between(n, p, low, high)
    assert tail.probability == sum(mass for k, mass in enumerate(law) if low <= k <= high)
    assert distributions.binomial_modes(n, p) == tuple(k for k, mass in enumerate(law) if mass == max(law))


def test_a_long_tail_is_found_from_its_complement():
    tail = distributions.binomial_between(12, F(1, 6), 2, 12)
    assert tail.by_complement
    assert [term.counts for term in tail.terms] == [(0, 12), (1, 11)]


def test_counting_agrees_with_enumeration():
    for k in range(5):
        fixed = sum(sum(i == x for i, x in enumerate(order)) == k for order in permutations(range(5)))
        assert distributions.matches(5, k) == distributions.Count(fixed, 120)
        hands = sum(sum(card < 3 for card in hand) == k for hand in combinations(range(8), 4))
        assert distributions.hypergeometric(8, 3, 4, k) == distributions.Count(hands, 70)
        shared = sum(len(set(days)) < k for days in product(range(3), repeat=k))
        assert distributions.shared_birthday(k, 3) == distributions.Count(shared, 3**k)


@pytest.mark.parametrize("p", [F(1, 2), F(2, 5), F(5, 6)])
def test_the_chance_of_reaching_the_goal_obeys_the_first_step_equation(p):
    win = [distributions.reach_goal(start, 6, p) for start in range(7)]
    assert (win[0], win[6]) == (0, 1)
    assert all(win[i] == p * win[i + 1] + (1 - p) * win[i - 1] for i in range(1, 6))


def test_uncorrelated_variables_can_be_dependent():
    square = tables.from_counts([[0, 1], [1, 0], [0, 1]])
    found = moments.covariance(square, [-1, 0, 1], [0, 1])
    assert (found.x.variance, found.y.mean, found.covariance) == (F(2, 3), F(2, 3), 0)
    assert square.dependence(0, 1)


def test_tail_bounds_are_met_by_their_extreme_laws():
    assert moments.markov(moments.moments([0, 8], [F(3, 4), F(1, 4)]).mean, 8) == F(1, 4)
    assert moments.chebyshev(moments.moments([-3, 0, 3], [F(1, 10), F(4, 5), F(1, 10)]).variance, 3) == F(1, 5)


def test_entropy_is_exact_on_powers_of_two():
    assert information.entropy([2, 1, 1, 0]) == F(3, 2)
    assert information.logo_stack([2, 1, 1, 0]).letters == (F(1, 4), F(1, 8), F(1, 8), 0)


@given(counts)
def test_information_gain_is_mutual_information(table):
    total, columns = sum(map(sum, table)), [sum(column) for column in zip(*table, strict=True)]
    mutual = sum(n / total * log2(n * total / sum(row) / columns[y]) for row in table for y, n in enumerate(row))
    assert float(information.information_gain(table).gain) == pytest.approx(mutual, abs=1e-12)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: events.venn(F(9, 10), F(4, 5), F(1, 2)), "between 7/10 and 4/5"),
        (lambda: events.normalise([2, -1]), "negative"),
        (lambda: bayes.update([F(1, 2), F(1, 3)], [1, 1]), "sum to 5/6"),
        (lambda: bayes.update([1, 0], [0, 1]), "probability 0"),
        (lambda: bayes.update([1], [1, 1]), "likelihoods"),
        (lambda: tables.from_counts([[1, 2], [3]]), "one length"),
        (lambda: tables.from_counts([[1, 0], [3, 0]]).conditional(0, {1: 1}), "probability 0"),
        (lambda: distributions.binomial(3, 2, 1), "between 0 and 1"),
        (lambda: moments.markov(-1, 2), "never negative"),
    ],
)
def test_impossible_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
