"""`exgen check` on a whole course."""

import json


def test_a_courses_folder_stands_for_its_problems(exgen, tmp_path):
    exgen("init", "term")
    for ready in (tmp_path / "term/assignments").glob("*.yaml"):
        ready.unlink()
    (tmp_path / "term/assignments/hw.yaml").write_text("problems: [occam-sample-size]", "utf-8")
    exgen("new", "mine", cwd=tmp_path / "term")
    for folder, cwd in ((["term"], tmp_path), (["."], tmp_path / "term"), ([], tmp_path / "term")):
        reports = json.loads(exgen("check", *folder, "--instances", 5, "--json", cwd=cwd).stdout)
        assert {report["problem"] for report in reports} == {"mine", "occam-sample-size"}
