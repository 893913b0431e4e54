"""The real commands against a real server."""

import json
import os
import re
import shlex
import socket
import ssl
import subprocess
import sys
from datetime import datetime
from ipaddress import ip_address
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from exgen.cli.student_home import Account, origin, save_account
from tests.server.hosting import Host
from tests.student.relay import Relay


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("course")) as host, host.serve() as server:
        yield server


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("exgen.cli.student_client.PAUSES", (0, 0, 0))


@pytest.fixture
def relay(server):
    with Relay(server) as relay:
        yield relay


@pytest.fixture
def student(exgen, server, relay):
    id = server.host.newcomer()
    exgen("login", relay.url, input=server.host.token(id) + "\n")
    return id


@pytest.fixture
def keys(server, student):
    return server.host.keys(student)


@pytest.fixture
def fill(exgen, student, tmp_path):
    exgen("fetch", "hw1", "--format", "text")
    file = tmp_path / "hw1.answers.txt"
    blank = file.read_text(encoding="utf-8")

    def write(answers):
        text = re.sub(r"(?m)^(\d\w): $", lambda found: found[0] + answers.get(found[1], ""), blank)
        file.write_text(text, encoding="utf-8")
        return file

    return write


def left(exgen, *options):
    work = json.loads(exgen("status", "hw1", "--json", *options).output)
    return {part["label"]: part["attempts_left"] for problem in work["problems"] for part in problem["parts"]}


UNUSED = {"1a": 3, "1b": 3, "2a": 3, "3a": 1, "4a": 3}


def test_the_manuals_commands_work(exgen, server, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/students.md").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)^exgen (.*?)(?: +#.*)?$", manual)
    assert len(commands) > 8
    for command in commands:
        words = shlex.split(command.replace("https://exgen.example.edu", server.url))
        exgen(*words, input=server.host.token("bob") if words[0] == "login" else "")
        if words[0] == "fetch":
            with (tmp_path / "hw1.answers.txt").open("a") as file:
                file.write("1a: 3^10\n")


def test_a_file_is_read_back_marked_and_free_to_send_again(exgen, fill, keys):
    file = fill({"1a": keys["1a"], "1b": "12", "2a": "np(1-p)", "4a": "Because."})
    assert "Nothing was sent" in exgen("submit", "hw1", file, "--dry-run").output
    assert left(exgen) == UNUSED
    output = exgen("submit", "hw1", file).output
    assert re.search(r"np\(1-p\)\n +Read as: .*Left blank: 3a.*Correct.*Not right.*2 attempts left", output, re.DOTALL)
    again = json.loads(exgen("submit", "hw1", file, "--json").output)
    assert f"Receipt {again['receipt']}," in output
    assert {each["result"] for each in again["outcomes"]} == {"repeated"}
    assert left(exgen) == {"1a": 2, "1b": 2, "2a": 2, "3a": 1, "4a": 2}
    assert re.search(r"hw1 +2 / 8 .*1 to be marked", exgen("status").output)
    assert again["receipt"] in exgen("status", "hw1").output


def test_what_cannot_be_taken_is_a_finding_and_the_rest_is_sent(exgen, fill, keys):
    file = fill({"1a": keys["1a"], "1b": "5\n1b: 6", "2a": "n*(", "3a": "\n9z: 1"})
    output = exgen("submit", "hw1", file, code=1).output
    assert all(told in output for told in ("1b is given more than once", "Cannot be read", "no part 9z", "Correct"))
    assert left(exgen) == UNUSED | {"1a": 2}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("assignment: hw1", "assignment: past", "not hw1"),
        (r"sheet: \S+", "", "needs one line `sheet: CODE`"),
        (r"sheet: \S+", "sheet: AAAA-AAAA", "not one of your sheets"),
        ("1a: 5", "", "no answers in it"),
    ],
)
def test_a_file_for_other_numbers_costs_nothing(exgen, fill, old, new, told):
    file = fill({"1a": "5"})
    file.write_text(re.sub(old, new, file.read_text(encoding="utf-8")), encoding="utf-8")
    assert told in exgen("submit", "hw1", file, code=1).output
    assert left(exgen) == UNUSED


