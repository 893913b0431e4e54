import csv
import io
import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exgen.course.people import check_roster, list_people
from exgen.course.tables import mangled, parse_sheets, parse_table, read_sheets, safe_csv
from exgen.errors import ExgenError

LMS = Path(__file__).parents[1] / "data" / "lms"
EXPECTED = json.loads((LMS / "expected.json").read_text(encoding="utf-8"))["files"]


def people(data):
    listing = list_people(parse_sheets(data.encode() if isinstance(data, str) else data, "class.csv")[0])
    check_roster(listing)
    return [person for person, _ in listing.people]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_lms_file_gives_its_people(name):
    found = Counter(people((LMS / name).read_bytes()))
    assert len(found) == len(EXPECTED[name]["students"])
    for (person, rows), expected in zip(found.items(), EXPECTED[name]["students"], strict=True):
        assert rows == expected.get("attempts", 1)
        assert person.number == (expected.get("student_id") or "")
        for field in ("given", "family", "login", "email", "lms_id"):
            assert getattr(person, field) == (expected.get(field) or "")
        assert person.name == expected.get("name", f"{person.given} {person.family}".strip())


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "utf-8"), ("\t", "utf-16")])
def test_a_sheet_saved_again_with_a_title_and_empty_rows_gives_the_same_people(name, separator, encoding):
    header, *rows = (row.cells for row in read_sheets(LMS / name)[0].rows)
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Name", "Probability 101"], [], header, [""] * 3, *rows, []])
    assert people(text.getvalue().encode(encoding)) == people((LMS / name).read_bytes())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("007\n\n0042\n", [("007", "", ""), ("0042", "", "")]),
        ("ann@x.edu\nbo@x.edu", [("", "ann@x.edu", ""), ("", "bo@x.edu", "")]),
        ("Ann Lee\nSid\nRoy, Bo\n", [("", "", "Ann Lee"), ("", "", "Sid"), ("", "", "Bo Roy")]),
        ("007,Ann Lee\n008,Bo Roy\n", [("007", "", "Ann Lee"), ("008", "", "Bo Roy")]),
        ('007,"Lee, Ann"\n', [("007", "", "Ann Lee")]),
        ("alee,Ann Lee\nbroy\n", [("alee", "", "Ann Lee"), ("broy", "", "")]),
        ("Ann Lee <ann@x.edu>\n008 Bo Roy\n", [("", "ann@x.edu", "Ann Lee"), ("008", "", "Bo Roy")]),
        ("Ann Lee; 007; ann@x.edu\n", [("007", "ann@x.edu", "Ann Lee")]),
        ("name\nLee, Ann\n", [("", "", "Ann Lee")]),
        ("sep=;\n007;Ann\n", [("007", "", "Ann")]),
        ("id,name\n,Points\u00a0Possible\n007,Sum\n", [("007", "", "Sum")]),
        ("student\n007\n", [("007", "", "")]),
        ('id,name\n="007",Ann\n\'008,Bo\nTotal,\n', [("007", "", "Ann"), ("008", "", "Bo")]),
        ("Matrikelnummer;Name;Vorname\n007;Weiß;Max\n", [("007", "", "Max Weiß")]),
        ("id,name\r\n007,José Núñez\r\n".encode("cp1252"), [("007", "", "José Núñez")]),
    ],
)
def test_plain_lists(text, expected):
    assert [(person.number, person.email, person.name) for person in people(text)] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n,,\n", "is empty"),
        ("id,name\n", "lists no students"),
        ("id,name\n1.23457E+11,Ann\n", r"class.csv:2: .* a rounded number"),
        ("id,name,email\n007,Lee, Ann,ann@x.edu\n", "class.csv:2: This row has more cells"),
        ('id,name\n007,"Ann\n008,Bo\n', "class.csv:2: A quote"),
        ("007,123,Ann\n", "Start the file with a header"),
        ("Kod,Imię\n007,Ann\n008,Bo\n", "Start the file with a header"),
        (b"PK\x03\x04 cut short", "not a workbook"),
    ],
)
def test_a_damaged_list_is_refused_with_its_cause(text, message):
    with pytest.raises(ExgenError, match=message):
        people(text)


def test_a_workbooks_numbers_and_dates_come_as_text(workbook):
    rows = parse_sheets(
        workbook([["id", "1a"], [12345, 0.1], [1e17, ("date", 46389)], ["007", ("error", "#NAME?")]]), "x"
    )[0].rows
    assert [row.cells for row in rows[:3]] == [("id", "1a"), ("12345", "0.1"), ("1.00000000000000E+17", "2027-01-02")]
    assert rows[3].cells == ("007", "#NAME?")


@pytest.mark.parametrize(
    "cell", ["02-Jan", "Jan-02", "2. Jan", "1/2/2027", "02.01.2027", "2027-01-02 00:00:00", "1,2E+12"]
)
def test_what_a_spreadsheet_makes_of_an_answer_is_recognised(cell):
    assert mangled(cell)


@pytest.mark.parametrize("cell", ["1/2", "1/2/3", "1-2", "0.125", "1e12", "1.5E-07", "1 - 1/16", "2 marks"])
def test_an_ordinary_answer_is_not(cell):
    assert not mangled(cell)


def test_no_text_becomes_a_formula():
    assert (
        safe_csv([["=1+1", "+A1", "-x", "@SUM(1)", "\t=1", "Ann", -1.5]])
        == "'=1+1,'+A1,'-x,'@SUM(1),'\t=1,Ann,-1.5\r\n"
    )


@given(st.lists(st.lists(st.text('a1 ,;"\n'), min_size=3, max_size=3), max_size=4), st.sampled_from([0, 1, 2]))
def test_editing_a_column_changes_no_other(rows, column):
    text = io.StringIO()
    csv.writer(text).writerows([["id", "name", "mark"]] * 6 + rows)
    table = parse_table(text.getvalue().encode(), "x")
    assert table.edited(column, {}) == text.getvalue().encode()
    edited = parse_table(table.edited(column, {row.line: "7,5" for row in table.rows}), "x")
    assert [row.cells for row in edited.rows] == [
        (*r.cells[:column], "7,5", *r.cells[column + 1 :]) for r in table.rows
    ]
