import html
import json
import random
import re
import shlex
import shutil
import subprocess
from contextlib import chdir
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from exgen.cli import main
from exgen.lms.exports import TARGETS, stack
from exgen.lms.exports.quiz import Quiz
from exgen.problems import catalogue
from graders import Number
from tests.exports.readers import canvas_quiz, decoded, parsed, read_canvas, read_moodle, read_qti21, unzipped
from tests.exports.trials import whole_trials

READERS = {"moodle": read_moodle, "canvas": read_canvas, "qti21": read_qti21}
OWN = ["tiny", "awkward", "unmarkable"]


@pytest.fixture(scope="module")
def everything(course, tmp_path_factory):
    """For a target: the whole bank's export, the command's report, and the instances that are in it."""
    root = course(tmp_path_factory.mktemp("course"), all=f"problems: {json.dumps([*OWN, *catalogue()])}")
    made = {}

    def export(target):
        if target not in made:
            arguments = ["export", "all", "--to", target, "--variants", "2", "--seed", "1", "--out", target, "--json"]
            with chdir(root), patch.object(Quiz, "exported", autospec=True, side_effect=Quiz.exported) as watched:
                result = CliRunner().invoke(main, arguments, catch_exceptions=False)
            assert result.exit_code == 0, result.output
            made[target] = root / target, json.loads(result.stdout), watched.call_args.args[0]
        return made[target]

    return export


@pytest.mark.parametrize("target", READERS)
def test_b36_every_variant_of_the_bank_is_marked_as_exgen_marks_it(everything, target):
    path, report, quiz = everything(target)
    questions = READERS[target](path)
    items = [item for group in quiz.groups for item in group.items]
    assert list(questions) == [item.name for item in items]
    assert {part["problem"] for part in report["parts"]} == {*OWN, *catalogue()}
    by_hand = {(part["problem"], part["part"]) for part in report["parts"] if part["marked_by"] in ("hand", "STACK")}
    tried = set()
    for item in items:
        read = questions[item.name]
        assert read.text.count("<em>Give ") == len(item.asked)
        assert all((read.grade is None) == ((item.instance.problem.id, a.prompt.name) in by_hand) for a in item.asked)
        for image in re.findall(r"<img [^>]*>", read.text + read.solution):
            assert re.search(r'alt="[^"]{10}', image)
            png = read.files[re.search(r'/(figure-\w+\.png)"', image)[1]]
            assert png.startswith(b"\x89PNG")
            assert f'width="{int.from_bytes(png[16:20]) // 2}"' in image
            tried.add("figure")
        for trial in whole_trials(item) if read.grade else ():
            score, feedback = read.grade(trial.entries)
            if target == "canvas" and "every option" in item.asked[0].form.expects:  # the report names this loss
                assert (score == 1) == (trial.score == 1), (item.name, trial)
            else:
                assert score == pytest.approx(trial.score, abs=1e-7), (item.name, trial)  # Moodle keeps 7 places
            if trial.feedback and feedback is not None and feedback.strip():
                assert trial.feedback in feedback, (item.name, trial)
                tried.add("feedback")
            tried.add(trial.what)
    assert tried >= {"key", "mistake", "edge", "neighbour", "option", "ticks", "cells", "figure"}
    assert "feedback" in tried or target == "canvas"


@pytest.mark.parametrize("target", READERS)
def test_what_a_quiz_cannot_mark_is_named_and_has_its_key_attached(exgen, course, tmp_path, target):
    course(tmp_path, hw="problems: [{id: unmarkable, set: {n: 60}}, chain]")
    output = exgen("export", "hw", "--to", target, "--out", "quiz").output
    assert "unmarkable, huge: by hand; its key has more digits" in output
    assert "unmarkable, third: by hand; its key is not a decimal" in output
    assert re.search(r"chain, more: by [^;]+; no follow-through marks", output)
    assert "unmarkable: found only 1 different variant." in output
    huge, _, why, *_ = READERS[target](tmp_path / "quiz").values()
    for question, key in ((huge, str(3**60)), (why, "Uses the union bound.")):
        assert question.grade is None
        assert key in question.solution
        assert key not in question.text
    assert "How many?" in why.text  # a later part may rely on the words of an earlier one


