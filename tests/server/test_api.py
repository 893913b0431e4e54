"""The JSON API of a real server, on each database."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from exgen.course.adjusting import release
from exgen.course.students import leave
from exgen.server import tokens
from exgen.server.limits import LARGEST_BODY


class Learner:
    def __init__(self, server, id, api):
        self.host, self.id, self.api = server.host, id, api

    def work(self, name="hw1"):
        return self.api.get(f"/assignments/{name}").raise_for_status().json()

    def part(self, label, name="hw1"):
        return next(part for each in self.work(name)["problems"] for part in each["parts"] if part["label"] == label)

    def send(self, answers, name="hw1", sheet=None, action="answers"):
        body = {"sheet": sheet or self.work(name)["sheet"], "answers": answers}
        return self.api.post(f"/assignments/{name}/{action}", json=body).raise_for_status().json()

    def outcome(self, label, text, name="hw1", **more):
        return self.send({label: text}, name, **more)["outcomes"][0]

    def assignment(self, text):
        """One of this test's own."""
        self.host.write(f"assignments/{self.id}.yaml", text)
        return self.id


@pytest.fixture
def me(any_server):
    id = any_server.host.newcomer()
    with any_server.api(id) as api:
        yield Learner(any_server, id, api)


def test_answers_are_marked_and_scored(me):
    receipt = me.send(me.host.keys(me.id) | {"1b": "7", "9z": "1"})
    told = {each["label"]: (each["verdict"] or {}).get("status", each["result"]) for each in receipt["outcomes"]}
    assert told == {
        "1a": "correct", "1b": "incorrect", "2a": "correct", "3a": "correct", "4a": "review", "9z": "unknown-label"
    }  # fmt: skip
    [standing] = [each for each in me.api.get("/assignments").json() if each["assignment"] == "hw1"]
    assert (standing["points"], standing["out_of"], standing["waiting"]) == (3, 8, 1)
    assert me.part("4a")["answers"][0]["receipt"] == receipt["receipt"]


def test_attempts_run_out_and_unreadable_answers_are_free(me):
    results = [me.outcome("1a", text) for text in ("1", "2 +", "", "2", "1", "3", me.host.keys(me.id)["1a"])]
    assert [(each["result"], each["attempts_left"]) for each in results] == [
        ("marked", 2), ("invalid", 2), ("blank", 2), ("marked", 1), ("repeated", 1), ("marked", 0), ("no-attempts", 0)
    ]  # fmt: skip
    assert results[-1]["verdict"] is None


def test_b45_one_answer_sent_many_times_at_once_uses_one_attempt(me):
    sheet = me.work()["sheet"]
    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(lambda _: me.send({"1a": "5"}, sheet=sheet), range(8)))
    assert len({each["receipt"] for each in receipts}) == 1
    assert me.part("1a")["attempts_left"] == 2


def test_a_preview_stores_nothing_and_tells_nothing_of_the_key(me):
    right = me.outcome("2a", "np(1-p)", action="preview")
    assert (right["result"], right["reading"], right["verdict"]) == ("readable", "n*p*(1 - p)", None)
    assert me.outcome("2a", "np(", action="preview")["result"] == "invalid"
    assert me.part("2a")["answers"] == []


