from fractions import Fraction

import pytest

from graders import BadKey, Interval

CHANCES = {"a": Fraction(7, 10), "b": Fraction(1, 2)}


@pytest.mark.parametrize(
    "text",
    [
        "[0.2, 0.5]",
        "[1/5,1/2]",
        "[0,2; 0,5]",
        "[0,2, 0,5]",
        "0.2 <= x <= 0.5",
        "0,5 ≥ p ≥ 0,2",
        "20% ≤ P(A ∩ B) ≤ 50%",
        "0.2 <= P(A and B) <= 0.5",
        r"$x \in \left[\frac15, \frac12\right]$",
        r"0.2 \leq x \le 0.5",
        "x >= 0.2 and x <= 0.5",
        "between 0.2 and 0.5",
        "0.2 to 0.5",
        "(1/5) <= x <= (1/2)",
    ],
)
def test_a_closed_interval(text):
    assert Interval(reference="[max(0, a+b-1), min(a, b)]", values=CHANCES).grade(text).status == "correct"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("]1,2[", "(1, 2)"),
        ("]1, 2]", "(1, 2]"),
        ("[1,2[", "[1, 2)"),
        ("1 <= x < 2", "[1, 2)"),
        ("x > 1", "(1, inf)"),
        ("1 > x", "(-inf, 1)"),
        ("[1, ∞]", "[1, inf)"),
        ("-inf < x <= 1", "(-inf, 1]"),
        ("at most 3", "(-inf, 3]"),
        ("x = 3", "[3, 3]"),
        ("3", "[3, 3]"),
        ("(3, 3)", "{}"),
        ("R", "(-inf, inf)"),
        ("[2,3] ∪ [0,1]", "[0, 1] U [2, 3]"),
        ("x<1 or x>2", "(-inf, 1) U (2, inf)"),
        (r"x \in ]0,1[ \cup \{2\}", "(0, 1) U [2, 2]"),
        ("(0,1)U(1,2)", "(0, 1) U (1, 2)"),
        ("(0,1] u (1,2)", "(0, 2)"),
        ("[0,2] U (1,2) U {}", "[0, 2]"),
        ("(0,2) U [0,2] U (1,ln(5))", "[0, 2]"),
        ("x < 3 or x > 2", "(-inf, inf)"),
        ("x != 2", "(-inf, 2) U (2, inf)"),
        ("P(A ∪ B) <= 0.5", "(-inf, 0.5]"),
    ],
)
def test_readings(text, reading):
    assert Interval(reference=(0, 1)).grade(text).reading == reading


@pytest.mark.parametrize(
    "text",
    [
        "[2, 1]",
        "1 < x > 2",
        "0 < 2x < 1",
        "1, 2",
        "0.2-0.5",
        "[1, 2, 3]",
        "[0,1] ∪",
        "x<1 or y>2",
        "[inf, 1]",
        "y != 2",
        "x <",
    ],
)
def test_what_is_no_interval_costs_no_attempt(text):
    assert Interval(reference=(0, 1)).grade(text).status == "invalid"


@pytest.mark.parametrize(
    "text", ["d < 4", "d <= 3", "[0, 4)", "0 <= d <= 3", "{0,1,2,3}", "{0, ..., 3}", "0..3", "VC(H) < 3.5"]
)
def test_whole_numbers_with_a_least_value(text):
    key = Interval(reference="d < k", values={"k": 4, "d": 9}, variable="d", integers=True, least=0)
    assert (key.grade(text).status, key.key) == ("correct", "[0, 3]")
    assert [key.grade(wrong).status for wrong in ("d <= 4", "[1, 3]", "{0, 1, 3}")] == ["incorrect"] * 3


def test_a_union_is_right_only_if_it_holds_the_same_values():
    tails = Interval(reference="x <= k - 2 or x >= k + 2", values={"k": 5}, integers=True, least=0, most=8)
    assert tails.key == "[0, 3] U [7, 8]"
    for text in ("x > 6 or x < 4", "{0, 1, 2, 3, 7, 8}", "[0, 1] U [2, 3] U (6, inf)"):
        assert tails.grade(text).status == "correct"
    for text in ("[0, 8]", "[0, 3]", "x != 5", "[0, 3] U [5, 5] U [7, 8]", "[0, 4] U [7, 8]"):
        assert tails.grade(text).status == "incorrect"


def test_a_stated_range_fills_in_an_end_but_excuses_none():
    key = Interval(reference="[0.84, 1]", least=0, most=1)
    assert [key.grade(text).status for text in ("x >= 0.84", "0.84 or more", "[0.84, 1.45]")] == [
        "correct",
        "correct",
        "incorrect",
    ]
    with pytest.raises(BadKey, match="outside least and most"):
        Interval(reference="[0.84, 1.45]", most=1)


def test_whole_numbers_may_be_listed_with_no_braces():
    assert Interval(reference="x > 2", integers=True).grade("3, 4, 5, ...").status == "correct"


def test_whole_ends_have_no_tolerance():
    assert Interval(reference="x >= 1000", integers=True).grade("x > 1000").status == "incorrect"
    assert Interval(reference="[1/3, ln(2)]").grade("[0.333, 0.693]").status == "correct"


def test_the_declared_variable_may_stand_on_the_right():
    assert Interval(reference="p <= d", values={"p": 2, "d": 9}, variable="d").key == "[2, inf)"


def test_open_and_closed_ends_differ():
    verdict = Interval(reference="(0, 1]").grade("[0, 1]")
    assert (verdict.status, verdict.code, verdict.revealing) == ("incorrect", "endpoints", True)


@pytest.mark.parametrize(
    "reference", ["(a, inf)", "x > if(a >= b, a, b)", "span", "(max(a,b), infinity)", "(if(b <= a, a, 0), inf)"]
)
def test_references(reference):
    assert Interval(reference=reference, values=CHANCES | {"span": "x > 0.7"}).key == "(0.7, inf)"


@pytest.mark.parametrize("reference", ["[1, q]", (2, 1), (1, 2, 3), "y > 1"])
def test_an_authors_slip_fails_at_once(reference):
    with pytest.raises(BadKey):
        Interval(reference=reference)
