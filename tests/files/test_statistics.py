import random
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from exgen.course.statistics import at_most, copying, discrimination, hard_groups


def dealt(students, problems, values, rng):
    return {f"s{i}": {(f"p{j}", "a"): str(rng.randrange(values)) for j in range(problems)} for i in range(students)}


def test_discrimination_is_a_correlation_and_undefined_without_spread():
    assert discrimination([1, 1, 1, 0, 0, 0], [1, 1, 0, 1, 0, 0]) == pytest.approx(1 / 3)
    assert discrimination([1] * 6, [1, 1, 0, 1, 0, 0]) is None


def test_the_tail_is_hypergeometric():
    exact = Fraction(sum(comb(20, k) * comb(10, 8 - k) for k in range(3)), comb(30, 8))
    assert at_most(2, 8, 20, 30) == pytest.approx(float(exact))


def test_only_the_hard_group_is_found():
    results = [([f"n = {i % 4}", f"p = {i % 3}"], i % 4 != 0) for i in range(60)]
    (hard,) = hard_groups({("p", "a"): results})
    assert (hard.group, hard.right, hard.size, hard.others_right, hard.others) == ("n = 0", 0, 15, 45, 45)
    assert hard.chance == pytest.approx(7 / comb(60, 15))


def test_a_copied_sheet_is_traced_with_the_chance_that_counting_gives():
    keys = {f"s{i}": {(f"p{j}", "a"): str(100 * j + i) for j in range(4)} for i in range(13)}
    (match,) = copying(keys, {"s0": keys["s5"] | {("p3", "a"): keys["s2"]["p3", "a"]}})
    assert (match.student, match.classmate, len(match.parts), match.wrong) == ("s0", "s5", 3, 4)
    # Of all the ways to deal one classmate an instance of each problem, those that fit three answers or more.
    fitting = sum(deal.count(0) >= 3 for deal in product(range(12), repeat=4))
    assert match.chance == pytest.approx(12 * fitting / 12**4)


def test_a_rounded_decimal_still_matches_but_a_near_integer_does_not():
    keys = {f"s{i}": {("p", "a"): f"0.{i + 10}1234", ("q", "a"): str(5000 + i)} for i in range(40)}
    (match,) = copying(keys, {"s0": {("p", "a"): "0.171", ("q", "a"): "5007"}})
    assert (match.classmate, match.chance) == ("s7", pytest.approx(1 / 39))


def test_the_parts_of_one_problem_are_one_coincidence():
    keys = {f"s{i}": {("p", part): f"{i}{n}" for n, part in enumerate("abcde")} for i in range(40)}
    assert copying(keys, {"s0": keys["s1"]}) == []


@pytest.mark.parametrize("values", [4, 30])
def test_honest_classes_are_rarely_flagged(values):
    rng = random.Random(values)
    classes = (copying(dealt(30, 6, values, rng), dealt(30, 6, values, rng)) for _ in range(60))
    assert sum(any(match.chance <= 0.05 for match in matches) for matches in classes) <= 3
