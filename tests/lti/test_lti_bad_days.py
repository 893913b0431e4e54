import sqlite3
import sys
from contextlib import closing

import pytest

from exgen.cli.lti import lti_command
from exgen.course import store
from tests.files.test_bad_days import losing_nothing, no_room, read_only, refusal
from tests.lti.helping import connect_without_server, run, set_points


@pytest.fixture
def changes(host, canvas):
    """Every command that changes something, in a course with one score unsent."""
    account, _ = canvas.join("ann"), canvas.add_column("exgen:hw1", 8)
    connect_without_server(host, canvas)
    set_points(host, "ann", 4)
    lines = [
        "invite other --url https://exgen.example.edu",
        f"add canvas-{canvas.client_id} {' '.join(canvas.registration)}",
        f"remove canvas-{canvas.client_id}",
        *(f"{command} {canvas.code}" for command in ("bind", "unbind")),
        f"match {account} bob",
        *("sync", "send", "rotate"),
    ]
    assert {line.split()[0] for line in lines} == lti_command.commands.keys() - {"urls", "status"}
    return [f"lti {line}" for line in lines]


def test_a_locked_database_or_a_full_disk_changes_nothing_and_the_score_goes_later(host, canvas, changes, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    with losing_nothing(host.root), closing(sqlite3.connect(host.course.store.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert all("locked by another program" in refusal(host.root, line) for line in changes)
        assert "hw1 for ann" in run(host, "lti", "status", code=1)
        other.rollback()
        with no_room():
            told = [refusal(host.root, line) for line in changes]
        assert all("disk has room" in text for text in told)
    run(host, "lti", "send")
    assert len(canvas.posts) == 1


def test_a_read_only_folder_or_a_newer_database_is_named(host, changes):
    host.course.store.close()
    with read_only(host.root) as copy:
        assert all("then try again" in refusal(copy, line) for line in changes)
    with closing(sqlite3.connect(host.course.store.file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with losing_nothing(host.root):
        assert all("newer exgen" in refusal(host.root, line) for line in [*changes, "lti status"])
