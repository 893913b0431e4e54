"""What holds for every formula and every text, on seeded random ones."""

import random
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graders import Expression, Integer, Number, Undecided, evaluate, limits
from graders.printer import latex, plain
from graders.reading import read_answer
from graders.symbolic import is_identity

VARIABLES = {"n": "integer:1..60", "p": "probability", "x": "positive"}
NAMES = tuple(VARIABLES)

# For any positive A, B and C, the formulas of one row are equal and positive.
SMOOTH = [
    ("A*(B+C)", "A*B+C*A", "(C+B)A"),
    ("A/B+C", "(A+B*C)/B", r"C+\frac{A}{B}"),
    ("(A+B)^2", "A^2+2*A*B+B^2", "(A-B)²+4A·B"),
    ("sqrt(A*B)", "sqrt(A)*sqrt(B)", "exp((ln(A)+ln(B))/2)"),
    ("ln(1+A/B)", "ln(A+B)-ln(B)", "log2(1+A/B)*ln(2)"),
    ("1/(sqrt(A+1)+sqrt(A))", "sqrt(A+1)-sqrt(A)", "(√(A+1)+√A)^-1"),
]
IDENTITIES = [
    *SMOOTH,
    ("max(A,B)", "(A+B+abs(A-B))/2", "A+B-min(B,A)"),
    ("ceil(A)", "-floor(-A)", "⌈A+2⌉-2"),
    ("binomial(n+1,2)*A", "A*n*(n+1)/2", "A*sum(k=1..n, k)"),
]
# Each changes any positive formula F somewhere in the domain.
PERTURBATIONS = [
    "F*(1+10^-{digits})",
    "F+10^-{digits}",
    "F+max(0, 1-abs(n-{whole}))",
    "F+floor(n/{whole})*10^-{digits}",
    "F*(1+max(0, 10^-7-abs(p-{share})))",
    "F*(1+max(0, 10^-9-abs(x*p-{share})))",
    "F*(1+max(0, x-10^{digits}))",
    "F*(1+max(0, 10^-{digits}-p))",
    "F*(-1)^n",
]


def equal_pair(rng, depth, rows=IDENTITIES):
    if not depth:
        return (rng.choice(["n", "p", "x", "(1-p)", "2", "0.3"]),) * 2
    pair = rng.sample(rng.choice(rows), 2)
    for slot in "ABC":
        parts = equal_pair(rng, rng.randrange(depth), rows)
        pair = [text.replace(slot, f"({part})") for text, part in zip(pair, parts, strict=True)]
    return pair


def perturbed(rng, text, changes=PERTURBATIONS):
    numbers = {"digits": rng.randint(1, 60), "whole": rng.randint(1, 60), "share": rng.randint(1, 9998) / 10_000}
    return rng.choice(changes).format(**numbers).replace("F", f"({text})")


def test_a_formula_rewritten_by_identities_stays_correct():
    rng = random.Random(1)
    for reference, answer in (equal_pair(rng, 3) for _ in range(150)):
        assert Expression(reference=reference, variables=VARIABLES).grade(answer).status == "correct", (
            reference,
            answer,
        )


def test_a_perturbed_formula_is_refused():
    rng = random.Random(2)
    for reference, same in (equal_pair(rng, 2) for _ in range(150)):
        answer = perturbed(rng, same)
        for key, text in ((reference, answer), (answer, reference)):
            assert Expression(reference=key, variables=VARIABLES).grade(text).status == "incorrect", (key, text)


def test_a_smooth_formula_with_a_small_term_is_refused():
    rng = random.Random(6)
    terms = ["p^{digits}", "exp(-{whole}*x)", "1/(n+{whole})^{digits}", "(x-{share})^{digits}", "(1-p)^(n+{digits})"]
    for reference, same in (equal_pair(rng, 1, SMOOTH) for _ in range(200)):
        answer = perturbed(rng, same, [f"F+{term}*{rng.choice(terms)}" for term in terms])
        assert Expression(reference=reference, variables=VARIABLES).grade(answer).status == "incorrect", answer


@pytest.mark.parametrize(("term", "levels"), [("p^55", 14), ("p/99999", 16), ("p/300", 35), ("exp(-20/p)", 12)])
def test_a_nested_series_differs_from_one_with_a_further_term(term, levels):
    short, long = (f"1+{term}*(" * count + "1" + ")" * count for count in (levels, levels + 1))
    assert Expression(reference=short, variables={"p": "probability"}).grade(long).status == "incorrect"


