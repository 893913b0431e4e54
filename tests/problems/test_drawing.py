import json
import os
import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import pytest

from exgen.errors import ExgenError
from exgen.problems import draw, mark, problem_from_files, restore

EVERY_KIND = """
title: Every kind of parameter
params:
  n: {integer: [3, 6]}
  k: {integer: [0, n]}
  tens: {integer: [10, 90], step: 10, count: 2}
  d: {decimal: [0.1, 0.9], step: 0.05}
  f: {fraction: [0, 1], denominators: [3, 7]}
  story: {choice: [{name: flu, rate: 0.01}, {name: spam, rate: 2/5}]}
  word: {choice: [no, '010', '1/2']}
  sides: {convention: [2, 1]}
  some: {sample: 1..20, size: n, sorted: true}
  pmf: {pmf: n}
  joint: {joint: [2, 3], step: 1/12, zeros: true}
  rows: {bits: [4, 2], distinct: true}
  pts: {points: 4, within: [-2, 2], general: true}
parts:
  x: {reference: 3 * f}
"""


def test_each_kind_draws_what_it_promises(problem):
    loaded = problem(EVERY_KIND)
    for seed in range(60):
        v = draw(loaded, seed).params
        assert 0 <= v["k"] <= v["n"] <= 6
        assert [ten % 10 for ten in v["tens"]] == [0, 0]
        assert (v["d"] * 20).denominator == 1
        assert v["f"].denominator in (3, 7)
        assert v["word"] in ("no", "010", "1/2")
        assert v["sides"] == 2
        assert list(v["some"]) == sorted(set(v["some"]))
        assert len(v["some"]) == len(v["pmf"]) == v["n"]
        assert sum(v["pmf"]) == 1 == sum(map(sum, v["joint"]))
        assert min(v["pmf"]) > 0
        assert sorted(v["rows"]) == [(0, 0), (0, 1), (1, 0), (1, 1)]
        for (ax, ay), (bx, by), (cx, cy) in combinations(v["pts"], 3):
            assert (bx - ax) * (cy - ay) != (by - ay) * (cx - ax)


def test_b07_a_seed_gives_the_same_parameters_everywhere(problem, request):
    golden = json.loads((request.path.parent / "seed_42.json").read_text())
    command = [sys.executable, "-m", "exgen", "show", problem(EVERY_KIND).file, "--seed", "42", "--json"]
    for hash_seed in ("1", "2"):
        shown = subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": hash_seed})
        assert json.loads(shown)["params"] == golden


def test_a_new_parameter_leaves_the_others_alone(problem):
    before = draw(problem(EVERY_KIND), 5).params
    after = draw(problem(EVERY_KIND.replace("params:", "params:\n  extra: {integer: [1, 99]}")), 5).params
    assert {name: after[name] for name in before} == before


def test_b09_stored_parameters_come_back_exactly(problem):
    loaded = problem(EVERY_KIND)
    instance = draw(loaded, 3, {"f": "1/3", "k": 2**60 + 1})
    copy = problem_from_files("trial", loaded.files)
    again = restore(copy, 3, json.loads(json.dumps(instance.stored)))
    assert repr(again.params) == repr(instance.params)
    assert again.keys["x"].value == 1
    assert copy.digest == loaded.digest


def test_a_record_comes_back_whatever_its_fields_are_called(problem):
    loaded = problem("""
        title: Relations
        params: {counts: {choice: [{'<': 0.5, '=': [1, 2, 3]}]}}
        parts: {x: {reference: 2}}
        """)
    instance = draw(loaded, 1)
    assert repr(restore(loaded, 1, json.loads(json.dumps(instance.stored))).params) == repr(instance.params)


def test_a_key_may_not_come_to_depend_on_a_number_that_nobody_saw(problem):
    stored = draw(problem(EVERY_KIND), 3).stored
    edited = EVERY_KIND.replace("params:", "params:\n  extra: {integer: [1, 99]}")
    assert restore(problem(edited), 3, stored).params["n"] == stored["n"]
    with pytest.raises(ExgenError, match="not shown"):
        restore(problem(edited.replace("3 * f", "extra * f")), 3, stored)


