import json
from contextlib import closing

import pytest
from pypdfium2 import PdfDocument

from exgen.course.answer_file import read_answers
from exgen.course.folder import open_course
from exgen.course.papers import Paper, mark_papers
from exgen.course.starting import start_course
from exgen.course.students import Student, enrol

PROBLEM = """\
title: Products
params:
  a: {integer: [11, 99]}
  b: {integer: [11, 99]}
statement: Let $a = {{ a }}$ and $b = {{ b }}$.
parts:
  product:
    prompt: What is $a \\times b$?
    kind: integer
    reference: a * b
    verify: {formula: "sum(k=1..a, b)"}
solution: Multiplying gives ${{ product }}$.
"""


def join(root, *people):
    with open_course(root) as course:
        assert not enrol(course, [Student(number=id, name=name) for id, name in people]).conflicts


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def empty(tmp_path):
    start_course(tmp_path, "Arithmetic")
    (tmp_path / "problems").mkdir(exist_ok=True)
    (tmp_path / "problems/products.yaml").write_text(PROBLEM, encoding="utf-8")
    (tmp_path / "assignments/hw1.yaml").write_text("title: Homework 1\nproblems: [products]\n", encoding="utf-8")
    return tmp_path


@pytest.fixture
def root(empty):
    join(empty, ("007", "Ada Lovelace"), ("008", "Alan Turing"))
    return empty


def test_each_student_gets_a_sheet_and_a_key_that_earns_full_marks(exgen, root):
    exgen("build", "hw1", "--out", "out", "--keys", "secret")
    assert names(root / "out") == ["007.answers.txt", "007.pdf", "008.answers.txt", "008.pdf"]
    assert names(root / "secret") == ["007.key.txt", "007.pdf", "008.key.txt", "008.pdf"]
    blank, key = read_answers(root / "out/007.answers.txt"), read_answers(root / "secret/007.key.txt")
    assert (blank.student, blank.sheet, blank.answers) == ("007", key.sheet, {"1a": ""})
    assert "What is a × b?" in (root / "out/007.answers.txt").read_text(encoding="utf-8")
    with open_course(root) as course:
        paper = Paper("key", (key.student,), key.answers, sheet=key.sheet, needs_code=True)
        (marked,) = mark_papers(course, course.assignment("hw1"), [paper])
    assert [outcome.verdict.status for outcome in marked.outcomes] == ["correct"]


def test_a_late_joiner_changes_no_other_file(exgen, root):
    exgen("build", "hw1")
    before = contents(root / "sheets/hw1")
    join(root, ("001", "Aaron Able"))
    exgen("build", "hw1")
    assert before.items() < contents(root / "sheets/hw1").items()


def test_adding_a_version_changes_no_other(exgen, empty):
    exgen("build", "hw1", "--versions", 2)
    before = contents(empty / "keys/hw1")
    exgen("build", "hw1", "--versions", 3)
    assert before.items() < contents(empty / "keys/hw1").items()
    assert len({read_answers(path).answers["1a"] for path in (empty / "keys/hw1").glob("version-?.key.txt")}) == 3


@pytest.mark.parametrize("work", [b"1a: 42\n", "1a: 42\r\n".encode("utf-16"), b"forty-two", b"{\\rtf1 42}"])
def test_a_filled_in_answers_file_is_never_overwritten(exgen, root, work):
    path = root / "sheets/hw1/007.answers.txt"
    path.parent.mkdir(parents=True)
    path.write_bytes(work)
    assert json.loads(exgen("build", "hw1", "--format", "html", "--json").stdout)["kept"] == [str(path)]
    assert path.read_bytes() == work


@pytest.mark.parametrize("keys", ["out", "out/keys", "other/../out"])
def test_keys_are_never_written_among_the_sheets(exgen, root, keys):
    assert "goes to students" in exgen("build", "hw1", "--out", "out", "--keys", keys, code=1).output
    assert not (root / "out").exists()


def test_any_ids_make_safe_and_distinct_file_names(exgen, empty):
    ids = ["../up", "a/b", "a_b", "a\\b", "CON", "nul.x", "version-A", "-rf", "x" * 200, "x" * 201, "é@uni.example"]
    join(empty, *((id, "A Student") for id in ids))
    exgen("build", "hw1", "--format", "markdown")
    stems = {path.stem.casefold() for path in (empty / "sheets/hw1").glob("*.md")}
    assert len(stems) == len(ids)
    assert {"a_b", "é@uni.example"} == {stem for stem in stems if "~" not in stem}
    assert not [stem for stem in stems if stem.startswith((".", "-", "con", "nul")) or "\\" in stem]


def test_the_merged_file_is_in_roster_order(exgen, root):
    exgen("build", "hw1", "--merge", "print/all.pdf")
    with closing(PdfDocument(root / "print/all.pdf")) as document:
        pages = [page.get_textpage().get_text_bounded() for page in document]
    assert [("Ada" in page, "Alan" in page) for page in pages] == [(1, 0), (0, 0), (0, 1), (0, 0)]


def test_an_unprintable_name_stops_only_that_sheet_and_the_merged_file(exgen, root):
    join(root, ("001", "Al \u0378"))
    report = json.loads(exgen("build", "hw1", "--merge", "all.pdf", "--json", code=1).stdout)
    assert (list(report["failed"]), len(report["sheets"]), report["merged"]) == (["001"], 2, None)
    assert not (root / "all.pdf").exists()


def test_large_print_for_one_student(exgen, root):
    exgen("build", "hw1", "--student", "008", "--large", "--format", "latex")
    assert names(root / "sheets/hw1") == ["008.answers.txt", "008.tex"]
    assert "[17pt]" in (root / "sheets/hw1/008.tex").read_text(encoding="utf-8")


def test_a_file_that_cannot_be_written_is_named_and_leaves_no_draft(exgen, root):
    (root / "sheets/hw1/007.pdf/inner").mkdir(parents=True)
    assert "007.pdf" in exgen("build", "hw1", code=1).output
    assert not list(root.rglob("*.draft"))


def test_an_empty_roster_is_explained(exgen, empty):
    assert "exgen roster import" in exgen("build", "hw1", code=1).output