@pytest.mark.parametrize("target", READERS)
def test_an_authors_text_stays_text(exgen, course, tmp_path, target):
    course(tmp_path, hw='title: "A/B \\x07 <i>"\nproblems: [awkward]')
    exgen("export", "hw", "--to", target, "--variants", 1, "--out", "quiz.xml")
    name, first = next(iter(READERS[target](tmp_path / "quiz.xml").items()))
    assert 'Signs: <b>/ & "quotes" ]]>' in name
    assert "<script" not in first.text
    assert "{1:NUMERICAL:=5}, {#1}, [[input:ans1]], {@n@}, <script> & more." in html.unescape(first.text)
    assert ("<math" if target == "qti21" else r"\(\{x \mid x &lt; ") in first.text
    if target == "moodle":
        assert "{#1}" not in first.text
        cloze = parsed((tmp_path / "quiz.xml").read_bytes())
        assert r"\(\{a\}\) ~ b" in decoded(cloze.findtext(".//questiontext/text"))
        category = cloze.findtext(".//category/text")
        assert len(re.split("(?<!/)/(?!/)", category)) == 4
        text = parsed((tmp_path / "quiz.stack.xml").read_bytes()).findtext(".//questiontext/text")
        assert re.findall(r"\[\[.*?\]\]|\{[@#]", text) == ["[[input:ans1]]", "[[validation:ans1]]"]


def test_b40_canvas_is_given_no_key_or_tolerance_that_four_decimal_places_would_lose(everything):
    path, report, _ = everything("canvas")
    rescaled = 0
    for item in canvas_quiz(unzipped(path)).iterfind(".//item"):
        if item.find(".//vargte") is not None:
            low, high = (Decimal(item.findtext(f".//{end}")) for end in ("vargte", "varlte"))
            assert low <= round((low + high) / 2, 4) <= high
            assert low == high or high - low >= Decimal("0.0002")
            rescaled += "multiplied by" in item.findtext(".//mattext")
    assert rescaled >= 6
    assert "times a power of 1,000" in report["parts"][0]["notes"][0]


def test_stack_questions_mark_keys_and_mistakes_in_maxima(everything, tmp_path):
    if not shutil.which("maxima"):
        pytest.skip("Maxima is not installed")
    path, report, quiz = everything("moodle")
    questions = parsed(path.with_name("moodle.stack").read_bytes()).findall("question[@type='stack']")
    items = [item for group in stack.formula_groups(quiz) for item in group.items]
    assert (
        len({item.id.split("_")[0] for item in items}) == sum(p["marked_by"] == "STACK" for p in report["parts"]) > 20
    )
    script, expected = ["display2d: false$ ratprint: false$ fpprec: 20$ ln(x) := log(x)$"], []
    for question, item in zip(questions, items, strict=True):
        kind = item.asked[0].kind
        key, name = stack.maxima(kind.tree), kind.domain.names[0]
        answers = {key: "right", f"({key})*1.000001": "wrong", f"({key})*({name}^2+1)/(1+{name}*{name})": "right"}
        answers |= {stack.maxima(value.tree): "mistake" for _, value in kind.wrong if value}
        if kind.variables[name] == "probability":
            answers[f"({key})*sqrt({name}^2)/{name}"] = "right"
        script.append(question.findtext("questionvariables/text").replace(";", "$"))
        outcome = '"wrong"'
        for node in reversed(question.findall("prt/node")):
            verdict = "right" if node.findtext("truescore") == "1" else "mistake"
            outcome = f'if {node.findtext("sans")} then "{verdict}" else {outcome}'
        for answer, verdict in answers.items():
            marking = question.findtext("prt/feedbackvariables/text").replace(";", "$")
            script.append(f'ans1: {answer}$ {marking} print("verdict", {outcome})$')
            expected.append((item.name, answer, verdict))
    ran = subprocess.run(
        ["maxima", "--very-quiet"], input="\n".join(script), capture_output=True, text=True, check=True
    )
    verdicts = re.findall(r"^verdict (\w+)", ran.stdout, re.MULTILINE)
    assert [(name, answer, got) for (name, answer, _), got in zip(expected, verdicts, strict=True)] == expected


def test_a_canvas_quiz_keeps_points_dates_and_attempts_and_hides_solutions(exgen, course, tmp_path):
    rules = "due: 2027-03-10 23:59\nlate: {flat: 10%, days: 1}\nattempts: 2\nscore: last"
    course(tmp_path, hw=f"{rules}\nproblems: [{{id: chain, points: 5}}]")
    exgen("export", "hw", "--to", "canvas", "--variants", 3, "--out", "hw.zip")
    files = unzipped(tmp_path / "hw.zip")
    groups = canvas_quiz(files).findall(".//section/section")
    drawn = [
        (g.findtext(".//selection_number"), g.findtext(".//points_per_item"), len(g.findall("item"))) for g in groups
    ]
    assert drawn == [("1", "2.5", 3)] * 2
    settings = {each.tag: each.text for each in parsed(next(data for name, data in files.items() if "_meta" in name))}
    assert (settings["due_at"][:16], settings["lock_at"][:16]) == ("2027-03-11T04:59", "2027-03-12T04:59")
    assert [settings[name] for name in ("allowed_attempts", "scoring_policy", "hide_results")] == [
        "2",
        "keep_latest",
        "always",
    ]


