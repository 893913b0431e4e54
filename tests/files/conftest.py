import io
import json
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from exgen.course.answer_file import read_answers

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.fixture
def zipped():
    def make(members):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return data.getvalue()

    return make


@pytest.fixture
def workbook(zipped):
    """An xlsx file of text, numbers, ("date", days) and ("error", text)."""

    def cell(value):
        match value:
            case str():
                return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
            case ("date", days):
                return f'<c s="1"><v>{days}</v></c>'
            case ("error", text):
                return f'<c t="e"><v>{text}</v></c>'
        return f"<c><v>{value}</v></c>"

    def relations(kind, *targets):
        links = (f'<Relationship Id="{target}" Type="{RELATIONS}/{kind}" Target="{target}"/>' for target in targets)
        return f"<Relationships>{''.join(links)}</Relationships>"

    def worksheet(rows):
        cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        return f"<worksheet {MAIN}><sheetData>{cells}</sheetData></worksheet>"

    def make(rows, **more):
        pages = {"Class": rows, **more}
        sheets = "".join(f'<sheet name="{name}" sheetId="1" r:id="worksheets/{name}.xml"/>' for name in pages)
        formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs>'
        return zipped(
            {
                "_rels/.rels": relations("officeDocument", "xl/workbook.xml"),
                "xl/_rels/workbook.xml.rels": relations("worksheet", *(f"worksheets/{name}.xml" for name in pages)),
                "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{sheets}</sheets></workbook>',
                "xl/styles.xml": f"<styleSheet {MAIN}>{formats}</styleSheet>",
                **{f"xl/worksheets/{name}.xml": worksheet(page) for name, page in pages.items()},
            }
        )

    return make


PROBLEM = """\
title: Problem {n}
tags: [{tag}]
params:
  a: {{integer: [1000, 9000]}}
statement: Let $a = {{{{ a }}}}$.
parts:
  multiple:
    prompt: What is ${n}a$?
    kind: integer
    reference: {n} * a
    mistakes:
      - {{answer: {n} + a, feedback: "Multiply, do not add."}}
  share:
    prompt: What is ${n}/a$?
    kind: number
    reference: {n} / a
solution: SOLUTION
"""


@dataclass
class Class:
    """A course whose hw1, "Set 1", has three problems of two parts each, worth 6 points in all."""

    root: Path
    run: Callable

    def json(self, *args, code=0):
        return json.loads(self.run(*args, "--json", code=code).stdout)

    def write(self, name, content):
        (path := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def build(self, *args):
        self.run("build", "hw1", "--format", "markdown", *args)

    def blank(self, id):
        return (self.root / "sheets" / "hw1" / f"{id}.answers.txt").read_text(encoding="utf-8")

    def key(self, id):
        return read_answers(self.root / "keys" / "hw1" / f"{id}.key.txt").answers

    def answers(self, id, changes={}):  # noqa: B006
        return self.blank(id) + "".join(f"{label}: {text}\n" for label, text in {**self.key(id), **changes}.items())

    def grade(self, *args, code=0):
        return self.json("grade", "hw1", "--format", "none", *args, code=code)

    def scores(self):
        return {row["id"]: row["scores"]["hw1"]["score"] for row in self.json("gradebook")}


@pytest.fixture
def empty(exgen, tmp_path):
    course = Class(tmp_path, exgen)
    exgen("init", tmp_path)
    for n, tag in ((2, "easy"), (3, "easy"), (7, "hard")):
        course.write(f"problems/times-{n}.yaml", PROBLEM.format(n=n, tag=tag))
    course.write("assignments/hw1.yaml", "title: Set 1\nproblems: [times-2, times-3, times-7]\n")
    return course


@pytest.fixture
def course(empty):
    """With the five students of the LMS files, and their sheets."""
    for name in ("canvas_gradebook.csv", "brightspace_grades.csv"):
        empty.run("roster", "import", Path(__file__).parents[1] / "data" / "lms" / name)
    empty.build()
    return empty
