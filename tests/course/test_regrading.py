import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest
from sqlalchemy import select

from exgen.course import instances, schema
from exgen.course.adjusting import excuse, extend, later_by, override
from exgen.course.history import history
from exgen.course.issuing import issue_versions
from exgen.course.ledger import read_records
from exgen.course.papers import Paper, mark_papers
from exgen.course.regrading import regrade
from exgen.course.reissuing import Reissue
from exgen.course.reviews import reviews
from exgen.errors import ExgenError

CLASS = ("ann", "bob", "cy")


def run(term, **options):
    return {each.holder: each for each in regrade(term.course, term.hw, **options)}


@pytest.fixture
def wrong_key(any_term):
    """The key said k^3. Ann and Cy squared; Bob cubed."""
    term = any_term
    term.edit("problems/square.yaml", "k^2", "k^3")
    for student, power in zip(CLASS, (2, 3, 2), strict=True):
        term.send("2a", int(term.params("2a", student)["k"]) ** power, student)
    term.edit("problems/square.yaml", "k^3", "k^2")
    return term


def test_b42_a_regrade_previews_then_raises_and_lowers_only_when_told(wrong_key):
    term = wrong_key
    code = term.issue().sheet.code
    preview = run(term)
    assert [(each.before, each.after, each.lowered) for each in preview.values()] == [
        (0, 1, None),
        (1, 1, 0),
        (0, 1, None),
    ]
    assert [term.points(id) for id in CLASS] == [0, 1, 0]
    assert run(term, apply=True) == preview
    assert [term.points(id) for id in CLASS] == [1, 1, 1]
    assert not any(each.remarked or each.rekeyed for each in run(term, apply=True).values())
    override(term.course, term.hw, "cy", "2a", Fraction(1, 2), note="copied", by="staff")
    run(term, apply=True, lower=True)
    assert [term.points(id) for id in CLASS] == [1, 0, Fraction(1, 2)]
    assert term.send("2a", int(term.params("2a", "bob")["k"]) ** 2, "bob").verdict.status == "correct"
    assert term.issue().sheet.code == code


def test_b43_a_regrade_with_nothing_edited_changes_nothing(term):
    for label, text in [("2a", 5), ("2a", 6), ("2a", term.keys()["2a"]), ("1a", 5), ("1b", 12), ("1a", 6)]:
        term.send(label, text)
    before = history(term.course, term.hw, "ann")
    run(term, apply=True, lower=True)
    assert history(term.course, term.hw, "ann") == before
    assert term.points() == 2


def test_a_regrade_keeps_the_numbers_when_a_draw_and_a_part_are_added(term):
    keys = term.keys()
    term.edit("problems/square.yaml", "params:", "params:\n  first: {integer: [2, 9]}")
    term.edit("problems/square.yaml", "parts:", "parts:\n  extra: {prompt: Add 1., kind: integer, reference: k + 1}")
    term.edit("problems/square.yaml", "Square it.", "Square k.")
    assert run(term, apply=True)["ann"].reworded == ("square",)
    assert term.keys() == keys
    prompts = [
        shown.question.parts[0].text for shown in history(term.course, term.hw, "ann").shown if shown.number == 2
    ]
    assert prompts == ["Square it.", "Square k."]


@pytest.mark.parametrize(
    ("problem", "old", "new", "message"),
    [
        ("colour", "red], reference: blue", "grey], reference: grey", "not among the options"),
        ("colour", "red], reference: blue", "red, grey], reference: grey", "not among the options"),
        ("colour", "choice, options: [blue, green, red], reference: blue", "integer, reference: 5", "another kind"),
        ("square", "value:", "result:", "no longer has the part"),
        ("square", "k^2", "k^3, verify: {formula: k * k}", "square.yaml"),
        ("square", "title:", "titel:", "unknown field"),
    ],
)
def test_an_edit_that_could_mismark_is_not_brought_in(term, problem, old, new, message):
    term.assign(f"[{problem}]")
    term.send("1a", term.keys()["1a"])
    term.edit(f"problems/{problem}.yaml", old, new)
    assert message in run(term, apply=True, lower=True)["ann"].skipped[0]
    assert term.points() == 1


