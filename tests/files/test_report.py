import re

import pytest


def test_the_report_finds_what_was_planted(empty):
    ids = [f"s{n:02}" for n in range(20)]
    empty.run("roster", "import", empty.write("class.txt", "\n".join(f"{id},<b>Student</b>" for id in ids)))
    empty.build()
    changes = {"s00": empty.key("s01")}
    for id in ids[2:8]:
        key = empty.key(id)
        changes[id] = {"1a": str(int(key["1a"]) // 2 + 2), "3a": str(3 * int(key["3a"]))}
    for id in ids[:-1]:
        empty.write(f"in/{id}.txt", empty.answers(id, changes.get(id, {})))
    empty.grade("in")
    before = empty.scores()

    result = empty.json("report")
    (report,) = result["assignments"]
    assert (report["handed_in"], report["absent"], report["median"]) == (19, 1, 100)
    assert (report["distribution"][6], report["distribution"][9]) == (6, 12)
    assert [part["label"] for part in report["parts"]] == ["1a", "1b", "2a", "2b", "3a", "3b"]
    assert report["parts"][0]["mean"] == pytest.approx(12 / 19)
    assert report["parts"][0]["discrimination"] > 0.3
    assert {topic["tags"][0]: topic["problems"] for topic in report["topics"]} == {"easy": 2, "hard": 1}
    assert [(each["sort"], each["students"]) for each in report["mistakes"]] == [("Multiply, do not add.", 6)]
    assert (report["unexplained"][0]["sort"], report["unexplained"][0]["students"]) == ("3 × the key", 6)
    (copied,) = report["copying"]
    assert (copied["student"], copied["classmate"]) == ("<b>Student</b> (s00)", "<b>Student</b> (s01)")
    assert copied["chance"] < 0.05
    assert empty.scores() == before

    page = (empty.root / result["file"]).read_text(encoding="utf-8")
    assert "<svg" in page
    assert "&lt;b&gt;Student&lt;/b&gt; (s01)" in page
    assert not re.search(r"<script|<link|src=|url\((?!#)", page)


def test_exam_versions_are_not_taken_for_copying(course):
    course.build("--versions", "2")
    rows = [",".join([id, "A", *course.key("version-A").values()]) for id in course.scores()]
    course.grade(course.write("exam.csv", "\n".join(["id,version,1a,1b,2a,2b,3a,3b", *rows])))
    (report,) = course.json("report", "hw1")["assignments"]
    assert (report["handed_in"], report["compared"]) == (5, 0)


def test_a_report_before_anything_is_handed_in(course):
    course.run("report", "hw1")
    assert "Nothing has been handed in" in (course.root / "reports" / "hw1.html").read_text(encoding="utf-8")


def test_a_version_that_everybody_failed_is_reported(empty):
    ids = [f"s{n:02}" for n in range(16)]
    empty.run("roster", "import", empty.write("class.txt", "\n".join(ids)))
    empty.build("--versions", "2")
    answers = {"A": empty.key("version-A")["3a"], "B": "1"}
    rows = [f"{id},{letter},{answers[letter]}" for id, letter in zip(ids, "AB" * 8, strict=True)]
    empty.grade(empty.write("exam.csv", "\n".join(["id,version,3a", *rows])))
    (hard,) = empty.json("report")["assignments"][0]["hard"]
    assert (hard["part"], hard["right"], hard["students"], hard["others_right"]) == ("3a times-7", 0, 8, 8)
    assert hard["instances"] == f"a = {int(empty.key('version-B')['3a']) // 7}"
