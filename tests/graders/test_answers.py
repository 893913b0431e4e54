"""Tables of answers as students type them, each with the verdict it must get."""

import json
from pathlib import Path

import pytest

from graders import KINDS

TABLES = Path(__file__).parent / "answers"
STATUSES = {"+": "correct", "-": "incorrect", "?": "invalid"}


def blocks():
    for path in sorted(TABLES.glob("*.txt")):
        for block in path.read_text("utf-8").split("\n@ ")[1:]:
            header, *lines = block.splitlines()
            cases = [(answer, STATUSES[line[0]]) for line in lines if line for answer in line[2:].split(" ¦ ")]
            yield pytest.param(header, cases, id=f"{path.stem}: {header}")


def key_of(header):
    kind, reference, *rest = header.split(" ; ")
    settings = dict(setting.split("=") for part in rest for setting in part.split())
    return KINDS[kind](reference=reference, **({"variables": settings} if kind == "expression" else settings))


@pytest.mark.parametrize(("header", "cases"), list(blocks()))
def test_each_answer_gets_its_verdict(header, cases):
    key = key_of(header)
    verdicts = [(answer, expected, key.grade(answer)) for answer, expected in [*cases, (key.key, "correct")]]
    assert [case for case in verdicts if case[2].status != case[1]] == []
    for answer, _, verdict in verdicts:
        if verdict.status == "invalid":
            assert verdict.feedback, answer
        else:
            assert key.read(verdict.reading).text == verdict.reading, answer


@pytest.mark.parametrize("path", sorted(TABLES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_model_labelled_answers_of_the_field(path):
    missed = []
    for line in path.read_text("utf-8").splitlines():
        case = json.loads(line)
        options = {name: case[name] for name in ("variables", "rtol") if case.get(name)}
        expected = "invalid" if case.get("unread") else case["expect"]  # a known miss, in a notation that is not read
        if KINDS[case["kind"]](reference=case["reference"], **options).grade(case["answer"]).status != expected:
            missed.append(case)
    assert missed == []