def test_a_pool_gives_no_problem_twice_and_each_equally_often(exgen, course, tmp_path):
    pools = "[{pick: 2, from: [chain, bayes-rule, tiny]}, {pick: 1, from: [unmarkable, chain]}]"
    course(tmp_path, hw=f"problems: {pools}")
    output = exgen("export", "hw", "--to", "moodle", "--variants", 10, "--out", "hw.xml").output
    names = [name.partition(",")[0] for name in read_moodle(tmp_path / "hw.xml")]
    assert {name: names.count(name) for name in names} == dict.fromkeys(
        ["1 Two steps", "1 Tiny keys", "2 Bayes' rule", "3 Two steps"], 10
    )
    assert "Problem 3 is always chain" in output


def test_a_draw_with_a_key_too_large_is_passed_over_if_most_fit(exgen, course, tmp_path):
    course(tmp_path, hw="problems: [power]")
    (tmp_path / "problems/power.yaml").write_text(
        "title: Power\nparams: {n: {integer: [2, 45]}}\nstatement: Let $n = {{ n }}$.\n"
        "parts: {size: {prompt: Subsets?, kind: integer, reference: 2^n}}"
    )
    output = exgen("export", "hw", "--to", "moodle", "--variants", 45, "--seed", 1, "--out", "hw.xml").output
    assert "passed over 6 draws" in output
    assert [bool(each.grade) for each in read_moodle(tmp_path / "hw.xml").values()] == [True] * 38


@pytest.fixture
def moodle_boxes(exgen, course, tmp_path):
    """For each part, what marks a text in Moodle; and the command's output."""

    def export(parts):
        course(tmp_path, hw=f"problems: [{', '.join(f'p{at}' for at in range(len(parts)))}]")
        for at, part in enumerate(parts):
            spec = {"title": "Box", "statement": "Well?", "parts": {"it": {"prompt": "So?", "guessable": True, **part}}}
            (tmp_path / f"problems/p{at}.yaml").write_text(json.dumps(spec))
        output = exgen("export", "hw", "--to", "moodle", "--variants", 1, "--out", "hw.xml").output
        return [lambda text, q=q: q.grade([text])[0] for q in read_moodle(tmp_path / "hw.xml").values()], output

    return export


def test_moodle_takes_a_numbers_usual_spellings_and_no_formula_that_starts_with_one(moodle_boxes):
    spellings = {
        ("integer", "12"): ["12", "+12", "12.", "12.00", "12,0", "1.2e1"],
        ("integer", "1"): ["1", "1.000"],
        ("integer", "-1234567"): ["-1234567", "-1,234,567", "-1 234 567", "-1.234567E+06"],
        ("number", "12"): ["12", "12.", "11.94", "12.06", "12.0500000001", "12,03"],
        ("number", "-1234.5"): ["-1230", "-1234.5", "-1,234.5", "-1234,5", "-1.23e3"],
        ("probability", "0.998"): ["1", "1.0", "0.998", ".998", "0,9981234", "9.98e-1"],
        ("probability", "1/30000"): ["0.0000333", "3.33e-5", "3.3333E-05", "3.33*10^-5", "3.33x10^-5"],
    }
    marks, output = moodle_boxes([{"kind": kind, "reference": key} for kind, key in spellings])
    tails = [
        "/5",
        "-0.5^3",
        "^2",
        "*2",
        " x 2",
        "×2",
        "+1",
        "(2)",
        "%",
        "!",
        "e2",
        "e",
        " ln 2",
        "k",
        ",000",
        ", 3",
        "²",
    ]
    for mark, texts in zip(marks, spellings.values(), strict=True):
        assert [text for text in texts if not mark(text)] == []
        wrong = [text + tail for text in texts for tail in tails] + [f"2*{text}" for text in texts]
        assert [text for text in wrong if mark(text)] == []
    assert not any(map(marks[-1], ["3.33/2e-5", "3.33-1e-5", "3.33*2*10^-5", "3.33^10^-5", "3.33e-50", "3.33e-15"]))
    assert "starts with" not in output