def test_a_file_may_come_alone_or_first(exgen, fill):
    file = fill({"1a": "5"})
    assert "Not right" in exgen("submit", file).output
    assert "given before" in exgen("submit", file, "hw1").output
    assert "not past" in exgen("submit", file, "past", code=1).output
    file.write_text(file.read_text(encoding="utf-8").replace("assignment: hw1", ""), encoding="utf-8")
    assert "no line `assignment: NAME`" in exgen("submit", file, code=1).output


@pytest.mark.parametrize("command", ["fetch", "submit", "status"])
def test_a_title_or_a_slip_leads_to_the_assignments_name(exgen, student, command):
    for typed in ("homework 1", "HW1", "hw"):
        assert "Did you mean `hw1`?" in exgen(command, typed, code=1).output
    assert "exam" not in exgen(command, "The final exam", code=1).output
    exgen(command, "../hw1", code=2)


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("", "Your best answer to each part counts.\n"),
        ("score: last\nfeedback: on_release", "last answer to each part counts. You see marks once the staff release"),
        ("feedback: after_due", "once it has closed for everyone."),
        ("late: {per_day: 10%, flat: 5%, days: 3}", "taken for 3 days, and lose 5% and 10% for each day begun."),
    ],
)
def test_a_student_is_told_the_rules(exgen, server, student, rules, told):
    server.host.write(f"assignments/{student}.yaml", f"due: 2099-01-01 12:00\n{rules}\nproblems: [colour]")
    with server.session(student) as browser:
        page = browser.get(f"/assignments/{student}").text.replace("</p>", "\n")
    assert all(told in each for each in (page, exgen("status", student).output, exgen("submit", student).output))


def test_work_whose_marks_are_withheld_still_shows_as_begun(exgen, server, student):
    server.host.write("assignments/quiet.yaml", "feedback: on_release\nproblems: [chain]")
    exgen("submit", "quiet", input="5\n2(\n", code=1)
    assert re.search(r"quiet +- / 2 .*1 part answered", exgen("status").output)
    with server.session(student) as browser:
        assert "1 part answered" in browser.get("/").text


def test_in_a_pipe_each_part_takes_one_line(exgen, keys):
    typed = f"2(\n{keys['1b']}\n\n{keys['3a']}\nFirst.\nSecond.\n\n"
    for _ in range(2):
        exgen("submit", "hw1", input=typed, code=1)
        assert left(exgen) == UNUSED | {"1b": 2, "3a": 0, "4a": 2}


def test_a_table_is_typed_row_by_row(exgen, server, student):
    part = "{kind: table, rows: 2, columns: 2, reference: [[1, 2], [3, 4]]}"
    server.host.write("problems/grid.yaml", f"title: A grid\nparts:\n  grid: {part}\n")
    server.host.write("assignments/grid.yaml", "problems: [grid]")
    assert "Correct." in exgen("submit", "grid", input="1 2\n3 4\n").output


def test_at_a_terminal_nothing_is_sent_until_its_reading_is_accepted(exgen, terminal, fill, keys):
    screen = terminal("submit", "hw1", str(fill({"3a": "blue"})))
    assert "last attempt at 3a" in screen.types("[Y/n] ", "n\r")
    screen.sees("Nothing was sent")
    screen = terminal("submit", "hw1")
    screen.types("> ", "2^3\r")
    assert "Read as: 2^3" in screen.types("[Y/n] ", "n\r")
    assert "Not sent" in screen.types("> ", "\x1b[A\r")  # the up arrow brings back the answer, and not the n
    screen.types("[Y/n] ", "skip\r")
    assert "Not sent" in screen.types("> ", "\x1b[A0\r")
    assert left(exgen) == UNUSED
    assert "Read as: 2^30" in screen.types("[Y/n] ", "\r")
    assert "Hint: Add it to itself." in screen.types("> ", keys["1a"] + "\r")
    screen.types("[Y/n] ", "y\r")
    assert "Correct." in screen.types("> ", "quit\r")
    assert screen.process.wait(60) == 0
    assert left(exgen) == UNUSED | {"1a": 1}


