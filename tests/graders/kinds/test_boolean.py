import random
from itertools import product

import pytest

from graders import BadKey, Boolean

XS = ("x1", "x2", "x3")


@pytest.mark.parametrize(
    "text",
    [
        "x1 & ~x3",
        "x1 && !x3",
        "x₁ ∧ ¬x₃",
        "X1 AND NOT X3",
        "x1x3'",
        "x_1 x̄_3",
        "x1 * -x3",
        "h(x) = x1 · (x3)’",
        r"$x_{1} \land \neg x_3$",
        r"x_1\overline{x_3}",
        r"x_1 \wedge \bar{x}_3",
        r"x1 /\ ~x3",
        "~(x1 -> x3)",
        "~(~x1 v x3)",
        "(x1 xor x3) x1",
        "x1x2x3' + x1x2'x3'",
        "x1 = 1 and x3 = 0",
        "(x1 <-> true) & (x3 <=> 0)",
    ],
)
def test_notations(text):
    assert Boolean(reference="x1 & ~x3", variables=XS).grade(text).status == "correct"


@pytest.mark.parametrize(
    "text",
    [
        "x4",
        "x10",
        "x1 &",
        "(x1",
        "x1)",
        "x1 ^ x2",
        "x1 | x2 xor x3",
        "x1 -> x2 -> x3",
        "x1, x2",
        "ft",
        "(" * 500,
        "~" * 900 + "x1",
    ],
)
def test_what_cannot_be_read_costs_no_attempt(text):
    assert Boolean(reference="x1", variables=XS).grade(text).status == "invalid"


def test_a_wrong_formula_gets_a_row_where_it_fails():
    verdict = Boolean(reference="x1 & ~x3", variables=XS).grade("x1")
    assert verdict.feedback == "At x1 = 1, x2 = 0, x3 = 1 your formula is true, but it should be false."
    assert Boolean(reference="x1", variables=XS).grade("~x1").revealing


@pytest.mark.parametrize(
    ("options", "fits", "misfits"),
    [
        (
            {"form": "conjunction"},
            ["x1 ^ ~x2", "{x1, x2}", "true", "false", "x1 (x2 x3)"],
            ["x1 | x2", "~(x1 x2)", "~~x1"],
        ),
        ({"form": "disjunction"}, ["x1 | ~x2", "true", "false"], ["x1 x2"]),
        ({"form": "cnf", "width": 2}, ["(x1|x2)(x1|~x3)", "x1 x2 x3", "x1|x2"], ["x1|x2|x3", "x1 x2 | x3", "x1 -> x2"]),
        ({"form": "dnf", "terms": 2}, ["x1 x2 x3 + x1'", "x1 | x1 | x2"], ["x1|x2|x3", "x1 (x2|x3)"]),
    ],
)
def test_form_is_demanded_whatever_the_value(options, fits, misfits):
    key = Boolean(reference="x1", variables=XS, **options)
    assert all(key.grade(text).status != "invalid" for text in fits)
    assert {key.grade(text).code for text in misfits} == {"form"}


def test_declared_names_beat_built_in_ones():
    key = Boolean(reference="T & v | a n d | is_wet", variables=("T", "v", "a", "n", "d", "is_wet"))
    assert key.grade("is_wet or v and T or dan").status == "correct"


def test_tables_agree_with_pythons_own_logic():
    rng = random.Random(1)

    def formula(depth):
        if not depth:
            return rng.choice(XS)
        left, right = formula(rng.randrange(depth)), formula(depth - 1)
        return rng.choice([f"{left} and {right}", f"{left} or {right}", f"not {right}", f"({right})"])

    key = Boolean(reference="true", variables=XS)
    for text in (formula(5) for _ in range(200)):
        value = key.read(text).value
        assert key.read(str(value)).value.tree == value.tree
        for row in product((False, True), repeat=3):
            assert value(row) == eval(text, dict(zip(XS, row, strict=True)))


@pytest.mark.parametrize(("reference", "key"), [("h", "x1 & x2"), ('if(n > 1, "x1", "x2")', "x1"), (False, "false")])
def test_references(reference, key):
    assert Boolean(reference=reference, variables=XS, values={"h": "x1 ∧ x2", "n": 2}).key == key


@pytest.mark.parametrize(
    "options", [{"reference": "x9"}, {"reference": "x1 | x2", "form": "conjunction"}, {"reference": "x1", "width": 2}]
)
def test_an_authors_slip_fails_at_once(options):
    with pytest.raises(BadKey):
        Boolean(variables=XS, **options)
