"""Feedback, forms, limits, threads and imports, as a program that uses the library meets them."""

import doctest
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from graders import Expression, Integer, Mistake, Number, Probability, limits

MANUAL = Path(__file__).parents[2] / "docs/answers.md"
BOUND = {"H": "integer:2..1000", "epsilon": "probability"}
OVERSIZED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
import sys, graders
texts = ["9^9^9^9", "100000!", "binomial(10^9,5*10^8)", "(" * 500 + "1" + ")" * 500, "1+" * 50_000 + "1"]
for key in (graders.Integer(reference=2), graders.Expression(reference="2*n", variables={"n": "integer:1..40"})):
    print(*(key.grade(text).code for text in texts), key.grade(key.key).status)
"""


def printed(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    ("key", "text", "code"),
    [
        (Probability(reference="0.2"), "0.8", "complement"),
        (Number(reference="0.125"), "12.5", "percent"),
        (Number(reference="0.125"), "0.125%", "percent-sign"),
        (Number(reference="-2.5"), "2.5", "sign"),
        (Number(reference="1/3"), "0.33", "digits"),
        (Integer(reference="ceil(279.6)"), "279", "rounding"),
        (Integer(reference="ceil(279.6)"), "279.6", "rounding"),
        (Number(reference="ln(20)"), "4.32", "log-base"),
        (Expression(reference="ln(H)/epsilon", variables=BOUND), "lg(H)/ε", "log-base"),
        (Expression(reference="ceil(ln(H)/epsilon)", variables=BOUND), "⌊ln(H)/ε⌋", "rounding"),
        (Expression(reference="(1-epsilon)^H", variables=BOUND), "1-(1-ε)^H", "complement"),
        (Expression(reference="H*ln(2)/epsilon", variables=BOUND), "0.693H/ε", "rounded-constant"),
        (Expression(reference="ceil(ln(H)/epsilon)", variables=BOUND), "⌊ln(H)/ε⌋+1", "incorrect"),
    ],
)
def test_general_mistakes_are_named(key, text, code):
    assert key.grade(text).code == code


def test_a_named_mistake_comes_first():
    key = Probability(reference="0.2", mistakes=(Mistake("0.8", "That is the chance of no error."),))
    assert (key.grade("4/5").code, key.grade("4/5").feedback) == ("mistake-1", "That is the chance of no error.")


def test_once_guarded_a_diagnosis_looks_like_any_wrong_answer():
    key = Expression(reference="(1-epsilon)^H", variables=BOUND)
    diagnosed, other = (key.grade(text).guarded() for text in ("1-(1-ε)^H", "ε^H"))
    assert (diagnosed.code, diagnosed.feedback.split("gives")[0]) == (other.code, other.feedback.split("gives")[0])


@pytest.mark.parametrize(
    ("options", "fits", "does_not"),
    [
        ({"form": "decimal"}, "0.375", "3/8"),
        ({"form": "fraction"}, "3/8", "6/16"),
        ({"form": "arithmetic"}, "3/2^3", "C(3,1)/8"),
        ({"form": "closed"}, "C(3,1)/8", "sum(k=1..3, 1/8)"),
        ({"forbid": ("ln",)}, "3/sqrt(64)", "log2(8)/8"),
    ],
)
def test_form_is_apart_from_value(options, fits, does_not):
    key = Number(reference="3/8", **options)
    assert (key.grade(fits).status, key.grade(does_not).status, key.grade(does_not).code) == (
        "correct",
        "invalid",
        "form",
    )


def test_an_undeclared_greek_name_is_not_taken_for_a_function():
    assert Expression(reference="H", variables=BOUND).grade("log2(1/beta)").code == "unknown-name"


def test_oversized_answers_are_refused_within_a_gigabyte():
    pytest.importorskip("resource")
    assert printed(OVERSIZED).splitlines() == ["too-large too-large too-large too-deep too-long correct"] * 2


def test_grading_loads_neither_sympy_nor_numpy():
    program = (
        "import sys, graders; graders.Expression(reference='abs(x)', variables={'x': 'real'}).grade('sqrt(x^2)');"
        "print({'sympy', 'numpy'} & sys.modules.keys())"
    )
    assert printed(program).strip() == "set()"


def test_a_proof_that_runs_out_of_time_goes_to_review(monkeypatch):
    key = Expression(reference="binomial(2*n,n)", variables={"n": "integer:1..inf"}, method="symbolic")
    monkeypatch.setattr(limits, "PROOF_SECONDS", 0.001)
    assert key.grade("prod(k=1..n, 4-2/k)").status == "review"


def test_verdicts_are_the_same_under_many_threads():
    def cases():
        formula = Expression(reference="ceil(ln(H)/epsilon)", variables=BOUND)
        texts = ("-floor(-ln(H)/ε)", "floor(ln(H)/ε)+1", "ceil(ln(H)/ε)+exp(-900)", "ceil(log2(H)ln(2)/ε)", "ln(H")
        whole = Integer(reference=3)
        numbers = ("ceil(ln(125)/ln(5))", "ceil(3+exp(-1000))", "floor(3-exp(-2000))")
        return [(formula, text) for text in texts] + [(whole, text) for text in numbers]

    alone, interval = [key.grade(text) for key, text in cases()], sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(16) as pool:
            together = list(pool.map(lambda case: case[0].grade(case[1]), cases() * 20))
    finally:
        sys.setswitchinterval(interval)
    assert together == alone * 20


def test_compare_reports_as_json(exgen):
    variables = ("--var", "n=integer:1..40", "--var", "p=probability")
    report = json.loads(exgen("compare", "n*p*(1-p)", "-np(p-1)", *variables, "--prove", "--json").stdout)
    assert (report["status"], report["evidence"], report["reading"]) == ("correct", "proved", "-n*p*(p - 1)")
    assert json.loads(exgen("compare", "n*p", "np^2", *variables, "--json", code=1).stdout)["score"] == 0


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("binomial(52,5) 2598961", 1, "incorrect"),
        ("binomial(52,5) 2598961 --rtol 0.01", 0, "correct"),
        ("3 log(8) --log 2", 0, "log2(8)"),
        ("1,2,3 1,2,4 --kind list", 1, "partial (2/3)"),
        ("1/8 1/(8", 1, "never closed"),
        ("x^2 x*x", 2, "--var NAME=DOMAIN"),
        ("x x --var x", 2, "NAME=DOMAIN"),
        ("x x --var x=complex", 2, "Write real, positive"),
        ("x x --var x=real --rtol 0.1", 2, "--rtol does not apply"),
    ],
)
def test_compare(exgen, arguments, code, said):
    assert said in exgen("compare", *arguments.split(), code=code).output


def test_the_manuals_examples_run(exgen):
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
    command, *shown = MANUAL.read_text("utf-8").split("```console\n$ exgen ")[1].split("\n```")[0].splitlines()
    assert exgen(*shlex.split(command)).stdout.splitlines() == shown


def test_the_manuals_notation_is_read_as_it_says():
    section = MANUAL.read_text("utf-8").split("## Notation")[1].split("\n#")[0]
    rows = [line.replace("\\|", "¦").split("|")[2:4] for line in section.splitlines() if line.count("`") >= 4]
    variables = {"n": "integer:1..40", "k": "integer:0..n", "p": "probability", "epsilon": "probability"}
    assert len(rows) > 10
    for typed, meant in filter(None, rows):
        key = Expression(reference=meant.split("`")[1], variables=variables)
        for text in typed.split("`")[1::2]:
            assert key.grade(text.replace("¦", "|")).status == "correct", text
