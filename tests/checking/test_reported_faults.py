"""Wrong questions of the kinds that have reached students through other tools."""

import pytest

from exgen.checking import check, issuable
from exgen.problems import draw, load_problem

SCREENING = """title: Screening
params: {prior: {choice: [%s]}}
statement: The prior is ${{ %s }}$, the sensitivity $0.9$ and the rate of false positives $0.1$. Find the posterior.
parts:
  posterior:
    reference: %s
    verify: {formula: 1 / (1 + (1 - prior) / (9 prior))}
"""
POSTERIOR = "0.9 prior / (0.9 prior + 0.1 (1 - prior))"
PAIR = "title: Pair\nparams: {a: {integer: [1, 50]}, b: {integer: [1, 50]}}\nstatement: ${{ a }}$ and ${{ b }}$\n"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "trial.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "trial.yaml"

    return save


def errors(path, **options):
    return " ".join(str(each) for each in check(path, **options).findings if each.severity == "error")


def test_b01_a_key_that_answers_another_question_fails(saved):
    assert not errors(saved(SCREENING % ("0.04", "prior", POSTERIOR)))
    found = errors(saved(SCREENING % ("0.04", "prior", "0.9 prior")))
    assert "0.036" in found
    assert "3/11" in found


def test_b02_a_rare_crash_is_replayable_and_an_impossible_condition_stops(saved, exgen):
    found = errors(saved(PAIR + "parts: {x: {reference: 1 / (a - b)}}"))
    assert "zero" in found
    assert "--set a=1 --set b=1" in found
    path = saved(PAIR + "require: [a + b > 100]\nparts: {x: {reference: a + b}}")
    assert "`a + b > 100` does not hold" in exgen("show", path, code=1).stderr


def test_b03_a_text_and_a_key_rounded_differently_fail(saved):
    assert "shown rounded, as 0.04" in errors(saved(SCREENING % ("0.0437", "prior | places(2)", POSTERIOR)))


CHOICE = "parts: {x: {kind: choice, options: %s, reference: key, shuffle: false}}"


def test_b04_a_distractor_equal_to_the_key_is_never_served(saved):
    path = saved(PAIR.replace("50", "3") + CHOICE % "{key: '${{ a * b }}$', sum: '${{ a + b }}$'}")
    served = {tuple(draw(load_problem(path), seed).params.values()) for seed in range(100)}
    assert served == {(a, b) for a in (1, 2, 3) for b in (1, 2, 3)} - {(2, 2)}
    assert any("is A on 100%" in each.message for each in check(path).findings)
    assert "the same" in errors(saved(PAIR + CHOICE % "{key: '1/2', other: '0.5'}"), instances=20)


@pytest.mark.parametrize(("rtol", "separates"), [("0.02", False), ("0.005", True)])
def test_b05_a_tolerance_must_separate_the_binomial_from_its_poisson_limit(saved, rtol, separates):
    part = "reference: 'binomial(30, 2) 0.1^2 0.9^28', mistakes: [{answer: 3^2 exp(-3) / 2, feedback: Poisson.}]"
    path = saved(f"title: Two of thirty\nparts: {{x: {{rtol: {rtol}, {part}}}}}")
    assert ("graded correct" not in errors(path)) == separates
    assert bool(issuable(load_problem(path), 1)) == separates


@pytest.mark.parametrize(
    ("n", "log", "issued"), [(22026, "e", False), (22026, "2", True), (16383, "2", False), (16383, "e", True)]
)
def test_a_value_next_to_a_whole_number_is_not_rounded_for_a_key(saved, n, log, issued):
    part = f"{{kind: integer, log: {log}, reference: ceil(log({n}))}}"
    assert bool(issuable(load_problem(saved(f"title: Nearly whole\nparts: {{x: {part}}}")), 1)) == issued
