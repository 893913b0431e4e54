import json
import shutil
from zipfile import ZipFile

import pytest

from exgen.course import schema, snapshots
from exgen.course.adjusting import excuse
from exgen.course.folder import open_course
from exgen.course.gradebook import gradebook
from exgen.course.issuing import issue_all
from exgen.course.papers import mark_papers
from exgen.course.regrading import regrade
from exgen.course.restoring import restore
from exgen.course.reviews import Paper, reviews
from exgen.course.students import Student, enrol, leave, students


def test_a_backup_is_restored_under_a_running_course_and_can_be_undone(any_term, exgen):
    term = any_term
    term.assign("[square, essay]")
    term.send("1a", term.keys()["1a"]), term.send("2a", "Because.")
    exgen("backup", "saved.zip")
    assert "exists" in exgen("backup", "saved.zip", code=1).output
    term.send("1a", term.keys("bob")["1a"], "bob")
    seen = term.revisions()
    restored = json.loads(exgen("restore", "saved.zip", "--json").stdout)
    assert (term.points(), term.points("bob")) == (1, None)
    assert [id for id, revision in sorted(term.revisions().items()) if revision > seen[id]] == ["ann", "bob"]
    term.send("2a", "Since.", "cy")
    assert [item.student for item in reviews(term.course)] == ["ann", "cy"]
    exgen("restore", restored["undo"])
    assert term.points("bob") == 1


def test_a_restore_revives_no_revoked_token(term, exgen):
    def tokens():
        with term.course.store.reading() as connection:
            return connection.execute(schema.tokens.select()).all()

    with term.course.store.writing() as connection:
        row = {"digest": "d", "kind": "link", "role": "student", "holder": "ann", "created": 0}
        connection.execute(schema.tokens.insert(), row)
    exgen("backup", "saved.zip")
    with term.course.store.writing() as connection:
        connection.execute(schema.tokens.delete())
    exgen("restore", "saved.zip")
    assert tokens() == []


def test_a_backup_makes_a_whole_course_in_an_empty_folder(term, exgen, tmp_path_factory):
    term.send("2a", term.keys()["2a"])
    term.write("sheets/ann.pdf", "not backed up")
    exgen("backup", "saved.zip")
    new = tmp_path_factory.mktemp("new")
    exgen("restore", term.root / "saved.zip", cwd=new)
    assert exgen("gradebook", "--json", cwd=new).stdout == exgen("gradebook", "--json").stdout
    assert not (new / "sheets").exists()


def test_a_course_moves_from_sqlite_to_postgresql_by_backup(term, exgen, postgres):
    term.send("2a", term.keys()["2a"])
    before = exgen("gradebook", "--json").stdout
    exgen("backup", "saved.zip")
    term.edit("course.yaml", "title:", f"database: {postgres()}\ntitle:")
    assert "course.yaml" in json.loads(exgen("restore", "saved.zip", "--json").stdout)["kept"]
    assert exgen("gradebook", "--json").stdout == before
    with open_course(term.root) as course:
        assert (course.store.file, course.secret) == (None, term.course.secret)


@pytest.mark.parametrize("damage", ["git clean", "garbage"])
def test_a_lost_or_damaged_database_comes_back_from_a_snapshot(term, exgen, damage):
    exgen("override", "hw", "ann", "2.5", "--note", "Oral exam.")
    before = exgen("gradebook", "--json").stdout
    term.course.store.close()
    if damage == "git clean":
        shutil.rmtree(term.root / ".exgen"), shutil.rmtree(term.root / "problems")
    else:
        (term.root / ".exgen/course.db").write_bytes(b"garbage" * 1000)
    assert "exgen restore" in exgen("gradebook", code=1).output
    exgen("restore")
    assert exgen("gradebook", "--json").stdout == before


def test_newer_course_files_are_kept_unless_asked_for(term, exgen):
    exgen("backup", "saved.zip")
    term.assign("[colour]")
    exgen("restore", "saved.zip")
    assert term.hw.out_of == 1
    exgen("restore", "saved.zip", "--files")
    assert term.hw.out_of == 3


