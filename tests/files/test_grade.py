import csv
import io

import pytest

JOSE, MAX, ZOE, IPEK, HONG = "0012345", "mmuster", "0100200", "0098001", "0000742"
LABELS = ["1a", "1b", "2a", "2b", "3a", "3b"]


def table(*rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def messages(summary):
    return " | ".join(item["message"] for item in summary["review"])


def test_a_folder_is_marked_blank_differs_from_absent_and_importing_twice_changes_nothing(course):
    course.write("in/a.txt", course.answers(JOSE).replace("\n", "\r\n").encode("utf-16"))
    course.write("in/deep/b.txt", course.answers(MAX, {"1a": "1", "2a": "3^^"}))
    course.write("in/c.txt", course.blank(ZOE))
    course.write(f"in/{IPEK}.docx", b"PK\x03\x04 cut short")
    course.write("in/.DS_Store", b"\0\0")
    first = course.grade("in")
    assert (first["marked"], first["unmarked"], first["absent"]) == (3, 1, [HONG])
    assert first["answers"] == {"correct": 10, "blank": 6, "incorrect": 1, "unreadable": 1}
    assert sorted(item["student"] for item in first["review"]) == [IPEK, MAX]
    book = course.json("gradebook")
    assert course.scores() == {JOSE: 6, MAX: 4, ZOE: 0, IPEK: None, HONG: None}
    second = course.grade("in")
    assert (second["marked"], second["unchanged"], second["review"]) == (0, 3, first["review"])
    assert course.json("gradebook") == book


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("student: 0012345", "student: 12345", "not one student"),
        ("student: 0012345", "student: mmuster", "was not issued to mmuster"),
        ("sheet:", "# sheet:", "no sheet code"),
        ("sheet:", "sheet: latest\n#", "no sheet code"),
        ("assignment: hw1", "assignment: hw2", "for hw2"),
        ("assignment: hw1", "student: mmuster", "more than one student"),
    ],
)
def test_a_file_that_is_not_bound_to_its_sheet_goes_to_review_unscored(course, old, new, message):
    assert message in messages(course.grade(course.write("a.txt", course.answers(JOSE).replace(old, new))))
    assert set(course.scores().values()) == {None}


def test_a_doubtful_answer_waits_while_the_rest_are_marked(course):
    key = course.key(JOSE)
    text = "Sorry it is late\n" + course.answers(JOSE, {"2a": f"{int(key['2a']) + 3}\n-3"}) + "1a: 5\n"
    summary = course.grade(course.write("a.txt", text))
    for message in ("1a is answered more than once", "2a runs over several lines", "Sorry it is late"):
        assert message in messages(summary)
    assert course.json("gradebook")[0]["scores"]["hw1"] == {"score": 4, "out_of": 6, "waiting": 3}


def test_an_lms_zip(course, zipped):
    attempt = "Set 1_ghong_attempt_2027-03-10-12-00-00"
    members = {
        "José Ejemplo_7_assignsubmission_file/answers.txt": course.answers(JOSE),
        "__MACOSX/._answers.txt": b"\0\5\26\7",
        "mustermannmax_LATE_1102_501_work.zip": zipped({"hw/answers.txt": course.answers(MAX), "hw/.DS_Store": ""}),
        "mustermannmax_LATE_1102_502_working.pdf": "%PDF-1.7",
        f"{attempt}.txt": "Name: Hong\nDate Submitted: today",
        f"{attempt}_answers.txt": course.answers(HONG),
        "oplaceholderzoe_1103_503_answers.txt": course.answers(HONG, {"1a": "2"}),
        "ornekipek_1104_504_answers.docx": zipped({"[Content_Types].xml": ""}),
        "marks.csv": f"id,1a mark\n{ZOE},1\n",
        "huge.txt": "0" * 5_000_000,
    }
    summary = course.grade(course.write("submissions.zip", zipped(members)), course.write("cut.zip", b"PK\x03\x04"))
    assert course.scores() == {JOSE: 6, MAX: 6, HONG: 6, ZOE: None, IPEK: None}
    assert len(summary["review"]) == 5
    for message in (f"came from {ZOE}", "Word", "name it on the command line", "too large for", "damaged"):
        assert message in messages(summary)
    assert "working.pdf" in summary["notes"][0]


def test_a_zip_of_zips_is_not_followed_for_ever(course, zipped):
    nested = zipped({"a.zip": zipped({"b.zip": zipped({"c.txt": course.answers(JOSE)})})})
    assert "inside a zip" in messages(course.grade(course.write("all.zip", nested)))


