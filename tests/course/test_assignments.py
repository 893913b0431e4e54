from zoneinfo import ZoneInfo

import pytest

from exgen.course.clock import read_time
from exgen.course.folder import open_course
from exgen.errors import ExgenError, FileError

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2027-03-10 17:00", "2027-03-10 22:00:00"),
        ("2027-3-17 5:00 pm", "2027-03-17 21:00:00"),
        ("2027-03-10 12:15 AM", "2027-03-10 05:15:00"),
        ("2027/03/10 17:00", "2027-03-10 22:00:00"),
        ("10 Mar 2027 17:00", "2027-03-10 22:00:00"),
        ("March 10, 2027, 5:00 PM", "2027-03-10 22:00:00"),
        ("2027-03-10", "2027-03-11 04:59:59"),
        ("2027-03-10T17:00:30+01:00", "2027-03-10 16:00:30"),
        ("2027-11-07 01:30", "2027-11-07 06:30:00"),  # it comes twice, and a deadline takes the later
    ],
)
def test_deadlines_are_read_on_the_courses_clock(text, utc):
    assert str(read_time(text, NEW_YORK)) == f"{utc}+00:00"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("problems: [chain]\ndue: 2027-03-14 02:30", 2, "clocks go forward"),
        ("problems: [chain]\ndue: 03/04/2027", 2, "year first"),
        ("problems: [chain]\ndue: 2027-02-30", 2, "not a time"),
        ("problems: [chain]\nopens: 2027-03-02\ndue: 2027-03-01", 3, "not after"),
        ("problems:\n  - chain\n  - sqare", 3, "Did you mean `square`"),
        ("problems:\n  - {pick: 3, from: [chain, square]}", 2, "cannot pick 3"),
        ("problems:\n  - {points: 2}", 2, "write a problem's id"),
        ("problems:\n  - {id: chain, points: -1}", 2, "not a number of points"),
        ("problems:\n  - {id: chain, points: 1e999999999}", 2, "not a number of points"),
        ("problems: [chain]\natempts: 2", 2, "Did you mean `attempts`"),
        ("problems: [chain]\nattempts: 0", 2, "unlimited"),
        ("problems: [chain]\nlate: {per_day: 10%}", 2, "needs a `due`"),
        ("problems: [chain]\ndue: 2027-03-01\nlate: {per_day: 10}", 3, "percentage"),
        ("problems: [chain]\ninstructions: Use $\\foo$.", 2, "Unknown command"),
        ("problems: []", 1, "from 1 to 200"),
    ],
)
def test_a_bad_assignment_names_its_line_and_fix(term, text, line, message):
    term.write("assignments/hw.yaml", text)
    with pytest.raises(FileError, match=message) as raised:
        term.course.assignment("hw")
    assert raised.value.line == line


def test_keywords_in_any_case(term):
    term.assign(score="Last", feedback="After due", solutions="on-release", attempts="Unlimited")
    hw = term.hw
    assert (hw.score, hw.feedback, hw.solutions, hw.attempts) == ("last", "after_due", "on_release", "unlimited")


def test_a_broken_edit_leaves_the_last_good_assignment_for_a_server(term):
    good = term.hw
    term.write("assignments/hw.yaml", "problems: [chain")
    assert term.course.assignment("hw", lenient=True) == good
    assert "hw.yaml:1" in term.course.troubles()[0]


def test_a_renamed_assignment_is_reported_and_its_work_kept(any_term):
    term = any_term
    term.send("2a", term.keys()["2a"])
    (term.root / "assignments/hw.yaml").rename(term.root / "assignments/week1.yaml")
    assert [(each.name, each.gone) for each in term.course.assignments()] == [("hw", True), ("week1", False)]
    assert "hw.yaml is gone" in term.course.troubles()[0]
    assert (term.points(), term.send("1a", 5).result) == (1, "closed")


def test_a_problems_worth_is_fixed_once_it_is_issued(term):
    term.edit("problems/square.yaml", "k^2", "k^2, points: 3")
    assert term.hw.out_of == 5
    term.issue()
    term.edit("problems/square.yaml", "points: 3", "points: 10")
    assert term.hw.out_of == 5


def test_changing_an_assignment_marks_its_scores_for_the_lms(any_term):
    term = any_term
    term.issue("bob")
    term.send("2a", 5)
    seen = term.revisions()["ann"]
    term.assign("[chain, {id: square, points: 9}]")
    assert term.hw.out_of == 11
    assert term.revisions() == {"ann": seen + 1}


def test_the_course_is_found_from_a_folder_inside_it(term, tmp_path_factory):
    with open_course(term.root / "assignments") as course:
        assert course.secret == term.course.secret
    with pytest.raises(ExgenError, match="exgen init"):
        open_course(tmp_path_factory.mktemp("elsewhere"))


def test_a_misspelt_time_zone_is_named(term):
    term.edit("course.yaml", "New_York", "New York")
    with pytest.raises(FileError, match="Did you mean `America/New_York`"):
        open_course(term.root)
