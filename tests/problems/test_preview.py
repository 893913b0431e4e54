import subprocess
import sys
from urllib.parse import urljoin

import httpx
import pytest

PROBLEM = """\
title: Doubling
params: {n: {integer: [2, 400]}}
statement: What is twice ${{ n }}$?
parts:
  twice: {kind: integer, reference: 2n, verify: {formula: n + n}}
solution: It is ${{ twice }}$.
"""


@pytest.fixture
def preview(tmp_path):
    (tmp_path / "doubling.yaml").write_text(PROBLEM)
    command = [sys.executable, "-m", "exgen", "preview", "doubling.yaml", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().split()[2]
        process.kill()


def test_the_preview_takes_answers_steps_through_seeds_and_follows_edits(preview, browser, exgen, tmp_path):
    def key(seed):
        return exgen("show", "doubling.yaml", "--seed", seed, "--solution").stdout.split("Key: ")[1].split()[0]

    def sees(text):
        page.get_by_text(text).first.wait_for()

    assert httpx.get(urljoin(preview, "/")).status_code == 404  # keys are only at the unguessable path
    page = browser.new_page()
    page.goto(preview)
    page.locator("[name=part-twice]").fill(f"{key(1)} + 1")
    page.keyboard.press("Enter")
    sees("incorrect")
    page.get_by_text("Next").click()
    page.locator("[name=part-twice]").fill(key(2))
    page.keyboard.press("Enter")
    page.locator(".part .correct").wait_for()
    for old, new, shown in [("n + n", "n + 2", "Line 5:"), ("{{ n }}", "{{ m }}", "doubling.yaml:3")]:
        (tmp_path / "doubling.yaml").write_text(PROBLEM.replace(old, new))
        sees(shown)
    assert page.locator("main > div .error code").first.inner_text() == "m"
    (tmp_path / "doubling.yaml").write_text(PROBLEM.replace("What is twice", "Double"))
    sees("Double")
