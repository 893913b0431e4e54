from dataclasses import replace
from fractions import Fraction

import pytest

from exgen.course.adjusting import override
from exgen.course.history import history
from exgen.course.issuing import issue_versions
from exgen.course.papers import Paper, mark_papers
from exgen.course.reissuing import Reissue
from exgen.course.reviews import reviews
from exgen.course.settling import settle
from exgen.course.students import Student, enrol
from exgen.errors import ExgenError


def paper(term, student="ann", **changes):
    issued = term.issue(student)
    return replace(
        Paper("a.txt", (student,), term.keys_of(issued), sheet=issued.sheet.code, needs_code=True), **changes
    )


def grade(term, *papers):
    return [marked.result for marked in mark_papers(term.course, term.hw, papers)]


def decide(term, reason, **decision):
    [item] = reviews(term.course)
    assert item.reason == reason
    return settle(term.course, item.id, by="staff", **decision)


def test_importing_twice_changes_nothing(any_term):
    term = any_term
    papers = [paper(term), paper(term, "bob", answers={"1a": "+*"}), Paper("who.txt", ("zed",), {"1a": "5"})]
    assert grade(term, *papers) == ["marked", "marked", "review"]
    before = reviews(term.course), history(term.course, term.hw, "ann"), history(term.course, term.hw, "bob")
    assert grade(term, *papers) == ["unchanged", "unchanged", "review"]
    assert (reviews(term.course), history(term.course, term.hw, "ann"), history(term.course, term.hw, "bob")) == before


def test_blank_differs_from_absent(term):
    grade(term, paper(term, answers={"1a": "", "2a": " "}))
    term.issue("bob")
    assert [(term.score(id).state, term.points(id)) for id in ("ann", "bob")] == [("handed-in", 0), ("absent", None)]


def test_papers_are_on_time_unless_staff_give_a_time(term):
    term.assign(due="2020-03-10 23:59", late="{flat: 50%, days: 1}")
    late, too_late = term.time("2020-03-11 09:00"), term.time("2020-03-12 09:00")
    grade(term, paper(term), paper(term, "bob", at=late), paper(term, "cy", at=too_late))
    assert [term.points(id) for id in ("ann", "bob", "cy")] == [3, Fraction(3, 2), 0]
    decide(term, "closed", accept=True)
    assert term.points("cy") == Fraction(3, 2)


def test_an_unknown_students_paper_waits_to_be_assigned(any_term):
    term = any_term
    lost = paper(term, student="ann")
    lost = replace(lost, student=("anm",))
    grade(term, lost)
    assert "issued to ann" in reviews(term.course)[0].message
    assert term.points() is None
    with pytest.raises(ExgenError, match="not issued to bob"):
        decide(term, "unknown-student", student="bob")
    decide(term, "unknown-student", student="ann")
    assert (term.points(), grade(term, lost), reviews(term.course)) == (3, ["unchanged"], [])


def test_a_paper_is_marked_when_given_again_after_its_student_has_joined(term):
    early = paper(term, "dee")
    assert grade(term, early) == ["review"]
    enrol(term.course, [Student(number="dee")])
    assert (grade(term, early), term.points("dee"), reviews(term.course)) == (["marked"], 3, [])


@pytest.mark.parametrize(("code", "reason"), [("", "no-sheet"), ("AAAA-BBBB", "wrong-sheet")])
def test_a_missing_or_wrong_code_is_never_scored(term, code, reason):
    assert grade(term, paper(term, sheet=code)) == ["review"]
    assert term.score().state == "absent"
    decide(term, reason, sheet="latest")
    assert term.points() == 3


def test_a_retyped_answer_is_marked_and_followed_through_with_its_raw_text_kept(any_term):
    term = any_term
    grade(term, paper(term, answers={"1a": "5 +* ish", "1b": "12"}))
    assert (term.points(), term.score().waiting) == (0, 1)
    with pytest.raises(ExgenError, match="cannot be marked either"):
        decide(term, "unreadable", text="+*")
    decide(term, "unreadable", text="5")
    assert (term.points(), term.score().waiting) == (1, 0)
    assert "5 +* ish" in [step.text for step in history(term.course, term.hw, "ann").steps]


