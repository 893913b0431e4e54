from fractions import Fraction
from itertools import permutations, product
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exgen.errors import ExgenError
from exgen.theory.classes import named
from exgen.theory.games import halving_worst_case, littlestone, queries
from exgen.theory.learners import adaboost_round, leave_one_out, nearest_neighbours, rademacher
from exgen.theory.online import halving, margin_bound, perceptron, weighted_majority
from exgen.theory.shattering import dichotomies, vc_dimension

tables = st.lists(st.tuples(*[st.integers(0, 1)] * 4), min_size=1, max_size=9, unique=True)


def mistakes(rounds):
    return sum(step.mistake for step in rounds)


@given(tables, st.integers(0, 1))
def test_worst_case_is_the_worst_of_every_target_and_order(table, tie):
    streams = ([(x, target[x]) for x in order] for target in table for order in permutations(range(4)))
    worst = mistakes(halving(table, halving_worst_case(table, tie), tie))
    assert worst == max(mistakes(halving(table, stream, tie)) for stream in streams)
    vc = vc_dimension(named("explicit table", rows=tuple(table)))
    assert vc <= littlestone(table).value <= worst <= log2(len(table)) <= queries(table).value


@pytest.mark.parametrize("points", range(1, 10))
def test_thresholds_are_learnt_by_bisection(points):
    table = dichotomies(named("rays"), range(points))
    assert littlestone(table).value == (points + 1).bit_length() - 1
    assert queries(table).value == points.bit_length()


def test_singletons_cost_one_mistake_but_many_queries():
    table = [[int(row == column) for column in range(6)] for row in range(6)]
    assert (littlestone(table).value, queries(table).value) == (1, 5)
    assert littlestone([[0, 1], [0, 1]]).value == queries([[0, 1], [0, 1]]).value == 0


@pytest.mark.parametrize("n", [1, 2, 3])
def test_optimal_mistakes_for_conjunctions(n):
    cube = list(product((0, 1), repeat=n))
    assert littlestone(dichotomies(named("conjunctions", n=n), cube)).value == n + 1
    assert littlestone(dichotomies(named("monotone conjunctions", n=n), cube)).value == n


def test_halving_is_not_optimal():
    table = [[1, *(int(own == other) for other in range(5)), 0, 0] for own in range(5)]
    table += [[0] * 6 + list(pair) for pair in product((0, 1), repeat=2)]
    assert (littlestone(table).value, mistakes(halving(table, halving_worst_case(table)))) == (2, 3)


def test_halving_prunes_after_a_right_prediction_and_follows_the_tie_rule():
    table = [[1, 0], [1, 1], [0, 1]]
    assert [(r.prediction, r.survivors) for r in halving(table, [(0, 1), (1, 1)], tie=0)] == [(1, (0, 1)), (0, (1,))]
    with pytest.raises(ExgenError, match="No hypothesis"):
        halving(table, [(0, 0), (1, 0)])


@given(tables)
def test_weight_is_beta_to_the_number_of_errors(rows):
    advice, labels, beta = [row[:3] for row in rows], [row[3] for row in rows], Fraction(2, 3)
    rounds = weighted_majority(advice, labels, beta)
    errors = [sum(row[expert] != row[3] for row in rows) for expert in range(3)]
    assert rounds[-1].weights == tuple(beta**count for count in errors)
    assert beta ** min(errors) <= 3 * ((1 + beta) / 2) ** mistakes(rounds)


def test_perceptron_updates_on_a_zero_score_and_keeps_its_bound():
    examples = [((1, 2), 1), ((2, -1), -1), ((0, 1), 1), ((3, 1), -1)]
    steps = perceptron(examples)
    assert [(step.mistake, step.weights) for step in steps] == [
        (True, (1, 2)),
        (True, (-1, 3)),
        (False, (-1, 3)),
        (True, (-4, 2)),
    ]
    assert mistakes(perceptron(examples * 20)) <= margin_bound(examples, (-1, 1)).bound == 20
    with pytest.raises(ExgenError, match="strictly"):
        margin_bound(examples, (1, 1))


def test_metric_decides_the_neighbour_and_a_point_is_not_its_own():
    points, labels = [(2, 2), (3, 0), (3, 1)], [1, -1, -1]
    assert nearest_neighbours(points, labels, (0, 0), 1, "Euclidean").label == 1
    assert nearest_neighbours(points, labels, (0, 0), 1, "Manhattan").label == -1
    assert nearest_neighbours(points, labels, (3, 2), 1, "Manhattan").tied
    assert [vote.nearest for vote in leave_one_out(points, labels, 1, "Euclidean")] == [(2,), (2,), (1,)]


def test_adaboost_leaves_half_the_weight_on_the_errors():
    boost = adaboost_round([1, 1, 1, 1], [1, 1, -1, -1], [1, 1, -1, 1])
    assert (boost.error, boost.weights) == (Fraction(1, 4), (*[Fraction(1, 6)] * 3, Fraction(1, 2)))


def test_rademacher_complexity_runs_from_one_hypothesis_to_all():
    assert rademacher([[1, -1, 1]]).complexity == 0
    assert rademacher([[1, 1, 1], [-1, -1, -1]]).complexity == Fraction(1, 2)
    assert rademacher(list(product((1, -1), repeat=3))).complexity == 1
