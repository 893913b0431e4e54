from itertools import permutations
from pathlib import Path

import pytest

LMS = Path(__file__).parents[1] / "data" / "lms"


def ids(course, *args):
    return sorted(person["id"] for person in course.json("roster", "list", *args))


def test_b47_an_excel_roster_keeps_its_zeros_and_accents_and_its_export_round_trips(empty):
    empty.run("roster", "import", empty.write("class.csv", "\ufeffid,name,email\r\n0012345,José Núñez,j@x.edu\r\n"))
    listed = [{"id": "0012345", "name": "José Núñez", "login": None, "email": "j@x.edu"}]
    assert empty.json("roster", "list") == listed
    empty.run("gradebook", "--out", "book.csv")
    assert empty.json("roster", "import", "book.csv")["unchanged"] == ["0012345"]
    assert empty.json("roster", "list") == listed


def test_every_lms_file_describes_the_same_five_people(course):
    for path in sorted(LMS.glob("*.[cx]*")):
        assert course.json("roster", "import", path)["joined"] == []
    assert ids(course) == ["0000742", "0012345", "0098001", "0100200", "mmuster"]


@pytest.mark.parametrize("names", list(permutations(["canvas_gradebook.csv", "moodle_grades.csv"])))
def test_a_login_and_its_address_are_one_person_where_the_names_agree(empty, names):
    for name in names:
        empty.run("roster", "import", LMS / name)
    listed = [(person["login"], person["email"]) for person in empty.json("roster", "list")]
    assert len(listed) == 5
    assert ("mmuster", "mmuster@example.edu") in listed


def test_a_shared_name_merges_nobody(empty):
    empty.run("roster", "import", empty.write("a.csv", "login,name\nwang1,Wei Wang\n"))
    result = empty.json("roster", "import", empty.write("b.csv", "email,name\nww@x.edu,Wei Wang\n"), code=1)
    assert (result["joined"], result["updated"]) == ([], [])
    assert "a name alone" in result["skipped"][0]
    assert empty.json("roster", "import", empty.write("c.csv", "login,name\nwang2,Wei Wang\n"))["joined"] == ["wang2"]


def test_a_duplicate_is_reported(empty):
    result = empty.json("roster", "import", empty.write("class.txt", "007,Ann\n008,Bo\n007,Cy\n"), code=1)
    assert result["joined"] == ["007", "008"]
    assert "more than once" in result["skipped"][0]


def test_an_id_that_lost_its_zeros_is_neither_matched_nor_added(course, workbook):
    before = ids(course)
    path = course.write("class.xlsx", workbook([["Student ID", "Name"], [12345, "José"]]))
    assert "leading zeros" in course.json("roster", "import", path, code=1)["skipped"][0]
    course.run("roster", "import", path, "--drop-missing", code=1)
    assert ids(course) == before


def test_a_first_list_with_short_ids_is_questioned(empty):
    path = empty.write("class.txt", "1234567\n2345678\n34567\n")
    assert "34567" in empty.json("roster", "import", path)["notes"][0]


def test_a_list_of_names_or_logins(course):
    assert course.json("roster", "import", course.write("a.txt", "jejemplo\nghong\n"))["unchanged"] == [
        "0012345",
        "0000742",
    ]
    result = course.json("roster", "import", course.write("b.txt", "Ann Lee\nZoë O'Placeholder\n"), code=1)
    assert result["joined"] == ["Ann Lee"]
    assert "a name alone" in result["skipped"][0]


def test_nobody_leaves_unless_told_to_and_their_work_comes_back_with_them(course):
    course.grade(course.write("max.txt", course.answers("mmuster")))
    short = course.write("class.txt", "0012345\n")
    assert "mmuster" in course.json("roster", "import", short)["unlisted"]
    assert "mmuster" in course.json("roster", "import", short, "--drop-missing")["left"]
    course.run("roster", "drop", "jejemplo")
    assert ids(course) == []
    assert len(ids(course, "--all")) == 5
    course.run("roster", "import", LMS / "canvas_gradebook.csv")
    assert course.scores()["mmuster"] == 6
