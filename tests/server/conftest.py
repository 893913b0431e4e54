import pytest

from tests.server.hosting import Host


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def any_server(request, tmp_path_factory):
    """A module's own course and server, on each database."""
    url = request.getfixturevalue("postgres")() if request.param == "postgresql" else None
    with Host(tmp_path_factory.mktemp("course"), url) as host, host.serve() as server:
        yield server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("course")) as host, host.serve() as server:
        yield server
