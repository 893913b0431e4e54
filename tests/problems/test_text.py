from textwrap import indent

import pytest

from exgen.errors import FileError
from exgen.problems import draw

HEAD = """title: T
params:
  a: {choice: [-3]}
  b: {choice: [1]}
  c: {choice: [-12]}
  p: {choice: [3/8]}
  d: {choice: [0.1]}
  xs: {choice: [[0, 1, 1]]}
  story: {choice: [{name: flu, items: doses}]}
  secret: {choice: [4], hidden: true}
parts:
  x: {reference: secret}
statement: |
"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("${{ b }}x + {{ a }}$", "$x - 3$"),
        ("$y = {{ -b }}x + {{ b }}$", "$y = -x + 1$"),
        ("$2 + {{ -b }}x$", "$2 - x$"),
        ("$x - {{ a }}$", "$x - (-3)$"),
        (r"$2 \cdot {{ a }}$", r"$2 \cdot (-3)$"),
        (r"$x \le {{ a }}$", r"$x \le -3$"),
        ("$x^{{ c }}$", "$x^{-12}$"),
        ("$x^{{{ c }}}$", "$x^{-12}$"),
        ("$x_{{{ b }} + 1}$", "$x_{1 + 1}$"),
        ("${{ a }}^2 + {{ a }}^2$", "$(-3)^2 + (-3)^2$"),
        ("${{ p }}^2$", r"$\left(\frac{3}{8}\right)^2$"),
        (r"$\frac{{ a }}{{ c }}$", r"$\frac{-3}{-12}$"),
        (r"$\frac{1}{{ c }} \sqrt{{ p }}$", r"$\frac{1}{-12} \sqrt{\frac{3}{8}}$"),
        ("$2{{ b + 2 }}$", r"$2 \cdot 3$"),
        ("{{ p }} and {{ d }}", "3/8 and 0.1"),
        ("{{ d + 0.2 }}, {{ b / 3 }}, {{ d ** 2 }}", "0.3, 1/3, 0.01"),
        ("{% if d == 0.1 %}exact{% endif %}", "exact"),
        ("{{ d ** 4 * 4 / 10 }} {{ d ** 9 }}", r"0.00004 $1 \times 10^{-9}$"),
        ("${{ p | percent }}$ or {{ p | percent }}", r"$37.5\%$ or 37.5%"),
        ("{{ 0.5255 | places(3) }} {{ 2.5 | round }} {{ (b / 3) | sig(2) }}", "0.526 3 0.33"),
        ("{{ 1250 | round(-2) }} {{ c | places(-1) }} {{ 40 | round(-2) }}", "1300 −10 0"),
        ("{{ 1250 | round(-2, 'floor') }}", "1200"),
        ("$1/{{ d ** 9 }}$", r"$1/\left(1 \times 10^{-9}\right)$"),
        (
            r"$\ln {{ d ** 9 }} + \log_2 {{ d ** 9 }}$",
            r"$\ln \left(1 \times 10^{-9}\right) + \log_2 \left(1 \times 10^{-9}\right)$",
        ),
        (
            '{{ figure("bars", names=["US$"], values=[1]) }}$x^{{ c }}$',
            '```figure\n{"kind": "bars", "names": ["US$"], "values": [1]}\n```\n$x^{-12}$',
        ),
        (r"$|x|{{ a }} + |{{ a }}|$", "$|x|(-3) + |-3|$"),
        ("$q {{ (b / 3) | equals }}$", r"$q = \frac{1}{3} \approx 0.3333$"),
        ('{% for k in [2] %}{{ calc("ln(k)") }}{% endfor %}', "0.69315"),
        ("${{ xs | join }}$ {{ xs }}", "$011$ (0, 1, 1)"),
        ("It costs $5, and {{ a }} is in ${{ b }}x$.", "It costs $5, and −3 is in $x$."),
        ("{{ table([[c]], [a]) }} {{ [a, d] }}", "| −3 |\n|:-:|\n| −12 | (−3, 0.1)"),
        ("${#A} = {{ b }}$ {{ story.items }}", "${#A} = 1$ doses"),
        ("one\n{% if b %}\ntwo\n{% endif %}\nthree", "one\ntwo\nthree"),
    ],
)
def test_b37_b38_values_are_set_as_the_author_means(problem, source, expected):
    assert draw(problem(HEAD + indent(source, "  ")), 1).question.statement == expected


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (r"$\frac{{\sigma}}{n}$", "put a space"),
        ("$50{%}$", "put a space"),
        (r"$\{{ a }}\}$", "For a set"),
        ("{% if false %}{{ storey }}{% endif %}", "`story`"),
        ("{{ a^2 }}", "a power is"),
        ("{{ 1 – d }}", "retype '–'"),
        ("{{ ln(b) }}", "calc"),
        ("{{ a | sigfigs(2) }}", "`sig`"),
        ("${{ a }$", "ends with"),
        ("{{ secret }}", "hidden"),
        ("{{ x }}", "only the solution"),
        ("{{ story.nam }}", "nam"),
        ("{{ b / 0 }}", "cannot be filled in"),
        ("{{ story.__class__.__mro__ }}", "unsafe"),
    ],
)
def test_b39_bad_text_names_its_line(problem, source, advice):
    with pytest.raises(FileError, match=advice) as caught:
        draw(problem(f"{HEAD}  {{% if b %}}\n  fine\n  {{% endif %}}\n  {source}\n  fine too"), 1).question  # noqa: B018
    assert caught.value.line == HEAD.count("\n") + 4
