"""Answers with the names, units and signs that a question's own wording invites."""

import pytest

from exgen.problems import draw, find_problem, load_problem, mark


def keyed(name, part):
    drawn = draw(load_problem(find_problem(name)), 3)
    return drawn, next(key.typed for key in drawn.solution.keys if key.name == part)


@pytest.mark.parametrize(
    ("name", "part", "pattern"),
    [
        ("version-space-intervals", "general", "{letter} = {value}"),
        ("ridge-fit", "weights", "w_{index} = {value}"),
        ("joint-marginal", "of_x", "P(X = {number}) = {value}"),
        ("joint-marginal", "of_y", "P(Y={number})={value}"),
        ("model-selection-bound", "bounds", "H{number}: {value}"),
    ],
)
def test_named_entries_may_come_in_any_order(name, part, pattern):
    drawn, key = keyed(name, part)
    entries = [
        pattern.format(letter="abcd"[index], index=index, number=index + 1, value=value)
        for index, value in enumerate(key.split(", "))
    ]
    assert mark(drawn, part, ", ".join(reversed(entries))).status == "correct"


@pytest.mark.parametrize(
    ("name", "part", "retyped"),
    [
        ("entropy-information-gain", "gain", lambda key: f"{key} bits"),
        ("sequence-logo", "height", lambda key: f"{key} bits"),
        ("occam-largest-class", "bits", lambda key: f"{key} bits"),
        ("regularisation-path", "by_weights", lambda key: key.replace(",", " <")),
        ("vc-finite-class", "witness", lambda key: "x" + key.replace(", ", ", x")),
    ],
)
def test_the_questions_own_notation_is_read(name, part, retyped):
    drawn, key = keyed(name, part)
    assert mark(drawn, part, retyped(key)).status == "correct"
