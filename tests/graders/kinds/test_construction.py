from fractions import Fraction

import pytest

from graders import BadKey, Construction, Mistake, Unreadable


def triangle(points):
    (a, b), (c, d), (e, f) = points
    return "The points lie on one line." if (c - a) * (f - b) == (e - a) * (d - b) else None


def anything(value):
    return None


TRIANGLE = {"shape": "points", "count": 3, "verifier": triangle, "reference": "(0,0), (1,0), (0,1)"}


@pytest.mark.parametrize(
    "text",
    [
        "(0,0), (2,0), (0.5,-1)",
        "{(0,0),(2,0),(1/2,−1)}",
        "[[0, 0], [2, 0], [.5, -1]]",
        "(0,0)(2,0)(1/2,-1)",
        "0,0; 2,0; 0.5,-1",
        "0 0\n2 0\n0.5 -1",
        "(0; 0), (2; 0) and (0,5; -1)",
        "A=(0,0), B=(2,0), x3 = (1/2,-1)",
        r"S = \{(0,0), (2,0), \left(\frac12, -1\right)\}",
    ],
)
def test_points_reach_the_verifier_exactly(text):
    key = Construction(**TRIANGLE)
    assert key.read(text).value == ((0, 0), (2, 0), (Fraction(1, 2), -1))
    assert key.grade(text).status == "correct"


@pytest.mark.parametrize(
    "reference",
    ["[(0,0),(2,0),(0,5)]", "(0,0), (n,0), (0,5)", "[[0,0],[n,0],[0,5]]", "0 0; 2 0; 0 5", ["(0,0)", ["n", 0], (0, 5)]],
)
def test_references(reference):
    assert Construction(**TRIANGLE | {"reference": reference}, values={"n": 2}).key == "(0, 0), (2, 0), (0, 5)"


def test_a_refusal_gives_the_verifiers_reason():
    key = Construction(**TRIANGLE, mistakes=(Mistake([(0, 0)] * 3, "Use different points."),))
    assert key.grade("(0,0), (0.1,0.3), (0.3,0.9)").feedback == "The points lie on one line."
    assert [key.grade(guess).code for guess in key.guesses] == ["mistake-1", "refused"]
    assert key.confirms([(5, 5), (6, 5), (5, 7)])
    assert not key.confirms([(1, 1), (2, 2), (3, 3)])
    assert not key.confirms([(1, 1)])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("(0,0), (1,0)", "size"),
        ("(0,0), (1,0), (0,1,2,3,4)", "size"),
        ("(0,0), (1,0), (0,sqrt(2))", "not-rational"),
        ("(0,0), (1,0), (0,10^50)", "too-large"),
        ("(0,0), (1,0), (0,1", "brackets"),
        ("(0,0), (1,0), (0,5 -1)", "ambiguous"),
        ("none", "none"),
    ],
)
def test_the_verifier_never_sees_a_misshapen_answer(text, code):
    verdict = Construction(**TRIANGLE).grade(text)
    assert (verdict.status, verdict.code) == ("invalid", code)


def test_size_is_limited_when_no_count_is_declared():
    key = Construction(shape="points", verifier=anything, reference=[(0, 0)])
    assert key.grade("(1,2)" * 10).status == "correct"
    assert key.grade("(1,2)" * 11).code == "too-many"


@pytest.mark.parametrize(
    ("options", "text", "value"),
    [
        ({"shape": "points", "dimension": 1, "reference": [1, 2]}, "1, 2, 5", ((1,), (2,), (5,))),
        ({"shape": "points", "dimension": 1, "reference": "1, 2"}, "(1), (2)", ((1,), (2,))),
        ({"shape": "points", "count": 1, "reference": "(1, 2)"}, "(0,5; 2)", ((Fraction(1, 2), 2),)),
        ({"shape": "points", "dimension": 3, "reference": "000"}, "011, 101", ((0, 1, 1), (1, 0, 1))),
        ({"shape": "labels", "reference": "0110"}, "+ - +", (True, False, True)),
        ({"shape": "numbers", "reference": "[1, 1/2]"}, "3, 1/4", (3, Fraction(1, 4))),
        ({"shape": "rows", "reference": "0110, 1010"}, "0110 1010", ((0, 1, 1, 0), (1, 0, 1, 0))),
        ({"shape": "rows", "reference": [[10, 11]]}, "10, 11; 10, 10", ((10, 11), (10, 10))),
        ({"shape": "rows", "entries": "bits", "reference": "01"}, "011 1; 101 0", ((0, 1, 1, 1), (1, 0, 1, 0))),
    ],
)
def test_shapes(options, text, value):
    key = Construction(verifier=anything, **options)
    assert key.read(key.key).value == key.value
    assert key.read(text).value == value


def test_a_formula_reaches_the_verifier():
    def two_clauses(formula):
        return None if len(formula.cnf) == 2 and formula((1, 1)) else "Use two clauses that hold at 11."

    key = Construction(shape="boolean", variables=("a", "b"), form="cnf", verifier=two_clauses, reference="a & b")
    assert [key.grade(text).status for text in ("(a|b)(a|~b)", "a", "a -> b")] == ["correct", "incorrect", "invalid"]


def test_none_is_an_answer_where_allowed():
    def impossible(value):
        return None if value is None else "That does not fit."

    def possible(value):
        return "1 fits." if value is None else None

    key = Construction(shape="numbers", allow_none=True, verifier=impossible, reference=None)
    assert [key.grade(text).score for text in (key.key, "Impossible.", "1")] == [1, 1, 0]
    verdict = Construction(shape="numbers", allow_none=True, verifier=possible, reference=[1]).grade("none")
    assert (verdict.status, verdict.guarded().feedback) == ("incorrect", "")


@pytest.mark.parametrize("verifier", [lambda xs: None if 7 / xs[0] else "", lambda xs: None if xs[0] else False])
def test_a_faulty_verifier_never_marks_a_student_wrong(verifier):
    assert Construction(shape="numbers", verifier=verifier, reference=[1]).grade("0").status == "review"
    with pytest.raises(BadKey, match=r"ZeroDivisionError|returns None or a reason"):
        Construction(shape="numbers", verifier=verifier, reference=[0])


def test_the_model_answer_must_pass():
    with pytest.raises(BadKey, match="one line"):
        Construction(**TRIANGLE | {"reference": "(0,0), (1,1), (2,2)"})


def test_a_verifier_may_call_an_answer_unreadable():
    def listed(numbers):
        if numbers is not None and max(numbers) > 9:
            raise Unreadable("The points are numbered 1 to 9.")

    key = Construction(shape="numbers", verifier=listed, reference="1, 3", allow_none=True)
    assert [key.grade(text).status for text in ("134", "1, 3, 4", '"none"')] == ["invalid", "correct", "correct"]


def test_too_few_numbers_are_counted_as_points():
    key = Construction(shape="points", count=2, reference="(0, 1), (1, 0)", verifier=lambda points: None)
    assert key.grade("1 2 3").feedback == "Expected 2 points of 2 entries."
