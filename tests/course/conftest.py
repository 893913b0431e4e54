from datetime import datetime
from fractions import Fraction
from textwrap import dedent
from zoneinfo import ZoneInfo

import pytest

from exgen.course import schema
from exgen.course.folder import open_course
from exgen.course.instances import load_instances
from exgen.course.issuing import issue_all
from exgen.course.scores import scores
from exgen.course.students import Student, enrol
from tests.sample import CHAIN, submit

PROBLEMS = {
    "chain": CHAIN,
    "square": """
        title: A square
        params:
          k: {integer: [11, 9999]}
        statement: Let $k = {{ k }}$.
        parts:
          value: {prompt: Square it., kind: integer, reference: k^2}
    """,
    "colour": """
        title: A choice
        parts:
          sky: {prompt: The sky?, kind: choice, options: [blue, green, red], reference: blue}
    """,
    "essay": """
        title: An essay
        parts:
          why: {prompt: Explain., kind: manual, reference: Any good reason., points: 4}
    """,
}


class Term:
    """A small course of three students, in New York's time zone."""

    def __init__(self, root, database_url):
        self.root = root
        database = f"database: {database_url}" if database_url else ""
        self.write("course.yaml", f"title: Test\ntimezone: America/New_York\n{database}\n")
        for id, text in PROBLEMS.items():
            self.write(f"problems/{id}.yaml", text)
        self.assign()
        self.course = open_course(root)
        enrol(self.course, [Student(number=id, name=id.title()) for id in ("ann", "bob", "cy")])

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(dedent(text).lstrip(), encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        (self.root / name).unlink()
        self.write(name, text.replace(old, new))

    def assign(self, problems="[chain, square]", **rules):
        lines = [f"{name}: {value}" for name, value in {"problems": problems, **rules}.items()]
        self.write("assignments/hw.yaml", "\n".join(lines))

    @property
    def hw(self):
        return self.course.assignment("hw")

    def issue(self, student="ann"):
        [issued] = issue_all(self.course, self.hw, [student])
        return issued

    def keys(self, student="ann"):
        return self.keys_of(self.issue(student))

    @staticmethod
    def keys_of(issued):
        return {
            label: key.typed
            for problem, solution in zip(issued.sheet.problems, issued.solutions, strict=True)
            for label, key in zip(problem.labels, solution.keys, strict=True)
        }

    def params(self, label, student="ann"):
        self.issue(student)
        [id] = [part.instance for part in self.score(student).parts if part.label == label]
        return load_instances(self.course, [id])[id].params

    @staticmethod
    def time(text):
        return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("America/New_York"))

    def send(self, label, text, student="ann", at=None, sheet=None):
        [outcome] = submit(self.course, self.hw, student, {label: str(text)}, sheet, at and self.time(at)).outcomes
        return outcome

    def score(self, student="ann"):
        [score] = scores(self.course, self.hw, [student])
        return score

    def revisions(self):
        """By student, the count that tells passback to look at a score again."""
        with self.course.store.reading() as connection:
            return {row.student: row.revision for row in connection.execute(schema.changed_scores.select())}

    def points(self, student="ann") -> Fraction | None:
        return self.score(student).points


@pytest.fixture
def term(tmp_path):
    term = Term(tmp_path, None)
    yield term
    term.course.store.close()


@pytest.fixture
def any_term(tmp_path, database_url):
    """The same course on each database."""
    term = Term(tmp_path, database_url)
    yield term
    term.course.store.close()