def test_a_lost_reply_is_retried_at_no_cost(exgen, relay, fill):
    relay.loses_reply = lambda path: path.endswith("/answers") and relay.paths.count(path) < 3
    assert "Not right" in exgen("submit", "hw1", fill({"1a": "5"})).output
    assert relay.paths.count("/api/v1/assignments/hw1/answers") == 3
    assert left(exgen) == UNUSED | {"1a": 2}


@pytest.mark.parametrize("lost", ["loses_request", "loses_reply"])
def test_a_typed_answer_outlasts_a_dead_connection(exgen, relay, keys, lost):
    setattr(relay, lost, lambda path: path.endswith("/answers"))
    assert "Your answer to 1a is kept" in exgen("submit", "hw1", input=keys["1a"] + "\n", code=1).output
    setattr(relay, lost, lambda path: False)
    assert "No receipt yet for 1a" in exgen("status").output
    assert "Correct." in exgen("submit", "hw1", input="\n").output
    assert left(exgen) == UNUSED | {"1a": 2}
    assert "No receipt" not in exgen("status").output


def test_fetch_overwrites_nobodys_work(exgen, server, student, fill, tmp_path):
    mine = fill({"1a": "5"}).read_bytes()
    assert json.loads(exgen("fetch", "hw1", "--json").output)["kept"]
    with (tmp_path / "hw1.pdf").open("ab") as sheet:
        sheet.write(b"notes in the margin")
    exgen("reissue", "hw1", student, "--note", "New numbers.", cwd=server.host.root)
    for _ in range(2):
        saved = json.loads(exgen("fetch", "hw1", "--json").output)
        assert (saved["sheet"], saved["answers"]) == ("hw1-2.pdf", "hw1-2.answers.txt")
    assert (tmp_path / "hw1.answers.txt").read_bytes() == mine
    assert (tmp_path / "hw1.pdf").read_bytes().endswith(b"margin")
    assert "reissued" in exgen("submit", "hw1", "hw1.answers.txt", code=1).output
    (tmp_path / "past.answers.txt").write_bytes(rb"{\rtf 1a: 5}")
    assert json.loads(exgen("fetch", "past", "--json").output)["answers"] == "past-2.answers.txt"


def test_closed_and_unopened_assignments(exgen, server, student):
    assert "takes no more answers" in exgen("submit", "past", code=1).output
    output = exgen("status", "past").output
    assert "Doubling gives" in output and server.host.keys(student, "past")["1a"] in output.replace(",", "")
    assert "Doubling" not in exgen("status", "hw1").output
    assert "No assignment of that name is open" in exgen("fetch", "exam", code=1).output
    exgen("fetch", "../hw1", code=2)


@pytest.mark.skipif(os.name == "nt", reason="Windows takes no zone from TZ")
def test_deadlines_are_on_the_students_own_clock(student):
    run = [sys.executable, "-m", "exgen", "status"]
    output = subprocess.check_output(run, env=os.environ | {"TZ": "IST-5:30"}, encoding="utf-8")
    assert "Sat 2020-01-11 10:29 IST" in output  # 23:59 on the 10th in New York


def test_a_token_is_kept_privately_and_only_if_it_works(exgen, server, home):
    assert "mistyped" in exgen("login", server.url, "--token", "exg_nope", code=1).output
    assert "not a token" in exgen("login", server.url, "--token", "exg_é x", code=1).output
    assert "for a browser" in exgen("login", f"{server.url}/signin#exl_abc", code=1).output
    assert "for staff" in exgen("login", server.url, "--token", server.host.token("Lee", "staff"), code=1).output
    assert "not signed in" in exgen("status", code=1).output
    token = server.host.token("ann")
    assert "Ann Åberg" in exgen("login", f"{server.url}/account", "--token", f" Token: “{token}”.\n").output
    [file] = [path for path in home.rglob("*.json") if token in path.read_text()]
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    exgen("logout")
    assert not file.exists()


def test_a_revoked_token_says_how_to_sign_in_again(exgen, server, student):
    exgen("token", student, "--revoke", cwd=server.host.root)
    assert "exgen login http" in exgen("status", code=1).output


