"""The probability problems: published answers, values set by a teacher, and answers as students type them."""

import json
from fractions import Fraction

import pytest

from exgen.problems import mark
from tests.bank.published import agrees, instance, row_id, rows_of

# For each family: the values that a published row may list, from an instance's keys.
ANSWERS = {
    "bayes-error": lambda keys: [keys["error"]],
    "bayes-repeated": lambda keys: [keys["posterior"]],
    "binomial-probability": lambda keys: [keys["chance"]],
    "conditional-probability": lambda keys: [keys["chance"]],
    "counting-probability": lambda keys: [keys["birthday"]],
    "entropy-information-gain": lambda keys: [keys["before"]],
    "event-probability": lambda keys: [keys["union"]],
    "expectation-variance": lambda keys: [keys["mean"], keys["variance"]],
    "gamblers-ruin": lambda keys: [keys["win"]],
    "joint-marginal": lambda keys: keys["of_x"][:1],
    "many-coins": lambda keys: [keys["some"]],
    "multinomial-probability": lambda keys: [keys["chance"]],
    "naive-bayes": lambda keys: [keys["posterior"]],
    "sequence-logo": lambda keys: [keys["height"]],
    "tail-bounds": lambda keys: [keys["average"]],
    "unlucky-sample": lambda keys: [keys["missed"]],
}
ASKED = {"conditional-probability": {"row": 2, "column": 1}}


def solved(name, **pinned):
    drawn = instance(name, **pinned)
    assert drawn.question.statement and drawn.solution.working
    return {part: key.value for part, key in drawn.keys.items()}


@pytest.mark.parametrize("row", rows_of(ANSWERS), ids=row_id)
def test_published_answers(row):
    family = row["family"]
    values = ANSWERS[family](solved(family, **row["given"], **ASKED.get(family, {})))
    for value, published in zip(values, row["value"].split(", "), strict=True):
        assert agrees(value, published)


@pytest.mark.parametrize("row", rows_of({"bayes-rule"}), ids=row_id)
def test_published_posteriors(row):
    name = "bayes-rule" if "prior" in row["given"] else "bayes-from-evidence"
    for i, published in enumerate(row["value"].split(", ")):
        # The problem asks about its first hypothesis, so each takes its turn there.
        given = {key: values[i:] + values[:i] for key, values in row["given"].items()}
        assert agrees(solved(name, **given)["posterior"], published)


def test_values_are_set_from_the_command_line(exgen):
    values = ("--set", "n=12", "--set", "p=1/6", "--set", "k_min=2", "--set", "k_max=12")
    shown = exgen("show", "binomial-probability", *values, "--solution", "--json")
    assert agrees(Fraction(json.loads(shown.stdout)["parts"]["chance"]["key"]), "0.619")


@pytest.mark.parametrize(
    ("name", "pinned", "part", "key"),
    [
        ("binomial-probability", {"n": 10, "p": 0, "k_min": 0, "k_max": 0}, "chance", 1),
        ("binomial-probability", {"n": 10, "p": 1, "k_min": 3, "k_max": 5}, "chance", 0),
        ("binomial-probability", {"n": 10, "p": 1, "k_min": 3, "k_max": 10}, "mode", {10}),
        ("binomial-probability", {"n": 5, "p": 0.5, "k_min": 0, "k_max": 5}, "mode", {2, 3}),
        (
            "tail-bounds",
            {"inequality": "Cantelli", "m": 100, "epsilon": 0.2, "variance_bound": 0.25},
            "average",
            Fraction(1, 17),
        ),
    ],
)
def test_values_outside_the_drawn_ranges(name, pinned, part, key):
    assert solved(name, **pinned)[part] == key


def test_a_fair_game_can_be_set_with_the_rest_drawn():
    keys = solved("gamblers-ruin", p=0.5)
    assert keys["win"] == keys["fair"]


FAIR_BITS = {"marginals": [0.5, 0.5, 0.5]}
CORNER = {"left": 0.1, "middle": 0.2}
TRIAL = {"n_a": 100, "cured_a": 50, "n_b": 100, "cured_b": 60, "smallest": 10}
SHIFTS = {"prior": [0.6, 0.4], "given": [[0.7, 0.2, 0.1], [0.5, 0.25, 0.25]]}
LARGE = {"p_a": 0.7, "p_b": 0.6}


@pytest.mark.parametrize(
    ("name", "pinned", "part", "typed", "status"),
    [
        ("build-pairwise-independent", FAIR_BITS, "joint", "0, 1/4, 1/4, 0, 1/4, 0, 0, 1/4", "correct"),
        ("build-pairwise-independent", FAIR_BITS, "joint", "0.15 0.1 0.1 0.15 0.1 0.15 0.15 0.1", "correct"),
        ("build-pairwise-independent", FAIR_BITS, "joint", "1/2, 0, 0, 0, 0, 0, 0, 1/2", "incorrect"),
        ("independence-check", CORNER, "filled", "0.1, 0.2, 0.2; 0.1, 0.2, 0.2", "correct"),
        ("independence-check", CORNER, "filled", "0.1, 0.2, 0.2; 0.1, 0.1, 0.3", "incorrect"),
        ("joint-from-conditionals", SHIFTS, "joint", "0.42, 0.12, 0.06; 0.2, 0.1, 0.1", "correct"),
        ("joint-from-conditionals", SHIFTS, "joint", "42%\t12%\t6%\n20%\t10%\t15%", "partial"),
        ("joint-from-conditionals", SHIFTS, "posterior", "[[21/31, 6/11, 3/8], [0.323, 0.455, 0.625]]", "correct"),
        ("joint-from-conditionals", SHIFTS, "posterior", "0.7, 0.2, 0.1; 0.5, 0.25, 0.25", "incorrect"),
        ("build-simpson", TRIAL, "counts", "(18, 20), (32, 80), (56, 80), (4, 20)", "correct"),
        ("build-simpson", TRIAL, "counts", "(14, 20), (36, 80), (56, 80), (4, 20)", "incorrect"),  # a tie
        ("probability-range", LARGE, "overlap", "0.3 <= x <= 0.6", "correct"),
        ("probability-range", LARGE, "overlap", "[0, 0.6]", "incorrect"),
        ("probability-range", LARGE, "union", "[0.7, 1]", "correct"),
        ("probability-range", LARGE, "union", "[0.7, 1.3]", "incorrect"),
        ("probability-range", {"p_a": 0.3, "p_b": 0.4}, "overlap", "[-0.3, 0.3]", "incorrect"),
        ("covariance", {"reach": 2, "edge": 0.4}, "together", "0.4 - 0.4*0.8", "correct"),
        ("bernoulli-likelihood", {"flips": [1, 0, 1, 1, 0]}, "likelihood", "θ³(1-θ)²", "correct"),
        ("bernoulli-likelihood", {"flips": [1, 0, 1, 1, 0]}, "likelihood", "10θ³(1-θ)²", "incorrect"),
        ("galton-board", {"rows": 6, "bin": 2}, "paths", "15", "correct"),
        ("galton-board", {"rows": 6, "bin": 2, "first_bin": 1}, "paths", "15", "incorrect"),
    ],
)
def test_answers_as_students_type_them(name, pinned, part, typed, status):
    assert mark(instance(name, **pinned), part, typed).status == status
