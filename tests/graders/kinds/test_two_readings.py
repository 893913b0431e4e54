"""Structured answers that could be read as something that the student did not mean."""

import pytest

from graders import Boolean, Interval, List, Set, Table

PAIR = List(reference="0.25, 0.75")
SQUARE = Table(reference="1, 2; 3, 4", rows=2, columns=2)
RANGE = Interval(reference="[0.2, 0.5]")
BOTH = Boolean(reference="x1 & x2", variables=("x1", "x2"))


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        (PAIR, ["0.25 (25%), 0.75 (75%)", "2.5×10-1, 7.5×10-1", "- 0.25\n- 0.75", "(1) 0.25, (2) 0.75"]),
        (Set(reference="{-2, 2}"), ["+-2", "2,3 & 5"]),
        (List(reference="+ - +", entries="labels"), ["T-F-T"]),
        (SQUARE, ["[[1,2],[3,4]]^T", "(1 3; 2 4)^T"]),
        (RANGE, ["x<0.2, x>0.5", "20%-50%", "[0.2-0.5]", "x = 0.2-0.5", "0.35 +- 0.15"]),
        (BOTH, ["1-x1x2", "x̅1̅ ̅∧̅ ̅x̅2̅", "x1 x2¯", "x1 x2‾"]),
    ],
)
def test_it_is_not_marked(key, answers):
    assert {answer: key.grade(answer).status for answer in answers} == dict.fromkeys(answers, "invalid")


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        (PAIR, "[1] 0.25 0.75"),
        (PAIR, "(0.25, 0.75)^T"),
        (Table(reference="1; 2", rows=2, columns=1), "(1; 2)^T"),
        (RANGE, "x >= 0.2, x <= 0.5"),
        (BOTH, "true & x1 x2"),
    ],
)
def test_its_plain_neighbour_is_read(key, answer):
    assert key.grade(answer).status == "correct"
