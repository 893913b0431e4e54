"""The PAC, finite-class and regression problems: published answers, conventions, and answers as students type them."""

import pytest

from exgen.problems import mark
from exgen.theory import bounds, counting
from tests.bank.published import agrees, instance, row_id, rows_of

# For each family: the part that answers a published row, or the part for each parameter that tells its rows apart.
PARTS = {
    "agnostic-error-bound": "bar",
    "agnostic-sample-size": "m",
    "conjunction-sample-size": "m",
    "cross-validation": "error",
    "find-s-trace": "final",
    "hoeffding-tail": {"m": "bound", "delta": "needed"},
    "hypothesis-count": "size",
    "occam-sample-size": "m",
    "vc-generalisation-bound": {"m": "bar", "epsilon": "needed"},
}


@pytest.mark.parametrize("row", rows_of(PARTS), ids=row_id)
def test_published_answers(row):
    part, published = PARTS[row["family"]], row["value"]
    if isinstance(part, dict):
        (part,) = (name for given, name in part.items() if given in row["given"])
    drawn = instance(row["family"], **row["given"])
    assert drawn.question.statement and drawn.solution.working
    key = drawn.keys[part]
    if "." in published:  # rounded by its source
        assert agrees(key.value, published)
    else:
        assert key.confirms(published)
        assert mark(drawn, part, published).status == "correct"


@pytest.mark.parametrize(("count", "m"), [("3^n", 101), ("3^n+1", 102), ("4^n", 116)])
def test_the_way_of_counting_conjunctions_changes_the_key(count, m):
    drawn = instance("conjunction-sample-size", class_size=count, n=5, epsilon=0.1, delta=0.01)
    assert drawn.keys["m"].value == m


LIBRARY = {
    ("conjunction-sample-size", "by_literals"): lambda p: bounds.union_sample_size(2 * p["n"], *goal(p)).m,
    ("rectangle-sample-size", "m"): lambda p: bounds.union_sample_size(2 * p["dimension"], *goal(p)).m,
    ("agnostic-sample-size", "excess"): lambda p: (
        bounds.agnostic_sample_size(p["class_size"], p["epsilon"] / 2, p["delta"], 2).m
    ),
    ("unbiased-sample-size", "m"): lambda p: bounds.occam_sample_size(counting.boolean_functions(p["n"]), *goal(p)).m,
    ("kterm-dnf-sample-size", "m"): lambda p: (
        bounds.occam_sample_size(counting.k_term_dnf_bound(p["n"], p["k"]), *goal(p)).m
    ),
    ("kterm-dnf-sample-size", "clauses"): lambda p: counting.clauses(p["n"], p["k"]),
    ("vc-upper-sample-size", "m"): lambda p: bounds.vc_upper_sample_size(p["vc"], *goal(p)).m,
    ("vc-lower-sample-size", "m"): lambda p: max(bounds.vc_lower_terms(p["vc"], *goal(p))),
    ("occam-failure-bound", "bound"): lambda p: bounds.occam_failure(p["class_size"], p["m"], p["epsilon"]),
    ("hoeffding-tail", "bound"): lambda p: bounds.hoeffding_tail(p["m"], p["epsilon"], p["sides"]),
}


def goal(params):
    return params["epsilon"], params["delta"]


@pytest.mark.parametrize(("name", "part"), LIBRARY)
def test_problem_formulas_agree_with_the_library(name, part):
    for seed in range(5):
        drawn = instance(name, seed)
        assert float(drawn.keys[part].value) == pytest.approx(
            float(LIBRARY[name, part](drawn.params)), rel=1e-12, abs=0
        )


ROWS_OF_BITS = {"examples": [[[0, 0, 1, 1], 1], [[0, 1, 1, 1], 1], [[1, 1, 0, 1], 0]]}
LINE = {"points": [[-1, 2], [0, 1], [1, 0]], "degree": 1, "lambda": 1}
DNF = {"terms": [[1, 2], [-1, 3]]}


