"""A term, through the commands alone."""

import json
import re
import subprocess
import sys
import time

from exgen.course.folder import open_course
from exgen.course.ledger import holders, read_records

COINS = """\
title: Coins
params:
  n: {integer: [5, 60]}
statement: A coin is tossed ${{ n }}$ times.
parts:
  outcomes: {prompt: 'How many sequences are there?', kind: integer, reference: 2^n - 1}
"""

HOMEWORK = """\
title: Homework 1
due: 2027-03-10 23:59
late: {per_day: 10%, days: 3}
problems:
  - {id: coins, points: 2}
  - {id: occam-sample-size, points: 8}
"""


def fill(root, student, changes=None, keys_of=None):
    """Hand in a student's answers file, with the answers of a key file but for some changes."""
    keys = (root / f"keys/hw1/{keys_of or student}.key.txt").read_text(encoding="utf-8")
    answers = dict(re.findall(r"(?m)^(\d+[a-z]): *(.*)$", keys)) | (changes or {})
    blank = (root / f"sheets/hw1/{student}.answers.txt").read_text(encoding="utf-8")
    file = root / "in" / f"{student}.txt"
    file.parent.mkdir(exist_ok=True)
    file.write_text(re.sub(r"(?m)^(\d+[a-z]):.*$", lambda m: f"{m[1]}: {answers[m[1]]}", blank), encoding="utf-8")
    return file


def start(exgen, root, roster):
    exgen("init", root, "--timezone", "America/New_York")
    (root / "problems/coins.yaml").write_text(COINS)
    (root / "assignments/hw1.yaml").write_text(HOMEWORK)
    (root / "roster.csv").write_text("id,name\n" + roster, encoding="utf-8")
    exgen("roster", "import", "roster.csv")


def gradebook(exgen):
    return {row["id"]: row["scores"]["hw1"]["score"] for row in json.loads(exgen("gradebook", "--json").stdout)}


def right_answer(root, student):
    tosses = re.search(r"tossed \$(\d+)\$", (root / f"sheets/hw1/{student}.md").read_text(encoding="utf-8"))[1]
    return {"1a": f"2^{tosses}"}