def test_a_stray_label_goes_to_review_and_the_rest_is_marked(term):
    keys = term.keys()
    grade(term, paper(term, answers={"1(A)": keys["1a"], "3a": keys["2a"], "4a": ""}))
    assert term.points() == 1
    decide(term, "unknown-label", label="2")
    assert term.points() == 2


def test_a_row_without_a_code_is_not_guessed_at_after_a_reordering(term):
    row = paper(term, sheet="", needs_code=False)
    term.assign("[square, chain]")
    term.issue()
    assert grade(term, replace(row, answers={"1a": row.answers["1a"]})) == ["review"]
    decide(term, "which-sheet", sheet="first")
    assert term.points() == 1


def test_a_row_without_a_code_is_marked_when_a_problem_was_only_added_at_the_end(term):
    row = paper(term, sheet="", needs_code=False)
    term.assign("[chain, square, colour]")
    term.issue()
    assert (grade(term, row), term.points()) == (["marked"], 3)


def test_students_are_bound_to_the_version_that_they_sat(any_term):
    term = any_term
    a, b = issue_versions(term.course, term.hw, 2)
    rows = [
        Paper("row 1", ("ann",), term.keys_of(b), version="b"),
        Paper("row 2", ("bob",), term.keys_of(a), sheet=a.sheet.code),
        Paper("row 3", ("cy",), term.keys_of(a)),
    ]
    assert grade(term, *rows) == ["marked", "marked", "review"]
    decide(term, "no-version", version="A")
    assert [term.points(id) for id in ("ann", "bob", "cy")] == [3, 3, 3]
    assert (term.issue().sheet.version, term.keys()) == ("B", term.keys_of(b))


def test_a_mistyped_version_can_be_put_right(term):
    _, b = issue_versions(term.course, term.hw, 2)
    row = Paper("row 1", ("ann",), term.keys_of(b), version="A")
    assert grade(term, row, replace(row, version="B")) == ["marked", "review"]
    decide(term, "wrong-version", accept=True)
    assert (term.points(), term.issue().sheet.version) == (3, "B")


def test_hand_marks_settle_essays_and_do_not_undo_a_later_override(term):
    term.assign("[essay, square]")
    row = paper(term, answers={"1a": "Because."}, marks={"1a": "2,5"})
    grade(term, row)
    assert (term.points(), reviews(term.course)) == (Fraction(5, 2), [])
    override(term.course, term.hw, "ann", "1a", Fraction(4), note="on appeal", by="staff")
    grade(term, replace(row, marks={"1a": "2,5", "2": "1"}))
    assert term.points() == 5


@pytest.mark.parametrize("mark", ["40", "-1", "good"])
def test_an_impossible_hand_mark_goes_to_review(term, mark):
    grade(term, paper(term, answers={}, marks={"1": mark}))
    assert term.points() == 0
    decide(term, "bad-mark", points=Fraction(3, 2))
    assert term.points() == Fraction(3, 2)


def test_answers_to_a_reissued_problem_wait_for_staff(term):
    old = paper(term)
    list(Reissue(term.course, term.hw, ["ann"], ["square"]))
    grade(term, old)
    assert term.points() == 2
    decide(term, "reissued", accept=True)
    assert term.points() == 3


def test_an_item_is_settled_once_and_only_in_a_way_that_fits(term):
    grade(term, Paper("scan.pdf", (), trouble="It is a PDF.", raw="%PDF"))
    with pytest.raises(ExgenError, match="mend the file"):
        decide(term, "unreadable-file", text="5")
    [item] = reviews(term.course)
    decide(term, "unreadable-file", dismiss=True)
    with pytest.raises(ExgenError, match="settled already"):
        settle(term.course, item.id, by="staff", dismiss=True)
