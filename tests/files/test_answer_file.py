import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exgen.course.answer_file import blank_answers, parse_answers, read_answers
from exgen.errors import ExgenError
from exgen.problems.shown import Prompt

PARTS = {
    "1a": Prompt("size", "integer", "How many\nhypotheses?", "a whole number", Fraction(1), (), (), {}),
    "1b": Prompt("rule", "expression", "Give the bound.", "a formula", Fraction(1), (), (), {"widget": "text"}),
    "2a": Prompt("which", "choice", "Which?", "one letter", Fraction(1), ("yes", "no"), (), {}),
}
BLANK = blank_answers("0012345", "hw1", "K7QM-2XRD", PARTS)
KEY = "1a: 59049\n1b: ln(H)/epsilon\n2a: B\n"
ANSWERS = {"1a": "59049", "1b": "ln(H)/epsilon", "2a": "B"}


def test_a_blank_file_names_its_sheet_and_each_part():
    file = parse_answers(BLANK)
    assert (file.student, file.assignment, file.sheet) == ("0012345", "hw1", "K7QM-2XRD")
    assert file.answers == {"1a": "", "1b": "", "2a": ""}
    assert file.forms["1b"] == {"kind": "expression", "widget": "text"}
    assert file.forms["2a"] == {"kind": "choice", "options": ["yes", "no"]}
    assert not file.filled


@pytest.mark.parametrize(
    "text",
    [
        BLANK + KEY,
        KEY + BLANK,
        BLANK + "\ufeffstudent: 0012345\nsheet: K7QM-2XRD\n" + KEY,
        BLANK.replace("\n1a: ", "\n1a: " + KEY),
        BLANK.replace("\n2a: ", "\n2a: " + KEY),
        BLANK + KEY + KEY,
        BLANK.rstrip() + KEY,
    ],
)
def test_a_key_pasted_anywhere_gives_its_answers(text):
    file = parse_answers(text)
    assert (file.student, file.answers, file.conflicts, file.strays) == ("0012345", ANSWERS, {}, ())


@pytest.mark.parametrize(
    "line",
    [
        *(
            "1a) 3^10",
            "1a)3^10",
            "1A : 3^10",
            "1.a 3^10",
            "1.a: 3^10",
            "1a. 3^10",
            "1(a) 3^10",
            "(1a) 3^10",
            "1a = 3^10",
        ),
        *("Q1a: 3^10", "1 a: 3^10", "1a：3^10", "１ａ： 3^10", "\t1a:\u00a03^10 ", "1a: “3^10”", "1a:\n\n  3^10"),
        *("1a:\n# my working\n3^10", "# 1a  How many? (a whole number)\n3^10\n1a:"),
    ],
)
def test_labels_as_people_type_them(line):
    assert parse_answers(f"{line}\n1b: 2").answers == {"1a": "3^10", "1b": "2"}


@pytest.mark.parametrize(
    "answer", ["2a + 1", "2(a) + b", "1e-5", "1.5", "2n", "2n.", "1:3", "2p (1-p)", "f'(x) + g'(x)"]
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_formula_is_not_taken_for_a_label(answer, gap):
    assert parse_answers(f"1a:{gap}{answer}").answers == {"1a": answer}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(tmp_path, encoding, ending):
    path = tmp_path / "answers.txt"
    path.write_bytes((BLANK + "1a: ½\n1b: n² – 3×4\n").replace("\n", ending).encode(encoding))
    assert read_answers(path).answers == {"1a": "½", "1b": "n² – 3×4", "2a": ""}


def test_two_answers_to_one_part_are_both_kept_and_neither_is_chosen():
    file = parse_answers(BLANK + "1a: 5\n1A) 6\n")
    assert file.conflicts == {"1a": ("5", "6")}
    assert "1a" not in file.answers
    assert file.filled


def test_text_outside_any_answer_is_reported():
    file = parse_answers("I was ill\n" + BLANK.replace("(a whole number)", "(a whole number) 59049") + "42\n")
    assert [line for _, line in file.strays] == ["I was ill", "# 1a  How many hypotheses? (a whole number) 59049", "42"]


@given(st.lists(st.sampled_from(["1a:", "1a) ", "2a ", "1.b = ", "", "  ", "sheet: "]), max_size=8))
def test_nothing_typed_is_dropped(starts):
    file = parse_answers(BLANK + "\n".join(f"{start}<{n}>" for n, start in enumerate(starts)))
    assert all(f"<{n}>" in repr(file) for n in range(len(starts)))


@pytest.mark.parametrize(
    ("data", "what"),
    [(b"%PDF-1.7\n1a: 5", "PDF"), (b"{\\rtf1 1a: 5}", "RTF"), (b"PK\x03\x04", "Word"), (b"1" * 1_000_001, "too large")],
    ids=["pdf", "rtf", "word", "huge"],
)
def test_a_document_is_refused_by_name(tmp_path, data, what):
    (path := tmp_path / "answers.txt").write_bytes(data)
    with pytest.raises(ExgenError, match=what):
        read_answers(path)


def test_the_students_client_does_not_load_the_store():
    code = "import sys, exgen.course.answer_file; print('sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
