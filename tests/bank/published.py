"""Answers from books and courses, to compare with the bank's keys."""

import json
from fractions import Fraction
from pathlib import Path

from exgen.problems import draw, find_problem, load_problem
from graders import significant

LINES = (Path(__file__).parents[1] / "data" / "published.jsonl").read_text(encoding="utf-8").splitlines()


def rows_of(families):
    return [row for row in map(json.loads, LINES) if row["family"] in families]


def row_id(row):
    return f"{row['family']}-{row['value']}"


def instance(name, seed=1, **pinned):
    return draw(load_problem(find_problem(name)), seed, pinned)


def agrees(value, published):
    """A decimal is compared to as many figures as its source gives, and any other number exactly."""
    if "." not in published:
        return value == Fraction(published)
    digits = len(published.partition("e")[0].replace(".", "").lstrip("0"))
    return Fraction(significant(value, digits)) == Fraction(published)
