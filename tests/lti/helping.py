"""What the LTI tests do over and over: a browser's part in a launch, and connecting an LMS course."""

import os
import re
import time
from contextlib import chdir
from fractions import Fraction
from html import unescape
from pathlib import Path

import httpx
from click.testing import CliRunner

from exgen.cli import main
from exgen.course.adjusting import override
from exgen.lms.lti import contexts, keys
from exgen.lms.lti.messages import Launch
from exgen.lms.lti.platforms import platforms, tool_urls

_HTTP = httpx.HTTPTransport(verify=False, limits=httpx.Limits(max_keepalive_connections=0))


def run(host, *args, code=0):
    with chdir(host.root):
        result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def serve(host):
    paths = [str(Path(__file__).with_name("hurried")), *filter(None, [os.environ.get("PYTHONPATH")])]
    return host.serve(env={"PYTHONPATH": os.pathsep.join(paths)})


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def set_points(host, student, points, assignment="hw1"):
    points = None if points is None else Fraction(points)
    override(host.course, host.course.assignment(assignment), student, None, points, note="test", by="staff")


def form_of(page):
    """A page's form: its action, and its fields."""
    action = unescape(re.search(r'<form[^>]*action="([^"]*)"', page.text)[1])
    fields = re.findall(r'<input[^>]*name="(\w+)" value="([^"]*)"', page.text)
    return str(page.url.join(action)), {name: unescape(value) for name, value in fields}


def text_of(page, id):
    return unescape(re.search(rf'id="{id}"[^>]*>([^<]*)', page.text)[1])


class Browser:
    """It keeps Secure cookies on a loopback address, as real ones do and httpx does not."""

    def __init__(self):
        self.cookies = {}

    def open(self, url, fields=None, headers=None):
        cookie = (
            {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())} if self.cookies else {}
        )
        request = httpx.Request("GET" if fields is None else "POST", url, data=fields, headers=cookie | (headers or {}))
        reply = _HTTP.handle_request(request)
        reply.request = request
        reply.read()
        for line in reply.headers.get_list("set-cookie"):
            name, _, value = line.partition(";")[0].partition("=")
            self.cookies = {each: kept for each, kept in (self.cookies | {name: value}).items() if kept}
        return self.open(request.url.join(reply.headers["location"])) if reply.is_redirect else reply

    def log_in(self, lms, *args, **options):
        """As far as the form with which the LMS sends its signed message."""
        return form_of(self.open(lms.tool["login"], lms.begin(*args, **options)))

    def launch(self, lms, *args, **options):
        return self.open(*self.log_in(lms, *args, **options))

    def pick(self, picker, assignment):
        url, fields = form_of(picker)
        return self.open(*form_of(self.open(url, fields | {"assignment": assignment})))


def connect(server, lms):
    """Register an LMS by hand and bind its course, as an instructor does. Gives that instructor's account."""
    name = f"{lms.kind}-{lms.client_id}"
    lms.tool = tool_urls(f"http://localhost:{server.port}", name)
    run(server.host, "lti", "add", name, *lms.registration)
    teacher = lms.join(role="Instructor", name="Dr Lee")
    lms.code = text_of(Browser().launch(lms, teacher), "bind").split()[-1]
    run(server.host, "lti", "bind", lms.code)
    return teacher


def connect_without_server(host, lms):
    """The same with no server, so that only the test sends scores. Gives what `bind` printed."""
    name = f"{lms.kind}-{lms.client_id}"
    run(host, "lti", "add", name, *lms.registration)
    lms.key_set = lambda: keys.key_set(host.course)
    claims = lms._claims(lms.join(role="Instructor"), None, False) | {"nonce": ""}
    lms.code = contexts.visit(host.course, platforms(host.course)[name], Launch.model_validate(claims)).code
    return run(host, "lti", "bind", lms.code)
