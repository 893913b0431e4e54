import csv
import io
from pathlib import Path

import pytest

from exgen.course.people import list_people
from exgen.course.tables import read_sheets

LMS = Path(__file__).parents[1] / "data" / "lms"
JOSE, MAX, ZOE, IPEK, HONG = "0012345", "mmuster", "0100200", "0098001", "0000742"


@pytest.fixture
def marked(course):
    """José has 5 of 6 and Max 6. İpek has an answer in review, and the others are absent."""
    course.write("in/a.txt", course.answers(JOSE, {"1a": "1"}))
    course.write("in/b.txt", course.answers(MAX))
    course.write("in/c.txt", course.answers(IPEK, {"1a": "(("}))
    course.grade("in")
    return course


def into(course, name, *args):
    export = course.write(name, (LMS / name).read_bytes())
    result = course.json("gradebook", "--into", export, *args)
    assert export.read_bytes() == (LMS / name).read_bytes()
    return Path(result["file"]), result["columns"][0]


def test_table_and_csv(marked):
    marked.run("roster", "import", marked.write("more.csv", "id,name\n9,=SUM(A1)\n"))
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(marked.run("gradebook", "--csv").stdout))}
    assert [rows[id]["hw1"] for id in (JOSE, HONG)] == ["5", ""]
    assert rows["9"]["name"] == "'=SUM(A1)"
    lines = {line.split()[0]: line.split()[-1] for line in marked.run("gradebook").stdout.splitlines()}
    assert [lines[id] for id in ("id", JOSE, IPEK, HONG)] == ["/6", "5", "5*", "-"]


def test_only_the_scores_change_in_each_lms_file(marked):
    blackboard = {'"7.50"': '"8.33"', '"Yes"_""_""': '"Yes"_""_"10.00"'}
    changes = {
        "canvas_gradebook.csv": {"01,7.50": "01,8.33", "01,,N/A": "01,10.00,N/A"},
        "canvas_gradebook_split_names_semicolon.csv": {"01;7,50": "01;8,33", "01;;N/A": "01;10,00;N/A"},
        "blackboard_gradecenter.csv": {old.replace("_", ","): new.replace("_", ",") for old, new in blackboard.items()},
        "blackboard_gradecenter.xls": {
            old.replace("_", "\t"): new.replace("_", "\t") for old, new in blackboard.items()
        },
        "brightspace_grades.csv": {"edu,7.5,": "edu,8.33,", "edu,,,,,#": "edu,10.00,,,,#"},
        "moodle_grades.csv": {"edu,7.00,10": "edu,5.00,10", "mmuster@example.edu,-": "mmuster@example.edu,6.00"},
    }
    for name, cells in changes.items():
        expected, encoding = (LMS / name).read_bytes(), "utf-16-le" if name.endswith("xls") else "utf-8"
        for old, new in cells.items():
            expected = expected.replace(old.encode(encoding), new.encode(encoding), 1)
        path, column = into(marked, name)
        assert path.read_bytes() == expected, name
        assert (column["created"], column["written"], len(column["replaced"])) == (False, 2, 1)
        assert column["kept"] == [f"İpek Işıl Örnekoğlu ({IPEK}): waiting for review"]


def test_a_new_column_goes_where_each_lms_takes_it(marked):
    headings = {
        "canvas_gradebook.csv": ("Quiz 9", "Assignments Current Points"),
        "brightspace_grades.csv": ("Quiz 9 Points Grade <Numeric MaxPoints:6>", "Calculated Final Grade Numerator"),
        "moodle_grades.csv": ("Quiz 9", "Course total (Real)"),
        "blackboard_gradecenter.xls": ("Quiz 9", ""),
    }
    for name, (title, following) in headings.items():
        table = read_sheets(into(marked, name, "--column", "Quiz 9")[0])[0]
        index = table.rows[0].cells.index(title)
        assert table.rows[0][index + 1] == following
        assert [row[index] for _, row in list_people(table).people] == ["5.00", "6.00", "", "", ""]
        others = [row.cells[:index] + row.cells[index + 1 :] for row in table.rows]
        assert others == [row.cells for row in read_sheets(LMS / name)[0].rows]
    assert read_sheets(marked.root / "canvas_gradebook.filled.csv")[0].rows[2][7] == "6.00"


def test_a_column_by_name_and_a_maximum_that_the_file_lacks(marked):
    path, _ = into(marked, "moodle_grades.csv", "--column", "quiz 1", "--out-of", "12")
    assert [row[7] for row in read_sheets(path)[0].rows[1:]] == ["10.00", "12.00", "-", "0.00", "6.67"]


def test_unmatched_students_are_reported_both_ways(marked):
    export = marked.write("book.csv", f"Student ID,Name,Set 1\n{JOSE},José,\n555,Max Mustermann-Weiß,3\n")
    (column,) = marked.json("gradebook", "--into", export)["columns"]
    assert (column["not_in_course"], column["not_in_file"]) == (["Max Mustermann-Weiß (555)"], [MAX, IPEK])


def test_refusals(marked):
    export = marked.write("book.csv", (LMS / "canvas_gradebook.csv").read_bytes())
    for args, message in {
        ("--out", export): "another name",
        ("--column", "Final Score"): "does not take grades",
        ("--column", "My Final Grade"): "Canvas ignores",
    }.items():
        assert message in marked.run("gradebook", "--into", export, *args, code=1).stderr
    assert export.read_bytes() == (LMS / "canvas_gradebook.csv").read_bytes()