def test_set_takes_every_kind_also_outside_its_range(problem, exgen):
    given = {"n": "3^2", "d": "1/6", "story": "spam", "sides": "1", "pmf": "[0.5, 0.5]", "pts": "[[0,0],[9,9]]"}
    settings = [word for name, value in given.items() for word in ("--set", f"{name}={value}")]
    params = json.loads(exgen("show", problem(EVERY_KIND).file, "--json", *settings).stdout)["params"]
    assert [params[name] for name in given] == [
        9,
        "1/6",
        {"name": "spam", "rate": "2/5"},
        1,
        ["0.5", "0.5"],
        [[0, 0], [9, 9]],
    ]


@pytest.mark.parametrize(
    ("setting", "reason"),
    [("n=2.5", "whole"), ("story=cold", "flu"), ("sides=3", "options"), ("pmf=[0.5,0.6]", "sum to 1"), ("nn=1", "`n`")],
)
def test_set_refuses_what_means_nothing(problem, exgen, setting, reason):
    assert reason in exgen("show", problem(EVERY_KIND).file, "--set", setting, code=1).stderr


def test_given_values_overrule_require_but_not_assume(exgen):
    same = ("--set", "epsilon=0.1", "--set", "delta=0.1", "--json")
    assert json.loads(exgen("show", "occam-sample-size", *same).stdout)["params"]["delta"] == "0.1"
    assert "0 < epsilon < 1" in exgen("show", "occam-sample-size", "--set", "epsilon=-1", code=1).stderr


def test_show_drops_a_require_that_a_given_value_rules_out_but_issuing_does_not(problem, exgen):
    loaded = problem("""
        title: Steered
        params: {n: {integer: [1, 9]}, k: {integer: [1, 9]}}
        require:
          - k < n
          - n > 7
        parts: {x: {reference: n + k}}
        """)
    assert json.loads(exgen("show", loaded.file, "--set", "k=50", "--json").stdout)["params"]["n"] > 7
    with pytest.raises(ExgenError, match="k < n"):
        draw(loaded, 1, {"k": "50"})


def test_keys_and_hidden_parameters_appear_only_with_the_solution(problem, exgen):
    file = problem(EVERY_KIND.replace("[3, 7]}", "[3], hidden: true}")).file
    asked, solved = (json.loads(exgen("show", file, "--json", *more).stdout) for more in ([], ["--solution"]))
    assert "f" not in asked["params"]
    assert "key" not in asked["parts"]["x"]
    assert Fraction(solved["parts"]["x"]["key"]) == 3 * Fraction(solved["params"]["f"])


def test_python_draws_solves_and_adds_a_kind(problem):
    loaded = problem(
        """
        title: Python
        params:
          lambda: {python: even}
        parts:
          half: {kind: integer, reference: {python: half}}
          word: {kind: shout, reference: hello}
        """,
        """
        from dataclasses import dataclass
        from fractions import Fraction
        from graders import Kind, Reading, Verdict, register

        def even(rng): return 2 * rng.integer(5, 9)
        def half(lambda_): return lambda_ // 2

        @register("shout")
        @dataclass(frozen=True, kw_only=True)
        class Shout(Kind):
            hint = "a word"
            def read(self, text): return Reading(text.upper(), text.upper())
            def resolve(self, reference): return reference.upper()
            def write(self, value): return value
            latex = write
            def judge(self, answer, key):
                right = answer.value == key
                return Verdict("correct" if right else "incorrect", Fraction(right), "shout")
        """,
    )
    instance = draw(loaded, 1)
    assert mark(instance, "half", f"{instance.params['lambda']}/2").status == "correct"
    assert [mark(instance, "word", text).status for text in ("Hello", "bye")] == ["correct", "incorrect"]