def test_assistants_type_in_versions_answers_and_hand_marks(course):
    course.build("--versions", "2")
    a, b = (list(course.key(f"version-{letter}").values()) for letter in "AB")
    rows = table(
        ["Midterm"],
        ["Student ID", "Version", *LABELS, "3b mark"],
        [JOSE, "A", *a, ""],
        [MAX, "b", *b[:5], "", "0,5"],
        [ZOE, "A", *b, ""],
        [IPEK, "C", *a, ""],
        [HONG, *[""] * 8],
        separator=";",
    )
    summary = course.grade(course.write("exam.csv", rows))
    assert course.scores() == {JOSE: 6, MAX: 5.5, ZOE: None, IPEK: None, HONG: None}
    assert "6 are right for B" in messages(summary)
    assert "no version C" in messages(summary)
    assert summary["absent"] == [HONG]


def test_a_forms_export_with_a_date_made_of_an_answer(course, workbook):
    header = ["ID", "Completion time", "Email", *(f"{label}. What is it?" for label in LABELS), "Points - 1a. What"]
    key = list(course.key(JOSE).values())
    row = [1, "", "JEjemplo@example.edu", int(key[0]), ("date", 46389), *key[2:], 0]
    summary = course.grade(course.write("form.xlsx", workbook([header, row])))
    assert "1b into a date" in messages(summary)
    assert course.scores()[JOSE] == 5


def test_google_forms_questions_are_matched_in_order_or_by_name(course):
    header = ["Timestamp", "Username", "Total score", *(f"Why {n}?{end}" for n in "uvwxyz" for end in ("", " [Score]"))]
    row = ["now", "ghong@example.edu", "0 / 6", *(cell for text in course.key(HONG).values() for cell in (text, "0"))]
    assert "'Why z?' was read as 3b" in course.grade(course.write("form.csv", table(header, row)))["notes"][-1]
    assert course.scores()[HONG] == 6
    short = course.write("short.csv", table(["Email", "How many?"], ["iornek@example.edu", course.key(IPEK)["2a"]]))
    assert "--column" in course.grade(short, code=1)["refused"][0]
    course.grade(short, "--column", "How many?=2a")
    assert course.scores()[IPEK] == 1


def test_moodle_responses_hold_a_problem_in_each_column(course):
    key = course.key(JOSE)
    cells = [f"part 1: {key[f'{n}a']}; part 2: {key[f'{n}b']}" for n in "12"]
    header = ["Last name", "First name", "Email address", "Started", "Grade/10.00", *(f"Response {n}" for n in "123")]
    summary = course.grade(
        course.write("r.csv", table(header, ["E", "J", "jejemplo@example.edu", "", "0", *cells, "-"]))
    )
    assert (course.scores()[JOSE], summary["review"]) == (4, [])


def test_canvas_attempts_are_taken_oldest_first_and_its_ids_are_not_student_numbers(course):
    course.run("roster", "import", course.write("more.csv", "id,name\n1102,Somebody Else\n"))
    course.write("assignments/hw1.yaml", "title: Set 1\nscore: last\nproblems: [times-2, times-3, times-7]\n")
    header = ["name", "id", "sis_id", "submitted", "attempt", "9001: 1a How many?", "1.0", "score"]
    rows = [["Max", "1102", "", "", n, text, "0.0", "0.0"] for n, text in (("2", course.key(MAX)["1a"]), ("1", "4"))]
    course.grade(course.write("analysis.csv", table(header, *rows)))
    assert (course.scores()[MAX], course.scores()["1102"]) == (1, None)


def test_a_row_shifted_by_a_stray_comma_is_not_marked(course):
    assert "more cells" in messages(course.grade(course.write("t.csv", f"id,1a,1b\n{JOSE},0,5,7\n")))
    assert course.scores()[JOSE] is None


def test_a_row_with_no_student_goes_to_review(course):
    assert "names no student" in messages(course.grade(course.write("t.csv", f"id,1a\n,5\n{JOSE},6\n")))


def test_a_cell_of_two_lines_is_not_run_together(course):
    assert "several lines" in messages(course.grade(course.write("t.csv", f'id,1a\n{JOSE},"5\n-3"\n')))