@pytest.mark.parametrize(
    "options", ["[red, blue, green]", "[green, blue]", "[white, blue, black, green, red]", "[blue, green, crimson]"]
)
def test_a_letter_keeps_its_meaning_when_the_options_are_edited(term, monkeypatch, options):
    def letter(student, colour):
        return "ABC"[term.issue(student).sheet.problems[0].question.parts[0].options.index(colour)]

    term.assign("[colour]")
    letters = {student: letter(student, "green") for student in CLASS}
    term.send("1a", letters["ann"]), term.send("1a", letter("bob", "blue"), "bob")
    term.edit("problems/colour.yaml", "[blue, green, red], reference: blue", f"{options}, reference: green")
    assert not any(each.skipped for each in run(term, apply=True, lower=True).values())
    assert {student: term.keys(student)["1a"] for student in CLASS} == letters
    monkeypatch.setattr(instances, "_MARKERS", {})
    term.send("1a", letters["cy"], "cy")
    assert [term.points(student) for student in CLASS] == [1, 0, 1]
    assert not any(each.remarked or each.rekeyed for each in run(term, apply=True, lower=True).values())


def test_mending_the_words_of_an_option_costs_nobody_who_typed_them(term):
    term.assign("[colour]")
    term.edit("problems/colour.yaml", "blue", "bleu")
    term.send("1a", "bleu")
    term.edit("problems/colour.yaml", "bleu", "blue")
    assert run(term, apply=True, lower=True)["ann"].reworded == ("colour",)
    assert "blue" in term.issue().sheet.problems[0].question.parts[0].options
    assert term.points() == 1


def test_a_corrected_version_serves_those_marked_before_and_after(term):
    term.assign("[{id: square, set: {k: 12}}]")
    term.edit("problems/square.yaml", "k^2", "k^3")
    list(issue_versions(term.course, term.hw, 1))
    list(mark_papers(term.course, term.hw, [Paper("row", ("ann",), {"1a": "144"}, version="A")]))
    term.edit("problems/square.yaml", "k^3", "k^2")
    run(term, apply=True)
    list(mark_papers(term.course, term.hw, [Paper("row", ("bob",), {"1a": "144"}, version="A")]))
    assert (term.points(), term.points("bob")) == (1, 1)


FORMULA = """
title: A variance
parts:
  sampled: {prompt: Variance?, kind: expression, variables: {p: probability}, reference: p*(1-p)}
  proved: {prompt: Again?, kind: expression, variables: {p: probability}, reference: p*(1-p), method: symbolic}
"""


def test_b08_stored_answers_get_the_same_verdicts_in_another_process_and_from_paper(term):
    """Put another SymPy on EXGEN_TEST_PYTHONPATH to replay them under it."""
    term.write("problems/formula.yaml", FORMULA)
    term.assign("[formula, {id: chain, set: {n: 20}}]", attempts="unlimited")
    formulas = ["p^2", "p - p^2 + 10^-30", "1/4 - (p - 1/2)^2"]
    rows = [{"1a": text, "1b": text, "2a": str(38 + n), "2b": str(45 + n)} for n, text in enumerate(formulas)]
    online = [term.send(label, text).verdict for row in rows for label, text in row.items()]
    term.issue("bob")
    marked = mark_papers(term.course, term.hw, [Paper("row", ("bob",), row) for row in rows])
    assert [outcome.verdict for paper in marked for outcome in paper.outcomes] == online
    assert [verdict.evidence for verdict in online[8:10]] == ["sampled", "proved"]
    elsewhere = {"PYTHONHASHSEED": "7", "SYMPY_GROUND_TYPES": "python"}
    elsewhere["PYTHONPATH"] = os.environ.get("EXGEN_TEST_PYTHONPATH", "")
    command = [sys.executable, "-m", "exgen", "regrade", "hw", "--lower", "--json"]
    replay = json.loads(subprocess.check_output(command, cwd=term.root, env=os.environ | elsewhere))
    assert (replay["answers"], replay["instances"], replay["skipped"]) == (0, 0, [])


def test_b08_an_answer_goes_to_review_if_this_exgen_computes_another_key(term, monkeypatch):
    key = term.keys()["2a"]
    table = schema.instances
    with term.course.store.writing() as connection:  # as an exgen with a fault in its arithmetic would have left it
        row = connection.execute(select(table).where(table.c.problem == "square")).one()
        connection.execute(table.update().where(table.c.id == row.id).values(keys=json.dumps({"value": "5"})))
    monkeypatch.setattr(instances, "_MARKERS", {})
    assert term.send("2a", key).verdict.status == "review"
    assert [item.reason for item in reviews(term.course)] == ["key-changed"]
    run(term, apply=True)
    assert (term.points(), reviews(term.course)) == (1, [])


