"""The VC-dimension and mistake-bound problems: published answers, conventions, and answers as students type them."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import pytest

from exgen.problems import draw, find_problem, load_problem, mark
from graders import significant

PARTS = {
    ("count-dichotomies", "number of realisable labellings"): "count",
    ("growth-function", "largest number of labellings of m points"): "value",
    ("growth-function", "smallest break point"): "break_point",
    ("vc-named-class", "VC dimension"): "vc",
    ("weighted-majority-bound", "coefficient c in mistakes <= c (k + log2 n)"): "coefficient",
}
LINES = (Path(__file__).parents[1] / "data" / "published.jsonl").read_text(encoding="utf-8").splitlines()
ROWS = [row for row in map(json.loads, LINES) if row["family"] in dict(PARTS.keys())]


def instance(name, seed=1, **pinned):
    return draw(load_problem(find_problem(name)), seed, pinned)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['family']}-{row['value']}")
def test_published_answers(row):
    part, published = PARTS[row["family"], row["asked"]], row["value"]
    drawn = instance(row["family"], **row["given"])
    assert drawn.question.statement and drawn.solution.working
    value = drawn.keys[part].value
    assert Fraction(significant(value, 3) if "." in published else value) == Fraction(published)
    assert mark(drawn, part, published).status == "correct"


RECTANGLES = {"hypothesis_class": "axis-parallel boxes", "anchors": 0}
HALF_PLANES = {"hypothesis_class": "affine half-spaces", "anchors": 0}
CORNERS = {"hypothesis_class": "affine half-spaces", "points": [[0, 0], [0, 1], [1, 0], [1, 1]]}
AND, XOR = {**CORNERS, "labels": [-1, -1, -1, 1]}, {**CORNERS, "labels": [-1, 1, 1, -1]}
SLIDING = {"hypothesis_class": "axis-parallel squares", "points": [[0, 2], [4, 2], [2, 3]], "labels": [1, 1, -1]}
THRESHOLDS = {"concepts": [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]}
PAIRS = {"concepts": [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]}
EVIDENCE = {"shattered": 3, "blocked": 6, "failing": 4, "class_size": 15}
TARGET = {"n": 4, "target": [1, -3]}
GAP = {"vc": 1, "opt": 2, "anchor": [0] * 7}
HALF = {"beta": 0.5}


@pytest.mark.parametrize(
    ("name", "pinned", "part", "typed"),
    [
        ("build-shattered-set", RECTANGLES, "shattered", "(0,1), (1,0), (0,-1), (-1,0)"),
        ("build-shattered-set", RECTANGLES, "shattered", "{(0.1, 50), (1/3, 7), (0, -1000), (-2, 3)}"),
        ("build-shattered-set", HALF_PLANES, "shattered", "(0,0) (1,1) (2,2.000001)"),
        ("build-unrealisable-labelling", CORNERS, "labelling", "+ - - +"),
        ("build-unrealisable-labelling", CORNERS, "labelling", "0110"),
        ("realisable-labelling", AND, "hypothesis", "1, 1, -2"),
        ("realisable-labelling", AND, "hypothesis", "(2/3, 1, -1.5)"),
        ("realisable-labelling", XOR, "hypothesis", "impossible"),
        ("realisable-labelling", SLIDING, "hypothesis", "0, -1.5, 4"),
        ("vc-finite-class", PAIRS, "witness", "{3, 1}"),
        ("vc-finite-class", THRESHOLDS, "witness", "2"),
        ("vc-named-class", {"hypothesis_class": "convex sets"}, "vc", "∞"),
        ("vc-named-class", {"hypothesis_class": "one inequality per feature"}, "vc", "3"),
        ("vc-named-class", {"hypothesis_class": "conjunctions", "n": 1}, "vc", "2"),
        ("vc-evidence", {**EVIDENCE, "ceiling": "no set"}, "values", "3 <= d < 6"),
        ("vc-evidence", {**EVIDENCE, "ceiling": "no set"}, "values", "{3, 4, 5}"),
        ("vc-evidence", {**EVIDENCE, "ceiling": "size"}, "values", "d = 3"),
        ("vc-evidence", {**EVIDENCE, "ceiling": "size"}, "values", "3"),
        ("vc-evidence", {**EVIDENCE, "ceiling": "unknown"}, "values", "at least 3"),
        ("growth-function", {"hypothesis_class": "intervals, positive inside"}, "rule", "m^2/2 + m/2 + 1"),
        (
            "growth-function",
            {"hypothesis_class": "unions of at most k intervals", "k": 2},
            "rule",
            "sum(i=0..4, C(m,i))",
        ),
        ("find-s-mistakes", {"literals": 3}, "rule", "n - 2"),
        ("build-find-s-worst-case", TARGET, "instances", "1101, 1001, 1100"),
        ("build-find-s-worst-case", TARGET, "instances", "0000, 1000, 1000, 1100, 1101"),
        ("build-halving-worst-case", {**THRESHOLDS, "tie": 1}, "examples", "(2, 0), (3, 0)"),
        ("build-halving-worst-case", {**THRESHOLDS, "tie": 0}, "examples", "(2, 1), (1, 1)"),
        ("build-dimension-gap", GAP, "built", "0000000, 0000001, 0000011, 0000111"),
        ("optimal-mistake-bound", {**THRESHOLDS, "points": 6}, "thresholds", "2"),
        ("query-learning", {**THRESHOLDS, "points": 6}, "thresholds", "3"),
        ("weighted-majority-bound", HALF, "rule", "(k + log2(N)) / log2(4/3)"),
        ("weighted-majority-bound", HALF, "rule", "(k ln 2 + ln N) / ln(4/3)"),
        ("weighted-majority-bound", HALF, "rule", "M <= (k + lg N) / lg(4/3)"),
        ("weighted-majority-bound", HALF, "rule", "(k + log N) / log(4/3)"),
    ],
)
def test_right_answers_as_students_type_them(name, pinned, part, typed):
    verdict = mark(instance(name, **pinned), part, typed)
    assert verdict.status == "correct", verdict.feedback


@pytest.mark.parametrize(
    ("name", "pinned", "part", "typed", "reason"),
    [
        ("build-shattered-set", RECTANGLES, "shattered", "(0,0), (0,1), (1,0), (1,1)", "smallest box"),
        ("build-shattered-set", HALF_PLANES, "shattered", "(0,0), (0.1,0.3), (0.3,0.9)", "segment between"),
        ("build-shattered-set", HALF_PLANES, "shattered", "(0,0), (1,0), (0,0)", "both labels"),
        ("build-shattered-set", {**HALF_PLANES, "anchors": 1}, "shattered", "(90,0), (91,0), (90,1)", "must include"),
        ("build-unrealisable-labelling", CORNERS, "labelling", "- - - +", "2x₁ + 2x₂ ≥ 3"),
        ("realisable-labelling", AND, "hypothesis", "1, 1, -1", "makes (0, 1) positive"),
        ("realisable-labelling", AND, "hypothesis", "none", "There is one"),
        ("realisable-labelling", SLIDING, "hypothesis", "0, -1, 4", "makes (2, 3) positive"),
        ("vc-finite-class", PAIRS, "witness", "1, 2, 3", "pattern 001"),
        ("vc-finite-class", PAIRS, "witness", "1, 1", "a larger one"),
        ("vc-evidence", {**EVIDENCE, "ceiling": "no set"}, "values", "[3, 6]", "upper end"),
        ("build-find-s-worst-case", TARGET, "instances", "1000, 1101, 1100", "Instance 2 deletes 2 literals"),
        ("build-halving-worst-case", {**THRESHOLDS, "tie": 0}, "examples", "(2, 0), (3, 0)", "errs in 0"),
        ("build-halving-worst-case", THRESHOLDS, "examples", "(1, 1), (2, 0)", "No hypothesis"),
        ("build-dimension-gap", GAP, "built", "0000000, 0000001, 0000010, 0000100", "Opt = 1"),
        ("build-dimension-gap", GAP, "built", "0000000, 0100000, 0000010, 0100010", "shatters {x2, x6}"),
        ("build-halving-gap", {"anchor": [0] * 8}, "built", "00000000, 00000001", "both 1"),
    ],
)
def test_a_refusal_says_why(name, pinned, part, typed, reason):
    verdict = mark(instance(name, **pinned), part, typed)
    assert verdict.status == "incorrect"
    assert reason in verdict.feedback


def test_a_point_that_does_not_exist_costs_no_attempt():
    for verdict in (
        mark(instance("build-halving-worst-case", **THRESHOLDS), "examples", "(0, 1), (2, 0)"),
        mark(instance("vc-finite-class", **PAIRS), "witness", "0, 1"),
    ):
        assert verdict.status == "invalid"
        assert "numbered" in verdict.feedback


def test_three_points_are_accepted_for_half_planes_exactly_when_they_form_a_triangle():
    drawn = instance("build-shattered-set", **HALF_PLANES)
    for points in combinations(product(range(3), repeat=2), 3):
        (a, b), (c, d), (e, f) = points
        triangle = (c - a) * (f - b) != (e - a) * (d - b)
        assert mark(drawn, "shattered", str(points)[1:-1]).status == ("correct" if triangle else "incorrect")


def test_four_points_are_accepted_for_rectangles_exactly_when_each_sticks_out():
    drawn, rng, seen = instance("build-shattered-set", **RECTANGLES), random.Random(0), set()
    for _ in range(300):
        points = rng.sample(list(product(range(6), repeat=2)), 4)
        sticks_out = all(
            any(all(way * p[axis] > way * q[axis] for q in points if q != p) for axis in (0, 1) for way in (1, -1))
            for p in points
        )
        assert (mark(drawn, "shattered", str(points)).status == "correct") == sticks_out
        seen.add(sticks_out)
    assert seen == {True, False}


@pytest.mark.parametrize("tie", [0, 1])
def test_a_tied_vote_follows_the_stated_rule(tie):
    halving = instance("halving-trace", **THRESHOLDS, stream=[[2, 1]], tie=tie)
    weighted = instance("weighted-majority-trace", advice=[[0, 1]], labels=[1], tie=tie)
    for drawn in halving, weighted:
        assert mark(drawn, "predictions", str(tie)).status == "correct"
        assert mark(drawn, "mistakes", str(1 - tie)).status == "correct"


def test_the_constant_of_weighted_majority_is_not_rounded_down():
    drawn = instance("weighted-majority-bound", **HALF, experts=2**600, k=2612)
    assert drawn.keys["most"].value == 7739 > 2.4 * (2612 + 600)


def test_a_wrong_break_point_is_followed_through_to_sauers_bound():
    drawn = instance("growth-function", hypothesis_class="arcs", m=10)
    assert drawn.keys["sauer"].value == 176
    assert mark(drawn, "sauer", "56", earlier={"break_point": "3"}).status == "correct"
    assert mark(drawn, "sauer", "56").status == "incorrect"


@pytest.mark.parametrize(
    ("name", "part", "values"),
    [
        ("count-dichotomies", "largest", 5),
        ("halving-trace", "mistakes", 4),
        ("perceptron-mistakes", "mistakes", 5),
        ("weighted-majority-trace", "mistakes", 5),
    ],
)
def test_no_small_answer_is_much_commoner_than_chance(name, part, values):
    problem = load_problem(find_problem(name))
    keys = Counter(draw(problem, seed).keys[part].value for seed in range(300))
    assert len(keys) == values
    assert max(keys.values()) <= 1.4 * 300 / values


def test_the_model_answer_against_halving_wastes_no_round():
    concepts = [[0, 0, 0, 0, 1], [0, 1, 0, 0, 0], [0, 1, 1, 1, 1], [1, 1, 1, 1, 0], [0, 0, 0, 1, 1]]
    assert len(instance("build-halving-worst-case", concepts=concepts).keys["examples"].value) == 2
