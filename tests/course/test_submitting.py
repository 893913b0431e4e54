from dataclasses import asdict
from fractions import Fraction

import pytest

from exgen.course.adjusting import add_attempts, extend, later_by, override, release
from exgen.course.clock import show_time
from exgen.course.regrading import regrade
from exgen.course.reviews import reviews
from exgen.course.rules import Refused
from exgen.course.settling import settle
from exgen.course.students import leave
from exgen.course.submitting import proofread
from exgen.course.work import standings, work
from exgen.errors import ExgenError
from tests.sample import submit


def test_each_part_has_three_attempts_and_the_best_counts(any_term):
    key = any_term.keys()["2a"]
    outcomes = [any_term.send("2a", text) for text in (5, key, 6, 7)]
    assert [(each.result, each.attempts_left) for each in outcomes] == [
        ("marked", 2),
        ("marked", 1),
        ("marked", 0),
        ("no-attempts", 0),
    ]
    assert any_term.send("1a", 5).attempts_left == 2
    assert (any_term.points(), any_term.score().out_of) == (1, 3)


def test_blank_unreadable_and_repeated_answers_use_no_attempt(any_term):
    outcomes = [any_term.send("2a", text) for text in ("  ", "3 +* \0\ud800", "x" * 30_000, "12", " 12 ", "12")]
    assert [each.result for each in outcomes] == ["blank", "invalid", "invalid", "marked", "repeated", "repeated"]
    assert outcomes[-1].attempts_left == 2


def test_an_answer_that_was_unreadable_is_marked_once_its_problem_is_mended(term):
    part = "{prompt: Double it., kind: expression, reference: 2*x, variables: {x: real}}"
    term.write("problems/twice.yaml", f"title: Twice\nparts:\n  rule: {part}")
    term.assign("[twice]")
    first, again = term.send("1a", "2t"), term.send("1a", "2t")
    assert (first.result, again.number) == ("invalid", first.number)
    term.edit("problems/twice.yaml", "2*x, variables: {x:", "2*t, variables: {t:")
    list(regrade(term.course, term.hw, apply=True))
    assert term.send("1a", "2t").verdict.status == "correct"


def test_unreadable_answers_cannot_fill_the_database(term):
    for number in range(40):
        assert term.send("2a", f"{number} +*").result == "invalid"
    assert len(term.score().parts[2].attempts) == 30
    assert term.send("2a", term.keys()["2a"]).verdict.status == "correct"


@pytest.mark.parametrize(("problems", "left"), [("[colour]", 0), ("[{id: colour, attempts: 2}]", 1)])
def test_a_choice_has_one_attempt_unless_its_entry_says_more(term, problems, left):
    term.assign(problems, attempts=5)
    assert term.send("1a", "A").attempts_left == left


def test_under_last_scoring_a_student_may_return_to_an_earlier_answer(term):
    term.assign(score="last")
    key = term.keys()["2a"]
    term.send("2a", key), term.send("2a", 5)
    assert term.points() == 0
    assert term.send("2a", key).attempts_left == 1
    assert term.points() == 1


def test_extra_attempts_are_set_not_added(term):
    term.assign(attempts=1)
    term.send("2a", 5)
    for _ in range(2):
        add_attempts(term.course, term.hw, "ann", 1, "2a")
    assert [term.send("2a", text).result for text in (6, 7)] == ["marked", "no-attempts"]
    assert term.send("1a", 6).attempts_left == 0


def test_a_wrong_first_step_is_followed_through_and_the_mark_stays(term):
    outcomes = submit(term.course, term.hw, "ann", {"1b": "12", "1a": "5"}).outcomes
    assert [each.verdict.status for each in outcomes] == ["incorrect", "correct"]
    term.send("1a", term.keys()["1a"])
    assert term.points() == 2


@pytest.mark.parametrize(("first", "second"), [(0, 7), (1, 8)])
def test_b48_a_trivial_first_answer_earns_no_follow_through(term, first, second):
    term.send("1a", first)
    assert term.send("1b", second).verdict.status == "incorrect"


def test_a_right_answer_cannot_be_swapped_for_an_easy_one(term):
    term.send("1a", term.keys()["1a"]), term.send("1a", 10)
    assert term.send("1b", 17).verdict.status == "incorrect"


