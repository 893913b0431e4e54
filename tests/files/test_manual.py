"""The commands and files that the pages on running a course show."""

import re
import shlex
from pathlib import Path

import pytest

from exgen.course.assignments import AssignmentSpec, EntrySpec, LateSpec
from exgen.course.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"
JOSE = "0012345"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"))


def commands(page):
    return [shlex.split(line, comments=True)[1:] for block in blocks(page, "sh") for line in block.splitlines()]


def test_course(exgen, tmp_path):
    init, *rest = commands("course.md")
    exgen(*init)
    root = tmp_path / "theory"
    for name, text in zip(("course.yaml", "assignments/hw2.yaml"), blocks("course.md", "yaml"), strict=True):
        (root / name).write_text(text, "utf-8")
    (root / "class.txt").write_text(f"{JOSE}\n0000742\n")
    for command in [["roster", "import", "class.txt"], ["build", "hw2", "--format", "markdown"], *rest]:
        exgen(*command, cwd=root)
    rows = exgen("gradebook", "hw2", cwd=root).stdout
    assert re.search(rf"0000742 +excused\n{JOSE} +1.5\n", rows), rows
    assert (tmp_path / "next-term/assignments/pac.yaml").exists()


@pytest.mark.parametrize("model", [Settings, AssignmentSpec, EntrySpec, LateSpec])
def test_every_field_is_described(model):
    page = (DOCS / "course.md").read_text("utf-8")
    assert [name for name, field in model.model_fields.items() if f"`{field.alias or name}`" not in page] == []


def test_printing_and_marking(course, zipped):
    course.write("assignments/midterm.yaml", "problems: [times-2]")
    course.write("templates/key.typ", blocks("printing.md", "jinja")[0])
    course.write("submissions.zip", zipped({"jose.txt": course.answers(JOSE)}))
    course.write("canvas.csv", (DOCS.parent / "tests/data/lms/canvas_gradebook.csv").read_bytes())
    course.run("roster", "drop", "0000742")  # whose name needs a font
    for command in commands("printing.md") + commands("marking.md"):
        course.run(*command)
    written = ["sheets/hw1.pdf", "sheets/midterm/version-D.pdf", f"sheets/large/{JOSE}.pdf"]
    written += [f"feedback/hw1/{JOSE}.html", "canvas.filled.csv", "reports/hw1.html"]
    assert [name for name in written if not (course.root / name).exists()] == []


def test_the_shell_completes_an_assignments_name(empty, monkeypatch):
    empty.write("assignments/exam.yaml", "")
    for name, value in {"_MAIN_COMPLETE": "bash_complete", "COMP_WORDS": "main grade h", "COMP_CWORD": "2"}.items():
        monkeypatch.setenv(name, value)
    assert empty.run().stdout == "plain,hw1\n"
