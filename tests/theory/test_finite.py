from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from exgen.theory import finite

MASS = [Fraction(1, 10), Fraction(2, 10), Fraction(3, 10), Fraction(4, 10)]
rows = st.tuples(*[st.integers(0, 1)] * 4)
tables = st.lists(rows, min_size=1, max_size=7, unique=True)
samples = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 1)), max_size=3)


@given(tables, samples)
def test_the_version_space_is_what_lies_between_its_boundaries(table, examples):
    space = finite.version_space(table, examples)

    def below(h, g):
        return h == g or finite.more_general(g, h)

    between = [
        i
        for i, h in enumerate(table)
        if any(below(table[s], h) for s in space.most_specific) and any(below(h, table[g]) for g in space.most_general)
    ]
    assert list(space.members) == between == [i for i, h in enumerate(table) if finite.consistent(h, examples)]
    assert sorted(sum(space.eliminated, space.members)) == list(range(len(table)))


def test_true_error_weighs_instances_and_sample_error_counts_repeats():
    h, c = (1, 0, 0, 1), (0, 0, 1, 1)
    assert finite.true_error(h, c, MASS) == Fraction(2, 5)
    assert finite.sample_error(h, [(x, c[x]) for x in (0, 0, 0, 1, 3)]) == Fraction(3, 5)


def test_every_tied_minimiser_is_returned():
    assert finite.risk_minimisers([(0, 0), (0, 1), (1, 1)], [(0, 1), (1, 0)]) == (0, 2)


def test_an_error_equal_to_epsilon_is_not_exhausted():
    table = [(0, 0, 0, 0), (0, 1, 0, 0)]
    assert not finite.exhausted(table, table[0], MASS, [0], Fraction(20, 100))
    assert finite.exhausted(table, table[0], MASS, [0], Fraction(21, 100))


@given(tables, st.integers(1, 3))
def test_inclusion_exclusion_matches_a_sum_over_all_samples(table, m):
    epsilon = Fraction(3, 10)
    bad = [s for s in product(range(4), repeat=m) if not finite.exhausted(table, table[0], MASS, s, epsilon)]
    assert finite.chance_not_exhausted(table, table[0], MASS, m, epsilon) == sum(prod(MASS[x] for x in s) for s in bad)
