from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exgen.theory import conjunctions as cj
from exgen.theory import counting

terms = st.frozensets(st.sampled_from([1, -1, 2, -2, 3, -3]), max_size=4)
instances = st.sampled_from(cj.cube(3))


def table(h, n):
    return tuple(cj.holds(h, x) for x in cj.cube(n))


def test_find_s_deletes_falsified_literals_and_skips_negatives():
    steps = cj.find_s([((0, 0, 1, 1), 1), ((0, 1, 1, 1), 1), ((1, 1, 0, 1), 0)])
    assert [step.deleted for step in steps] == [{1, 2, -3, -4}, {-2}, set()]
    assert [step.mistake for step in steps] == [True, True, False]
    assert cj.text(steps[-1].hypothesis) == "~x1 & x3 & x4"


@given(terms, st.lists(instances, min_size=1))
def test_find_s_is_the_intersection_of_all_consistent_conjunctions(target, sample):
    examples = [(x, cj.holds(target, x)) for x in sample]
    fitting = [h for h in cj.all_conjunctions(3, always_false=True) if all(cj.holds(h, x) == y for x, y in examples)]
    steps = cj.find_s(examples)
    assert table(steps[-1].hypothesis, 3) == tuple(all(cj.holds(h, x) for h in fitting) for x in cj.cube(3))
    assert sum(step.mistake for step in steps) <= 4


@given(terms, terms)
def test_disagreement_is_the_mass_of_the_instances_that_differ(h, c):
    p = [Fraction(1, 5), Fraction(1, 2), Fraction(7, 10)]
    differ = [x for x in cj.cube(3) if cj.holds(h, x) != cj.holds(c, x)]
    assert cj.disagreement(h, c, p) == sum(
        prod(q if bit else 1 - q for q, bit in zip(p, x, strict=True)) for x in differ
    )


@given(st.lists(terms, min_size=1, max_size=3))
def test_a_k_term_dnf_becomes_an_equivalent_k_cnf(dnf):
    cnf = cj.dnf_to_cnf(dnf)
    assert all(len(clause) <= len(dnf) for clause in cnf)
    for x in cj.cube(3):
        assert any(cj.holds(term, x) for term in dnf) == all(clause & cj.satisfied(x) for clause in cnf)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_class_sizes_match_the_distinct_truth_tables(n):
    written = [h for size in range(2 * n + 1) for h in combinations(cj.all_literals(n), size)]
    assert len(written) == counting.conjunction_expressions(n)
    assert len({table(h, n) for h in written}) == counting.conjunction_concepts(n, always_false=True)
    assert len({table(h, n) for h in cj.all_conjunctions(n)}) == counting.conjunction_concepts(n)
    assert len({table(h, n) for h in cj.all_conjunctions(n, monotone=True)}) == counting.monotone_conjunctions(n)
    assert len(list(product((0, 1), repeat=len(cj.cube(n))))) == counting.boolean_functions(n)


def test_attribute_counts_match_an_enumeration():
    sizes = [3, 2, 2]
    domain = list(product(*map(range, sizes)))
    written = list(product(*([*range(size), "any", "none"] for size in sizes)))
    meant = {tuple(all(s in ("any", v) for s, v in zip(h, x, strict=True)) for x in domain) for h in written}
    assert (len(written), len(meant)) == (counting.attribute_expressions(sizes), counting.attribute_concepts(sizes))


def test_an_attribute_with_one_value_is_refused():
    with pytest.raises(ValueError, match="two values"):
        counting.attribute_concepts([3, 1])


def test_the_normal_form_counts_are_upper_bounds():
    tables = [table(h, 3) for h in cj.all_conjunctions(3, always_false=True)]
    dnfs = {tuple(map(max, f, g)) for f, g in product(tables, repeat=2)}
    assert (len(dnfs), counting.k_term_dnf_bound(3, 2)) == (158, 729)
    clauses = [h for h in cj.all_conjunctions(3) if 1 <= len(h) <= 2]
    assert len(clauses) == counting.clauses(3, 2)
