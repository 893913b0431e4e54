"""The README, and what holds for every page. Each area's own tests run the examples on its pages."""

import re
import shlex
from pathlib import Path

import click
import pytest

from exgen.cli import main
from exgen.problems import catalogue

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [path.relative_to(ROOT).as_posix() for path in sorted((ROOT / "docs").rglob("*.md"))]


def test_the_readmes_commands_and_problem_work(exgen, tmp_path):
    for line in re.findall(r"(?m)^\$ exgen (.*)", README):
        exgen(*shlex.split(line), input="quit\n")
    (tmp_path / "sample.yaml").write_text(re.search(r"```yaml\n(.*?)```", README, re.DOTALL)[1], encoding="utf-8")
    checked = exgen("check", "sample.yaml").stdout
    assert f"all {re.search(r'all ([0-9,]+) instances', README)[1]}" in checked
    assert "Errors: 0. Warnings: 0." in checked
    assert f"{len(catalogue())} problems" in README


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"({page})" not in README] == []


@pytest.mark.parametrize("page", ["README.md", *PAGES])
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", (ROOT / page).read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", ["README.md", *PAGES])
def test_commands_and_options_exist(page):
    context = click.Context(main)
    code = "\n".join(re.findall(r"```.*?```|`.*?`", (ROOT / page).read_text("utf-8"), re.DOTALL))
    for line in re.findall(r"(?m)(?:^|^\$ |`)exgen ([a-z][^`\n#]*)", code):
        words, command = line.split(), main
        while isinstance(command, click.Group) and words and not words[0].startswith(("-", ".")):
            command = command.get_command(context, words.pop(0))
            assert command, line
        known = {name for option in command.get_params(context) for name in option.opts + option.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= known, line