def test_a_table_is_marked_while_a_problems_file_is_broken(course):
    course.write("problems/times-2.yaml", "title: [")
    course.grade(course.write("t.csv", f"id,1a\n{JOSE},{course.key(JOSE)['1a']}\n"))
    assert course.scores()[JOSE] == 1


def test_staff_give_the_time_of_late_work(course):
    rules = "due: 2020-03-10 23:59\nlate: {per_day: 50%, days: 1}\n"
    course.write("assignments/hw1.yaml", f"title: Set 1\n{rules}problems: [times-2, times-3, times-7]\n")
    course.grade(course.write("a.txt", course.answers(JOSE)))
    course.grade(course.write("b.txt", course.answers(MAX)), "--at", "2020-03-11 09:00")
    assert (course.scores()[JOSE], course.scores()[MAX]) == (6, 3)


def test_a_feedback_sheet_explains_the_marks_and_holds_no_key_before_release(course):
    key = course.key(JOSE)
    changes = {"1a": str(int(key["1a"]) // 2 + 2), "2a": "<script>", "3a": "1"}
    course.run("grade", "hw1", course.write("a.txt", course.answers(JOSE, changes)))
    (sheet,) = (course.root / "feedback" / "hw1").iterdir()
    page = sheet.read_text(encoding="utf-8")
    assert sheet.name == f"{JOSE}.html"
    assert "Multiply, do not add." in page
    assert "&lt;script&gt;" in page
    assert "SOLUTION" not in page
    course.run("release", "hw1")
    course.run("grade", "hw1")
    assert "SOLUTION" in sheet.read_text(encoding="utf-8")


def test_an_empty_folder_is_a_refusal(course):
    (course.root / "in").mkdir()
    assert "nothing to mark" in course.run("grade", "hw1", "in", code=1).stderr


def test_review_can_accept_a_doubtful_answer_and_it_does_not_come_back(course):
    key = course.key(JOSE)
    path = course.write("a.txt", course.answers(JOSE, {"1a": "5"}) + f"1a: {key['1a']}\n")
    (item,) = course.grade(path)["review"]
    course.run("review", item["id"], "--accept")
    assert (course.grade(path)["review"], course.scores()[JOSE]) == ([], 6)


def test_review_can_retype_what_a_spreadsheet_made_a_date(course):
    table = course.write("a.csv", f"id,1a,1b\n{JOSE},,02-Jan\n")
    (item,) = course.grade(table)["review"]
    assert "into a date" in course.run("review", item["id"], "--student", JOSE, code=1).output
    course.run("review", item["id"], "--retype", course.key(JOSE)["1b"])
    assert (course.grade(table)["review"], course.scores()[JOSE]) == ([], 1)


def test_a_versions_feedback_sheet_goes_to_the_student_who_sat_it(course):
    course.build("--versions", "2")
    text = course.answers("version-B").replace("student: ", f"Student ID: {JOSE}")
    (sheet,) = course.json("grade", "hw1", course.write("a.txt", text), "--format", "markdown")["feedback"]
    assert "José Ejemplo Núñez" in (course.root / sheet).read_text(encoding="utf-8")
    assert course.scores()[JOSE] == 6


def test_review_shows_a_choices_options(course):
    course.write("problems/sky.yaml", "title: Sky\nparts:\n  a: {kind: choice, options: [blue, red], reference: red}")
    course.write("assignments/hw1.yaml", "problems: [sky]")
    course.build()
    course.grade(course.write("a.txt", course.blank(JOSE) + "1a: rde\n"))
    assert f"{course.key(JOSE)['1a']}. red" in course.run("review", "1").stdout


def test_a_workbook_is_read_if_just_one_of_its_sheets_fits(course, workbook):
    people, notes = [["id", "name"], ["77", "Ann Lee"]], [["Remember the room"], ["and the chalk"]]
    answers = [["id", "1a"], [JOSE, course.key(JOSE)["1a"]]]
    summary = course.grade(course.write("a.xlsx", workbook(people, Notes=notes, Answers=answers)))
    assert (course.scores()[JOSE], ["Left out: Sheet" in note for note in summary["notes"]]) == (1, [True, True])
    assert (
        "(Class, More)" in course.grade(course.write("b.xlsx", workbook(answers, More=answers)), code=1)["refused"][0]
    )
    assert "No sheet" in course.grade(course.write("c.xlsx", workbook(people, Notes=notes)), code=1)["refused"][0]
    assert course.json("roster", "import", course.write("d.xlsx", workbook(notes, People=people)))["joined"] == ["77"]
