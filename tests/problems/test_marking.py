import pytest

from exgen.problems import draw, mark

CHAIN = """
title: A chain of parts
params:
  a: {choice: [0.4]}
  b: {choice: [0.5]}
parts:
  first:
    kind: probability
    reference: a
    mistakes: [{answer: a/2, feedback: 'Not half of {{ a }}.'}]
  both: {kind: probability, reference: first * b}
  given: {kind: probability, reference: 0.1 / both}
  alone: {kind: probability, reference: first * b, follow_through: false}
"""


@pytest.mark.parametrize(
    ("part", "typed", "earlier", "status"),
    [
        ("both", "0.2", {}, "correct"),
        ("both", "0.2", {"first": "0.6"}, "correct"),
        ("both", "0.3", {"first": "0.6"}, "correct"),
        ("both", "0.3", {}, "incorrect"),
        ("both", "0.3", {"first": "(("}, "incorrect"),
        ("both", "0", {"first": "0"}, "incorrect"),
        ("both", "0.5", {"first": "1"}, "incorrect"),
        ("both", "0.8", {"first": "1.6"}, "incorrect"),
        ("given", "1/3", {"first": "0.6"}, "correct"),
        ("given", "0.4", {"first": "0.6", "both": "0.25"}, "correct"),
        ("given", "1", {"both": "0.1"}, "incorrect"),
        ("given", "2", {"both": "0.05"}, "incorrect"),
        ("alone", "0.3", {"first": "0.6"}, "incorrect"),
    ],
)
def test_follow_through(problem, part, typed, earlier, status):
    assert mark(draw(problem(CHAIN), 1), part, typed, earlier).status == status


def test_follow_through_reads_a_letter_as_the_student_saw_it(problem):
    loaded = problem(
        """
        title: Options that move with an earlier answer
        parts:
          size: {kind: integer, reference: 10}
          double: {kind: choice, shuffle: false, options: {python: rising}, reference: 2 * size}
        """,
        """
        def rising(size):
            return sorted({2 * size, 15, 30})
        """,
    )
    instance = draw(loaded, 1)
    assert instance.question.parts[1].options == ("15", "20", "30")

    def right(size):
        return [letter for letter in "ABC" if mark(instance, "double", letter, {"size": size}).status == "correct"]

    assert right("2") == ["B"]  # 4 would have been option A
    assert right("15") == ["B", "C"]


def test_a_named_mistake_gets_its_feedback(problem):
    assert mark(draw(problem(CHAIN), 1), "first", "20%").feedback == "Not half of 0.4."


def test_variables_shadow_parameters(problem):
    instance = draw(
        problem("""
        title: Shadow
        params: {n: {choice: [7]}, c: {choice: [3]}}
        parts:
          f: {kind: expression, variables: {n: 'integer:1..9'}, reference: c n}
        """),
        1,
    )
    assert [mark(instance, "f", text).status for text in ("3n", "21", "c n")] == ["correct", "incorrect", "invalid"]


def test_options_are_shuffled_and_never_equal(problem):
    loaded = problem("""
        title: Choice
        params: {a: {integer: [2, 3]}, b: {integer: [2, 3]}}
        parts:
          x: {kind: choice, options: ['{{ a * b }}', '{{ a + b }}', '100'], reference: a*b}
          y: {kind: choice, options: {less: a is less, other: it is not}, reference: 'if(a < b, "less", "other")'}
          z: {kind: choice, options: [yes, no], reference: a < b}
        """)
    letters = set()
    for seed in range(30):
        instance = draw(loaded, seed)
        a, b = instance.params.values()
        options = instance.question.parts[0].options
        letters.add(letter := "ABC"[options.index(str(a * b))])
        assert a * b != a + b
        assert mark(instance, "x", letter).status == "correct"
        assert (
            mark(instance, "y", "a is less").status
            == mark(instance, "z", "A").status
            == ("correct" if a < b else "incorrect")
        )
    assert letters == set("ABC")
