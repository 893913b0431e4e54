import base64
import json
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from joserfc import jwt
from joserfc.jwk import OctKey

from exgen.course.students import students
from exgen.lms.lti import launches
from exgen.lms.lti.launches import Login
from exgen.lms.lti.platforms import platforms
from exgen.lms.lti.web import LmsError
from tests.lti.fake import CLAIM, LIS, Lms, Refuse, rsa
from tests.lti.helping import Browser, connect, connect_without_server, form_of, run, text_of, wait_for


@pytest.fixture(scope="module")
def school(lti_server):
    """A bound Canvas course with one learner, for tests that change nothing."""
    with Lms("canvas") as lms:
        lms.storage = False
        lms.learner = lms.join(lti_server.host.newcomer())
        lms.teacher = connect(lti_server, lms)
        yield lms


def assert_refused(browser, page, words, status=403):
    assert (page.status_code, words in unescape(page.text)) == (status, True), page.text
    assert browser.open(page.url.join("/")).status_code == 401


def test_from_choosing_an_assignment_to_a_grade(lti_server, lms):
    host, browser = lti_server.host, Browser()
    host.write("assignments/half.yaml", "title: Two & a half\nproblems: [{id: chain, points: 2.5}]")
    account = lms.join(student := host.newcomer())
    teacher = connect(lti_server, lms)
    assert browser.pick(browser.launch(lms, teacher, picking=True), "half").is_success
    assert lms.columns[lms.links["half"]]["scoreMaximum"] == (2.5 if lms.canvas else 3)

    page = (browser := Browser()).launch(lms, account, "half")
    assert (page.url.path, f"Student {student}" in page.text) == ("/assignments/half", True)
    assert lms.url in page.headers["content-security-policy"].partition("frame-ancestors")[2].split()
    assert browser.open(page.url.join("/staff")).status_code == 403
    csrf = form_of(page)[1]["csrf"]
    token = text_of(browser.open(page.url.join("/account"), {"csrf": csrf}), "token")
    with lti_server.client(headers={"Authorization": f"Bearer {token}"}) as client:
        answers = {"sheet": form_of(page)[1]["sheet"], "answers": {"1a": host.keys(student, "half")["1a"]}}
        sent = client.post("/api/v1/assignments/half/answers", json=answers)
        assert sent.is_success, sent.text
    wait_for(lambda: lms.grade(lms.links["half"], account) == (1.25 if lms.canvas else 1.5))


def test_an_instructor_is_staff_until_their_course_is_unbound(lti_server, moodle):
    teacher, browser = connect(lti_server, moodle), Browser()
    page = browser.launch(moodle, teacher)
    assert (page.url.path, "Theory &lt;101&gt;" in page.text) == ("/staff", True)
    run(lti_server.host, "lti", "unbind", moodle.code.lower())
    assert browser.open(page.url).status_code == 401
    assert_refused(browser, browser.launch(moodle, teacher), "not connected")


def test_a_site_may_frame_the_pages_from_when_it_is_bound_or_named_until_it_is_unbound(lti_server, moodle):
    host, browser, teacher = lti_server.host, Browser(), connect(lti_server, moodle)

    def framers(page):
        return set(page.headers["content-security-policy"].partition("frame-ancestors")[2].split())

    for site in ("learn.example.edu", "https://a.example; script-src *", "https://*.example.edu"):
        assert "such as https://" in run(host, "lti", "bind", moodle.code, "--framed-by", site, code=2)
    sites = {"https://learn.example.edu", "http://lan:8080"}
    assert not sites & framers(browser.launch(moodle, teacher))
    run(
        host,
        "lti",
        "bind",
        moodle.code,
        "--framed-by",
        "https://Learn.example.edu/a?b",
        "--framed-by",
        "http://lan:8080",
    )
    page = browser.launch(moodle, teacher)
    assert {*sites, moodle.url} <= framers(page)
    run(host, "lti", "bind", moodle.code)
    back = {CLAIM + "launch_presentation": {"return_url": "https://vanity.example.edu/back"}}
    assert {*sites, "https://vanity.example.edu"} <= framers(browser.launch(moodle, teacher, change=back))
    run(host, "lti", "unbind", moodle.code)
    wait_for(lambda: not sites & framers(browser.open(page.url)))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"exp": time.time() - 300}, "expired"),
        ({"iat": time.time() + 9000}, "clock"),
        ({"nbf": time.time() + 9000}, "clock"),
        ({"exp": None}, "exp: Field required"),
        ({"aud": "another"}, "another tool"),
        ({"azp": "another"}, "another tool"),
        ({"iss": "https://canvas.test.instructure.com"}, "another LMS"),
        ({"nonce": "0" * 32}, "another login"),
        ({"sub": None}, "sub: Field required"),
        ({"sub": "a\0b"}, "control character"),
        ({CLAIM + "version": "1.1.0"}, "version"),
        ({CLAIM + "message_type": "LtiSubmissionReviewRequest"}, "message_type"),
        ({CLAIM + "deployment_id": "2"}, "not connected"),
        ({CLAIM + "context": {"id": "3"}}, "not connected"),
        ({CLAIM + "context": None}, "not one from a course"),
        ({CLAIM + "roles": [LIS + "institution/person#Administrator", LIS + "membership#Mentor"]}, "only"),
        ({CLAIM + "roles": []}, "only"),
    ],
    ids=lambda value: next(iter(value)).rpartition("/")[2] if isinstance(value, dict) else value,
)
def test_a_faulty_launch_is_refused(school, change, words):
    for account in (school.learner, school.teacher):
        browser = Browser()
        assert_refused(browser, browser.launch(school, account, change=change), words)


