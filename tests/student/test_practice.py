import json
import random
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from exgen.cli.practice_bank import open_bank
from exgen.cli.practice_record import Round, next_problem
from exgen.problems import catalogue, load_problem
from tests.server.hosting import FILES

GRID = """
    title: A grid
    parts:
      grid: {prompt: Count to four., kind: table, rows: 2, columns: 2, reference: [[1, 2], [3, 4]]}
"""


@pytest.fixture(autouse=True)
def course(tmp_path):
    random.seed(1)
    (tmp_path / "problems").mkdir()
    for name, text in (FILES | {"problems/grid.yaml": GRID}).items():
        if name.startswith("problems/"):
            (tmp_path / name).write_text(dedent(text), encoding="utf-8")
    (tmp_path / "course.yaml").write_text("title: Mine\ntimezone: UTC\n")


@pytest.fixture
def n(exgen):
    return int(json.loads(exgen("show", "chain", "--seed", 1, "--json").output)["params"]["n"])


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def strengths(exgen):
    return {row["tag"]: row["strength"] for row in json.loads(exgen("practice", "--progress", "--json").output)}


@pytest.mark.parametrize("id", catalogue())
def test_every_problem_can_be_reopened_by_its_code_and_answered(exgen, id):
    bank = open_bank()
    instance = bank.fresh(load_problem(bank.paths[id]), None)
    parts = zip(instance.question.parts, instance.solution.keys, strict=True)
    typed = ["Because.\n" if part.kind == "manual" else key.typed for part, key in parts]
    output = exgen("practice", bank.code(instance), input=lines(*typed, "s", "q")).output
    assert output.count("Correct.") == sum(part.kind != "manual" for part in instance.question.parts)
    assert "\nSolution\n" in output
    assert "Cannot be read" not in output


@pytest.mark.parametrize("words", ["Bayes rule", "bayes_rule", "Mistake Bounds"])
def test_a_name_may_be_typed_as_words(exgen, words):
    code = re.search(r"code (\S+)", exgen("practice", *words.split(), input="quit\n").output)[1]
    assert f"code {code}" in exgen("practice", *code.lower().split("-"), input="quit\n").output
    id = open_bank().reopen(code)[0]
    assert "mistake-bounds" in open_bank().about[id].tags if "Mistake" in words else id == "bayes-rule"


def test_a_round_reads_back_explains_hints_and_solves(exgen, n):
    typed = lines("2(", n, "hint", "hint", "hint", f"2*{n}", "show", "q")
    output = exgen("practice", "chain", "--seed", 1, input=typed).output
    told = [
        "Cannot be read.",
        f"Read as: {n}\n    Not right. That is half of it.",
        "Hint: Add it to itself.",
        "Hint: Work from the last digit.",
        "no further hint",
        "Correct.",
        f"Answer: {2 * n + 7}",
        "1 of 2 right",
        "Doubling gives",
    ]
    assert re.search(".*".join(map(re.escape, told)), output, re.DOTALL), output


def test_a_later_part_follows_through_unless_the_answer_was_shown(exgen, n):
    assert "follows from" in exgen("practice", "chain", "--seed", 1, input=lines(500, "skip", 507)).output
    assert "Correct" not in exgen("practice", "chain", "--seed", 1, input=lines(500, "show", 507)).output


def test_another_has_new_numbers_and_its_code_brings_them_back(exgen):
    output = exgen("practice", "chain", input=lines("skip", "skip", "", "quit")).output
    (_, first), (code, second) = re.findall(r"code (\S+)\s+Let n = ([\d,]+)", output)
    assert first != second
    assert f"n = {second}" in exgen("practice", code.lower().replace("-", "").replace("o", "0")).output
    slip = code[:-1] + ("A" if code[-1] != "A" else "B")
    assert "Check it for a slip" in exgen("practice", slip, code=1).output


@pytest.mark.parametrize("typed", ["1, 2; 3, 4", "1, 2\n3, 4", "1\t2\n3\t4", "1, 2\nhint\n1 2\n3 4"])
def test_a_table_comes_on_one_line_or_row_by_row(exgen, typed):
    output = exgen("practice", "grid", input=lines(typed)).output
    assert "Correct." in output
    assert "Cannot be read" not in output


def test_prose_runs_to_an_empty_line_and_is_not_scored(exgen, home):
    assert "Compare with: Any sound reason" in exgen("practice", "essay", input=lines("One.", "Two.", "")).output
    assert not (home / "practice.jsonl").exists()


