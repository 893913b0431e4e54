import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from exgen.course.students import leave, students
from exgen.lms.lti.members import members
from exgen.lms.lti.platforms import tool_urls
from tests.lti.helping import Browser, form_of, run, serve, set_points, text_of, wait_for

pytestmark = pytest.mark.skipif(not find_spec("lti_consumer"), reason="lti-consumer-xblock is not installed")


@pytest.fixture
def edx(host, tmp_path):
    """Its address, once it is registered with a real server."""
    with serve(host) as server:
        command = [
            sys.executable,
            Path(__file__).with_name("openedx.py"),
            tmp_path,
            *tool_urls(server.url, "edx").values(),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                told = json.loads(process.stdout.readline())
                urls = ["--auth-url", told["oidc_callback"], "--token-url", told["token_url"]]
                names = ["--issuer", told["issuer"], "--client-id", told["client_id"]]
                run(host, "lti", "add", "edx", *names, *urls, "--keys-url", told["keyset_url"], "--private")
                yield told["issuer"]
            finally:
                process.kill()


def test_open_edx_launches_links_lists_its_roster_and_takes_scores(host, edx):
    def launch(path):
        browser = Browser()
        return browser.open(*form_of(browser.open(edx + path)))

    host.write("assignments/hw1.yaml", "title: Homework 1\nproblems: [{id: chain, points: 10}]")
    leave(host.course, ["ann", "bob", "cy"])
    code = text_of(launch("/pick"), "bind").split()[-1]
    run(host, "lti", "bind", code)
    assert Browser().pick(launch("/pick"), "hw1").status_code == 200

    page = launch("/open/1")
    wait_for(lambda: len(students(host.course)) == 230)  # three pages
    student_of = {each.account: each.student for each in members(host.course)}
    assert (page.url.path, student_of["user-1"] in page.text) == ("/assignments/hw1", True)
    set_points(host, student_of["user-1"], 9)
    set_points(host, student_of["user-230"], 0)  # who never launched
    wait_for(lambda: Browser().open(f"{edx}/gradebook").json() == {"user-1": 0.9, "user-230": 0})
    run(host, "lti", "rotate", "--now")
    set_points(host, student_of["user-1"], 5)
    run(host, "lti", "send")
    wait_for(lambda: Browser().open(f"{edx}/gradebook").json() == {"user-1": 0.5, "user-230": 0})