def test_a_refused_answer_is_not_followed_through(term):
    term.assign(attempts=1)
    term.send("1a", 5)
    outcomes = submit(term.course, term.hw, "ann", {"1a": "10", "1b": "17"}).outcomes
    assert (outcomes[0].result, outcomes[1].verdict.status) == ("no-attempts", "incorrect")


def test_an_answer_sent_before_its_first_step_follows_through_when_sent_again(term):
    assert term.send("1b", 12).verdict.status == "incorrect"
    term.send("1a", 5)
    again = term.send("1b", 12)
    assert (again.result, again.verdict.status, again.attempts_left, term.points()) == ("repeated", "correct", 2, 1)


@pytest.mark.parametrize("feedback", ["immediately", "on_release"])
def test_under_last_scoring_a_late_resend_gains_at_its_penalty_and_loses_nothing(term, feedback):
    term.assign("[chain]", score="last", due="2020-03-10", late="{flat: 50%, days: 3}", feedback=feedback)
    for student, text in (("ann", 12), ("bob", term.keys("bob")["1b"])):
        term.send("1b", text, student, at="2020-03-10")
        term.send("1a", 5, student, at="2020-03-11")
        term.send("1b", text, student, at="2020-03-11")
    assert (term.points("ann"), term.points("bob")) == (Fraction(1, 2), 1)


def test_a_mark_given_by_hand_stays_with_its_answer_however_that_is_sent_again(term):
    term.assign("[essay]", score="last")
    term.send("1a", "Because.")
    settle(term.course, reviews(term.course)[0].id, by="staff", points=Fraction(3))
    term.send("1a", "Since.")
    assert term.send("1a", "Because.").attempts_left == 1
    list(regrade(term.course, term.hw, apply=True, lower=True))
    assert term.points() == 3


def test_feedback_that_implies_the_key_waits_for_the_last_attempt(term):
    half = int(term.keys()["1a"]) // 2
    assert "half" not in repr(term.send("1a", half)) + repr(work(term.course, term.hw, "ann"))
    term.send("1a", 5), term.send("1a", 6)
    assert work(term.course, term.hw, "ann").parts["1a"].answers[0].verdict.feedback == "That is half of it."


def test_an_answer_in_review_holds_its_attempt_until_dismissed(any_term):
    any_term.assign("[essay]", attempts=1)
    assert any_term.send("1a", "Because.").verdict.status == "review"
    assert any_term.send("1a", "Since.").result == "no-attempts"
    [item] = reviews(any_term.course)
    settle(any_term.course, item.id, by="staff", dismiss=True)
    assert any_term.send("1a", "Since.").result == "marked"
    [item] = reviews(any_term.course)
    settle(any_term.course, item.id, by="staff", points=Fraction(3), feedback="Nearly.", note="generous")
    seen = work(any_term.course, any_term.hw, "ann")
    assert (seen.standing.points, seen.parts["1a"].answers[-1].verdict.feedback) == (3, "Nearly.")
    assert "generous" not in repr(seen)
    assert reviews(any_term.course) == []


def test_answers_are_taken_from_opening_to_the_end_of_the_due_minute(term):
    term.assign(opens="2027-03-01", due="2027-03-10 23:59")
    with pytest.raises(Refused, match="not open"):
        term.send("2a", 5, at="2027-02-28 23:59")
    assert standings(term.course, "ann", term.time("2027-02-28 23:59")) == []
    assert term.send("2a", 5, at="2027-03-10 23:59:40").result == "marked"
    assert term.send("2a", 6, at="2027-03-11 00:00").result == "closed"


def test_a_retry_after_the_deadline_gets_the_same_receipt(term):
    term.assign(due="2027-03-10 23:59")
    first, retry = (
        submit(term.course, term.hw, "ann", {"2a": "5"}, at=term.time(at))
        for at in ("2027-03-10 23:59", "2027-03-11 00:01")
    )
    assert (retry.code, retry.outcomes[0].result) == (first.code, "repeated")


def test_b44_late_days_and_extensions_follow_the_wall_clock_across_a_clock_change(any_term):
    term = any_term
    term.assign(due="2027-03-10 23:59", late="{per_day: 10%, days: 7}")
    term.send("2a", term.keys()["2a"], at="2027-03-17 23:30")
    assert term.points() == Fraction(3, 10)
    assert term.send("1a", 5, at="2027-03-18 00:30").result == "closed"
    week = later_by(term.hw, 7)
    assert show_time(week, term.course.zone) == "2027-03-17 23:59 EDT"
    extend(term.course, term.hw, "ann", week)
    assert term.points() == 1


