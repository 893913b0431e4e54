import os
from contextlib import chdir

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
