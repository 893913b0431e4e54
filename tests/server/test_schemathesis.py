"""Requests generated from the OpenAPI description, which must bring no fault and no reply that it does not describe."""

import subprocess
import sys

import pytest

pytest.importorskip("schemathesis", reason="Schemathesis is not installed")

# Without real names, nearly every request would stop at a 404.
CONFIG = """
[dictionaries]
names = {{ values = ["hw1", "past", "exam"] }}
ids = {{ values = ["chain", "spread", "colour"] }}
sheets = {{ values = ["{sheet}"] }}
[parameters]
"path.name" = {{ dictionary = "names", probability = 0.8 }}
"path.id" = {{ dictionary = "ids", probability = 0.8 }}
"body.sheet" = {{ dictionary = "sheets", probability = 0.8 }}
"""


@pytest.mark.parametrize("role", ["student", "staff"])
def test_schemathesis_finds_no_fault(any_server, role, tmp_path):
    id = any_server.host.newcomer()
    with any_server.api(id) as api:
        sheet = api.get("/assignments/hw1").json()["sheet"]
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(sheet=sheet), encoding="utf-8")
    options = {
        "url": any_server.url,
        "header": f"Authorization: Bearer {any_server.host.token(id, role)}",
        "exclude-tag": "staff" if role == "student" else "student",
        "checks": "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
        "phases": "coverage,fuzzing",
        "max-examples": 30,
        "seed": 1,
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{any_server.url}/api/v1/openapi.json"]
    command += [f"--{name}={value}" for name, value in options.items()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr + any_server.log
    assert "Tested: " in done.stdout