def test_several_audiences_need_us_as_the_party(school):
    browser, audience = Browser(), {"aud": [school.client_id, "another"]}
    assert_refused(browser, browser.launch(school, school.learner, change=audience), "another tool")
    assert browser.launch(school, school.learner, change=audience | {"azp": school.client_id}).is_success


@pytest.mark.parametrize("ahead", [-100, 100])
def test_clocks_may_differ_a_little(school, ahead):
    then = int(time.time()) + ahead
    assert Browser().launch(school, school.learner, change={"iat": then, "exp": then + 60}).is_success


def test_a_wrongly_signed_launch_is_refused(school):
    browser = Browser()
    url, fields = browser.log_in(school, school.learner)
    header, payload, signature = fields["id_token"].split(".")
    claims = json.loads(base64.urlsafe_b64decode(payload + "=="))

    def encoded(data):
        return base64.urlsafe_b64encode(json.dumps(data).encode()).decode().rstrip("=")

    for token in [
        jwt.encode({"alg": "RS256", "kid": "present"}, claims, rsa("stranger")),
        jwt.encode({"alg": "HS256", "kid": "present"}, claims, OctKey.import_key(rsa("present").as_dict()["n"])),
        f"{header}.{encoded(claims | {'sub': school.teacher})}.{signature}",
        f"{encoded({'alg': 'none', 'kid': 'present'})}.{payload}.",
        f"{encoded({'alg': 'RS256', 'kid': ['present']})}.{payload}.{signature}",
        f"{encoded([])}.{payload}.{signature}",
        "é.é.é",
        "",
    ]:
        assert_refused(browser, browser.open(url, fields | {"id_token": token}), "signature")
    assert browser.open(url, fields).is_success


def test_a_launch_works_once_even_when_sent_many_times_at_once(school):
    first = Browser()
    url, fields = first.log_in(school, school.learner)
    copies = [Browser() for _ in range(6)]
    for copy in copies:
        copy.cookies = dict(first.cookies)
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda copy: copy.open(url, fields).status_code, copies)) == [200] + [403] * 5
    assert_refused(first, first.open(url, fields), "already been used")


def test_a_launch_begun_in_another_browser_is_refused(school):
    first, second = Browser(), Browser()
    url, fields = first.log_in(school, school.learner)
    _, own = second.log_in(school, school.learner)
    assert_refused(second, second.open(url, fields), "another browser")
    assert_refused(second, second.open(url, fields | {"state": own["state"]}), "another login")
    assert_refused(second, second.open(url, fields | {"proof": ""}), "another browser")
    # Whoever began it knows the proof, and could put it in a form on their own site.
    [proof] = first.cookies.values()
    assert_refused(
        second, second.open(url, fields | {"proof": proof}, {"Sec-Fetch-Site": "cross-site"}), "another site"
    )
    assert first.open(url, fields).is_success