def test_b44_an_extension_into_the_skipped_hour_is_refused(term):
    term.assign(due="2027-03-13 02:30")
    with pytest.raises(ExgenError, match="clocks go forward"):
        later_by(term.hw, 1)


def test_solutions_wait_for_the_last_extension(any_term):
    term = any_term
    term.assign(due="2027-03-10 23:59")

    def solutions(at):
        return work(term.course, term.hw, "ann", term.time(at)).solutions

    extend(term.course, term.hw, "bob", later_by(term.hw, 2))
    assert solutions("2027-03-12 23:00") is None
    assert solutions("2027-03-13 00:00")[1].keys[0].typed == term.keys()["2a"]
    extend(term.course, term.hw, "bob", None)
    assert solutions("2027-03-11 00:00")


def test_with_no_due_time_solutions_wait_for_staff_and_then_close_the_assignment(term):
    assert work(term.course, term.hw, "ann", term.time("2099-01-01")).solutions is None
    release(term.course, term.hw)
    assert work(term.course, term.hw, "cy").solutions
    assert term.send("2a", term.keys()["2a"]).result == "closed"
    release(term.course, term.hw, undo=True)
    assert term.send("2a", 5).result == "marked"


def test_feedback_that_waits_for_release_does_not_come_out_with_the_due_time(term):
    term.assign(due="2020-03-10", feedback="on_release")
    term.send("2a", 5, at="2020-03-09")
    seen = work(term.course, term.hw, "ann")
    assert (seen.solutions, seen.standing.points, seen.parts["2a"].answers[0].verdict) == (None, None, None)


def test_whoever_has_yet_to_open_a_sheet_is_told_the_same_as_the_class(any_term):
    term = any_term
    term.assign(due="2020-03-10")
    extend(term.course, term.hw, "bob", term.time("2099-01-01"))
    assert not standings(term.course, "cy")[0].solutions
    term.assign()
    release(term.course, term.hw)
    assert standings(term.course, "cy")[0].state == "closed"


def test_release_does_not_cut_anybody_short_unless_told(term):
    term.assign(due="2099-01-01")
    with pytest.raises(ExgenError, match="--early"):
        release(term.course, term.hw)


def test_withheld_feedback_looks_the_same_for_right_and_wrong(term):
    term.assign(due="2099-01-01", feedback="after_due")
    right, wrong = term.send("2a", term.keys()["2a"]), term.send("2a", 5, "bob")
    assert (right.verdict, right.message, right.attempts_left) == (wrong.verdict, wrong.message, 2) == (None, "", 2)
    assert term.send("1a", "+*").verdict.status == "invalid"
    seen = work(term.course, term.hw, "ann")
    assert (seen.standing.points, seen.parts["2a"].points, seen.parts["2a"].answers[0].verdict) == (None, None, None)
    assert work(term.course, term.hw, "ann", term.time("2099-01-02")).standing.points == 1


def test_a_students_view_holds_no_key_seed_or_staff_note(term):
    term.assign("[{id: square, set: {k: 4321}}]")
    term.send("1a", 5)
    override(term.course, term.hw, "ann", "1a", Fraction(0), note="suspected copying", by="staff")
    seen = repr(asdict(work(term.course, term.hw, "ann")))
    assert "4321" in seen
    assert not any(secret in seen for secret in (str(4321**2), "seed", "suspected", term.score().parts[0].instance))


def test_proofreading_stores_nothing(term):
    outcomes = proofread(term.course, term.hw, "ann", {"1a": "2^3", "1b": "+*", "2a": "", "9z": "1"})
    assert [each.result for each in outcomes] == ["readable", "invalid", "blank", "unknown-label"]
    assert term.score().state == "absent"


def test_only_enrolled_students_answer_and_only_on_their_own_sheets(any_term):
    term = any_term
    with pytest.raises(Refused, match="not one of your sheets"):
        term.send("2a", 5, sheet=term.issue("bob").sheet.code)
    leave(term.course, ["bob", "cy"])
    for student in ("bob", "cy", "nobody", "version:A"):
        with pytest.raises(Refused, match="roster"):
            term.send("2a", 5, student)
