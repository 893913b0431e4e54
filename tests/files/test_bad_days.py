"""Whatever goes wrong, every Teach command says so in a sentence, and nothing is lost."""

import os
import re
import shutil
import sqlite3
import sys
from contextlib import chdir, closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from sqlalchemy import Engine, event

from exgen.cli import COMMANDS, main
from exgen.course import store

JOSE = "0012345"
LMS = Path(__file__).parents[1] / "data" / "lms"

# Each has something to do in the `busy` course.
CHANGES = [
    "roster import late.csv",
    f"roster drop {JOSE}",
    "build hw1 --versions 1 --format html",
    "grade hw1 second.txt",
    "review 1 --mark 1",
    "regrade hw1 --apply",
    f"reissue hw1 {JOSE}",
    f"override hw1 {JOSE} 1 --note why",
    f"withdraw hw1 {JOSE}",
    f"extend hw1 {JOSE} --attempts 2 --excuse",
    "release hw1",
    "restore saved.zip",
]
WRITES = [
    "init new",
    "init next --from .",
    "gradebook --into canvas.csv",
    "gradebook --out all.csv",
    "report",
    "backup",
]
READS = ["roster list", "gradebook", "review", f"history hw1 {JOSE}", "regrade hw1"]
OPENS = [line for line in CHANGES + WRITES + READS if not line.startswith(("init", "restore"))]

BAD = {
    "missing": None,
    "empty": b"",
    "huge": b"title,id\n" * 3_500_000,
    "binary": bytes(range(256)) * 8,
    "cut short": b'PK\x03\x04 "[{',
    "a folder": ...,
}


@pytest.fixture
def busy(course):
    course.run("backup", "saved.zip")
    course.grade(course.write("first.txt", course.blank(JOSE) + "1a: lots?!\n2a: 5\n"))
    course.write("second.txt", course.blank("0000742") + "1a: 5\n")
    course.write("late.csv", "id,name\n7,Late Comer\n")
    shutil.copy(LMS / "canvas_gradebook.csv", course.root / "canvas.csv")
    problem = course.root / "problems/times-3.yaml"
    problem.write_text(problem.read_text().replace("3 * a", "4 * a"))
    return course


def run(root, line):
    """A traceback fails the test."""
    with chdir(root):
        return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def refusal(root, line):
    result = run(root, line)
    assert result.exit_code in (1, 2), f"{line}: {result.output}"
    return result.output


