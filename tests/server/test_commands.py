"""`exgen token` and `exgen serve`, and the manual's examples of them."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")


@pytest.fixture
def token(exgen, server):
    return lambda *args, code=0: exgen("token", *args, cwd=server.host.root, code=code)


def whose(server, secret):
    with server.client(headers={"Authorization": f"Bearer {secret}"}) as client:
        return client.get("/api/v1/me").json().get("id")


def test_a_token_is_printed_alone_and_stored_only_as_a_hash(server, token):
    secret = token("ann@example.edu").stdout.removesuffix("\n")
    assert whose(server, secret) == "ann"
    assert secret not in token("--list", "--json").stdout
    assert not any(secret[4:].encode() in file.read_bytes() for file in (server.host.root / ".exgen").iterdir())


def test_revoking_ends_one_persons_tokens_and_sessions_at_once(server, token):
    rows = {row["id"]: row["token"] for row in csv.DictReader(token("--all").stdout.lstrip("\ufeff").splitlines())}
    with server.session("bob") as browser:
        token("bob", "--revoke")
        assert browser.get("/").status_code == 401
    assert {id: whose(server, secret) for id, secret in rows.items()} == {"ann": "ann", "bob": None, "cy": "cy"}


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        ([], 2, "Give one of"),
        (["nobody"], 1, "nobody"),
        (["ann", "--link"], 2, "--url"),
        (["ann", "--link", "--url", "https://example.edu/exgen"], 2, "no path"),
        (["--staff", "Nobody", "--revoke"], 1, "No member of staff"),
    ],
)
def test_misuse_is_explained(token, args, code, words):
    assert words in token(*args, code=code).stderr


def test_a_port_in_use_is_explained(server, exgen):
    assert "another --port" in exgen("serve", "--port", server.port, cwd=server.host.root, code=1).stderr


def test_it_listens_on_loopback_and_behind_tls_keeps_cookies_to_https(server):
    assert server.url.startswith("http://127.0.0.1:")
    with server.host.serve("--url", "https://exgen.example.edu") as proxied, proxied.client() as client:
        form = {"token": server.host.token("ann")}
        response = client.post("/signin", data=form, headers={"Origin": "https://exgen.example.edu"})
    assert re.fullmatch(r"__Host-.*; HttpOnly; SameSite=Lax; Secure", response.headers["set-cookie"])
    assert "max-age" in response.headers["strict-transport-security"]
    assert proxied.process.returncode == 0


def test_the_manuals_examples_work(server, token):
    commands = re.findall(r"^exgen token ([^#>\n]*)", MANUAL, re.MULTILINE)
    assert len(commands) > 4
    for command in commands:
        assert token(*shlex.split(command)).stdout
    calls = re.findall(r"\$EXGEN_URL/api/v1(\S+) \\\n +--json '(.*)'", MANUAL)
    with server.api("Dr Lee", "staff") as staff:
        drawn, graded = (staff.post(path, json=json.loads(body)).raise_for_status().json() for path, body in calls)
        described = staff.get("/openapi.json").json()["paths"]
    assert drawn["parts"]["m"]["key"]["typed"] == "63"
    assert graded["verdicts"]["m"]["status"] == "correct"
    listed = set(re.findall(r"`(?:GET|POST) (/\S+)`", MANUAL))
    assert listed == {path.removeprefix("/api/v1") for path in described}