def test_a_key_that_fails_its_check_is_never_asked(exgen, tmp_path):
    wrong = "title: Wrong\ntags: boosting\nparts:\n  x: {prompt: Six?, reference: 6, verify: {formula: 7}}\n"
    (tmp_path / "problems/wrong.yaml").write_text(wrong)
    output = exgen("practice", "wrong", code=1).output
    assert "gives 7" in output and "Six?" not in output
    output = exgen("practice", "boosting", input=lines(*["skip", ""] * 30)).output
    assert "Skipped" in output and "Six?" not in output and "AdaBoost" in output


def test_numbers_on_which_a_mistake_passes_are_never_asked(exgen, tmp_path):
    (tmp_path / "square.yaml").write_text(
        "title: Square\nparams:\n  n: {integer: [2, 3]}\nparts:\n  x:\n    prompt: Square {{ n }}.\n"
        "    reference: n^2\n    mistakes: [{answer: 2*n, feedback: Not double.}]\n"
    )
    output = exgen("practice", "square.yaml", input=lines(*["9", ""] * 8)).output
    assert output.count("Correct.") == 8 and "Square 2" not in output


def test_progress_is_remembered_even_on_leaving_early_and_a_miss_returns(exgen, home):
    assert strengths(exgen) == {}
    exgen("practice", "bayes-rule", input=lines("quit"))
    assert strengths(exgen) == {}
    (home / "practice.jsonl").write_bytes(b'\xff{"problem": "torn')
    exgen("practice", "bayes-rule", input=lines("show"))
    assert strengths(exgen)["bayes"] == 0
    output = exgen("practice").output
    assert "Bayes' rule" in output and "trouble before" in output


def test_a_home_that_cannot_be_written_does_not_stop_practice(exgen, tmp_path, monkeypatch, n):
    monkeypatch.setenv("EXGEN_HOME", str(tmp_path / "course.yaml"))
    output = exgen("practice", "chain", "--seed", 1, input=lines(2 * n, 2 * n + 7)).output
    assert "not being saved" in output and "2 of 2 right" in output


def sitting(misses, turns):
    pool, rounds, passed = open_bank().about, [Round("bayes-rule", ("probability", "bayes"), 0)], ["bayes-rule"]
    for _ in range(turns):
        passed.append(id := next_problem(pool, rounds, passed)[0])
        rounds.append(Round(id, pool[id].tags, 0 if misses else 1))
    return pool, passed


def test_a_weak_topic_comes_next_and_the_missed_problem_returns_until_it_is_right():
    pool, passed = sitting(False, 40)
    assert "bayes" in pool[passed[1]].tags
    assert [turn for turn, id in enumerate(passed) if id == "bayes-rule"] == [0, 3]  # after two others
    assert len(set(passed)) == 40


def test_misses_do_not_crowd_out_new_problems():
    assert len(set(sitting(True, 40)[1])) >= 20


def test_a_tag_keeps_to_its_problems_and_a_slip_gets_a_suggestion(exgen):
    titles = {row["title"] for row in json.loads(exgen("list", "--tag", "binomial", "--json").output)}
    output = exgen("practice", "Binomial", input=lines(*["skip", ""] * 60)).output
    assert set(re.findall(r"(.*)  code ", output)) == titles
    assert "Did you mean `binomial`" in exgen("practice", "binomal", code=1).output


@pytest.mark.parametrize(
    "head", ["tags: [own,\n  other]\n", "tags:\n- other\n\n# note\n- own\n", "tags: own  # one\n", '"tags": [own]\n']
)
def test_tags_are_found_however_they_are_written(exgen, tmp_path, head):
    (tmp_path / "problems/mine.yaml").write_text(head + dedent(GRID))
    assert "A grid" in exgen("practice", "own").output


def test_practice_loads_nothing_heavy(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "exgen", "practice", "occam-sample-size"]
    run = subprocess.run(command, cwd=tmp_path, input="1\n", capture_output=True, encoding="utf-8", check=True)
    assert "Not right" in run.stdout
    assert not re.search(r"\| +(sympy|numpy|sqlalchemy|httpx|rich|typst)\b", run.stderr)


def test_a_line_can_be_edited_and_recalled(terminal, n):
    screen = terminal("practice", "chain", "--seed", "1")
    screen.types("> ", f"{n}\r")
    screen.sees("Not right.")
    screen.types("> ", "\x1b[A\x012*\r")  # up, to the start of the line, and 2*
    screen.sees("Correct.")
    screen.types("> ", "\x04")
    assert screen.process.wait(60) == 0
