"""docs/bank.md says what the bank holds."""

import re
from pathlib import Path

import pytest
import yaml

from exgen.course.starting import ready_assignments
from exgen.problems import catalogue, load_problem

MANUAL = (Path(__file__).parents[2] / "docs" / "bank.md").read_text(encoding="utf-8")


def section(title):
    return MANUAL.split(f"\n## {title}\n")[1].split("\n## ")[0]


def rows(title):
    return [line.strip("| ").split(" | ") for line in section(title).splitlines() if line.startswith("| ")][1:]


def names(text):
    return re.findall("`(.+?)`", text)


@pytest.fixture(scope="module")
def specs():
    return {id: load_problem(path).spec for id, path in sorted(catalogue().items())}


def test_each_problem_is_listed_once():
    assert sorted(id for _, ids in rows("Problems") for id in names(ids)) == sorted(catalogue())
    assert f"with {len(catalogue())} problems" in MANUAL


def test_the_model_labelled_problems_are_named(specs):
    named = [name for name in names(section("Model-labelled problems")) if name in specs]
    assert named == [id for id, spec in specs.items() if spec.provenance]


def test_each_ready_assignment_is_listed():
    ready = {name: yaml.safe_load(path.read_bytes()) for name, path in ready_assignments().items()}
    expected = [[f"`{name}`", file["title"], str(len(file["problems"]))] for name, file in ready.items()]
    assert sorted(rows("Ready assignments")) == sorted(expected)


def test_each_convention_is_listed_with_its_values(specs):
    listed = {(*names(name), id): names(values) for name, values, _, ids in rows("Conventions") for id in names(ids)}
    assert listed == {
        (name, id): [value if isinstance(value, str) else str(value).lower() for value in param.convention]
        for id, spec in specs.items()
        for name, param in spec.params.items()
        if param.convention
    }


def test_the_commands_run(exgen):
    for command in re.findall("^exgen (?:list|show) .*", MANUAL, re.MULTILINE):  # the gallery has its own test
        assert exgen(*command.split()[1:]).stdout
