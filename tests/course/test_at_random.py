"""Random terms on paper, against the manual's rules worked out in a few lines."""

import random
from fractions import Fraction

import pytest

from exgen.course.adjusting import extend, later_by
from exgen.course.history import history
from exgen.course.papers import Paper, mark_papers
from exgen.course.regrading import regrade
from exgen.course.reviews import reviews
from exgen.course.withdrawing import withdraw


def expected(hand_ins, keys, score, extension):
    total = 0
    for label, key in keys.items():
        attempts = []  # as (text, days late), leaving out an answer that was given before
        for answers, late in hand_ins:
            if text := answers.get(label):
                if score == "last" and attempts and attempts[-1][0] != text:
                    attempts.clear()
                attempts += [(text, late)] if text not in dict(attempts) else []
        total += max((1 - Fraction(max(late - extension, 0), 4) for text, late in attempts if text == key), default=0)
    return total


@pytest.mark.parametrize("score", ["best", "last"])
def test_files_corrected_rows_extensions_and_withdrawals(term, score):
    term.assign("[square, square]", due="2020-03-10", late="{per_day: 25%, days: 3}", attempts="unlimited", score=score)
    keys, chance = term.keys(), random.Random(score)
    hand_ins, extension = [], 0
    for step in range(60):
        typed, late = chance.random() < 0.5, 0
        for number in range(chance.randint(1, 4)):
            answers = {label: chance.choice([key, "1", "2", ""]) for label, key in keys.items()}
            late = late if typed else min(late + chance.randint(0, 1), 3)
            at = term.time(f"2020-03-1{late} 12:00")
            [marked] = mark_papers(
                term.course, term.hw, [Paper(f"{step}/{number}", ("ann",), answers, at=at, typed=typed)]
            )
            if typed:
                filled = {label: text for label, text in answers.items() if text}
                hand_ins = [((hand_ins[0][0] if hand_ins else {}) | filled, late)]
            elif answers not in [old for old, _ in hand_ins]:
                hand_ins.append((answers, late))
            assert term.points() == expected(hand_ins, keys, score, extension), (hand_ins, marked)
        extension = chance.randint(0, 2)
        extend(term.course, term.hw, "ann", later_by(term.hw, extension) if extension else None)
        list(regrade(term.course, term.hw, apply=True, lower=True))
        assert term.points() == expected(hand_ins, keys, score, extension)
        list(withdraw(term.course, term.hw, ["ann"]))
        hand_ins = []
        assert (term.points(), reviews(term.course)) == (None, [])
    assert history(term.course, term.hw, "ann").score.state == "absent"
