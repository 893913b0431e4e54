import json
import time
from urllib.parse import urlencode

import pytest
from joserfc import jws

from exgen.lms.lti import keys, registration, web
from exgen.lms.lti.platforms import platforms
from exgen.lms.lti.web import LmsError
from tests.lti.fake import Refuse
from tests.lti.helping import Browser, run, text_of

ORIGIN = "https://exgen.example.edu"


def invitation(host, *options):
    return run(host, "lti", "invite", "lms", "--url", ORIGIN, *options).split()[0].rpartition("/")[2]


def accept(host, secret, lms, url=None):
    return registration.accept(host.course, ORIGIN, secret, url or f"{lms.url}/configuration", lms.invitation)


def test_an_invitation_registers_an_lms_once(lti_server, lms):
    host, browser = lti_server.host, Browser()
    url = run(host, "lti", "invite", lms.client_id, "--url", lti_server.url, "--private").split()[0]
    assert browser.open(url).status_code == 400  # a preview of the link does not use it up
    url += "?" + urlencode({"openid_configuration": f"{lms.url}/configuration", "registration_token": lms.invitation})
    assert 'id="registered"' in browser.open(url).text
    assert "used up" in text_of(browser.open(url), "refusal")
    assert lms.calls["configuration"] == 1

    account = lms.join(student := host.newcomer())
    code = text_of(browser.launch(lms, lms.join(role="Instructor")), "bind").split()[-1]
    assert "1 learner." in run(host, "lti", "bind", code)
    assert f"Student {student}" in browser.launch(lms, account).text


def test_nothing_is_fetched_without_a_live_invitation(host, moodle, monkeypatch):
    replaced, secret = invitation(host, "--private"), invitation(host, "--private")
    later = time.time() + 15 * 24 * 3600
    for tried in ("guess", replaced, secret):
        if tried == secret:
            monkeypatch.setattr(registration.time, "time", lambda: later)
        with pytest.raises(LmsError, match="mistyped, used up or expired"):
            accept(host, tried, moodle)
    assert moodle.connections == 0


def test_an_ordinary_invitation_reaches_no_private_address(host, moodle):
    secret, port = invitation(host), moodle.url.rpartition(":")[2]
    for url, words in [
        (f"http://127.0.0.1:{port}/configuration", "not HTTPS"),
        (f"https://127.0.0.1:{port}/configuration", "private address"),
        (f"https://localhost:{port}/configuration", "private address"),
        (f"https://user@127.0.0.1:{port}/", "not a web address"),
        (f"ftp://127.0.0.1:{port}/", "not a web address"),
    ]:
        with pytest.raises(LmsError, match=words):
            accept(host, secret, moodle, url)
    assert moodle.connections == 0


def test_a_failed_registration_can_be_tried_again(host, moodle, canvas, monkeypatch):
    secret = invitation(host, "--private")
    monkeypatch.setattr(web, "LARGEST_REPLY", 5000)
    for reply, words in [
        (Refuse(302, "", {"Location": f"{canvas.url}/configuration"}), "302"),
        (Refuse(200, "<html>Sign in"), "not as LTI has it"),
        (Refuse(200, {"issuer": "x"}), "authorization_endpoint"),
        (Refuse(200, moodle.on_configuration("") | {"authorization_endpoint": "javascript:x"}), "not a web address"),
        (Refuse(200, " " * 6000), "too long"),
    ]:

        def refuse(*_, reply=reply):
            raise reply

        moodle.before = refuse
        with pytest.raises(LmsError, match=words):
            accept(host, secret, moodle)
    assert (canvas.connections, moodle.calls["registrations"]) == (0, 0)
    moodle.before = lambda *_: None
    assert accept(host, secret, moodle).client_id == moodle.client_id


def test_an_invitation_cannot_take_over_another_registration(host, canvas, moodle):
    run(host, "lti", "add", "first", *canvas.registration)
    before = platforms(host.course)
    moodle.issuer, moodle.client_id = canvas.issuer, canvas.client_id
    with pytest.raises(LmsError, match="already registered"):
        accept(host, invitation(host, "--private"), moodle)
    assert "already registered" in run(host, "lti", "invite", "first", "--url", ORIGIN, code=1)
    assert platforms(host.course) == before


def test_mistakes_in_registering_by_hand_are_named(host, moodle):
    assert json.loads(run(host, "lti", "urls", "lms", "--url", ORIGIN, "--json"))["login"] == f"{ORIGIN}/lti/login/lms"
    assert "--url" in run(host, "lti", "urls", "lms", code=2)
    assert "lower-case" in run(host, "lti", "add", "My LMS", *moodle.registration, code=1)
    assert "--private" in run(host, "lti", "add", "lms", *moodle.registration[:-1], code=1)
    assert "not a web address" in run(host, "lti", "add", "lms", *moodle.registration, "--keys-url", "lms/keys", code=1)
    assert "No LMS course has" in run(host, "lti", "bind", "AAAA", code=1)
    assert "No LMS named" in run(host, "lti", "remove", "lms", code=1)
    assert "No LMS course is bound" in run(host, "lti", "send", code=1)
    run(host, "lti", "add", "lms", *moodle.registration, "--client-id", " pasted\n")
    assert platforms(host.course)["lms"].client_id == "pasted"


def test_a_new_key_is_published_before_it_signs_and_the_old_one_after(host, monkeypatch):
    def state():
        published = keys.key_set(host.course)["keys"]
        assert not any("d" in key for key in published)
        return [key["kid"] for key in published], jws.extract_compact(keys.sign(host.course, {}).encode()).headers()[
            "kid"
        ]

    [old], _ = state()
    run(host, "lti", "rotate")
    (_, new), _ = state()
    assert state() == ([old, new], old)
    now = time.time() + 25 * 3600
    monkeypatch.setattr(keys.time, "time", lambda: now)
    assert state() == ([old, new], new)
    now += 24 * 3600
    assert state() == ([new], new)
    run(host, "lti", "rotate", "--now")
    [newest], signing = state()
    assert signing == newest != new
