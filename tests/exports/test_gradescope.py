"""The zip, unpacked and run as Gradescope's documentation says that it is."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from exgen.course.folder import open_course
from exgen.lms.exports import autograder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Linux")

ON_TIME, LATE, CLOSED = (f"2027-03-{day}T12:00:00.000000-08:00" for day in (10, 11, 12))
HOMEWORK = """
    due: 2027-03-10 23:59
    late: {flat: 50%, days: 1}
    attempts: 2
    problems: [chain, {id: build-shattered-set, points: 2}]
"""


class Gradescope:
    """One student's view: each run is given the results of the latest earlier submission only."""

    def __init__(self, archive, root):
        self.root, self.previous = root, []
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(root / "source")
            for member in zipped.infolist():
                (root / "source" / member.filename).chmod(member.external_attr >> 16)
        shutil.copy(root / "source/run_autograder", root)

    def borrow_python(self):
        """In place of setup.sh, which needs the network. Without `site`, the exgen under test cannot be imported."""
        python = self.root / "source/venv/bin/python"
        python.parent.mkdir(parents=True)
        python.write_text(f'#!/bin/sh\nPYTHONPATH="{sysconfig.get_path("purelib")}" exec "{sys.executable}" -S "$@"')
        python.chmod(0o755)
        return self

    def submit(self, files, at=ON_TIME, email="Ann@Example.edu", **user):
        at = at.replace(".000000", f".{len(self.previous):06}")
        for folder in ("submission", "results"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
            (self.root / folder).mkdir()
        for name, content in (files if isinstance(files, dict) else {"answers.txt": files}).items():
            (path := self.root / "submission" / name).parent.mkdir(exist_ok=True)
            if isinstance(content, Path):
                path.symlink_to(content)
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        metadata = {
            "created_at": at,
            "assignment": {"due_date": "2027-03-10T20:59:00.000000-08:00", "total_points": "4.0"},
            "users": [{"email": each, "id": 7, "name": "A Student", **user} for each in email.split()],
            "previous_submissions": self.previous,
        }
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata))
        if (self.root / "source/venv").exists():
            subprocess.run(["./run_autograder"], cwd=self.root, check=True)
        else:  # the same run, without the time that Python takes to start
            autograder.main(self.root)
        results = json.loads((self.root / "results/results.json").read_text())
        self.previous = [{**each, "results": {}} for each in self.previous]
        self.previous.append({"submission_time": at, "score": str(results["score"]), "results": results})
        return results


@pytest.fixture
def term(exgen, course, tmp_path):
    """Exports `hw`, and gives Gradescope and a function that fills in a student's answers file."""
    course(tmp_path, hw=HOMEWORK)
    roster = "id,name,email\n1,Ann Lee,ann@example.edu\n2,Bob Ray,bob@example.edu\n3,Cy Fox,\n"
    (tmp_path / "class.csv").write_text(roster)
    exgen("roster", "import", "class.csv")

    class Term:
        def export(self):
            self.output = exgen("export", "hw", "--to", "gradescope", "--out", "hw.zip").output
            exgen("build", "hw", "--format", "markdown")
            shutil.rmtree(tmp_path / "autograder", ignore_errors=True)
            return Gradescope(tmp_path / "hw.zip", tmp_path / "autograder")

        def keys(self, student=1):
            text = (tmp_path / f"keys/hw/{student}.key.txt").read_text(encoding="utf-8")
            return dict(re.findall(r"^(\d\w): (.*)", text, re.MULTILINE))

        def file(self, answers, student=1):
            blank = (tmp_path / f"sheets/hw/{student}.answers.txt").read_text(encoding="utf-8")
            return re.sub(r"(?m)^(\d\w): ?$", lambda line: f"{line[1]}: {answers.get(line[1], '')}", blank)

    return Term()


def test_it_marks_as_the_command_line_does_and_keeps_the_attempt_limit(term, exgen, tmp_path):
    site, keys = term.export().borrow_python(), term.keys()
    half = int(keys["1a"]) // 2
    first = site.submit(term.file({"1a": half, "1b": f"{half} + 7", "2a": "(("}))
    assert [test["score"] for test in first["tests"]] == [0, 1, 0]
    assert "follows from" in first["tests"][1]["output"]
    assert "No attempt was used" in first["output"]
    assert "half of it" not in json.dumps(first)  # it would give the key away while an attempt is left
    assert keys["1a"] not in json.dumps(first)

    files = [term.file({"1a": half, "1b": f"{half} + 7"}), term.file({"1a": 1, "2a": keys["2a"]})]
    second = site.submit({"answers.txt": files[1].encode("utf-16"), "working.pdf": b"%PDF-1.7"})
    assert "half of it" in second["tests"][0]["output"]
    third = site.submit(term.file(keys))
    assert "1a: No attempts are left" in third["output"]
    assert (second["score"], third["score"]) == (3, 3)

    for number, text in enumerate([*files, term.file(keys)]):
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
        exgen("grade", "hw", f"{number}.txt", "--format", "none")
    scores = {row["id"]: row["scores"]["hw"] for row in json.loads(exgen("gradebook", "--json").stdout)}
    assert (scores["1"]["score"], scores["1"]["out_of"]) == (3, sum(test["max_score"] for test in third["tests"]))


