from textwrap import dedent

import pytest

from tests.sample import CHAIN

PROBLEMS = {
    "tiny": """
        title: Tiny keys
        params:
          n: {integer: [3, 9]}
        statement: Let $n = {{ n }}$.
        parts:
          small:
            prompt: Divide it by 100,000.
            kind: probability
            reference: n / 100000
            mistakes: [{answer: n / 10000, feedback: One zero is missing.}]
          smaller: {prompt: And again., kind: number, reference: -small / 100000 / 3, points: 1/2}
          exact: {prompt: Exactly?, kind: number, reference: n / 10^6, rtol: 0}
          nearly: {prompt: Nearly sure?, kind: probability, reference: 1 - n / 100, atol: 0.2, guessable: true}
    """,
    "awkward": r"""
        title: 'Signs: <b>/ & "quotes" ]]>'
        params:
          n: {integer: [3, 9]}
        statement: |
          {% raw %}Text with {1:NUMERICAL:=5}, {#1}, [[input:ans1]], {@n@}, <script> & more.{% endraw %}
          Math: $\{x \mid x < {{ n }}\}$.
        parts:
          which:
            prompt: Which?
            kind: choice
            options: {set: '$\{a\}$ ~ b', hash: '= #1 &', share: '%50% }', tag: '<i>x</i>'}
            reference: set
            mistakes: [{answer: hash, feedback: 'Not } nor ~ nor # nor <b> & co.'}]
          neither: {prompt: Which are odd?, kind: choice, multiple: true, options: ['2', '4', '6'], reference: []}
          all: {prompt: Odd?, kind: choice, multiple: true, partial: false, options: ['3', '4', '5'], reference: [3, 5]}
          ratio: {prompt: A ratio?, kind: number, form: fraction, reference: n / 11}
          dimension: {prompt: How many?, kind: integer, infinite: true, reference: infinity, guessable: true}
          grid: {prompt: Cells?, kind: table, entries: integers, rows: [p, q], columns: 1, reference: '[[n], [-2]]'}
          names: {prompt: Which?, kind: list, universe: [a*, b, c], reference: [a*, c]}
          rule: {prompt: A rule?, kind: expression, variables: {p: probability}, reference: n * p}
    """,
    "unmarkable": """
        title: For a person
        params:
          n: {integer: [60, 70]}
        statement: Let $n = {{ n }}$.
        parts:
          huge: {prompt: How many?, kind: integer, reference: 3^n}
          third: {prompt: Exactly?, kind: number, reference: n + 1/3, rtol: 0}
          why: {prompt: Explain., kind: manual, reference: Uses the union bound.}
    """,
    "chain": CHAIN,
}


def write_course(root, **assignments):
    """A course in New York with the problems above."""
    files = {f"problems/{id}.yaml": text for id, text in PROBLEMS.items()}
    files |= {f"assignments/{name}.yaml": text for name, text in assignments.items()}
    for name, text in {"course.yaml": "title: Test\ntimezone: America/New_York", **files}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(dedent(text).lstrip(), encoding="utf-8")
    return root


@pytest.fixture(scope="session")
def course():
    return write_course