def test_a_term(exgen, tmp_path, database_url, monkeypatch):
    root, edit = tmp_path, (tmp_path / "problems/coins.yaml").write_text
    exgen("init", root, "--timezone", "America/New_York")
    if database_url:
        monkeypatch.setenv("EXGEN_DATABASE_URL", database_url)
    start(exgen, root, "001,Ann\n002,Bob\n003,Cy\n004,Dee\n")
    exgen("build", "hw1", "--format", "markdown")
    sheet = (root / "sheets/hw1/001.md").read_bytes()

    # The live problem gains a draw and Eve joins late. Nobody else's sheet changes.
    live = COINS.replace("params:", "params:\n  spare: {integer: [1, 9]}").replace("[5, 60]", "[61, 90]")
    edit(live)
    (root / "roster.csv").write_text("id,name\n005,Eve\n")
    exgen("roster", "import", "roster.csv")
    exgen("build", "hw1", "--format", "markdown")
    assert (root / "sheets/hw1/001.md").read_bytes() == sheet

    # The key of 1a is wrong. Bob agrees with it, Eve has an unreadable answer, and the rest are right.
    files = [fill(root, "001", right_answer(root, "001")), fill(root, "002")]
    exgen("grade", "hw1", *files)
    exgen("grade", "hw1", fill(root, "005", right_answer(root, "005") | {"2a": "lots?!"}))

    # Two extensions of a week span the clock change. Cy keeps to his, and Dee is half an hour over.
    assert "2027-03-17 23:59 EDT" in exgen("extend", "hw1", "003", "004", "--days", "7").output
    exgen("grade", "hw1", fill(root, "003", right_answer(root, "003")), "--at", "2027-03-17 23:30")
    exgen("grade", "hw1", fill(root, "004", right_answer(root, "004")), "--at", "2027-03-18 00:30")
    assert gradebook(exgen) == {"001": 8, "002": 10, "003": 8, "004": 7.2, "005": 4}

    [item] = json.loads(exgen("review", "--json").stdout)
    assert "--retype" in exgen("review", "hw1").output
    assert "Typed: lots?!" in exgen("review", item["id"]).output
    exgen("review", item["id"], "--mark", "1", "--note", "Some working shown.")
    exgen("override", "hw1", "003", "1", "--part", "1a", code=2)
    exgen("override", "hw1", "003", "1", "--part", "1a", "--note", "No working.")

    edit(live.replace("2^n - 1", "2^n"))
    before = gradebook(exgen)
    assert "Students who gain: 3; who lose: 0" in exgen("regrade", "hw1").output
    assert gradebook(exgen) == before
    exgen("regrade", "hw1", "--apply", "--note", "The key was one short.")
    final = {"001": 10, "002": 10, "003": 9, "004": 9, "005": 7}
    assert gradebook(exgen) == final
    story = exgen("history", "hw1", "004").output
    for told in ("A coin is tossed", right_answer(root, "004")["1a"], "costs 10%", "one short", "Score: 9 / 10"):
        assert told in story
    assert json.loads(exgen("history", "hw1", "004", "--json").stdout)["score"] == 9

    # Marking everything again changes nothing. Bob starts over, and Eve is excused.
    exgen("grade", "hw1", "in")
    assert gradebook(exgen) == final
    exgen("reissue", "hw1", code=2)
    exgen("reissue", "hw1", "002", "--discard-marks")
    assert gradebook(exgen)["002"] == 0
    exgen("build", "hw1", "--format", "markdown")
    exgen("grade", "hw1", fill(root, "002"))
    exgen("extend", "hw1", "005", "--excuse")
    exgen("release", "hw1", "--early")
    assert gradebook(exgen) == final | {"005": None}


def spawn(root, *args):
    command = [sys.executable, "-c", "from exgen.cli import main; main()", *args]
    return subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def kill_then_race(root, *args):
    """Kill a command once it has stored something, then run it twice at once."""
    with open_course(root) as course, course.store.reading() as connection:

        def stored():
            return connection.exec_driver_sql("SELECT count(*) FROM events").scalar()

        before, victim = stored(), spawn(root, *args)
        while stored() == before and victim.poll() is None:
            time.sleep(0.01)
        victim.kill()
        victim.communicate()
    for process in [spawn(root, *args) for _ in range(2)]:
        errors = process.communicate()[1]
        assert process.returncode == 0, errors


def test_killing_a_command_or_running_two_at_once_loses_and_doubles_nothing(exgen, tmp_path, database_url, monkeypatch):
    root, ids = tmp_path, [f"{number:03}" for number in range(130)]  # two transactions' worth
    exgen("init", root, "--timezone", "America/New_York")
    if database_url:
        monkeypatch.setenv("EXGEN_DATABASE_URL", database_url)
    start(exgen, root, "".join(f"{id},Student {id}\n" for id in ids))
    (root / "assignments/hw1.yaml").write_text("problems: [coins]")

    kill_then_race(root, "build", "hw1", "--format", "markdown")
    for id in ids:
        fill(root, id, right_answer(root, id))
    kill_then_race(root, "grade", "hw1", "in", "--format", "none")
    assert gradebook(exgen) == dict.fromkeys(ids, 0)
    (root / "problems/coins.yaml").write_text(COINS.replace("2^n - 1", "2^n"))
    kill_then_race(root, "regrade", "hw1", "--apply")
    assert gradebook(exgen) == dict.fromkeys(ids, 1)

    with open_course(root) as course:
        records = read_records(course, "hw1", holders(course, "hw1")).values()
    stories = {tuple(type(event).__name__ for event in record.events) for record in records}
    assert stories == {("Issued", "HandedIn", "Attempt", "Rekeyed", "Remarked")}