def test_several_launches_may_be_under_way_in_one_browser(school):
    browser = Browser()
    begun = [browser.log_in(school, school.learner, name) for name in ("hw1", "past")]
    assert [browser.open(*each).url.path for each in begun] == ["/assignments/hw1", "/assignments/past"]
    assert len(browser.cookies) == 1


def test_a_login_may_come_by_get_and_without_a_client_id(school):
    browser, fields = Browser(), school.begin(school.learner)
    del fields["client_id"]
    query = "&".join(f"{name}={value}" for name, value in fields.items())
    assert browser.open(*form_of(browser.open(f"{school.tool['login']}?{query}"))).is_success


def test_a_faulty_login_is_refused(school):
    browser, fields, login = Browser(), school.begin(school.learner), school.tool["login"]
    assert_refused(browser, browser.open(login + "x", fields), "not registered")
    assert_refused(browser, browser.open(login, fields | {"iss": "https://other.example"}), "not registered")
    assert_refused(browser, browser.open(login, fields | {"client_id": "other"}), "not registered")
    assert_refused(browser, browser.open(login, fields | {"login_hint": ""}), "who is signing in", 400)
    url, answer = browser.log_in(school, school.learner)
    name, ends, rest = answer["state"].split(".", 2)
    for state in ("", "é.é.é.é", f"{name}.{int(ends) + 1}.{rest}"):
        assert_refused(browser, browser.open(url, answer | {"state": state}), "did not begin here")
    assert_refused(browser, browser.open(url, {"state": answer["state"], "error": "login_required"}), "login_required")


def test_only_an_instructor_chooses_or_is_shown_a_code(lti_server, school):
    browser, before = Browser(), len(students(lti_server.host.course))
    assert_refused(browser, browser.launch(school, school.learner, picking=True), "instructors")
    other = {CLAIM + "context": {"id": "elsewhere", "title": "Elsewhere"}}
    assert "lti bind" not in browser.launch(school, school.learner, change=other).text
    picker = browser.launch(school, school.teacher, picking=True, change=other)
    assert_refused(browser, picker, "lti bind")
    assert "Homework" not in picker.text
    assert len(students(lti_server.host.course)) == before


def test_a_choice_cannot_be_sent_elsewhere_or_after_unbinding(lti_server, canvas):
    browser = Browser()
    url, fields = form_of(picker := browser.launch(canvas, connect(lti_server, canvas), picking=True))
    for asked in ("", "é", fields["asked"].replace("/picked", "/other")):
        assert_refused(browser, browser.open(url, {"asked": asked, "assignment": "hw1"}), "did not begin here")
    assert (browser.pick(picker, "").status_code, canvas.links) == (200, {})
    run(lti_server.host, "lti", "unbind", canvas.code)
    assert_refused(browser, browser.open(url, fields | {"assignment": "hw1"}), "no longer connected")


def test_a_student_whom_staff_dropped_stays_out(lti_server, moodle):
    account = moodle.join(student := lti_server.host.newcomer())
    connect(lti_server, moodle)
    run(lti_server.host, "roster", "drop", student)
    browser = Browser()
    assert_refused(browser, browser.launch(moodle, account), "taken off")


def test_the_lms_s_keys_are_cached_and_fetched_again_sparingly(host, canvas, monkeypatch):
    connect_without_server(host, canvas)
    [platform], account, now = platforms(host.course).values(), canvas.join("ann"), time.time()
    monkeypatch.setattr(launches.time, "time", lambda: now)

    def launch(kid):
        login = Login.begin(host.course, platform)
        claims = canvas._claims(account, None, False) | {"nonce": login.nonce}
        return launches.verify(host.course, login, jwt.encode({"alg": "RS256", "kid": kid}, claims, rsa(kid)))

    assert launch("present") and launch("future")
    canvas.published = ["future", "stranger"]
    for _ in range(3):
        with pytest.raises(LmsError, match="does not publish"):
            launch("stranger")
    assert canvas.calls["keys"] == 1
    now += 10
    assert launch("stranger")
    with pytest.raises(LmsError, match="does not publish"):
        launch("present")

    def down(*_):
        raise Refuse(503)

    canvas.before, now = down, now + 2 * 3600
    assert launch("future") and canvas.calls["keys"] == 3

    state, now = Login.begin(host.course, platform).state, now + 601
    with pytest.raises(LmsError, match="took too long"):
        Login.resume(host.course, state)
