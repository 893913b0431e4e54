from fractions import Fraction

import pytest

from exgen.course.folder import open_course
from exgen.course.issuing import issue_all, issue_versions
from exgen.course.students import Student, enrol
from exgen.errors import ExgenError, FileError


def test_b06_issued_work_is_kept_when_others_join_and_the_problem_is_edited(any_term):
    term = any_term
    before = term.issue()
    term.edit("problems/chain.yaml", "[11, 9999]", "[2, 9]")
    term.edit("problems/chain.yaml", "2 * n", "3 * n")
    enrol(term.course, [Student(number="al")])
    assert int(term.keys("al")["1a"]) < 30
    assert term.issue() == before
    assert term.send("1a", term.keys_of(before)["1a"]).verdict.status == "correct"


def test_work_is_marked_from_its_stored_copy_when_the_problem_is_deleted(term):
    key = term.keys()["2a"]
    (term.root / "problems/square.yaml").unlink()
    term.course.store.close()
    with open_course(term.root) as term.course:
        assert term.send("2a", key).verdict.status == "correct"


def test_no_two_students_share_a_key_while_unused_ones_remain(any_term):
    term = any_term
    term.edit("problems/square.yaml", "[11, 9999]", "[11, 20]")
    term.assign("[square]")
    ids = [f"s{number}" for number in range(14)]
    keys = [term.keys_of(each)["1a"] for each in issue_all(term.course, term.hw, ids[:6])]
    keys += [term.keys(id)["1a"] for id in ids[6:]]
    assert len(set(keys[:10])) == len(set(keys)) == 10


def test_adding_a_version_changes_no_other(term):
    two, three = (list(issue_versions(term.course, term.hw, count)) for count in (2, 3))
    assert three[:2] == two
    assert [each.sheet.version for each in three] == ["A", "B", "C"]
    assert len({term.keys_of(each)["1a"] for each in three}) == 3


def test_picks_vary_and_are_worth_the_same_to_all(term):
    term.assign("[{pick: 2, from: [chain, square, colour]}]")
    sheets = [each.sheet for each in issue_all(term.course, term.hw, map(str, range(40)))]
    picks = {frozenset(problem.question.problem for problem in sheet.problems) for sheet in sheets}
    assert [len(pick) for pick in picks] == [2, 2, 2]
    assert {sum(part.points for problem in sheet.problems for part in problem.question.parts) for sheet in sheets} == {
        4
    }


def test_a_pick_survives_an_edit_of_its_pool(term):
    term.assign("[{pick: 1, from: [chain, square]}]")
    before = [term.issue(str(id)).sheet.code for id in range(10)]
    term.assign("[{pick: 1, from: [colour, square, chain]}]")
    assert [term.issue(str(id)).sheet.code for id in range(10)] == before


def test_labels_on_an_old_sheet_keep_their_meaning_through_edits(any_term):
    term = any_term
    old, keys = term.issue().sheet.code, term.keys()
    term.assign("[colour, {id: square, points: 5}, chain]")
    new = term.issue().sheet.code
    assert new != old
    assert term.keys()["3a"] == keys["1a"]
    assert term.send("1a", keys["1a"], sheet=old).verdict.status == "correct"
    assert term.send("3a", keys["1a"], sheet=new).result == "repeated"
    assert term.send("2a", keys["2a"], sheet=old.lower()).verdict.status == "correct"
    assert (term.points(), term.score().out_of) == (6, 8)


def test_a_problem_taken_off_and_put_back_keeps_its_work(term):
    term.send("2a", term.keys()["2a"])
    term.assign("[chain]")
    term.issue()
    assert (term.points(), term.score().out_of) == (0, 2)
    term.assign("[square, chain]")
    assert term.points() == 1
    assert term.send("1a", term.keys()["1a"]).result == "repeated"


def test_the_same_problem_twice_is_told_apart_by_its_pins(term):
    term.assign("[{id: square, set: {k: 12}}, {id: square, set: {k: 13}, points: 1.5}]")
    term.send("2a", 169)
    term.assign("[{id: square, set: {k: 13}, points: 1.5}]")
    assert (term.keys(), term.points()) == ({"1a": "169"}, Fraction(3, 2))


def test_an_assignments_convention_beats_the_courses_and_a_misspelt_one_is_refused(term):
    term.edit("problems/square.yaml", "params:", "params:\n  power: {convention: [2, 3, 4]}")
    term.edit("problems/square.yaml", "k^2", "k^power")
    term.edit("problems/square.yaml", "Square it.", "'Raise it to ${{ power }}$.'")
    term.edit("course.yaml", "title:", "conventions: {power: 3}\ntitle:")
    term.course.store.close()
    with open_course(term.root) as term.course:
        term.assign("[chain, {id: square, set: {k: 11}}]")
        assert term.keys()["2a"] == "1331"
        term.assign("[chain, {id: square, set: {k: 11}}]", conventions="{power: 4}")
        assert term.keys("bob")["2a"] == "14641"
        term.assign(conventions="{powr: 4}")
        with pytest.raises(ExgenError, match="no problem has a convention `powr`"):
            term.issue("cy")


def test_a_key_that_disagrees_with_its_check_is_never_issued(term):
    term.edit("problems/square.yaml", "reference: k^2", "reference: k^2, verify: {formula: k^3}")
    with pytest.raises(FileError, match=r"square\.yaml"):
        term.issue()
    assert term.score().parts == ()