def test_only_the_signed_in_students_own_sheet_is_marked(term, tmp_path):
    site = term.export()
    assert "cannot be marked: 3." in term.output
    bobs = term.file(term.keys(2), student=2)
    for email, why in (
        ("ann@example.edu", "which is not yours"),
        ("eve@example.edu", "not on the course's roster"),
        ("ann@example.edu bob@example.edu", "submit on your own"),
    ):
        results = site.submit(bobs, email=email)
        assert (results["score"], results["output_format"]) == (0, "text")
        assert why in results["output"]
    assert site.submit(bobs, email="bob@example.edu")["score"] == 4
    with open_course(tmp_path) as course, zipfile.ZipFile(tmp_path / "hw.zip") as zipped:
        held = zipped.read("class.json").decode()
        assert course.secret.hex() not in held
        assert "Ann Lee" not in held


def test_deadlines_and_extensions_go_by_the_time_of_submission(term, exgen):
    exgen("extend", "hw", "2", "--until", "2027-03-13 23:59", "--note", "In hospital")
    site, keys = term.export(), term.keys()
    assert "hospital" not in (site.root / "source/class.json").read_text(encoding="utf-8")
    assert site.submit(term.file({"1a": keys["1a"]}))["score"] == 1
    assert site.submit(term.file(keys | {"2a": ""}), LATE)["score"] == 1.5
    closed = site.submit(term.file(keys), CLOSED)
    assert (closed["score"], "closed at" in closed["output"]) == (1.5, True)
    assert site.submit(term.file(keys), CLOSED, assignment={"due_date": "2027-03-13T00:00:00-08:00"})["score"] == 4
    site.previous = []
    assert site.submit(term.file(term.keys(2), 2), CLOSED, email="bob@example.edu")["score"] == 4


def test_results_that_were_lost_neither_reset_the_attempts_nor_take_marks_away(term):
    site, keys = term.export(), term.keys()
    lost = [{"submission_time": f"2027-03-0{day}T12:00:00-08:00", "score": "1.0", "results": None} for day in (1, 2)]
    site.previous = list(lost)
    results = site.submit(term.file(keys))
    assert (results["score"], "No attempts are left" in results["output"]) == (1, True)
    site.previous = [lost[0], {**lost[1], "score": None, "autograder_error": True}]
    assert site.submit(term.file(keys))["score"] == 4


def test_a_rerun_of_an_earlier_submission_takes_its_history_from_a_later_one(term):
    site, keys = term.export(), term.keys()
    files = [term.file({"1a": keys["1a"]}), term.file({"1b": 1}), term.file({"1b": keys["1b"]}), term.file(keys)]
    assert [site.submit(file)["score"] for file in files] == [1, 1, 2, 4]
    assert site.submit(files[2], site.previous[2]["submission_time"])["score"] == 2


def test_an_override_stands_though_a_lost_submission_had_more(term, exgen):
    exgen("override", "hw", "1", "1", "--note", "Copied")
    site = term.export()
    site.previous = [{"submission_time": "2027-03-01T12:00:00-08:00", "score": "4.0", "results": None}]
    assert site.submit(term.file(term.keys()))["score"] == 1


def test_a_repository_is_read_without_its_links_and_hidden_folders(term, tmp_path):
    site, keys = term.export(), term.keys()
    assert site.submit({"answers.txt": tmp_path / "keys/hw/1.key.txt"})["score"] == 0
    assert site.submit({"a.txt": term.file(keys), **{f".git/{number}": "" for number in range(201)}})["score"] == 4


def test_withheld_feedback_hand_marks_and_a_new_export(term, exgen, tmp_path, capsys):
    (tmp_path / "assignments/hw.yaml").write_text("feedback: after_due\nproblems: [chain, unmarkable]")
    site, keys = term.export(), term.keys()
    results = site.submit(term.file({"1a": keys["1a"], "1b": "5\n-3", "2c": "<b>Because</b>"}))
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert "1b: not marked, since it runs over several lines" in results["output"]
    assert not re.search("correct|union bound", json.dumps({**results, "tests": ""}), re.IGNORECASE)
    assert "Uses the union bound." in capsys.readouterr().out

    exgen("override", "hw", "1", "1", "--part", "2c", "--note", "Sound")
    exgen("reissue", "hw", "1", "--problem", "chain")
    again = term.export()
    again.previous = site.previous
    assert again.submit({})["score"] == 2


def test_a_roster_without_addresses_is_refused(exgen, course, tmp_path):
    course(tmp_path, hw="problems: [chain]")
    assert "email address" in exgen("export", "hw", "--to", "gradescope", "--out", "hw.zip", code=1).output


@pytest.mark.skipif(not os.environ.get("EXGEN_NO_SKIPS"), reason="setup.sh downloads packages, so only CI runs it")
def test_setup_installs_all_that_a_run_needs(term):
    site = term.export()
    subprocess.run(["bash", "source/setup.sh"], cwd=site.root, check=True)
    assert site.submit(term.file(term.keys()))["score"] == 4
