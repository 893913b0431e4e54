"""Staff's own slips: a mistyped cell, a forgotten time, files in the wrong order."""

import pytest

JOSE, MAX = "0012345", "mmuster"
LATE = "due: 2020-03-10 23:59\nlate: {per_day: 50%, days: 1}"
NEXT_DAY = ("--at", "2020-03-11 09:00")


def assign(course, rules, problems="[times-2, times-3, times-7]"):
    course.write("assignments/hw1.yaml", f"{rules}\nproblems: {problems}\n")


def typed(course, header, *cells, options=()):
    summary = course.grade(course.write("t.csv", f"id,{header}\n{JOSE},{','.join(map(str, cells))}\n"), *options)
    assert summary["review"] == []
    return course.scores()[JOSE]


@pytest.mark.parametrize("rules", ["attempts: 1", "score: best", "score: last"])
def test_a_corrected_cell_replaces_the_slip_however_often_it_changes(course, rules):
    assign(course, rules)
    right = course.key(JOSE)["1a"]
    assert [typed(course, "1a", text) for text in (right, 5, right, 5, 6, right)] == [1, 0, 1, 0, 0, 1]
    assert course.grade("t.csv")["unchanged"] == 1
    assert "Withdrawn: 1a '5'" in course.run("history", "hw1", JOSE).stdout


def test_an_old_table_replaces_a_newer_one_that_changed_another_cell(course):
    key = course.key(JOSE)
    rows = [(key["1a"], 5), (key["1a"], key["2a"]), (5, key["2a"]), (key["1a"], key["2a"])]
    assert [typed(course, "1a,2a", *row) for row in rows] == [1, 2, 1, 2]


def test_a_hand_mark_can_go_back_to_what_it_was(course):
    assert [typed(course, "1 mark", mark) for mark in (1, 2, 1)] == [1, 2, 1]


def test_assistants_who_share_out_the_columns_do_not_undo_each_other(course):
    key = course.key(JOSE)
    assert [typed(course, "1a,2a", *row) for row in ((key["1a"], ""), ("", key["2a"]), (key["1a"], ""))] == [1, 2, 2]


def test_a_corrected_row_is_as_late_as_it_was_and_another_time_makes_another_attempt(course):
    assign(course, LATE)
    key = course.key(JOSE)
    assert [typed(course, "1a", 5, options=NEXT_DAY), typed(course, "1a", key["1a"])] == [0, 0.5]
    assert typed(course, "1a", 6, options=("--at", "2020-03-11 10:00")) == 0.5


def test_follow_through_goes_by_the_corrected_cell(course):
    parts = "  a: {kind: integer, reference: 40}\n  b: {kind: integer, reference: a + 7}\n"
    course.write("problems/chain.yaml", f"title: Chain\nparts:\n{parts}")
    assign(course, "", "[chain]")
    course.build()
    assert typed(course, "sheet,1a,1b", code := course.blank(JOSE).split("sheet: ")[1][:9], 50, 57) == 1
    assert [typed(course, "sheet,1a", code, text) for text in (60, 50, 40)] == [0, 1, 1]


def test_a_row_put_right_in_its_table_stops_waiting_for_review(course):
    key = course.key(JOSE)
    assert len(course.grade(course.write("t.csv", f"id,1a,1b\n12345,{key['1a']},\n"))["review"]) == 1
    assert typed(course, "1a,1b", key["1a"], "") == 1
    assert len(course.grade(course.write("t.csv", f"id,1a,1b\n{JOSE},{key['1a']},02-Jan\n"))["review"]) == 1
    assert typed(course, "1a,1b", key["1a"], key["1b"]) == 2


def test_a_forms_rows_are_attempts_and_the_last_may_repeat_the_first(course):
    assign(course, "score: last")
    right = course.key(JOSE)["1a"]
    for texts, score in (([right], 1), ([right, 5], 0), ([right, 5, right], 1), ([right, 5, right], 1)):
        rows = "".join(f"today,jejemplo@example.edu,{text}\n" for text in texts)
        summary = course.grade(course.write("form.csv", f"Timestamp,Email,1a\n{rows}"))
        assert course.scores()[JOSE] == score
    assert summary["unchanged"] == 3


@pytest.mark.parametrize("names", [("a.txt", "a (1).txt"), ("a.txt", "a-1.txt"), ("try9/a.txt", "try10/a.txt")])
def test_a_students_files_are_marked_in_the_order_of_their_numbers(course, zipped, names):
    assign(course, "score: last")
    course.grade(
        course.write("in.zip", zipped({names[0]: course.answers(JOSE, {"1a": 5}), names[1]: course.answers(JOSE)}))
    )
    course.write(f"in/{names[0]}", course.answers(MAX, {"1a": 5})), course.write(f"in/{names[1]}", course.answers(MAX))
    course.grade("in")
    assert (course.scores()[JOSE], course.scores()[MAX]) == (6, 6)