def test_a_bad_backup_or_another_courses_changes_nothing(term, exgen, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    exgen("init", other)
    exgen("backup", term.root / "other.zip", cwd=other)
    whole = (term.root / "other.zip").read_bytes()
    (term.root / "cut.zip").write_bytes(whole[: len(whole) // 2])
    with ZipFile(term.root / "hollow.zip", "w") as archive:
        archive.writestr("course.yaml", ""), archive.writestr(snapshots.DATABASE, "")
    assert "another course" in exgen("restore", "other.zip", code=1).output
    assert "not a whole backup" in exgen("restore", "cut.zip", code=1).output
    assert "damaged" in exgen("restore", "hollow.zip", code=1).output
    assert len(students(term.course)) == 3


def test_only_recent_snapshots_are_kept_and_reading_makes_none(term, exgen):
    for points in range(8):
        exgen("override", "hw", "ann", f"0.{points}", "--note", "why")
    kept = json.loads(exgen("restore", "--list", "--json").stdout)
    exgen("history", "hw", "ann")
    assert json.loads(exgen("restore", "--list", "--json").stdout) == kept
    assert len(kept) in (5, 6)  # one more if midnight fell in between


def test_a_large_courses_snapshots_do_not_fill_the_disk(term, monkeypatch):
    milestone = snapshots.take(term.root, term.course.store, "before-restore")
    monkeypatch.setattr(snapshots, "ROOM", 1)
    taken = [term.course.snapshot() for _ in range(4)]
    assert snapshots.listed(term.root) == [taken[3], taken[2], milestone]


def test_a_large_courses_snapshots_hold_only_what_is_new(term, exgen, monkeypatch):
    def state():
        with term.course.store.reading() as connection:
            tables = (schema.events, schema.instances, schema.problem_copies, schema.students, schema.reviews)
            return [sorted(map(tuple, connection.execute(table.select()))) for table in tables]

    enrol(term.course, [Student(number=f"s{number}") for number in range(200)])
    list(issue_all(term.course, term.hw, [student.id for student in students(term.course)]))
    with term.course.store.reading() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint")
    monkeypatch.setattr(snapshots, "WHOLE", 300_000)
    base, states = term.course.snapshot(), {}
    term.assign("[square, essay]")
    for number in range(7):
        term.send("2a", "Because.", f"s{number}")
        leave(term.course, [f"s{number}"])
        states[term.course.snapshot()] = state()
    *_, earlier, latest = states
    assert snapshots.base_of(latest) == base
    assert latest.stat().st_size < base.stat().st_size / 4
    assert "holds only changes" in exgen("restore", shutil.copy(latest, term.root / "copy.zip"), code=1).output
    for file in (earlier, latest):
        exgen("restore", file)
        assert state() == states[file]
    after = term.course.snapshot()
    assert snapshots.base_of(after) == after


def test_next_terms_copy_has_a_new_secret_and_no_student_data(any_term, exgen, tmp_path_factory):
    term = any_term
    bank = tmp_path_factory.mktemp("bank")
    term.edit("course.yaml", "title:", f"banks: [../{bank.name}]\ntitle:")
    term.send("2a", 5)
    term.write("feedback/hw/ann.html", "Ann")
    new = tmp_path_factory.mktemp("years") / "next"
    exgen("init", new, "--from", term.root)
    with open_course(new) as course:
        assert (students(course, everyone=True), course.assignment("hw")) == ([], term.hw)
        assert course.secret != term.course.secret
    assert sorted(path.name for path in new.iterdir()) == [".exgen", "assignments", "course.yaml", "problems"]
    assert "not empty" in exgen("init", new, "--from", term.root, code=1).output


def test_init_writes_a_working_course_and_overwrites_nothing(exgen, tmp_path):
    exgen("init", "it's #1", "--timezone", "Europe/Berlin")
    root = tmp_path / "it's #1"
    with open_course(root) as course:
        assert (course.title, len(course.assignment("hw1").entries)) == ("it's #1", 4)
    (root / "assignments/hw1.yaml").write_text("problems: [bayes-rule]")
    assert json.loads(exgen("init", root, "--json").stdout)["written"] == []
    with open_course(root) as again:
        assert (again.secret, len(again.assignment("hw1").entries)) == (course.secret, 1)
    assert "course.yaml" in exgen("init", root, "--timezone", "Asia/Tokyo", code=1).output
    assert "Europe/Berlin" in exgen("init", "x", "--timezone", "Europe/Berln", code=1).output


def test_grades_that_are_kept_between_requests_follow_every_change(any_term, tmp_path_factory):
    term, known, seen = any_term, {}, []
    backup = tmp_path_factory.mktemp("backups") / "early.zip"
    term.send("2a", term.keys()["2a"])
    snapshots.write_archive(term.root, term.course.store, backup)
    changes = [
        lambda: term.send("1a", term.keys()["1a"]),
        lambda: term.send("2a", 5, "bob"),
        lambda: term.assign("[chain, {id: square, points: 5}]"),
        lambda: list(mark_papers(term.course, term.hw, [Paper("cy.txt", ("cy",), {"1a": "1"}, trouble="Smudged.")])),
        lambda: excuse(term.course, term.hw, "bob"),
        # As many changes to Ann's record after the restore as it took back, with no look between them.
        lambda: (restore(term.root, backup), term.send("1a", 5)),
        lambda: (
            term.edit("problems/square.yaml", "k^2", "k^3")
            or list(regrade(term.course, term.hw, apply=True, lower=True))
        ),
    ]
    for change in changes:
        change()
        book = gradebook(term.course, known=known)
        assert book == gradebook(term.course)
        seen.append(" ".join(map(str, book.grades["hw"].values())))
    assert seen == ["2 - -", "2 0 -", "6 0 -", "6 0 -*", "6 excused -*", "5 - -", "0 - -"]
