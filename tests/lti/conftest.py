from functools import cache
from itertools import count

import pytest

from exgen.lms.lti import keys
from tests.lti.fake import Lms
from tests.lti.helping import serve
from tests.server.hosting import Host

_numbered_key = cache(lambda _, make=keys._new_key: make())


@pytest.fixture(autouse=True)
def reused_keys(monkeypatch):
    """RSA keys are slow to make, so each test gets the same ones, in turn."""
    monkeypatch.setattr(keys, "_new_key", map(_numbered_key, count()).__next__)


@pytest.fixture(scope="session")
def lti_server(tmp_path_factory):
    """One course and server for all. Each test brings its own LMS and students."""
    with Host(tmp_path_factory.mktemp("course")) as host, serve(host) as server:
        yield server


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "course") as host:
        yield host


@pytest.fixture(params=["canvas", "moodle"])
def lms(request):
    with Lms(request.param) as lms:
        yield lms


@pytest.fixture
def canvas():
    with Lms("canvas") as lms:
        yield lms


@pytest.fixture
def moodle():
    with Lms("moodle") as lms:
        yield lms
