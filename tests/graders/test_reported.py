"""Faults that users reported against other graders. Those that are one answer are also in the labelled table."""

from fractions import Fraction

import pytest

from graders import Expression, Integer, Number, Probability, evaluate, roundings

COUNT = "integer:1..40"
FORMULAS = {
    "B10": ("sqrt(v/n)/s", {"v": "positive", "n": "positive", "s": "positive"}, "sqrt(v/(n*s^2))", "sqrt(v/(n*s))"),
    "B10 real": ("x", {"x": "real"}, "cbrt(x^3)", "sqrt(x^2)"),
    "B11": ("1/(sqrt(n+1)+sqrt(n))", {"n": COUNT}, "sqrt(n+1)-sqrt(n)", "1/(2sqrt(n))"),
    "B12": ("(3*m+7)/(10*m)", {"m": "positive"}, "0.3+0.7/m", "0.3+0.70000000000000001/m"),
    "B13": ("max(x,-5)", {"x": "real"}, "-min(5,-x)", "x"),
    "B14": ("2^n-1", {"n": COUNT}, "sum(k=1..n, 2^(k-1))", "2^n"),
    "B15": ("(-3)^n", {"n": "integer"}, "(-1)^n*3^n", "-3^n"),
    "B16": ("factorial(n+1)", {"n": COUNT}, "(n+1)*n!", "n*n!"),
    "B17": ("cos(x^14/pi)", {"x": "real"}, "cos(-x^14/pi)", "2*cos(x^14/pi)"),
    "B20 I": ("I^2", {"I": "real"}, "I*I", "-1"),
    "B20 j": ("5*j+1", {"j": COUNT}, "5j+1", "5+j"),
    "B21 lambda": ("1/lambda^2", {"lambda": "positive"}, "1/λ^2", "1/λ"),
    "B21 gamma": ("1/gamma^2", {"gamma": "positive"}, "gamma^(-2)", "Gamma(gamma)^(-2)"),
    "B22": ("3*t*exp(-2*t)", {"t": "positive"}, "3t exp(-2t)", "3t exp(-2)t"),
    "B23": ("n*p*(1-p)", {"n": COUNT, "p": "probability"}, "np(1-p)", "np(1-np)"),
    "B25": ("ln(m)/ln(2)", {"m": COUNT}, "log2(m)", "log(m)"),
}
NUMBERS = {
    "B26": (Number(reference="-7/20"), "−0.35", "0.35"),
    "B27": (Number(reference="2*exp(-40)", rtol=0.01), "8.5e-18", "0"),
    "B28": (Number(reference="0"), "0.1+0.2-0.3", "0.01"),
    "B29": (Number(reference=0.3, rtol=0.1), "0.33", "0.33000000000000001"),
    "B30": (Number(reference="round(0.35+0.27-0.35*0.27, 3)", rtol=0), "0.526", "0.525"),
    "B31": (Number(reference="-9/4", rtol=0.001), "-2.251", "2.25"),
    "B32": (Integer(reference="binomial(52,5)"), "2598960", "2598961"),
    "B32 past doubles": (Integer(reference="2^60+1"), "1152921504606846977", "1152921504606846976"),
    "B33 exact z": (Integer(reference="ceil(invPhi(0.99)^2/(4*0.03^2))"), "1504", "1509"),
    "B33 stated z": (Integer(reference="ceil(z^2/(4*0.03^2))", values={"z": Fraction("2.33")}), "1509", "1504"),
    "B34": (Number(reference="0.4375"), "7/16", "7/15"),
    "B35 comma": (Number(reference="3/8"), "0,375", "0,0375"),
    "B35 groups": (Integer(reference="12500"), "12 500", "12 050"),
}


@pytest.mark.parametrize(("reference", "variables", "right", "wrong"), FORMULAS.values(), ids=FORMULAS)
def test_formulas(reference, variables, right, wrong):
    key = Expression(reference=reference, variables=variables)
    assert [key.grade(text).status for text in (right, wrong)] == ["correct", "incorrect"]


@pytest.mark.parametrize(("key", "right", "wrong"), NUMBERS.values(), ids=NUMBERS)
def test_numbers(key, right, wrong):
    assert [key.grade(text).status for text in (right, key.key, wrong)] == ["correct", "correct", "incorrect"]


def test_b18_harmless_input_gets_the_same_verdict_every_time():
    keys = [Expression(reference="x/8", variables={"x": "real"}) for _ in range(100)]
    assert {key.grade("(x-0)/8").status for key in keys} == {"correct"}
    assert keys[0].grade("ln(-x^2)").code == "undefined"


def test_b19_a_malformed_answer_is_invalid_and_says_where():
    key = Expression(reference="p*(1-p)", variables={"p": "probability"})
    verdict = key.grade("p*(1-p")
    assert (verdict.status, verdict.code) == ("invalid", "unclosed-bracket")
    assert verdict.feedback.startswith("At character 3")
    assert [part.grade("1=1").status for part in (key, Integer(reference=1))] == ["invalid", "invalid"]


def test_b24_e_in_a_numeral_is_a_power_of_ten_and_is_read_back():
    key = Number(reference=2000)
    assert [(v.status, v.reading) for v in map(key.grade, ("2e+3", "2*e+3"))] == [
        ("correct", "2e+3"),
        ("incorrect", "2*exp(1) + 3"),
    ]


def test_b25_the_base_of_log_is_stated():
    key = Expression(reference="log2(m)", variables={"m": COUNT}, log="2")
    assert key.hint.endswith("log is base 2")
    assert (key.grade("log(m)").status, key.grade("log(m)").reading) == ("correct", "log2(m)")


def test_b30_a_displayed_key_grades_as_correct():
    for top in range(1, 400):
        for reference in (f"{top}/400", f"1/(1+sqrt({top}))", f"exp(-{top})"):
            key = Probability(reference=reference)
            assert key.grade(key.key).status == "correct"


def test_b33_what_is_rounded_can_be_inspected():
    assert roundings("ceil(z^2/(4*0.03^2))", {"z": Fraction("2.33")}) == (evaluate("2.33^2/0.0036"),)