def test_hints_are_earned_and_a_revealing_diagnosis_waits(me):
    half = str(int(me.host.keys(me.id)["1a"]) // 2)
    assert me.part("1a")["hints"] == []
    assert me.outcome("1a", half)["verdict"]["feedback"] == ""
    assert me.part("1a")["hints"] == ["Add it to itself."]
    me.outcome("1a", "1"), me.outcome("1a", "2")
    assert me.part("1a")["answers"][0]["verdict"]["feedback"] == "That is half of it."


def test_withheld_feedback_and_solutions_come_with_release(me):
    name = me.assignment("feedback: on_release\nproblems: [chain]")
    key = me.host.keys(me.id, name)["1a"]
    assert me.outcome("1a", "1", name)["verdict"] is None
    part = me.part("1a", name)
    assert (part["key"], part["points"], part["hints"], part["answers"][0]["verdict"]) == (None, None, [], None)
    release(me.host.course, me.host.course.assignment(name))
    part = me.part("1a", name)
    assert (part["key"]["typed"], part["answers"][0]["verdict"]["status"]) == (key, "incorrect")
    assert me.outcome("1a", key, name)["result"] == "closed"


def test_a_deadline_holds(me):
    assert me.outcome("1a", me.host.keys(me.id, "past")["1a"], "past")["result"] == "closed"


def test_edits_are_picked_up_and_a_broken_one_changes_nothing(me, any_server):
    name = me.assignment("problems: [chain]")
    first, key = me.work(name), me.host.keys(me.id, name)["1a"]
    me.assignment("title: Edited\nproblems: [colour, chain]")
    edited = me.work(name)
    assert (edited["standing"]["title"], len(edited["problems"])) == ("Edited", 2)
    assert me.outcome("1a", key, name, sheet=first["sheet"])["verdict"]["status"] == "correct"
    assert me.part("2a", name)["points"] == 1

    for broken in ("problems: [colour", "problems: [no-such-problem]", "due: soon\nproblems: [chain]", ""):
        me.assignment(broken)
        assert me.work(name)["sheet"] == edited["sheet"]
    assert me.outcome("1a", "A", name)["result"] == "marked"
    assert f"{name} stays as it was" in any_server.log

    (me.host.root / "assignments" / f"{name}.yaml").unlink()
    assert me.outcome("2b", "1", name)["result"] == "closed"
    assert me.work(name)["standing"]["points"] >= 1


def test_an_assignment_that_was_never_readable_is_left_out(me):
    name = me.assignment("problems: [")
    assert name not in me.api.get("/assignments").raise_for_status().text
    assert me.api.get(f"/assignments/{name}").status_code == 404


def test_b08_the_server_and_the_command_line_give_the_same_verdicts(me, exgen, tmp_path):
    name = me.assignment("problems: [chain, spread, spread, spread, colour, bayes-rule, build-shattered-set]")
    sheet = me.work(name)["sheet"]
    answers = me.host.keys(me.id, name) | {"1a": "2^19", "1b": "524295", "2a": "np - np^{2}", "3a": "np", "4a": "(n"}
    twin = tmp_path / "twin"  # the same course, with the same sheet still unanswered
    shutil.copytree(me.host.root, twin, ignore=shutil.ignore_patterns("course.db*", "course.yaml"))
    (twin / ".exgen").mkdir(exist_ok=True)
    (twin / "course.yaml").write_text("title: Twin\ntimezone: America/New_York", encoding="utf-8")
    me.host.course.store.copy_to(twin / ".exgen" / "course.db")
    lines = [f"student: {me.id}", f"sheet: {sheet}", *(f"{label}: {text}" for label, text in answers.items())]
    (tmp_path / "paper.txt").write_text("\n".join(lines), encoding="utf-8")

    me.send(answers, name)
    exgen("grade", name, tmp_path / "paper.txt", "--format", "none", cwd=twin)
    online, on_paper = (
        {step["label"]: step["verdict"] for step in json.loads(told.stdout)["steps"] if step["verdict"]}
        for told in (exgen("history", name, me.id, "--json", cwd=root) for root in (me.host.root, twin))
    )
    assert online == on_paper
    assert online.keys() == answers.keys()
    assert {each["code"] for each in online.values()} >= {"correct", "incorrect", "follow-through"}


@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("html", b"<!doctype"), ("text", b"Homework 1")])
def test_a_sheet_is_a_file_with_its_code(me, format, start):
    response = me.api.get("/assignments/hw1/sheet", params={"format": format})
    assert response.content.lstrip().startswith(start)
    assert response.headers["exgen-sheet"] == me.work()["sheet"]


def test_another_system_draws_and_grades(any_server):
    with any_server.api("Dr Lee", "staff") as staff:
        request = {"seed": 7, "set": {"n": 21}}
        drawn = staff.post("/problems/chain/draw", json=request).json()
        assert (drawn["params"], drawn["parts"]["double"]["key"]["typed"]) == ({"n": 21}, "42")
        graded = staff.post("/problems/chain/grade", json=request | {"answers": {"double": "40", "more": "47"}}).json()
        assert [each["code"] for each in graded["verdicts"].values()] == ["incorrect", "follow-through"]
        assert staff.post("/problems/chain/draw", json={"set": {"m": 1}}).status_code == 422
        assert staff.post("/problems/problems%2Fchain.yaml/draw", json={}).status_code == 404
        assert "ann" in [each["id"] for each in staff.get("/gradebook").json()]


def test_a_token_ends_when_it_expires_or_its_student_leaves(me):
    who = tokens.Who("student", me.id)
    [expired] = tokens.grant(me.host.course, [who], "token", timedelta(seconds=-1))
    link, session = (me.host.token(me.id, kind=kind) for kind in ("link", "session"))
    for secret in (expired, link, session):
        assert me.api.get("/me", headers={"Authorization": f"Bearer {secret}"}).status_code == 401
    assert me.api.get("/me").json()["id"] == me.id
    leave(me.host.course, [me.id])
    assert me.api.get("/me").status_code == 401


def test_odd_text_is_stored_as_text(me):
    text = "'); DROP TABLE events; -- \0 \u202e \U0001f600"
    assert me.outcome("4a", text)["result"] == "marked"
    assert me.part("4a")["answers"][0]["text"] == text
    body = json.dumps({"sheet": me.work()["sheet"], "answers": {"4a": "\ud800", "\ud800": "1"}})
    assert me.api.post(
        "/assignments/hw1/answers", content=body, headers={"Content-Type": "application/json"}
    ).is_success


def test_a_large_body_is_refused(me):
    response = me.api.post("/assignments/hw1/answers", json={"sheet": "", "answers": {"1a": "1" * LARGEST_BODY}})
    assert (response.status_code, response.json()["error"]) == (413, "too-large")


def test_a_flood_is_slowed_and_others_are_not(me, any_server):
    deadline = time.monotonic() + 120
    while (response := me.api.get("/me")).is_success and time.monotonic() < deadline:
        pass
    assert (response.status_code, response.headers["retry-after"]) == (429, "1")
    with any_server.api("bob") as other:
        assert other.get("/me").is_success
