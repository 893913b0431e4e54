"""Every route that the application has, tried by those who should get nothing from it."""

import re
from datetime import UTC, datetime

import pytest
from fastapi.routing import iter_route_contexts

from exgen.course.scores import scores
from exgen.server.app import create_app
from tests.sample import submit

# All that may answer someone who has not signed in with anything but 401.
PUBLIC = r"/health|/api/v1/openapi\.json|/static/.*|/signin|/enter|/lti/.*"
STAFF = r"/staff.*|/api/v1/(gradebook|problems.*)"
ANNS_ESSAY = "Only Ann wrote this."


@pytest.fixture(scope="module")
def ann(any_server):
    """Her sheet's code, and all that nobody else may see of the course."""
    host = any_server.host
    submit(host.course, host.course.assignment("hw1"), "ann", {"4a": ANNS_ESSAY})
    with any_server.api("ann") as api:
        sheet = api.get("/assignments/hw1").json()["sheet"]
    keys = [host.keys(id, name)[label] for id in ("ann", "bob") for name in ("hw1", "exam") for label in ("1a", "1b")]
    statements = [str(int(host.keys(id, name)["1a"]) // 2) for id, name in (("ann", "hw1"), ("bob", "exam"))]
    texts = [ANNS_ESSAY, "Åberg", "ann@", sheet, "final exam", "Any sound reason", "Add it to itself", "n*p*(1 - p)"]
    return sheet, [*keys, *statements, *texts, host.course.secret.hex(), str(host.root)]


def walk(server, client, sheet, csrf=""):
    """Each route's pattern and response, asked about Ann's work in every way that a request can name it."""
    routes = [
        (method, route.path)
        for route in iter_route_contexts(create_app(server.host.course).routes)
        for method in route.methods
    ]
    assert len(routes) > 30
    for method, pattern in sorted(routes, key=lambda route: route[1] == "/signout"):
        for name in ("hw1", "exam") if "{name}" in pattern else ("hw1",):
            path = re.sub(r"\{\w+\}", "chain", pattern.replace("{name}", name))
            about = {"assignment": name, "student": "ann", "item": 1, "format": "text"}
            form = about | {
                "csrf": csrf,
                "sheet": sheet,
                "part": "4a",
                "4a": "x",
                "points": 4,
                "note": "x",
                "action": "mark",
            }
            body = {"seed": 1} if "/problems" in path else {"sheet": sheet, "answers": {"4a": "x"}}
            sent = {} if method == "GET" else {"json": body} if path.startswith("/api") else {"data": form}
            yield pattern, name, client.request(method, path, params=about, **sent)


def assert_nothing_in(response, hidden):
    assert response.status_code < 500, response.request
    assert [each for each in hidden if each in f"{response.text} {response.headers}"] == [], response.request
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]


def her_work(server):
    with server.api("ann") as api:
        return api.get("/assignments/hw1").json()


def test_a_stranger_gets_nothing(any_server, ann):
    sheet, hidden = ann
    before = her_work(any_server)
    with any_server.client() as stranger:
        for pattern, _, response in walk(any_server, stranger, sheet):
            assert_nothing_in(response, [*hidden, "Homework 1"])
            assert response.status_code == 401 or re.fullmatch(PUBLIC, pattern), pattern
    assert her_work(any_server) == before


def test_a_student_gets_no_key_no_staff_page_no_unopened_sheet_and_nobody_elses_work(any_server, ann):
    sheet, hidden = ann
    before = her_work(any_server)
    with any_server.session("bob") as bob:
        bob.headers["Authorization"] = f"Bearer {any_server.host.token('bob')}"
        for pattern, name, response in walk(any_server, bob, sheet, bob.csrf):
            assert_nothing_in(response, hidden)
            if re.fullmatch(STAFF, pattern):
                assert response.status_code == 403, pattern
            elif "/assignments/" in pattern:
                expected = 404 if name == "exam" else 409 if response.request.method == "POST" else 200
                assert response.status_code == expected, pattern
    assert her_work(any_server) == before


def test_the_walk_would_notice(any_server, ann):
    sheet, hidden = ann
    with any_server.session("Dr Lee", "staff") as staff:
        seen = "".join(response.text for _, _, response in walk(any_server, staff, sheet, "stale"))
    assert {ANNS_ESSAY, sheet, any_server.host.keys("ann")["1a"], "Any sound reason"} <= {
        s for s in hidden if s in seen
    }


@pytest.mark.parametrize("score", ["best", "last"])
def test_sending_an_answer_again_tells_nothing_while_feedback_is_withheld(any_server, score):
    """1b is right, follows from a wrong 1a that comes later, or is just wrong. Its receipts must look alike."""
    host, name, seen, earned = any_server.host, f"quiet-{score}", [], []
    host.write(f"assignments/{name}.yaml", f"feedback: on_release\nscore: {score}\nproblems: [chain]")
    for text in (None, "1007", "5"):
        id = host.newcomer()
        later = {"1b": text or host.keys(id, name)["1b"]}
        with any_server.api(id) as api:
            sheet = api.get(f"/assignments/{name}").json()["sheet"]
            receipts = [
                api.post(f"/assignments/{name}/answers", json={"sheet": sheet, "answers": answers}).json()["receipt"]
                for answers in (later, {"1a": "1000"}, later, later)
            ]
            part = api.get(f"/assignments/{name}").json()["problems"][0]["parts"][1]
        seen.append(([receipts.index(each) for each in receipts], len(part["answers"]), part["attempts_left"]))
        earned += [each.points for each in scores(host.course, host.course.assignment(name), [id])]
    assert seen == [([0, 1, 2, 2], 2, 2)] * 3
    assert earned == [1, 1, 0]


@pytest.mark.parametrize("score", ["best", "last"])
def test_an_answer_sent_again_when_late_keeps_the_mark_that_it_earned_on_time(any_server, score):
    host, id = any_server.host, any_server.host.newcomer()
    rules = f"due: 2020-01-10 12:00\nlate: {{flat: 50%, days: 3}}\nfeedback: on_release\nscore: {score}"
    host.write(f"assignments/{id}.yaml", f"{rules}\nproblems: [chain]")
    assignment, right = host.course.assignment(id), host.keys(id, id)["1b"]
    for day, text in ((9, "5"), (11, "6")):
        submit(host.course, assignment, id, {"1a": text, "1b": right}, at=datetime(2020, 1, day, tzinfo=UTC))
    assert [each.points for each in scores(host.course, assignment, [id])] == [1]


def test_whoever_was_signed_out_is_told_and_led_back(any_server):
    with any_server.client() as client:
        assert "was not submitted" in (page := client.post("/assignments/hw1", data={"part": "1a"}).text)
        assert 'name="to" value="/assignments/hw1"' in page
        page = client.get("/staff/history?assignment=hw1&student=ann").text
        assert 'value="/staff/history?assignment=hw1&amp;student=ann"' in page and "not submitted" not in page


def test_every_refusal_hands_back_what_was_typed_unless_another_site_sent_it(any_server):
    typed = {"draft-x": "1a", "1a": "my <proof>", "part": "1a", "sheet": "gone"}
    with any_server.session("cy") as cy, any_server.client() as stranger:
        refusals = [
            stranger.post("/assignments/hw1", data=typed),
            stranger.post("/staff/review?item=1", data={"feedback": "my <proof>"}),
            cy.post("/assignments/hw1", data=typed),
            cy.post("/assignments/renamed", data=typed | {"csrf": cy.csrf}),
            cy.post("/assignments/hw1", data=typed | {"csrf": cy.csrf}),
        ]
        foreign = cy.post("/assignments/hw1", data=typed, headers={"Origin": "https://elsewhere.example"})
    assert [each.status_code for each in refusals] == [401, 401, 403, 404, 409]
    assert all("<pre>my &lt;proof&gt;</pre>" in each.text for each in refusals)
    assert "proof" not in foreign.text


def test_an_unopened_assignment_looks_like_none_at_all(any_server):
    with any_server.api("bob") as api:
        unopened, unknown = api.get("/assignments/exam"), api.get("/assignments/nothing")
    assert (unopened.status_code, unopened.text) == (unknown.status_code, unknown.text)


@pytest.mark.parametrize("role", ["student", "staff"])
def test_no_form_is_taken_without_its_csrf_token_or_from_another_site(any_server, ann, role):
    with any_server.session("ann", role) as client:
        for csrf, headers in (("", {}), (client.csrf, {"Origin": "https://elsewhere.example"})):
            client.headers.update(headers)
            for pattern, _, response in walk(any_server, client, ann[0], csrf):
                if pattern.startswith("/api") and not re.fullmatch(PUBLIC, pattern):
                    assert response.status_code == 401, pattern  # a cookie is no token
                elif response.request.method == "POST" and not re.fullmatch(PUBLIC, pattern):
                    assert response.status_code == 403, pattern


@pytest.mark.parametrize("to", ["//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example", "/\t/x"])
def test_signing_in_leads_to_this_site_only(any_server, to):
    with any_server.client() as client:
        response = client.post("/signin", data={"token": any_server.host.token("cy"), "to": to})
    assert response.headers["location"] == "/"


@pytest.mark.parametrize("odd", ["\0", "..", "a/b", "é" * 3000, "9" * 30, ""])
def test_odd_fields_bring_no_fault(any_server, odd):
    names = ["sheet", "part", "student", "assignment", "points", "note", "text", "version", "label", "token", "to"]
    for role, paths in (("student", ["/assignments/hw1", "/signin"]), ("staff", ["/staff/history", "/staff/review"])):
        with any_server.session("cy", role) as client:
            for path in paths:
                for name in [*names, "item"]:
                    fields = {"assignment": "hw1", "student": "cy", "item": 999, "csrf": client.csrf, name: odd}
                    assert client.post(path, params=fields, data=fields).status_code < 500, (path, name)