def test_a_forgotten_time_is_put_right_by_withdrawing(course):
    assign(course, LATE + "\nattempts: 1")
    course.write("late/a.txt", course.answers(JOSE))
    course.write("late/b.txt", "student: nobody\n1a: 5")
    course.grade(course.write("later.txt", course.answers(MAX)))
    assert "taken as on time" in course.grade("late")["notes"][0]
    assert "exgen withdraw" in course.grade("late", *NEXT_DAY)["notes"][0]
    assert course.json("withdraw", "hw1", "--from", "late/")[0] == {
        "student": JOSE, "sources": ["late/a.txt"], "before": 6, "after": None
    }  # fmt: skip
    assert (course.json("review"), course.scores()[JOSE], course.scores()[MAX]) == ([], None, 6)
    assert len(course.grade("late", *NEXT_DAY)["review"]) == 1
    assert course.scores()[JOSE] == 3
    assert "No such hand-in" in course.run("withdraw", "hw1", "--from", "lat").output


def test_work_that_was_on_time_is_not_charged_for_being_graded_after_a_late_copy(course):
    assign(course, LATE)
    course.grade(course.write("late.txt", course.answers(JOSE)), *NEXT_DAY)
    [item] = course.grade(course.write("first.txt", course.answers(JOSE, {"1a": 5})))["review"]
    assert item["reason"] == "out-of-order"
    course.run("withdraw", "hw1", JOSE)
    course.grade("first.txt")
    assert (course.grade("late.txt", *NEXT_DAY)["review"], course.scores()[JOSE]) == ([], 5.5)
    [item] = course.grade(course.write("third.txt", course.answers(JOSE, {"2a": 5})))["review"]
    course.run("review", item["id"], "--accept")
    assert course.json("review") == []


def test_withdrawing_takes_later_hand_ins_too_and_keeps_overrides(course):
    course.grade(course.write("a.txt", course.blank(JOSE) + f"1a: {course.key(JOSE)['1a']}\n1b: +*\n"))
    course.run("override", "hw1", JOSE, "0.5", "--part", "3a", "--note", "why")
    course.grade(course.write("t.csv", f"id,2a,3a mark\n{JOSE},{course.key(JOSE)['2a']},1\n"))
    course.grade(course.write("c.txt", course.answers(JOSE, {"1b": ""})))
    [taken] = course.json("withdraw", "hw1", "--from", "t.csv")
    assert [source.rpartition("/")[2] for source in taken["sources"]] == ["t.csv:2", "c.txt"]
    assert (taken["before"], taken["after"]) == (5, 1.5)
    assert course.json("withdraw", "hw1", JOSE)[0]["after"] == 0.5
    assert (course.json("review"), "Settled" in course.run("review", "1").stdout) == ([], True)


def test_a_paper_given_to_the_wrong_student_in_review_comes_back_once_withdrawn(course):
    [item] = course.grade(course.write("t.csv", f"id,1a\nwho,{course.key(JOSE)['1a']}\n"))["review"]
    course.run("review", item["id"], "--student", MAX)
    course.run("withdraw", "hw1", MAX)
    [item] = course.grade("t.csv")["review"]
    course.run("review", item["id"], "--student", JOSE)
    assert (course.scores()[JOSE], course.scores()[MAX]) == (1, None)


def test_no_feedback_sheet_outlives_its_mark(course):
    [sheet] = course.json("grade", "hw1", course.write("a.txt", course.answers(JOSE)))["feedback"]
    course.run("withdraw", "hw1", JOSE)
    course.run("grade", "hw1")
    assert not (course.root / sheet).exists()


def test_a_marked_file_is_no_news_after_its_student_has_left(course):
    course.grade(course.write("a.txt", course.answers(JOSE)))
    course.run("roster", "drop", JOSE)
    assert course.grade("a.txt")["review"] == []


def test_the_gradebook_warns_of_a_problem_added_after_marking(course):
    course.grade(course.write("a.txt", course.answers(JOSE)))
    assert course.run("gradebook").stderr == ""
    assign(course, "", "[times-2, times-3, times-7, times-7]")
    assert f"not on the sheet of {JOSE}, for whom" in course.run("gradebook").stderr


def test_an_extension_says_what_it_does_to_the_score(course):
    assign(course, LATE)
    course.grade(course.write("a.txt", course.answers(JOSE)), *NEXT_DAY)
    assert "the score is now 6 / 6" in course.run("extend", "hw1", JOSE, "--days", "1").stdout


@pytest.mark.parametrize("name", ["12345", "josé", "Núñez, José"])
def test_a_name_or_an_id_without_its_zeros_gets_a_suggestion(course, name):
    assert f"Did you mean José Ejemplo Núñez ({JOSE})?" in course.run("history", "hw1", name, code=1).output
