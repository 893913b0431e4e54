import sqlite3
import sys
from contextlib import closing

import pytest

from exgen.course import store
from exgen.lms.exports import TARGETS
from tests.files.test_bad_days import losing_nothing, no_room, read_only, refusal, run

EXPORTS = [f"export hw --to {target} --variants 1 --out old.zip" for target in TARGETS]


@pytest.fixture
def root(exgen, course, tmp_path):
    course(tmp_path, hw="problems: [chain]")
    (tmp_path / "class.csv").write_text("id,name,email\n1,Ann,ann@example.edu\n")
    exgen("roster", "import", "class.csv")
    assert [run(tmp_path, line).exit_code for line in EXPORTS] == [0] * len(TARGETS)
    return tmp_path


def test_a_bad_assignment_file_is_named(root):
    for content in (b"", b"\x00\xff\x00\x01\x02", b"problems: [", b"problems: []", b"problems: [chian]"):
        (root / "assignments/hw.yaml").write_bytes(content)
        with losing_nothing(root):
            for line in EXPORTS:
                assert "hw.yaml" in refusal(root, line), (content, line)
    (root / "assignments/hw.yaml").unlink()
    assert all("hw" in refusal(root, line) for line in EXPORTS)


def test_a_courses_own_template_is_used_and_a_fault_in_it_is_named(root):
    (template := root / "templates/exports/solution.html").parent.mkdir(parents=True)
    for text in ("\n{{ missing }}", "\n{% if"):
        template.write_text(text)
        with losing_nothing(root):
            assert all("solution.html:2:" in refusal(root, line) for line in EXPORTS[:3])
    template.write_text("<p>Ask<br>in class.")
    assert "XHTML" in refusal(root, EXPORTS[2])
    run(root, EXPORTS[0])
    assert "in class." in (root / "old.zip").read_text(encoding="utf-8")


def test_a_full_disk_or_a_read_only_folder_leaves_the_earlier_export(root, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    with losing_nothing(root), no_room():
        told = [refusal(root, line) for line in EXPORTS]
    assert all("room" in text for text in told)
    with read_only(root) as copy:
        assert all("then try again" in refusal(copy, line) for line in EXPORTS)


def test_only_gradescope_needs_the_database(root, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    (root / "assignments/hw.yaml").write_text("problems: [chain, tiny]")
    with closing(sqlite3.connect(root / ".exgen/course.db")) as other:
        other.execute("UPDATE alembic_version SET version_num = '9999'")
        assert "locked by another program" in refusal(root, EXPORTS[3])
        other.commit()
    assert "newer exgen" in refusal(root, EXPORTS[3])
    assert [run(root, line).exit_code for line in EXPORTS[:3]] == [0] * 3
