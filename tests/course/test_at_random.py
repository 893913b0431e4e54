"""Random terms on paper, against the manual's rules worked out in a few lines."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from exgen.course.adjusting import extend, later_by
from exgen.course.history import history
from exgen.course.papers import Paper, mark_papers
from exgen.course.regrading import regrade
from exgen.course.reviews import reviews
from exgen.course.scores import scores
from exgen.course.students import Student, enrol
from exgen.course.withdrawing import withdraw
from exgen.course.work import work
from tests.sample import submit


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


@pytest.mark.parametrize("score", ["best", "last"])
def test_while_feedback_is_withheld_nothing_that_a_student_sees_depends_on_the_key(term, score):
    """The same answers, some of them late, go to two problems that differ only in what follows from the first part."""
    term.write("problems/other.yaml", (term.root / "problems/chain.yaml").read_text().replace("+ 7", "+ 8"))
    rules = f"due: 2020-03-10\nlate: {{per_day: 25%, days: 3}}\nfeedback: on_release\nscore: {score}\nattempts: 4"
    for id in ("chain", "other"):
        term.write(f"assignments/{id}.yaml", f"{rules}\nproblems: [{{id: {id}, set: {{n: 50}}}}]")
    chance, texts = random.Random(score), {"1a": ["100", "20", "30", "+*"], "1b": ["107", "27", "28", "37", "+37"]}
    ids, differ = [f"s{number}" for number in range(25)], 0
    enrol(term.course, [Student(number=id) for id in ids])
    for id in ids:
        days = sorted(chance.choices(range(4), k=12))
        sent = [(label := chance.choice(list(texts)), chance.choice(texts[label]), day) for day in days]
        seen, earned = [], []
        for assignment in map(term.course.assignment, ("chain", "other")):
            outcomes = [
                submit(term.course, assignment, id, {label: text}, at=term.time(f"2020-03-1{day} 12:00")).outcomes
                for label, text, day in sent
            ]
            parts = work(term.course, assignment, id).parts.values()
            seen.append((outcomes, [[replace(answer, receipt="") for answer in part.answers] for part in parts]))
            earned += [each.points for each in scores(term.course, assignment, [id])]
        assert seen[0] == seen[1], sent
        differ += earned[0] != earned[1]
    assert differ > 10
