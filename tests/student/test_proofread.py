import json
import random

import pytest

from exgen.cli.practice_bank import open_bank
from exgen.cli.student_files import proofread
from exgen.course.answer_file import blank_answers, parse_answers
from exgen.problems import catalogue, load_problem

SLIPS = [
    "1/2m",
    "1,234",
    "12.5%",
    "yes",
    "none",
    "A, B",
    "(1, 2), (3, 4)",
    "+ - +",
    "x1 & ~x2",
    "log(n)",
    "{1, 2}",
    "3",
]


def sheet(id):
    random.seed(2)
    bank = open_bank()
    instance = bank.fresh(load_problem(bank.paths[id]), None)
    prompts = {f"1{chr(97 + index)}": part for index, part in enumerate(instance.question.parts)}
    return instance, prompts, blank_answers("ann", "hw1", "K7QM-2XRD", prompts)


@pytest.mark.parametrize("id", catalogue())
def test_with_no_key_an_answer_is_read_as_the_marker_reads_it(id):
    instance, prompts, blank = sheet(id)
    for (label, part), key in zip(prompts.items(), instance.solution.keys, strict=True):
        for text in [key.typed, *(wrong.typed for wrong in key.mistakes), *part.options, *SLIPS]:
            file = parse_answers(blank.replace(f"\n{label}: \n", f"\n{label}: {text}\n"))
            [read] = [each for each in proofread(file) if each.label == label]
            verdict = instance.keys[part.name].grade(read.text)
            if verdict.status == "invalid" and part.kind == "construction" and read.result == "readable":
                assert read.reading == instance.keys[part.name].read(read.text).text  # only its verifier objects
            elif verdict.status == "invalid":
                assert (read.result, read.message) == ("invalid", verdict.feedback)
            elif part.kind == "interval":  # only the marker knows the variable's range, and cuts an answer to it
                assert instance.keys[part.name].grade(read.reading).reading == verdict.reading
            else:
                assert (read.result, read.reading) == ("readable", verdict.reading)


@pytest.fixture
def check(exgen, tmp_path):
    blank = sheet("occam-sample-size")[2]

    def run(old, new, *options, code, encoding="utf-8"):
        assert old in blank
        (tmp_path / "mine.txt").write_text(blank.replace(old, new), encoding=encoding)
        return exgen("proofread", "mine.txt", *options, code=code).output

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_readable_file_is_ready(check, encoding):
    found = json.loads(check("\n1a: ", "\n1a: m ≥ 72", "--json", code=0, encoding=encoding))
    assert found["ready"]
    assert [(part["result"], part["reading"]) for part in found["parts"]] == [("readable", "72"), ("blank", "")]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("\n1a: ", "\n1a: 3^(10", "Cannot be read"),
        ("\n1a: ", "\n1a: 5\n1a: 6", "more than once"),
        ("\n1a: ", "\n1a: 5\n3c: 6", "no part 3c"),
        ("\nsheet: K7QM-2XRD", "\n1a: 5", "`sheet: ...` is missing"),
        ("\nsheet:", "\nforty\x1b[2J\nsheet:", "Line 4 belongs to no part"),
        ("\n1a: ", "\n1a: ", "no answers in it"),
        ("\n#: 1", "\n1a: 5\n# ", "lines at the end of the blank file are gone"),
    ],
)
def test_what_would_cost_marks_is_a_finding(check, old, new, told):
    output = check(old, new, code=1)
    assert told in output and "\x1b" not in output


def test_a_kind_that_only_the_course_knows_is_not_vouched_for(check):
    output = check('#: 1a {"kind":"integer"', '1a: 5\n#: 1a {"kind":"units"', code=0)
    assert "Not checked." in output and "0 of 1 answer can be read" in output
