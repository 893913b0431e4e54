"""The tool, at localhost, inside a frame of an LMS at 127.0.0.1, which to a browser is another site."""

import json
import shutil
from urllib.parse import urlencode

import pytest

from tests.lti.fake import Lms
from tests.lti.helping import Browser, connect, run, wait_for

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


# Chromium's own settings. A frame keeps only a partitioned cookie; in the `strict` LMSs, as in Safari, none.
def settings(*strict):
    blocked = {f"http://localhost:*,{lms.url}": {"setting": 2} for lms in strict}
    return {"profile": {"cookie_controls_mode": 1, "content_settings": {"exceptions": {"cookies": blocked}}}}


@pytest.fixture(scope="module")
def cookieless():
    """The LMSs in whose frames no cookie is kept."""
    with Lms("canvas") as storing, Lms("canvas") as mute, Lms("moodle") as moodle:
        mute.mute = True
        yield {"storing": storing, "mute": mute, "moodle": moodle}


@pytest.fixture(scope="module")
def chromium(cookieless, tmp_path_factory):
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    (profile := tmp_path_factory.mktemp("profile") / "Default").mkdir()
    (profile / "Preferences").write_text(json.dumps(settings(*cookieless.values())), encoding="utf-8")
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch_persistent_context(profile.parent, executable_path=CHROMIUM) as context,
    ):
        context.set_default_timeout(60_000)
        yield context


@pytest.fixture
def page(chromium):
    chromium.clear_cookies()
    yield chromium.new_page()
    for each in chromium.pages[1:]:
        each.close()


def scale_waits(page, factor):
    page.add_init_script(f"setTimeout = ((wait) => (then, ms) => wait(then, ms * {factor}))(setTimeout)")


def opened(page, url):
    page.goto(url)
    return page.frame_locator("[name=tool]")


def new_tab(page, frame):
    with page.context.expect_page() as tab:
        frame.get_by_role("link", name="Open in a new tab").click()
    return tab.value


def test_a_whole_assignment_in_a_frame_with_third_party_cookies_blocked(lti_server, moodle, page):
    host = lti_server.host
    account, teacher = moodle.join(student := host.newcomer()), connect(lti_server, moodle)
    frame = opened(page, moodle.page(teacher, picking=True))
    frame.get_by_role("button", name="Add Homework 1").click()
    frame.get_by_role("heading", name="Saved").wait_for()

    frame = opened(page, moodle.page(account, "hw1"))
    frame.locator('input[name="1a"]').fill(host.keys(student)["1a"])
    frame.locator("#part-1a").get_by_role("button", name="Submit").click()
    wait_for(lambda: moodle.grade(moodle.links["hw1"], account))
    ordinary = "() => (document.cookie = 'probe=1; SameSite=None; Secure', document.cookie)"
    assert page.frame("tool").evaluate(ordinary) == ""


def test_the_lms_s_storage_stands_in_for_a_cookie(lti_server, cookieless, page):
    canvas = cookieless["storing"]
    scale_waits(page, 20)  # so that a busy machine is not taken for an LMS that does not reply
    account, teacher = canvas.join(student := lti_server.host.newcomer()), connect(lti_server, canvas)
    frame = opened(page, canvas.page(teacher, picking=True))
    frame.get_by_role("button", name="Add Homework 1").click()
    frame.get_by_role("heading", name="Saved").wait_for()
    assert page.frame("forwarding").evaluate("Object.keys(kept).length") == 1

    tab = new_tab(page, opened(page, canvas.page(account, "hw1")))
    tab.get_by_role("button", name="Sign in").click()
    tab.locator('input[name="1a"]').wait_for()
    assert f"Student {student}" in tab.locator("header").first.inner_text()

    # The answer to a login that another browser began finds nothing in this one's storage.
    url, fields = Browser().log_in(canvas, teacher)
    page.goto(f"{canvas.url}/page?{urlencode(fields | {'action': url})}")
    frame.get_by_text("begun in another browser").wait_for()


@pytest.mark.parametrize("which", ["mute", "moodle"])
def test_with_neither_cookie_nor_storage_the_launch_moves_to_a_new_tab(lti_server, cookieless, page, which):
    account = (lms := cookieless[which]).join(student := lti_server.host.newcomer())
    scale_waits(page, 0.05)
    connect(lti_server, lms)
    tab = new_tab(page, opened(page, lms.page(account, "hw1")))
    tab.locator('input[name="1a"]').wait_for()
    assert f"Student {student}" in tab.locator("header").first.inner_text()


def test_registering_tells_the_lms_to_close_its_dialog(lti_server, moodle, page):
    url = run(lti_server.host, "lti", "invite", moodle.client_id, "--url", lti_server.url, "--private").split()[0]
    query = urlencode({"openid_configuration": f"{moodle.url}/configuration", "registration_token": moodle.invitation})
    page.goto(f"{moodle.url}/keys")
    page.set_content(f'<script>onmessage = (e) => document.title = e.data.subject</script><iframe src="{url}?{query}">')
    page.frame_locator("iframe").get_by_role("button", name="Back to the LMS").click()
    page.wait_for_function("document.title === 'org.imsglobal.lti.close'")