@pytest.mark.parametrize(
    "url", ["http://exgen.example", "HTTP://192.0.2.1:8000", "http://localhost.example", "http://127.0.0.1.example"]
)
def test_plain_http_beyond_loopback_is_refused_before_any_connection(exgen, monkeypatch, url):
    for name in ("getaddrinfo", "create_connection", "socket"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("The network was used."))
    assert "Plain HTTP" in exgen("login", url, "--token", "exg_x", code=1).output
    save_account(Account(url, "exg_x", "Edited by hand"))
    assert "Plain HTTP" in exgen("status", code=1).output


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Exgen.Example/assignments/hw1", "https://exgen.example"),
        ("https://exgen.example:443/", "https://exgen.example"),
        ("localhost:8000", "http://localhost:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_an_address_may_be_typed_loosely(typed, meant):
    assert origin(typed) == meant


def test_the_token_follows_neither_a_redirect_nor_a_proxy(exgen, server, relay, student, monkeypatch):
    with Relay(server) as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        exgen("status")
        relay.redirect = elsewhere.url
        assert "HTTP 307" in exgen("status", code=1).output
    assert not elsewhere.paths


def test_https_needs_a_trusted_certificate(exgen, server, tmp_path, monkeypatch):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=exgen")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2099, 1, 1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, file = serialization.Encoding.PEM, tmp_path / "own.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    monkeypatch.setenv("no_proxy", "*")
    with Relay(server, tls) as relay:
        login = "login", relay.url, "--token", server.host.token("ann")
        assert "cannot be trusted" in exgen(*login, code=1).output
        assert not relay.paths
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
        assert "Signed in" in exgen(*login).output


def test_a_server_can_neither_drive_the_terminal_nor_choose_a_path(exgen, relay, student, fill, tmp_path):
    def spoil(data):
        if isinstance(data, list):
            return list(map(spoil, data))
        fixed = ("at", "due", "closes", "state", "status", "result", "sheet", "label", "layout")
        if isinstance(data, dict):
            return {name: value if name in fixed else spoil(value) for name, value in data.items()}
        return f"../{data}\x1b]0;x\x07\x9b2J\r&#27;]" if isinstance(data, str) else data

    file = fill({"1a": "5"})
    relay.alter = lambda body: json.dumps(spoil(json.loads(body))).encode() if body[:1] in b"[{" else body + b"\x1b]"
    commands = ["fetch hw1 --format text --out new", f"submit hw1 {file.name}", "submit hw1", "status", "status past"]
    commands += ["status hw1", "status hw1 --json"]
    output = "".join(exgen(*command.split(), input="6\n").output for command in commands)
    output += exgen("status", "exam", code=1).output + (tmp_path / "new/hw1.txt").read_text(encoding="utf-8")
    assert "]0;x" in output and not re.search("[\x1b\x07\x9b\r]", output)
    saved = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert saved == {"hw1.txt", "hw1.answers.txt", "new/hw1.txt", "new/hw1.answers.txt"}
    relay.alter = lambda body: b"<html>Sign in to the campus network</html>"
    assert "does not reply as an exgen server" in exgen("status", code=1).output


def test_among_several_courses_the_right_one_is_found_or_asked_for(exgen, relay, fill, tmp_path_factory):
    file = fill({"1a": "5"})
    with Host(tmp_path_factory.mktemp("other")) as host:
        host.write("course.yaml", "title: Statistics\ntimezone: UTC\n")
        host.write("assignments/quiz.yaml", "problems: [colour]")
        with host.serve() as other:
            exgen("login", other.url, "--token", host.token("ann"))
            assert "--course" in exgen("fetch", "hw1", code=1).output
            assert "A choice" in exgen("status", "quiz").output
            exgen("submit", "hw1", file)  # the sheet's code tells which
            assert left(exgen, "--course", "learning") == UNUSED | {"1a": 2}
            assert left(exgen, "--course", other.url) == UNUSED
            relay.loses_request = lambda path: True
            result = exgen("status", "--json", code=1)
            assert {row["course"] for row in json.loads(result.stdout)} == {"Statistics"}
            assert "Learning Theory" in result.stderr
            assert "--course" in exgen("submit", "hw1", input="5\n", code=1).output
            exgen("logout", "learning")
            exgen("status")