def test_a_correct_formula_has_a_value_throughout_the_domain():
    shapes = "A+B A-B A*B A/B A^j A^0.5 k^A n^A A^2 -A ln(A) log2(A) exp(-A) sqrt(A)"

    def term(depth):
        if not depth:
            return rng.choice(["n", "k", "j", "p", "1-p", "0", "1", "2", "0.5"])
        shape = rng.choice(shapes.split())
        return "".join(f"({term(rng.randrange(depth))})" if c in "AB" else c for c in shape)

    rng, statuses = random.Random(7), []
    variables = {"n": "integer:1..3", "k": "integer:0..2", "j": "integer:-1..1", "p": "probability"}
    key = Expression(reference="n+9", variables=variables)
    for text in (term(3) for _ in range(400)):
        statuses.append(key.grade(f"n+9+({text})-({text})").status)
        if statuses[-1] == "correct":
            for n, k, j, p in product((1, 3), (0, 2), (-1, 0, 1), (Fraction(1, 7), Fraction(6, 7))):
                evaluate(text, {"n": n, "k": k, "j": j, "p": p})  # BadKey where it has none
    assert min(statuses.count("correct"), statuses.count("incorrect")) > 50


def test_numbers_and_sympy_never_contradict_each_other(monkeypatch):
    monkeypatch.setattr(limits, "PROOF_SECONDS", 3)
    rng, decided = random.Random(3), set()
    for number in range(16):
        reference, answer = equal_pair(rng, 1, SMOOTH)
        answer = perturbed(rng, answer, PERTURBATIONS[:2]) if number % 2 else answer
        key = Expression(reference=reference, variables=VARIABLES)
        try:
            proved = is_identity(read_answer(answer, NAMES), key.tree, key.domain)
        except Undecided:
            continue
        assert proved == (key.grade(answer).status == "correct"), (reference, answer)
        decided.add(proved)
    assert decided == {True, False}


def any_formula(rng, depth):
    if not depth:
        return rng.choice(["n", "p", "x", "2", "10", "0.25", "1.5e-3", "pi", "e"])
    shapes = "A+B A-B A*B A/B A^B -A A! A% ln(A) log_B(A) exp(A) sqrt(A) abs(A) ceil(A) binomial(A,B) max(A,B) gamma(A)"
    text = rng.choice([*shapes.split(), "sum(k=1..A,k*B)", "root(A,3)", "sin(A)", "Phi(A)"])
    return "".join(f"({any_formula(rng, rng.randrange(depth))})" if c in "AB" else c for c in text)


def test_printing_then_reading_gives_the_same_tree():
    rng = random.Random(4)
    for text in (any_formula(rng, 4) for _ in range(1500)):
        if "%)%" not in text:
            tree = read_answer(text, NAMES)
            assert read_answer(plain(tree), NAMES) == tree, text


def test_a_key_typed_as_its_latex_is_correct():
    rng = random.Random(5)
    for reference, _ in (equal_pair(rng, 2) for _ in range(60)):
        key = Expression(reference=reference, variables=VARIABLES)
        assert key.grade(latex(key.tree)).status == "correct", reference


@given(st.fractions().filter(bool), st.sampled_from([Fraction(1, 10), Fraction(1, 200), Fraction(1, 10**9)]))
def test_a_tolerance_includes_its_edges_and_no_more(value, rtol):
    key = Number(reference=value, rtol=rtol)
    for side in (1, -1):
        assert key.grade(str(value * (1 + side * rtol))).status == "correct"
        assert key.grade(f"({value})*(1+({side})*({rtol}+10^-40))").status == "incorrect"
    assert evaluate(str(value)) == value


SCRAPS = [
    *"npxke0129.,;+-*/^!%()[]{}|_=<\\ $'²₂½√⌈⌉∞\0\ud800",
    *("ln", "log", "C", "sum", r"\frac", r"\sqrt", "choose", "..", "max", "mod", "1e"),
]


@pytest.mark.parametrize(
    "key", [Expression(reference="n*p", variables=VARIABLES), Number(reference="ln(2)"), Integer(reference=3)]
)
@settings(max_examples=300)
@given(text=st.text() | st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_any_text_gets_a_verdict(key, text):
    verdict = key.grade(text)
    assert verdict.feedback if verdict.status == "invalid" else verdict.reading