def test_moodle_takes_the_decimals_that_exgen_does_at_any_size_and_tolerance(moodle_boxes):
    draw, kinds = random.Random(1), []
    for _ in range(60):
        key = Decimal(draw.choice([1, 999, 1001, draw.randrange(10**6)]) * draw.choice([1, -1])).scaleb(
            -draw.randrange(12)
        )
        margin = draw.choice([{}, {"rtol": "0"}, {"rtol": "0.3"}, {"atol": "0.01"}, {"atol": "49.99"}])
        kinds.append({"reference": f"{key:f}", **margin})
    marks, output = moodle_boxes([{"kind": "number", **each} for each in kinds])
    for mark, options in zip(marks, kinds, strict=True):
        kind = Number(**options)
        low, high = (Decimal(end.numerator) / end.denominator for end in kind.accepted)
        for _ in range(25):
            near = low + (high - low or low / 10) * Decimal(draw.uniform(-0.3, 1.3))
            text = f"{Decimal(f'{near:.{draw.randrange(9)}e}'):f}"
            sliver = 0 < min(Decimal(text) - low, high - Decimal(text)) < (high - low) / 2000
            assert mark(text) == (kind.grade(text).status == "correct") or sliver, (options, text)
    assert "a formula passes if the number that it starts with would" in output


def test_an_authors_own_picture_keeps_its_size(exgen, course, tmp_path):
    course(tmp_path, hw="problems: [chain]")
    svg = '<svg viewBox="0 0 120 40"><path d="M0,0 120,40" stroke="red" stroke-width="2"/></svg>'
    figure = json.dumps({"kind": "svg", "svg": svg, "alt": "A red line."})
    path = tmp_path / "problems/chain.yaml"
    path.write_text(path.read_text().replace("Doubling gives", f"|\n  ```figure\n  {figure}\n  ```\n  So"))
    exgen("export", "hw", "--to", "moodle", "--variants", 1, "--out", "hw.xml")
    [question] = read_moodle(tmp_path / "hw.xml").values()
    assert 'width="120"' in question.solution


def test_a_wrong_key_stops_the_export_and_leaves_the_old_file(exgen, course, tmp_path):
    course(tmp_path, hw="problems: [chain]")
    path = tmp_path / "problems/chain.yaml"
    path.write_text(path.read_text().replace("double + 7", "double + 7\n    verify: {formula: 2n + 8}"))
    (tmp_path / "hw.xml").write_text("old")
    assert "chain.yaml:" in exgen("export", "hw", "--to", "moodle", "--out", "hw.xml", code=1).output
    assert (tmp_path / "hw.xml").read_text() == "old"


def test_variants_are_unguessable_until_their_seed_is_given(exgen, tmp_path):
    def export(*more):  # outside a course, the ready assignments are found by name
        report = exgen("export", "midterm", "--to", "canvas", "--variants", 1, "--out", "a.zip", "--json", *more)
        return json.loads(report.stdout)["seed"], (tmp_path / "a.zip").read_bytes()

    seed, first = export()
    assert export()[1] != first == export("--seed", seed)[1]


def test_misuse_is_refused_with_its_cause(exgen, course, tmp_path):
    course(tmp_path, hw="problems: [chain]", odd="conventions: {sdies: two}\nproblems: [chain]")
    assert "hw" in exgen("export", "hw1", "--to", "moodle", "--out", "a.xml", code=1).output.partition("`hw1`")[2]
    assert "`sdies`" in exgen("export", "odd", "--to", "moodle", "--out", "a.xml", code=1).output
    exgen("export", "hw", "--to", "moodle", "--variants", 1001, "--out", "a.xml", code=2)
    exgen("export", "hw", "--to", "moodle", "--out", "assignments/hw.yaml", code=2)
    assert (tmp_path / "assignments/hw.yaml").read_text() == "problems: [chain]"


def test_the_manuals_commands_run(exgen, course, tmp_path):
    course(tmp_path, hw1="problems: [chain]")
    (tmp_path / "class.csv").write_text("id,name,email\n1,Ann,ann@example.edu\n")
    manual = [Path(__file__).parents[2] / "docs" / page for page in ("exports.md", "lms/gradescope.md")]
    commands = [
        shlex.split(line, comments=True)[1:]
        for page in reversed(manual)
        for line in re.findall("^exgen .*", page.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    for command in commands:
        exgen(*command)
    assert {command[3] for command in commands if command[0] == "export"} == set(TARGETS)
