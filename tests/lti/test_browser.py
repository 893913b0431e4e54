"""The tool, at localhost, inside a frame of an LMS at 127.0.0.1, which to a browser is another site."""

import json
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

from tests.lti.helping import Browser, connect, run, wait_for

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)

# Chromium's own settings. The first still lets a frame keep a partitioned cookie; the second, like Safari, does not.
THIRD_PARTY_BLOCKED = {"cookie_controls_mode": 1}


def frames_blocked(lms):
    return {"content_settings": {"exceptions": {"cookies": {f"http://localhost:*,{lms.url}": {"setting": 2}}}}}


@pytest.fixture
def chromium(browser, tmp_path):
    @contextmanager
    def start(settings):
        (tmp_path / "Default").mkdir()
        (tmp_path / "Default" / "Preferences").write_text(json.dumps({"profile": settings}), encoding="utf-8")
        with browser.browser_type.launch_persistent_context(tmp_path, executable_path=CHROMIUM) as context:
            context.set_default_timeout(60_000)
            yield context.pages[0]

    return start


def opened(page, url):
    page.goto(url)
    return page.frame_locator("[name=tool]")


def new_tab(page, frame):
    with page.context.expect_page() as tab:
        frame.get_by_role("link", name="Open in a new tab").click()
    return tab.value


def test_a_whole_assignment_in_a_frame_with_third_party_cookies_blocked(lti_server, moodle, chromium):
    host = lti_server.host
    account, teacher = moodle.join(student := host.newcomer()), connect(lti_server, moodle)
    with chromium(THIRD_PARTY_BLOCKED) as page:
        frame = opened(page, moodle.page(teacher, picking=True))
        frame.get_by_role("button", name="Add Homework 1").click()
        frame.get_by_text("Saved").wait_for()

        frame = opened(page, moodle.page(account, "hw1"))
        frame.locator('input[name="1a"]').fill(host.keys(student)["1a"])
        frame.locator("#part-1a").get_by_role("button", name="Submit").click()
        wait_for(lambda: moodle.grade(moodle.links["hw1"], account))
        ordinary = "() => (document.cookie = 'probe=1; SameSite=None; Secure', document.cookie)"
        assert page.frame("tool").evaluate(ordinary) == ""


def test_the_lms_s_storage_stands_in_for_a_cookie(lti_server, canvas, chromium):
    account, teacher = canvas.join(student := lti_server.host.newcomer()), connect(lti_server, canvas)
    with chromium(frames_blocked(canvas)) as page:
        frame = opened(page, canvas.page(teacher, picking=True))
        frame.get_by_role("button", name="Add Homework 1").click()
        frame.get_by_text("Saved").wait_for()
        assert page.frame("forwarding").evaluate("Object.keys(kept).length") == 1

        tab = new_tab(page, opened(page, canvas.page(account, "hw1")))
        tab.get_by_role("button", name="Sign in").click()
        tab.locator('input[name="1a"]').wait_for()
        assert f"Student {student}" in tab.locator("header").first.inner_text()

        # The answer to a login that another browser began finds nothing in this one's storage.
        url, fields = Browser().log_in(canvas, teacher)
        page.goto(f"{canvas.url}/page?{urlencode(fields | {'action': url})}")
        frame.get_by_text("begun in another browser").wait_for()


def test_with_neither_cookie_nor_storage_the_launch_moves_to_a_new_tab(lti_server, lms, chromium):
    account, lms.mute = lms.join(student := lti_server.host.newcomer()), True
    connect(lti_server, lms)
    with chromium(frames_blocked(lms)) as page:
        tab = new_tab(page, opened(page, lms.page(account, "hw1")))
        tab.locator('input[name="1a"]').wait_for()
        assert f"Student {student}" in tab.locator("header").first.inner_text()


def test_registering_tells_the_lms_to_close_its_dialog(lti_server, moodle, browser):
    url = run(lti_server.host, "lti", "invite", moodle.client_id, "--url", lti_server.url, "--private").split()[0]
    query = urlencode({"openid_configuration": f"{moodle.url}/configuration", "registration_token": moodle.invitation})
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"{moodle.url}/keys")
        page.set_content(
            f'<script>onmessage = (e) => document.title = e.data.subject</script><iframe src="{url}?{query}">'
        )
        page.frame_locator("iframe").get_by_role("button", name="Back to the LMS").click()
        page.wait_for_function("document.title === 'org.imsglobal.lti.close'")
