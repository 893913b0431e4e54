import json
from fractions import Fraction
from pathlib import Path

import pytest

from exgen.problems.shown import Key, Prompt, Question, Solution, WrongAnswer
from exgen.rendering.documents import Item, Mark, Sheet

FIGURES = json.loads((Path(__file__).parent / "figures.json").read_text(encoding="utf-8"))


def block(data):
    return f"\n\n```figure\n{json.dumps(data)}\n```\n\n"


def prompt(name, kind, text, expects, options=(), **layout):
    return Prompt(name, kind, text, expects, Fraction(1), options, ("Count first.",), layout)


@pytest.fixture(params=FIGURES, ids=lambda data: data["kind"])
def figure_block(request):
    return block(request.param)


@pytest.fixture
def sheet():
    occam = Item(
        Question(
            "conjunctions",
            "Sample size for conjunctions",
            "A learner returns a conjunction over $n = 12$ variables that fits its sample. It's to have error at "
            'most $\\epsilon = 0.05$ with probability at least $1 - \\delta = 0.99$. Use the "finite class" bound '
            "$$m \\ge \\frac{1}{\\epsilon}\\left(\\ln|H| + \\ln\\frac{1}{\\delta}\\right).$$",
            (
                prompt("size", "integer", "How many hypotheses are there?", "a whole number"),
                prompt("rule", "expression", "Give the bound before rounding.", "a formula in H, ε and δ"),
                prompt(
                    "why",
                    "choice",
                    "Halving $\\epsilon$ does what to $m$?",
                    "one letter",
                    ("doubles it", "adds $\\ln 2$"),
                ),
            ),
        ),
        Solution(
            "Each variable is plain, negated or absent:\n\n"
            "$$\\begin{aligned} |H| &= 3^{12} \\\\ &= 531{,}441 \\end{aligned}$$\n\n"
            "1. Take logarithms.\n2. Round *up*, since $\\sum_{k=0}^{n} \\binom{n}{k} 2^k$ is a count.",
            (
                Key("size", "531441", "$531441$", (WrongAnswer("4096", "A variable can also be absent."),)),
                Key("rule", "ln(H/delta)/epsilon", "$\\frac{\\ln(H/\\delta)}{\\epsilon}$", ()),
                Key("why", "A", "A: doubles it", ()),
            ),
        ),
        {
            "size": Mark("3^12", "3^12", "correct", score=Fraction(1)),
            "rule": Mark("lg(H/δ)/ε", "log2(H/delta)/epsilon", "incorrect", "Use natural logarithms.", Fraction(0)),
        },
    )
    table = prompt(
        "joint", "table", "Fill in the joint table.", "probabilities, to 3 significant figures",
        widget="table", rows=2, columns=2, row_names=["disease", "healthy"], column_names=["positive", "negative"],
    )  # fmt: skip
    bayes = Item(
        Question(
            "screening",
            "A screening test",
            "A test costs $5 and a visit $10.\n\n| | $P(+|D)$ | $P(-|D)$ |\n|-|-|-|\n| first | 0.95 | 0.05 |"
            + block(FIGURES[7]),
            (table,),
        ),
        Solution(
            "Multiply along each path.", (Key("joint", "[[0.0095, 0.0005], [0.0198, 0.9702]]", "see the tree", ()),)
        ),
    )
    return Sheet(
        "Homework 1", (occam, bayes), "Learning Theory", "Ada Lovelace", "0012345", code="K7QM-2XRD",
        due="10 Mar 2027, 23:59 CET", instructions="Show your working. You may use a calculator.",
    )  # fmt: skip
