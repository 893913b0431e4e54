import pytest

from tests.lti.fake import Lms
from tests.server.hosting import Host


@pytest.fixture(scope="session")
def lti_server(tmp_path_factory):
    """One course and server for all. Each test brings its own LMS and students."""
    with Host(tmp_path_factory.mktemp("course")) as host, host.serve() as server:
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
