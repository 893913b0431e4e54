from fractions import Fraction

import pytest

from graders import BadKey, Choice, Indistinct, Manual, Mistake

COSTS = ("samples", "running time", "mistakes", "memory")


@pytest.mark.parametrize("text", ["B", "b", "b)", "(b)", "B.", "[B]", "option b", "Running  time", "B) running time"])
def test_one_answer_is_a_letter_or_the_options_words(text):
    verdict = Choice(options=COSTS, reference="running time").grade(text)
    assert (verdict.status, verdict.reading) == ("correct", "B")


@pytest.mark.parametrize("text", ["E", "2", "A, B", "AB", "none", "time", "A) running time", "bad", ",", "()"])
def test_anything_else_costs_no_attempt(text):
    assert Choice(options=COSTS, reference="running time").grade(text).status == "invalid"


@pytest.mark.parametrize("text", ["A, C", "AC", "ac", "CA", "a and c", "(a) (c)", "{A,C}", "c; a", "samples, mistakes"])
def test_several_answers(text):
    assert Choice(options=COSTS, reference=["mistakes", "samples"], multiple=True).grade(text).status == "correct"


@pytest.mark.parametrize(
    ("text", "score"), [("A", "1/2"), ("ABC", "1/2"), ("AB", 0), ("ABCD", 0), ("none", 0), ("BD", 0)]
)
def test_wrong_ticks_take_back_right_ones(text, score):
    choice = Choice(options=COSTS, reference=["samples", "mistakes"], multiple=True)
    assert choice.grade(text).score == Fraction(score)


def test_no_option_may_be_right_but_not_all():
    choice = Choice(options=COSTS, reference=[], multiple=True)
    assert [choice.grade(text).score for text in (choice.key, "∅", "A")] == [1, 1, 0]
    with pytest.raises(BadKey, match="Every option"):
        Choice(options=COSTS, reference=COSTS, multiple=True)


def test_a_number_is_an_options_value_and_never_its_place():
    choice = Choice(options=("3", "1", r"$\frac{1}{2}$"), reference="1")
    statuses = [choice.grade(text).status for text in ("1", "B", "3", "0.5", "2")]
    assert statuses == ["correct", "correct", "incorrect", "incorrect", "invalid"]


def test_options_that_are_letters_are_never_misread():
    choice = Choice(options=("C", "A", "T", "G"), reference="A")
    assert choice.key == "(B)"
    assert choice.layout["letters"] == ["(A)", "(B)", "(C)", "(D)"]
    codes = [choice.grade(text).code for text in ("A", "a", "(A)", "b)", "B", "T")]
    assert codes == ["ambiguous", "ambiguous", "incorrect", "correct", "correct", "incorrect"]


@pytest.mark.parametrize(
    "options", [("B", "A", "C"), ("$d$", "$a$", "n", "m"), ("None", "AB", "x"), ("(B)", "B)", "z"), ("A, B", "x", "y")]
)
def test_what_a_page_submits_means_the_ticked_options(options):
    choice = Choice(options=options, reference=[], multiple=True)
    letters = choice.layout["letters"]
    for ticked in ([], [0], [1], [0, 1], [1, 2]):
        text = ", ".join(letters[index] for index in ticked) or choice.layout["none"]
        assert choice.read(text).value == {options[index] for index in ticked}


@pytest.mark.parametrize("options", [("1/2", "0.5"), (r"$\frac{1}{2}$", "50%"), ("yes", "yes "), ("$n+1$", "$n + 1$")])
def test_options_that_say_the_same_are_refused(options):
    with pytest.raises(Indistinct):
        Choice(options=options, reference=options[0])


@pytest.mark.parametrize(
    "options", [("$H$", "$h$"), ("$d = 3$", r"$d \ge 3$"), ("1 2", "12"), ("011", "11"), ("1–2", "2–3")]
)
def test_options_that_only_look_alike_are_kept(options):
    assert Choice(options=options, reference=options[1]).key == "B"


@pytest.mark.parametrize(
    ("reference", "key"), [('if(a < 2, "yes", "no")', "A"), ("a > 2", "B"), ("a / 2", "C"), ("best", "B"), (True, "A")]
)
def test_a_reference_may_be_a_formula(reference, key):
    assert Choice(options=("yes", "no", "0.5"), reference=reference, values={"a": 1, "best": "no"}).key == key


def test_a_reference_is_not_a_letter():
    with pytest.raises(BadKey, match="not the text of an option"):
        Choice(options=COSTS, reference="B")


def test_a_distractor_has_its_own_feedback():
    choice = Choice(options=COSTS, reference="samples", mistakes=(Mistake("memory", "Count examples."),))
    assert choice.grade("D").feedback == "Count examples."
    assert choice.attempts == 1


def test_manual_answers_wait_for_a_person_and_never_show_the_guide():
    manual = Manual(reference="Uses the union bound.")
    verdict = manual.grade("Add up the chances.")
    assert (verdict.status, verdict.score) == ("review", 0)
    assert "union" not in verdict.feedback + manual.hint
    assert manual.grade(" ").status == "invalid"


@pytest.mark.parametrize(
    ("options", "text"), [(("True", "False"), "F"), (("no", "yes"), "y"), (("$H_1$", "$H_2$", "$H_3$"), "H2")]
)
def test_an_option_may_be_typed_in_short(options, text):
    assert Choice(options=options, reference=options[1]).grade(text).status == "correct"