@pytest.mark.parametrize(
    ("name", "pinned", "part", "typed", "status"),
    [
        ("conjunction-sample-size", {}, "rule", "(1/ε)(n ln 3 + ln(1/δ))", "correct"),
        ("conjunction-sample-size", {"class_size": "3^n+1"}, "rule", "(n ln 3 + ln(1/δ))/ε", "incorrect"),
        ("hoeffding-tail", {"sides": 2}, "rule", r"\sqrt{\frac{\ln(2/\delta)}{2m}}", "correct"),
        ("hoeffding-tail", {"sides": 1}, "rule", r"\sqrt{\frac{\ln(2/\delta)}{2m}}", "incorrect"),
        ("find-s-trace", ROWS_OF_BITS, "final", "x₃ ∧ x₄ ∧ ¬x₁", "correct"),
        ("find-s-trace", ROWS_OF_BITS, "deleted", "not x2", "correct"),
        ("find-s-trace", ROWS_OF_BITS, "deleted", "x2", "incorrect"),
        ("dnf-to-cnf", DNF, "cnf", "(~x1 | x2) & (x1 | x3)", "correct"),
        ("dnf-to-cnf", DNF, "cnf", "(x1 | ~x1) & (x1 | x3) & (x2 | ~x1) & (x2 | x3)", "correct"),
        ("dnf-to-cnf", DNF, "cnf", "(x1 & x2) | (~x1 & x3)", "invalid"),
        ("ridge-fit", LINE, "weights", "0.75, -0.667", "correct"),
        ("ridge-fit", {**LINE, "penalise_constant": False}, "weights", "1, -2/3", "correct"),
        ("ridge-fit", LINE, "slope", "-2/(λ+2)", "correct"),
        ("vc-upper-sample-size", {"vc": 10, "epsilon": 0.1, "delta": 0.05}, "m", "5831", "correct"),
        ("hoeffding-tail", {"sides": 2, "m": 10, "epsilon": 0.1}, "bound", "1.64", "correct"),
        ("occam-largest-class", {"m": 99, "epsilon": 0.1, "delta": 0.05}, "size", "996", "correct"),
        ("pac-exact-failure", {"length": 20}, "rule", "((20-w)/20)^m", "correct"),
    ],
)
def test_answers_as_students_type_them(name, pinned, part, typed, status):
    assert mark(instance(name, **pinned), part, typed).status == status


def test_a_miscounted_number_of_clauses_is_followed_through():
    drawn = instance("kterm-dnf-sample-size", n=5, k=2, epsilon=0.1, delta=0.05)
    assert (drawn.keys["clauses"].value, drawn.keys["m_cnf"].value) == (50, 377)
    assert mark(drawn, "m_cnf", "308", earlier={"clauses": "40"}).status == "correct"
    assert mark(drawn, "m_cnf", "308").status == "incorrect"


CONSTANT_WINS = {"points": [[1, 4], [-2, 5], [3, 6]], "model": "constant, least squares"}


@pytest.mark.parametrize(
    ("name", "pinned", "part", "earlier"),
    [
        ("cross-validation", CONSTANT_WINS, "chosen", {"error": "1.5", "other_error": "1.2"}),
        ("epsilon-exhausted", {"offset": 0.02}, "exhausted", {"threshold": "0.99"}),
    ],
)
def test_a_verdict_follows_from_the_students_own_numbers(name, pinned, part, earlier):
    drawn = instance(name, **pinned)
    other = "AB".replace(drawn.keys[part].key, "")
    assert mark(drawn, part, other, earlier=earlier).status == "correct"
    assert mark(drawn, part, other).status == "incorrect"


def test_a_wrong_constant_inside_a_large_logarithm_is_noticed():
    drawn = instance("vc-generalisation-bound", growth="N^vc", vc=10, m=50000, delta=0.05)
    assert mark(drawn, "bar", "0.1383").status == "correct"
    assert mark(drawn, "bar", "sqrt(8/50000 * ln(2 * 10^50 / 0.05))").status == "incorrect"


def test_a_vc_dimension_that_is_set_is_the_one_asked_about():
    for seed in range(10):
        assert "VC dimension $10$" in instance("vc-generalisation-bound", seed, vc=10).question.statement
