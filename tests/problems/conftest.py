from textwrap import dedent

import pytest

from exgen.problems import load_problem


@pytest.fixture
def problem(tmp_path):
    def load(text, python=None):
        path = tmp_path / "trial.yaml"
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        if python:
            path.with_suffix(".py").write_text(dedent(python).lstrip("\n"), encoding="utf-8")
        return load_problem(path)

    return load
