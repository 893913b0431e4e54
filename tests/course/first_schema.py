"""Writes tests/data/first-schema.zip: a course with every kind of event, which every later exgen must open.

Run it as `python -m tests.course.first_schema`, and never again once that schema has been released.
"""

import json
import os
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from exgen.course import adjusting, schema, snapshots
from exgen.course.issuing import issue_versions
from exgen.course.papers import Paper, mark_papers
from exgen.course.regrading import regrade
from exgen.course.reissuing import Reissue
from exgen.course.scores import scores
from tests.course.conftest import Term

FILE = Path(__file__).parents[1] / "data" / "first-schema.zip"


def play(term):
    course = term.course
    term.assign("[chain, square, colour, essay]", due="2999-01-01", late="{per_day: 10%}")
    term.edit("problems/square.yaml", "k^2", "k^3")
    for label, text in [("1a", 5), ("1b", 12), ("2a", int(term.params("2a")["k"]) ** 2), ("4a", "Because.")]:
        term.send(label, text)
    term.edit("problems/square.yaml", "k^3", "k^2")
    list(regrade(course, term.hw, apply=True))
    term.send("3a", term.keys("bob")["3a"], "bob", at="2999-01-03 12:00")
    list(Reissue(course, term.hw, ["bob"], ["chain"]))
    adjusting.override(course, term.hw, "bob", "4a", Fraction(5, 2), note="Heard in person.", by="staff")
    adjusting.extend(course, term.hw, "bob", adjusting.later_by(term.hw, 1))
    adjusting.add_attempts(course, term.hw, "bob", 1, "3a")
    term.issue("cy")

    term.write("assignments/exam.yaml", "problems: [square]")
    exam = course.assignment("exam")
    _, b = issue_versions(course, exam, 2)
    rows = [Paper("exam.csv", (id,), term.keys_of(b), version="B") for id in ("ann", "nobody")]
    list(mark_papers(course, exam, rows))
    adjusting.excuse(course, exam, "bob")


def main():
    assert schema.REVISION == "0001", "this is no longer the first schema"
    with TemporaryDirectory() as folder:
        os.environ["EXGEN_HOME"] = folder
        term = Term(Path(folder, "course"), None)
        play(term)
        expected = [{}, {}, {}]
        for assignment in term.course.assignments():
            for row, score in zip(expected, scores(term.course, assignment), strict=True):
                row[assignment.name] = None if score.points is None else float(score.points)
        snapshots.write_archive(term.root, term.course.store, FILE, compress=True)
        term.course.store.close()
    with ZipFile(FILE, "a") as archive:
        archive.writestr("gradebook.json", json.dumps(expected))
    FILE.chmod(0o644)


if __name__ == "__main__":
    main()
