import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from exgen.cli import COMMANDS

NAMES = [name for group in COMMANDS.values() for name in group]


@pytest.mark.parametrize("name", NAMES)
def test_every_command_is_listed_and_explains_itself(exgen, name):
    assert f"  {name} " in exgen("--help").stdout
    assert f" {name} [OPTIONS]" in exgen(name, "--help").stdout


def test_a_misspelt_command_gets_a_suggestion(exgen):
    assert "Did you mean `practice`?" in exgen("practise", code=2).stderr


@pytest.mark.parametrize(
    ("args", "unneeded"),
    [
        (["--help"], {"pydantic", "jinja2", "flint"}),
        (["show", "occam-sample-size"], {"sympy", "numpy", "sqlalchemy", "typst", "z3", "fastapi"}),
    ],
)
def test_a_command_loads_only_what_it_needs(args, unneeded):
    run = subprocess.run([sys.executable, "-X", "importtime", "-m", "exgen", *args], capture_output=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in run.stderr.decode().splitlines()}
    assert "click" in loaded
    assert not loaded & unneeded


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("gra", "grade gradebook"), ("show occam-sa", "occam-sample-size"), ("show x --sol", "--solution")],
)
def test_bash_completes(typed, offered):
    script = f"""eval "$(exgen completion bash)"
    COMP_WORDS=(exgen {typed}) COMP_CWORD={len(typed.split())}; _exgen_completion exgen; echo "${{COMPREPLY[@]}}" """
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(["bash", "-c", script], capture_output=True, text=True, env=os.environ | path)
    assert run.stdout.strip() == offered


@pytest.mark.parametrize("command", [("show",), ("check",), ("gallery",), ("practice",), ("new", "copy", "--from")])
@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "empty"), (b"#" * 2_000_000, "1 MB"), (b"title: [", "YAML"), (b"\x00\x01", "text")],
    ids=["missing", "empty", "huge", "malformed", "binary"],
)
def test_a_bad_problem_file_is_named_with_its_cause(exgen, tmp_path, command, content, cause):
    if content is not None:
        (tmp_path / "bad.yaml").write_bytes(content)
    said = exgen(*command, "bad.yaml", code=1).output
    assert "bad.yaml" in said
    assert cause in said
    assert {path.name for path in tmp_path.iterdir()} <= {"bad.yaml"}