@pytest.mark.parametrize(("afresh", "points"), [(False, 2), (True, 1)])
def test_a_reissue_gives_new_numbers_and_attempts_to_those_named(any_term, afresh, points):
    term = any_term
    term.assign(attempts=1)
    old, keys, bobs = term.issue().sheet.code, term.keys(), term.issue("bob")
    term.send("1a", keys["1a"]), term.send("2a", keys["2a"])
    list(Reissue(term.course, term.hw, ["ann"], ["square"], afresh=afresh))
    new = term.keys()
    assert (new["1a"] == keys["1a"], new["2a"] == keys["2a"], term.issue("bob")) == (True, False, bobs)
    assert term.points() == points
    assert term.send("2a", new["2a"], sheet=old).result == "reissued"
    assert term.send("2a", new["2a"]).verdict.status == "correct"
    assert term.points() == 2


def test_reissuing_a_version_takes_those_who_sat_it_along(term):
    a, b = issue_versions(term.course, term.hw, 2)
    list(mark_papers(term.course, term.hw, [Paper("row", ("ann",), {"1a": "5"}, version="A")]))
    with pytest.raises(ExgenError, match="sat version A"):
        list(Reissue(term.course, term.hw, ["ann"]))
    assert [record.holder for record in Reissue(term.course, term.hw, ["version:A"])] == ["version:A", "ann"]
    new_a, new_b = issue_versions(term.course, term.hw, 2)
    assert (new_b, term.keys()) == (b, term.keys_of(new_a))
    assert new_a.sheet.code != a.sheet.code


def test_an_override_needs_a_note_and_a_possible_mark_and_can_be_cleared(term):
    term.send("2a", term.keys()["2a"])
    for label, points, note, message in [("2a", 0, " ", "note"), ("1", 3, "x", "out of 2"), (None, 4, "x", "out of 3")]:
        with pytest.raises(ExgenError, match=message):
            override(term.course, term.hw, "ann", label, Fraction(points), note=note, by="staff")
    steps = [("1", Fraction(1)), (None, Fraction(0)), (None, None), ("1b", None)]
    totals = [override(term.course, term.hw, "ann", *step, note="why", by="staff").points for step in steps]
    assert totals == [2, 0, 2, Fraction(3, 2)]


def test_whatever_may_change_a_score_raises_its_revision(wrong_key):
    term = wrong_key
    term.assign(due="2099-01-01")
    course, hw = term.course, term.hw
    actions = [
        lambda: term.send("1a", 5),
        lambda: override(course, hw, "ann", "1a", Fraction(1), note="why", by="staff"),
        lambda: run(term, apply=True),
        lambda: list(Reissue(course, hw, ["ann"], afresh=True)),
        lambda: extend(course, hw, "ann", later_by(hw, 1)),
        lambda: excuse(course, hw, "ann"),
    ]
    for action in actions:
        seen = term.revisions()["ann"]
        action()
        assert term.revisions()["ann"] > seen
    assert (term.score().state, term.points()) == ("excused", None)


@pytest.mark.parametrize("versions", [0, 1])
def test_a_reissue_that_was_cut_short_is_finished_and_not_begun_again(term, monkeypatch, versions):
    def codes():
        return [term.issue(student).sheet.code for student in CLASS]

    if versions:
        list(issue_versions(term.course, term.hw, versions))
        list(mark_papers(term.course, term.hw, [Paper("row", (id,), {"1a": "5"}, version="A") for id in CLASS]))
    first = codes()
    monkeypatch.setattr("exgen.course.reissuing.chunks", lambda names: ([name] for name in names))
    assert any(record.holder == "ann" for record in Reissue(term.course, term.hw))
    [ann] = [record.sheet.code for record in read_records(term.course, "hw", ["ann"]).values()]
    again = Reissue(term.course, term.hw)
    assert (again.resumed is not None, [record.holder for record in again]) == (True, ["bob", "cy"])
    second = codes()
    assert (second[0], set(first) & set(second)) == (ann, set())
    assert len(list(Reissue(term.course, term.hw))) == 3 + versions
    assert not set(codes()) & set(second)


def test_a_problem_that_fails_its_checks_is_reported_once(wrong_key):
    wrong_key.edit("problems/square.yaml", "k^2}", "k^2, verify: {formula: k^4}}")
    assert len({why for each in run(wrong_key).values() for why in each.skipped}) == 1
