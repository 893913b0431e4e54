"""What holds for every structured kind, on seeded random values and texts."""

import doctest
import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from graders import KINDS, Boolean, Choice, Construction, Interval, List, Manual, Set, Table

NAMES = ("x1", "¬x1", "h_2", "big tree", "[1,2]")
OPTIONS = ("B", "1/2", "None", "$a$", "big tree")


def number(rng):
    return Fraction(
        rng.choice([0, 1, 10, 11, 12, 500, -3, rng.randint(-9999, 9999)]), rng.choice([1, 1, 1, 2, 7, 1000])
    )


def numbers(rng, count):
    return [number(rng) for _ in range(count)]


def bits(rng, count):
    return [rng.randint(0, 1) for _ in range(count)]


def interval(rng):
    low, high = sorted(numbers(rng, 2))
    return f"{rng.choice('[(')}{rng.choice([low, '-inf'])}, {rng.choice([high, 'inf'])}{rng.choice('])')}"


def rows(rng, cells, width=None):
    width = width or rng.randint(1, 3)
    return [cells(rng, width) for _ in range(rng.randint(1, 3))]


def built(**options):
    return Construction(verifier=lambda value: None, **options)


# Each draws a new key under the same options.
DRAWS = {
    "choice": lambda r: Choice(options=OPTIONS, reference=r.choice(OPTIONS)),
    "choices": lambda r: Choice(options=OPTIONS, reference=r.sample(OPTIONS, r.randint(0, 4)), multiple=True),
    "set": lambda r: Set(reference=numbers(r, r.randint(0, 4))),
    "set of names": lambda r: Set(reference=r.sample(NAMES, r.randint(0, 5)), universe=NAMES),
    "list": lambda r: List(reference=numbers(r, r.randint(1, 4))),
    "list of integers": lambda r: List(reference=[int(n) for n in numbers(r, 2)], entries="integers", length=2),
    "list of labels": lambda r: List(reference=bits(r, 3), entries="labels", length=3),
    "list of names": lambda r: List(reference=r.choices(NAMES, k=r.randint(1, 3)), universe=NAMES),
    "table": lambda r: Table(reference=[numbers(r, 2), numbers(r, 2)], rows=2, columns=2),
    "one row": lambda r: Table(reference=[numbers(r, 2)], rows=1, columns=2),
    "one column": lambda r: Table(reference=numbers(r, 2), rows=2, columns=1),
    "table of bits": lambda r: Table(reference=[bits(r, 3), bits(r, 3)], rows=2, columns=3, entries="bits"),
    "interval": lambda r: Interval(reference=interval(r)),
    "union": lambda r: Interval(reference=" U ".join(interval(r) for _ in range(3))),
    "whole interval": lambda r: Interval(reference=interval(r), integers=True, least=-10_000),
    "boolean": lambda r: Boolean(reference=f"x1 {r.choice(['&', '|', '->', 'xor'])} ~x2", variables=("x1", "x2")),
    "points": lambda r: built(shape="points", reference=rows(r, numbers, 2)),
    "points on a line": lambda r: built(shape="points", dimension=1, reference=rows(r, numbers, 1)),
    "rows": lambda r: built(shape="rows", allow_none=True, reference=rows(r, numbers)),
    "rows of bits": lambda r: built(shape="rows", entries="bits", reference=rows(r, bits)),
    "rows of labels": lambda r: built(shape="rows", entries="labels", reference=rows(r, bits)),
    "manual": lambda r: Manual(reference=str(r.random())),
}
SCRAPS = [
    *("0", "1", "2", "10", "0,5", ".5", "1/0", "9^9^9", "9^9999", "inf", "-inf", "ln(2)", "e", "x", "x1", "x2", "h_2"),
    *("none", "and", "or", "not", "to", "in", "..", "...", "<=", "->", *"Abß²٣İ"),
    *(r"\\", r"\frac", r"\begin{pmatrix}", r"\end{pmatrix}", r"\bar", r"\le", r"\{"),
    *",,,;;   \t\n\0()[]{}+-<>=~&|'^$%!\"\\.̄\ud800",
]


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_a_written_value_reads_back(draw):
    rng = random.Random(1)
    for kind in (draw(rng) for _ in range(60)):
        assert kind.read(kind.key).value == kind.value
        assert kind.grade(kind.key).status == ("review" if isinstance(kind, Manual) else "correct")
        assert kind.confirms(kind.value)
        assert kind.latex(kind.value).count("{") == kind.latex(kind.value).count("}")
        assert all(kind.grade(guess).status != "invalid" for guess in kind.guesses)


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_any_text_gets_a_verdict_and_invalid_never_depends_on_the_key(draw):
    rng = random.Random(2)
    one, other = draw(rng), draw(rng)
    assert (one.hint, json.dumps(one.layout)) == (other.hint, json.dumps(other.layout))
    texts = ["".join(rng.choices(SCRAPS, k=rng.randint(1, 7))) for _ in range(200)]
    for _ in range(200):
        text, at = draw(rng).key if _ % 10 == 0 else one.key, rng.randint(0, len(one.key))
        texts.append(text[:at] + rng.choice(SCRAPS) + text[at + rng.randint(0, 2) :])
    for text in [*texts, "(" * 1000 + ")" * 1000, "1," * 50_000]:
        first, second = one.grade(text), other.grade(text)
        assert first == second if "invalid" in (first.status, second.status) else first.reading == second.reading


@pytest.mark.parametrize("name", sorted(DRAWS.keys() - {"choice", "choices", "manual"}))
def test_the_layout_alone_is_enough_to_read_an_answer(name):
    kind = DRAWS[name](random.Random(3))
    options = json.loads(json.dumps(kind.layout))["reads"] | (
        {"verifier": None} if isinstance(kind, Construction) else {}
    )
    keyless = type("Keyless", (type(kind),), {"__post_init__": lambda self: None})(reference=None, **options)
    assert keyless.read(kind.key).text == kind.key


def test_the_manuals_examples_run():
    known = dict(KINDS)
    result = doctest.testfile(str(Path(__file__).parents[3] / "docs/kinds.md"), module_relative=False, encoding="utf-8")
    for name in KINDS.keys() - known.keys():
        del KINDS[name]
    assert result.attempted and not result.failed
