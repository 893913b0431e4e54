import json

import pytest

from exgen.course.starting import ready_assignments
from exgen.problems import catalogue


@pytest.mark.parametrize("name", ready_assignments())
def test_a_ready_assignment_builds_and_its_keys_earn_full_marks(exgen, tmp_path, name):
    exgen("init", ".", "--with", name)
    (tmp_path / "class.csv").write_text("id,name\n01,Ada Sample\n02,Bo Sample\n")
    exgen("roster", "import", "class.csv")
    exgen("build", name, "--format", "html")
    exgen("grade", name, *tmp_path.glob(f"keys/{name}/*.key.txt"))
    scores = [row["scores"][name] for row in json.loads(exgen("gradebook", "--json").stdout)]
    assert [score["score"] for score in scores] == [score["out_of"] for score in scores]
    assert len(scores) == 2


def test_the_gallery_has_every_problem(exgen, tmp_path):
    assert json.loads(exgen("gallery", "--json").stdout)["problems"] == list(catalogue())
    assert "Sample size from the Occam bound" in (tmp_path / "gallery.html").read_text("utf-8")
    exgen("gallery", "--out", "gallery.pdf")
    assert (tmp_path / "gallery.pdf").read_bytes().startswith(b"%PDF")
