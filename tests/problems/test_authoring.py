import json
import re
import shlex
from pathlib import Path

import jsonschema
import pytest
import yaml

from exgen.checking import assert_sound
from exgen.problems import ProblemSpec, catalogue
from exgen.problems.spec import MistakeSpec, ParamSpec, PartSpec, TrialSpec, VerifySpec

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)


def test_the_tutorial_ends_in_a_verified_problem(exgen, tmp_path):
    outputs = []
    for language, text in blocks("tutorial.md"):
        if language == "yaml":
            with (tmp_path / "spare-parts.yaml").open("a", encoding="utf-8") as file:
                file.write(text)
        else:
            outputs += [exgen(*shlex.split(line)[2:]).stdout for line in text.splitlines()]
    assert "no `verify`" in outputs[1]
    assert "Errors: 0. Warnings: 0." in outputs[-2]
    assert "Key: 0.401263" in outputs[-1]
    assert "Key: 6" in outputs[-1]


def test_the_reference_examples_run(tmp_path):
    (_, example), (_, shapes), (_, code), (_, program) = blocks("problems.md")
    assert len(example.splitlines()) <= 14
    (tmp_path / "heads.yaml").write_text(example, encoding="utf-8")
    (tmp_path / "shapes.yaml").write_text(shapes, encoding="utf-8")
    (tmp_path / "shapes.py").write_text(code, encoding="utf-8")
    assert_sound(tmp_path, instances=150)
    names = {}
    for text in (program, *(text for language, text in blocks("checking.md") if language == "python")):
        exec(text, names)
    names["test_problems"]()


@pytest.mark.parametrize("model", [ProblemSpec, ParamSpec, PartSpec, VerifySpec, MistakeSpec, TrialSpec])
def test_every_field_is_documented(model):
    manual = (DOCS / "problems.md").read_text("utf-8") + (DOCS / "checking.md").read_text("utf-8")
    assert [field for field in model.model_fields if not re.search(rf"`{field}`|\b{field}:", manual)] == []


@pytest.mark.parametrize("model", [(), ("--from", "bayes-rule")])
def test_a_new_problem_works_and_is_never_overwritten(exgen, tmp_path, model):
    exgen("init", ".")
    exgen("new", "mine", *model)
    text = (tmp_path / "problems/mine.yaml").read_text("utf-8")
    schema = json.loads(
        (tmp_path / "problems" / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]).read_text()
    )
    assert schema == json.loads(exgen("schema").stdout)
    assert "Warnings: 0" in exgen("check", "mine", "--instances", "40").stdout
    assert "mine" in [problem["id"] for problem in json.loads(exgen("list", "--json").stdout)]
    assert "already exists" in exgen("new", "mine", code=1).stderr


def test_the_schema_takes_the_bank_and_refuses_misspellings(exgen):
    validator = jsonschema.Draft202012Validator(json.loads(exgen("schema").stdout))
    for path in catalogue().values():
        validator.validate(yaml.load(path.read_text("utf-8"), yaml.CSafeLoader))
    sound = {"title": "T", "parts": {"x": {"reference": 1, "rtol": 0.1}}}
    assert validator.is_valid(sound)
    assert not validator.is_valid(sound | {"parts": {"x": {"reference": 1, "rtl": 0.1}}})
    assert not validator.is_valid(sound | {"params": {"n": {"integr": [1, 2]}}})