def stored(root):
    with closing(sqlite3.connect(root / ".exgen/course.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(connection.iterdump())


def files(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file() and ".exgen" not in path.parts}


@contextmanager
def losing_nothing(root):
    before = stored(root), files(root)
    yield
    assert (stored(root), files(root)) == before


@contextmanager
def spoilt(path, content):
    original = path.read_bytes()
    path.unlink()
    if content is ...:
        path.mkdir()
    elif content is not None:
        path.write_bytes(content)
    yield
    if content is ...:
        path.rmdir()
    path.write_bytes(original)


def test_every_teach_command_is_tried():
    assert {line.split()[0] for line in CHANGES + WRITES + READS} == set(COMMANDS["Teach"])


def test_a_bad_file_is_named(busy):
    readers = {
        "late.csv": ["roster import late.csv"],
        "canvas.csv": ["gradebook --into canvas.csv"],
        "saved.zip": ["restore saved.zip"],
        "course.yaml": [*OPENS, "init next --from ."],
    }
    with losing_nothing(busy.root):
        for name, lines in readers.items():
            for content in BAD.values():
                with spoilt(busy.root / name, content):
                    assert all(name in refusal(busy.root, line) for line in lines)


def test_a_bad_assignment_file_stops_what_would_act_on_it_and_hides_no_score(busy):
    scores = busy.scores()
    with losing_nothing(busy.root):
        for content in list(BAD.values())[1:]:
            with spoilt(busy.root / "assignments/hw1.yaml", content):
                assert all("hw1.yaml" in refusal(busy.root, line) for line in CHANGES if " hw1" in line)
                assert busy.scores() == scores


def test_a_bad_hand_in_is_never_scored(busy):
    for content in BAD.values():
        with spoilt(busy.root / "second.txt", content):
            result = run(busy.root, "grade hw1 second.txt")
        assert "second.txt" in result.output
    assert busy.scores()["0000742"] is None


def test_a_newer_or_damaged_database_is_left_as_it_is(busy):
    file = busy.root / ".exgen/course.db"
    whole = file.read_bytes()
    for damaged in (b"", b"junk" * 2000, whole[: len(whole) // 2]):
        with spoilt(file, damaged):
            assert all("exgen restore" in refusal(busy.root, line) for line in OPENS)
            assert file.read_bytes() == damaged
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with losing_nothing(busy.root):
        assert all("newer exgen" in refusal(busy.root, line) for line in OPENS)


def test_a_locked_database_can_be_read_and_not_changed(busy, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    with losing_nothing(busy.root), closing(sqlite3.connect(busy.root / ".exgen/course.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert all("locked by another program" in refusal(busy.root, line) for line in CHANGES)
        assert [run(busy.root, line).exit_code for line in READS] == [0] * len(READS)


@contextmanager
def no_room():
    """The system refuses to write any file past its first bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk(busy, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    with losing_nothing(busy.root), closing(sqlite3.connect(busy.root / ".exgen/course.db")) as server:
        server.execute("SELECT * FROM course").fetchall()  # keeps the log's index, so that commands get to their work
        for line in CHANGES + WRITES:
            with no_room():
                result = run(busy.root, line)
            assert result.exit_code == 1, line
            assert re.search("disk has room|: File too large. Make room", result.output), line
    assert [run(busy.root, line).exit_code for line in WRITES] == [0] * len(WRITES)


@contextmanager
def read_only(root):
    """A copy of the course in which nothing can be written, not even by root."""
    if not hasattr(os, "seteuid"):
        pytest.skip("folders have no modes here")
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(root, Path(folder, "course")))
        for path in (Path(folder), copy, *copy.rglob("*")):
            path.chmod(0o555)
        user = os.geteuid()
        with chdir(copy):
            os.seteuid(user or 65534)
            try:
                yield copy
            finally:
                os.seteuid(user)


def test_a_read_only_folder(busy):
    for line in WRITES[2:] + CHANGES:  # so that all is imported while Python's own files can be read
        run(busy.root, line)
    with read_only(busy.root) as root:
        for line in [*OPENS, "restore saved.zip", "init newer", "init later --from ."]:
            assert re.search("folder is writable|: Permission denied. Check", refusal(root, line)), line


@contextmanager
def interrupted(moment):
    """Ctrl-C, just after the database's statement of this number."""
    statements = count()

    def interrupt(*_):
        if next(statements) == moment:
            raise KeyboardInterrupt

    event.listen(Engine, "after_cursor_execute", interrupt)
    try:
        yield
    finally:
        event.remove(Engine, "after_cursor_execute", interrupt)


@pytest.mark.parametrize("line", [*CHANGES, "init next --from .", "backup"])
def test_ctrl_c_at_any_moment_then_the_same_command_again(busy, tmp_path_factory, line):
    def outcome(root):
        with closing(sqlite3.connect(root / ".exgen/course.db")) as connection:
            work = "SELECT holder, kind FROM events WHERE kind != 'Allowed' AND kind != 'Excused'"  # those two are set
            events = sorted(connection.execute(work))
        return events, run(root, "gradebook --json").output, run(root, "review").output

    calm = shutil.copytree(busy.root, tmp_path_factory.mktemp("calm") / "course")
    assert run(calm, line).exit_code == 0
    for moment in count():
        with interrupted(moment):
            result = run(busy.root, line)
        if result.exit_code == 0:
            break
        assert "run the command again" in result.output
    assert moment > 1
    assert outcome(busy.root) == outcome(calm)
    assert not [path for path in busy.root.rglob(".*") if path.name.startswith(".partial") or path.suffix == ".draft"]
