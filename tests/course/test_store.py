import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from threading import Barrier
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from exgen.course import schema, snapshots, store
from exgen.course.folder import open_course
from exgen.course.history import history
from exgen.course.students import Student, enrol
from exgen.errors import ExgenError
from tests.sample import submit

FIRST_SCHEMA = Path(__file__).parents[1] / "data" / "first-schema.zip"


def at_once(function, items):
    barrier = Barrier(len(items))

    def run(item):
        barrier.wait()
        return function(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))


def test_the_same_answer_twice_at_once_uses_one_attempt(any_term):
    results = at_once(lambda _: any_term.send("2a", 5), range(8))  # they race to issue the sheet too
    assert sorted(each.result for each in results) == ["marked"] + ["repeated"] * 7
    assert {each.attempts_left for each in results} == {2}


def test_servers_that_share_a_database_keep_the_attempt_limit(any_term):
    with open_course(any_term.root) as other:

        def send(number):
            course = (any_term.course, other)[number % 2]
            student = ("ann", "bob", "cy")[number % 3]
            return submit(course, course.assignment("hw"), student, {"2a": str(number + 2)}).outcomes[0].result

        results = at_once(send, range(24))
    assert (results.count("marked"), results.count("no-attempts")) == (9, 15)
    assert [len(any_term.score(id).parts[2].attempts) for id in ("ann", "bob", "cy")] == [3, 3, 3]


def test_an_assignment_can_be_edited_while_answers_are_being_saved(any_term):
    for student in ("ann", "bob"):
        any_term.send("2a", 5, student)
    table = schema.changed_scores

    def touch(student):
        return table.update().where(table.c.student == student).values(revision=table.c.revision + 1)

    with open_course(any_term.root) as other, ThreadPoolExecutor(1) as pool:
        with any_term.course.store.writing() as batch:  # a server's batch takes students as they came
            batch.execute(touch("bob"))
            any_term.assign(attempts=7)
            edited = pool.submit(other.assignment, "hw")
            wait([edited], 0.3)
            batch.execute(touch("ann"))
        assert edited.result().attempts == 7


SENDER = """
import itertools, sys
from pathlib import Path
from exgen.course.folder import open_course
from tests.sample import submit
course = open_course(Path(sys.argv[2]))
for number in itertools.count(int(sys.argv[1])):
    submit(course, course.assignment("hw"), "ann", {"1a": str(number), "2a": str(number)})
    print(number, flush=True)
"""


def test_an_acknowledged_answer_survives_a_kill(any_term):
    any_term.assign(attempts="unlimited")
    commands = [[sys.executable, "-c", SENDER, str(start), any_term.root] for start in (100_000, 200_000)]
    senders = [
        subprocess.Popen(each, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) for each in commands
    ]
    acknowledged = [sender.stdout.readline() for sender in senders for _ in range(10)]
    for sender in senders:
        sender.kill()
        acknowledged += sender.communicate()[0].split()
    first, _, second = ([answered.text for answered in part.attempts] for part in any_term.score().parts)
    assert {text.strip() for text in acknowledged} <= set(first)
    assert first == second  # each submission is stored whole or not at all


def test_sqlite_is_durable_and_private(term):
    with term.course.store.reading() as connection:
        settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]
    if sys.platform != "win32":
        assert [path.stat().st_mode & 0o077 for path in (term.root / ".exgen", term.course.store.file)] == [0, 0]


def test_a_locked_database_is_named_and_can_be_used_afterwards(term, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.05)
    with open_course(term.root) as course:
        with closing(sqlite3.connect(course.store.file)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(ExgenError, match="locked by another program"):
                enrol(course, [Student(number="dee")])
        assert enrol(course, [Student(number="dee")]).joined


def test_a_full_disk_is_named_and_loses_nothing(term):
    term.assign("[essay]", attempts="unlimited")
    term.send("1a", "Short.")
    with term.course.store.reading() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1").close()  # no page beyond those it has
    with pytest.raises(ExgenError, match="disk is full"):
        term.send("1a", "Long. " * 3000)
    assert [answered.text for answered in term.score().parts[0].attempts] == ["Short."]


def test_a_newer_database_is_refused(any_term):
    with any_term.course.store.writing() as connection:
        connection.execute(schema.alembic_version.update().values(version_num="9999"))
    with pytest.raises(ExgenError, match="newer exgen"):
        open_course(any_term.root)


def test_a_database_that_is_not_there_is_named_without_its_password(term, postgres, monkeypatch):
    monkeypatch.setenv("EXGEN_DATABASE_URL", postgres().replace("exgen@", "exgen:hunter2@") + "x")
    with pytest.raises(ExgenError, match="does not exist") as raised:
        open_course(term.root)
    assert "hunter2" not in str(raised.value)


def test_a_snapshot_precedes_a_migration(any_term, tmp_path_factory, monkeypatch):
    term = any_term
    term.send("2a", term.keys()["2a"])
    migrations = shutil.copytree(store.MIGRATIONS, tmp_path_factory.mktemp("next") / "migrations")
    (migrations / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', {schema.REVISION!r}\n"
        "def upgrade(): op.execute(\"UPDATE students SET name = 'Migrated'\")\n"
    )
    monkeypatch.setattr(store, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "REVISION", "9000")
    with open_course(term.root) as course, course.store.reading() as connection:
        assert {row.name for row in connection.execute(schema.students.select())} == {"Migrated"}
    with ZipFile(snapshots.listed(term.root)[0]) as archive:
        before = archive.extract(snapshots.DATABASE, migrations.parent)
    with closing(sqlite3.connect(before)) as connection:
        assert connection.execute("SELECT min(name) FROM students").fetchall() == [("Ann",)]
    assert term.points() == 1


def test_opening_a_current_database_does_not_import_alembic(term):
    code = "import sys, exgen.course.folder as f; f.open_course(); sys.exit('alembic' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=term.root, check=True)


def test_a_course_of_the_first_schema_opens_with_the_same_marks(exgen, tmp_path):
    with ZipFile(FIRST_SCHEMA) as archive:
        archive.extractall(tmp_path)
    expected = json.loads((tmp_path / "gradebook.json").read_text(encoding="utf-8"))
    for row, then in zip(json.loads(exgen("gradebook", "--json").stdout), expected, strict=True):
        assert {name: each["score"] for name, each in row["scores"].items()} == then
    assert json.loads(exgen("regrade", "hw", "--lower", "--json").stdout)["changes"] == []
    assert json.loads(exgen("review", "--json").stdout)
    with open_course(tmp_path) as course:
        hw = course.assignment("hw")
        keys = history(course, hw, "cy").shown[0].keys
        assert {each.verdict.status for each in submit(course, hw, "cy", keys).outcomes} == {"correct"}
        assert all(history(course, each, id).steps for each in course.assignments() for id in ("ann", "bob"))
        with course.store.reading() as connection:
            differences = compare_metadata(MigrationContext.configure(connection), schema.metadata)
    assert differences == [], "exgen.course.schema has changed, so it needs a migration"
