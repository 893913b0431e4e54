import json
from pathlib import Path


def test_the_demo_runs_a_course_and_can_run_again(exgen, tmp_path):
    course = tmp_path / "exgen-demo"
    assert str(course.resolve()) in exgen("demo").stdout
    book = json.loads(exgen("gradebook", "--json", cwd=course).stdout)
    scores = [student["scores"]["hw1"]["score"] for student in book]
    assert len(scores) == 30
    assert scores.count(None) == 1
    assert len(set(scores)) > 3
    assert json.loads(exgen("review", "--json", cwd=course).stdout)
    for folder in ("sheets", "keys"):
        assert len(set(map(Path.read_bytes, (course / folder / "hw1").glob("*.pdf")))) == 30
    assert len({path.read_text("utf-8").partition("1a:")[2] for path in course.glob("keys/hw1/*.key.txt")}) == 30
    exgen("demo")
    assert json.loads(exgen("gradebook", "--json", cwd=course).stdout) == book


def test_the_demo_leaves_other_folders_alone(exgen, tmp_path):
    (tmp_path / "thesis.txt").touch()
    assert "other files" in exgen("demo", ".", code=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
