"""Entries typed with their names, ranked with < and >, or numbered with a prefix."""

import pytest

from graders import BadKey, Choice, Construction, List, Set

ENDS = List(reference=[4, 13], length=2, entries="integers", names=("a", "b"))
PMF = List(reference=["1/4", "3/4"], length=2, names=("$P(X = 1)$", "$P(X = 2)$"))
WEIGHTS = List(reference=[-0.25, 0.8], length=2, names=("w_1", "w_0"))
LABELS = List(reference="+ - -", length=3, entries="labels", names=("A", "B", "F"))
RANKING = {"reference": "D, C, B, A", "universe": tuple("ABCD"), "length": 4, "partial": False}
RISING, FALLING = (List(**RANKING, order=order) for order in ("increasing", "decreasing"))
POINTS = Construction(
    shape="numbers", most=4, prefix="x", reference="2, 3", verifier=lambda xs: None if set(xs) == {2, 3} else "No."
)
STREAM = Construction(
    shape="rows", columns=2, prefix="x", reference="(3, 0)", verifier=lambda xs: None if xs == ((3, 0),) else "No."
)
LINE = Construction(
    shape="numbers", count=2, names=("m", "c"), reference="1, 0", verifier=lambda xs: None if xs[0] else "No."
)
SIGN = Choice(options=("negative", "positive"), reference="positive")
TABLE = [
    (
        ENDS,
        "correct",
        "a=4, b=13 ¦ b = 13 and a = 4 ¦ a: 4; b: 13. ¦ (b, a) = (13, 4) ¦ [a=4 b=13] ¦ h = [4, 13]",
    ),
    (ENDS, "incorrect", "b=4, a=13 ¦ (b, a) = (4, 13)"),
    (ENDS, "invalid", "b=4, 13 ¦ 4, a=13 ¦ a=4, a=13 ¦ a=4, c=13 ¦ x=4, y=13 ¦ a=b=4 ¦ a=4, 5, b=13 ¦ a = 4, 13 ¦ a=4"),
    (List(reference=[4, 13], length=2), "invalid", "a=4, b=13 ¦ b=13, a=4 ¦ 4 < 13 ¦ at least 4, 13"),
    (PMF, "correct", r"P(X=2)=3/4, P(X=1)=25% ¦ p(x=1) ≈ 0,25; p(x=2) ≈ 0,75 ¦ $P(X=1)=\frac{1}{4}$, $P(X=2)=.75$"),
    (PMF, "invalid", "P(X=0)=1/4, P(X=1)=3/4 ¦ P(Y=1)=1/4, P(Y=2)=3/4"),
    (WEIGHTS, "correct", "w0 = 0.8, w1 = -0.25 ¦ w₁=−0.25 w₀=4/5 ¦ w_{0}=.8\nw_{1}=-1/4 ¦ w = (-0.25, 0.8)"),
    (
        LABELS,
        "correct",
        "A+, B-, F- ¦ F: -, A: +, B: - ¦ B-F-A+ ¦ A=1, B=0, F=0 ¦ A=+1, B=-1, F=-1 ¦ T F F ¦ +--",
    ),
    (LABELS, "incorrect", "B+, A-, F+"),
    (LABELS, "invalid", "+A, -B, -F ¦ A+, B-"),
    (RISING, "correct", "D < C < B < A ¦ A>B>C>D ¦ D -> C -> B -> A ¦ D then C, then B → A"),
    (RISING, "incorrect", "D > C > B > A"),
    (RISING, "invalid", "D < C > B < A ¦ A > B, C > D ¦ D <= C <= B <= A ¦ D < C < B <"),
    (FALLING, "correct", "D > C > B > A ¦ A < B < C < D"),
    (List(**RANKING), "invalid", "D < C < B < A ¦ D > C > B > A"),
    (POINTS, "correct", "x2, x3 ¦ {x_3, x_{2}} ¦ X₂ x₃ ¦ 2, 3"),
    (POINTS, "invalid", "y2, y3 ¦ x2-x3 ¦ ax2, 3 ¦ x2.5"),
    (STREAM, "correct", "(x3, 0)"),
    (LINE, "correct", "c = 0, m = 2"),
    (LINE, "incorrect", "c = 2, m = 0"),
    (SIGN, "correct", "+ ¦ +1 ¦ pos"),
    (SIGN, "incorrect", "- ¦ −1"),
    (Set(reference="{3}", entries="integers"), "invalid", "at least 3 ¦ x >= 3 ¦ at most 3"),
    (Choice(options=("at least 3", "at most 3"), reference="at most 3"), "invalid", "3"),
]


@pytest.mark.parametrize(("key", "status", "texts"), TABLE, ids=lambda given: given if isinstance(given, str) else "")
def test_each_answer_gets_its_verdict(key, status, texts):
    assert {text: key.grade(text).status for text in texts.split(" ¦ ")} == dict.fromkeys(texts.split(" ¦ "), status)


@pytest.mark.parametrize("options", [{"names": ("a", "b")}, {"names": ("a",), "length": 2}, {"order": "up"}])
def test_unusable_options_are_refused(options):
    with pytest.raises(BadKey):
        List(reference=[1, 2], **options)


def test_the_layout_has_what_reading_needs():
    assert ENDS.layout["reads"]["names"] == ["a", "b"]
    assert (RISING.layout["reads"]["order"], POINTS.layout["reads"]["prefix"]) == ("increasing", "x")
