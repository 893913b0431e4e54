import os
import shutil
import socket
import subprocess
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest
from click.testing import CliRunner
from hypothesis import settings

from exgen.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_home(tmp_path_factory):
    """No test touches the developer's own snapshots, tokens or practice record."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EXGEN_HOME", str(home))
        yield home


@pytest.fixture
def exgen(tmp_path):
    """Run a command as a user would, in `cwd`, and insist on its exit code."""

    def run(*args, cwd=tmp_path, code=0, input=None):
        with chdir(cwd):
            result = CliRunner().invoke(main, [str(arg) for arg in args], input=input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run


def pytest_sessionfinish(session):
    """CI installs every real counterpart, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("EXGEN_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. Playwright holds its thread's event loop while it runs, so it ends with each module."""
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not found:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=found) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def postgres():
    """A real PostgreSQL server of the tests' own, as a function that makes an empty database and gives its URL."""
    psycopg = pytest.importorskip("psycopg", reason="psycopg is not installed")
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        pytest.skip("PostgreSQL is not installed")
    programs = Path(found).resolve().parent
    with TemporaryDirectory(prefix="exgen-postgres-") as folder, socket.socket() as probe:
        user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()

        def run(program, *args):
            command = [programs / program, "-D", Path(folder, "data"), *args]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def new_database():
            name = f"test_{uuid4().hex}"
            with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{server}/{name}"

        server = f"postgresql://exgen@127.0.0.1:{port}"
        run("initdb", "--username=exgen", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        yield new_database
        run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Runs a test on both databases: None for SQLite, then the URL of an empty PostgreSQL database."""
    return request.getfixturevalue("postgres")() if request.param == "postgresql" else None
