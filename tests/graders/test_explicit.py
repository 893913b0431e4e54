"""The quick reader never says anything that the parser would not."""

from random import Random

from graders.explicit import read_explicit
from graders.parser import Parser

NAMES = [(), ("n", "p"), ("n", "e", "C", "gamma", "ln", "|H|", "p_1")]
LEAVES = ["n", "p", "e", "pi", "inf", "0", "2", "10", "0.5", "1.250", "100", "05", "C", "gamma", "γ", "|H|", "p1"]
CALLS = ["", "", "ln", "log", "lg", "exp", "sqrt", "C", "P", "nCr", "max", "round", "root", "gamma", "mod", "B", "cbrt"]
NOISE = [*"+-*/^!(), ", "**", "//", "!!", "e"]


def formula(draw, depth):
    if not depth:
        return draw.choice(LEAVES[: draw.choice((10, 10, None))])
    a, b = (formula(draw, draw.randrange(depth)) for _ in range(2))
    call = draw.choice(CALLS)
    joined = [a + sign + b for sign in ("+", " - ", "*", "/", "^", "**")]
    return draw.choice([*joined, f"-{a}", f"{a}!", f"({a})", f"{call}({a})", f"{call}({a},{b})"])


def test_it_builds_the_parsers_tree_or_none(count=4000):
    draw, read = Random(1), 0
    for _ in range(count):
        text = formula(draw, 5)
        if draw.random() < 0.3:
            at = draw.randrange(len(text) + 1)
            text = text[:at] + draw.choice(NOISE) + text[at:]
        names, log = draw.choice(NAMES), draw.choice(("e", "2", "10"))
        if tree := read_explicit(text, names, log):
            read += 1
            for author in (False, True):
                assert Parser(text, 0, names, log, author, draw.random() < 0.5).parse() == tree, (text, names)
    assert read > count / 5
