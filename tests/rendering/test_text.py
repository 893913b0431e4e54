import re
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exgen.rendering import RenderError, part_label, part_text, to_html, to_lms_html, to_text, validate
from exgen.rendering.portable import to_markdown


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"m \ge \frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)", "m ≥ (1/ε)(ln |H| + ln(1/δ))"),
        (r"\frac{a+b}{2m} - \frac{n!}{k!(n-k)!}", "(a + b)/(2m) − n!/(k!(n − k)!)"),
        (r"3\frac{1}{2} + 1/\frac12 + \frac{\frac12}{3}", "3(1/2) + 1/(1/2) + (1/2)/3"),
        (r"\left(\frac{em}{d}\right)^d + \frac12^2", "(em/d)ᵈ + (1/2)²"),
        (r"\frac{(a+b)(c+d)}{(a-b)(c-d)}", "((a + b)(c + d))/((a − b)(c − d))"),
        (r"2e^{-2m\epsilon^2} = 2^{2^n}", "2e^(−2mε²) = 2^(2ⁿ)"),
        (r"\binom{1{,}000}{2} p^k (1-p)^{n-k}", "C(1,000, 2)pᵏ(1 − p)ⁿ⁻ᵏ"),
        (r"\sqrt{\frac{\ln(2/\delta)}{2m}} + \sqrt{2}x", "√(ln(2/δ)/(2m)) + √2 x"),
        (r"x = -3, y \in \{-1, +1\}", "x = −3, y ∈ {−1, +1}"),
        (r"P(\text{rain} \mid A^c) \approx 3 \times 10^{-5}", "P(rain | A^c) ≈ 3 × 10⁻⁵"),
        (r"\sum_{i=1}^n x_i \log_2 m", "∑ᵢ₌₁ⁿ xᵢ log₂ m"),
        (r"x^{\alpha}y + d_{\text{VC}}", "x^α y + d_VC"),
        (r"\begin{cases} 1 & \text{if } x > 0 \\ 0 & \text{else} \end{cases}", "{1, if x > 0; 0, else}"),
    ],
)
def test_terminal_math_means_what_the_formula_does(latex, text):
    assert to_text(f"${latex}$") == text


def test_lines_of_working_stay_aligned():
    text = to_text("So\n$$\\begin{align*} P(A) &= a\n- b \\\\ &= 1 \\end{align*}$$\nas claimed.", width=40)
    assert text == "So\n    P(A) = a − b\n         = 1\nas claimed."


def test_a_bar_in_math_splits_no_cell():
    table = "| | $P(A|B)$ |\n|-|-:|\n| 확률 | $\\|x\\|$ |"
    validate(table)
    assert to_text(table).split("\n") == ["        P(A|B)", "  ────  ──────", "  확률     ‖x‖"]
    assert re.findall(r'<th scope="(\w+)"', to_html(table)) == ["col", "row"]
    assert '<math aria-label="P(A|B)">' in to_html(table)
    assert to_markdown(table, str).split("\n")[0] == r"| | $P(A\vert B)$ |"


def test_a_negative_number_has_a_minus():
    assert to_text("At (-4, 1), x ≥ -2; 1-2, $k$-1, *a*-1 and `-3`.") == "At (−4, 1), x ≥ −2; 1-2, k-1, a-1 and -3."
    assert to_text("| a | b |\n|-|-|\n| -3 | 1-2 |").split()[-2:] == ["−3", "1-2"]


def test_a_wide_formula_may_scroll_on_a_phone():
    assert ["long" in to_html(f"${text}$") for text in ("x = 0.25", "0.123456 + 0.654321 = 0.777777")] == [False, True]


def test_wrapping_keeps_a_short_formula_whole():
    assert to_text("Assume throughout that $a + b = c$.", width=28) == "Assume throughout that\na + b = c."


@pytest.mark.parametrize("money", ["$5 and $10", "from $5-$10", "It costs $5."])
def test_money_is_not_math(money):
    validate(money)
    assert to_text(money) == money
    assert "<math" not in to_html(money)


def test_money_beside_math():
    assert to_text(r"Pay $5 for $x^2$ or \$y.") == "Pay $5 for x² or $y."


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        "<div onclick=x>\n*a*\n</div>",
        "[a](javascript:alert(1))",
        "![a](https://example.org/a.png)",
        r"$\text{<img src=x>}$",
        "`<b>`",
    ],
)
def test_markup_in_a_text_stays_text(source):
    tags = {element.tag for element in fromstring(f"<p>{to_html(source)}</p>").iter()}
    assert tags <= {"p", "em", "code", "math", "mtext"}


def test_html_needs_no_inline_style():
    html = to_html(r"$$\begin{aligned} a &= \!b \end{aligned} \begin{array}{l|r} \color{red} a & b \end{array}$$")
    assert " style=" not in html
    assert 'class="right flush-right"' in html


def test_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in to_text("a\x1b[2Jb &#27;[2J")


def test_inline_html_has_no_paragraph():
    assert to_html("*a*", inline=True) == "<em>a</em>"
    assert to_html("a\n\nb", inline=True) == "<p>a</p><p>b</p>"


def test_an_lms_gets_its_own_delimiters_and_image_files():
    source = '$a<b$ and $$c$$\n\n```figure\n{"kind": "galton", "rows": 3}\n```'
    html = to_lms_html(source, lambda figure: ("f.png", 132))
    assert html.startswith(r'<p>\(a&lt;b\) and \[c\]</p><figure><img src="f.png" alt="A Galton board')
    assert html.endswith('width="132"></figure>')


@pytest.mark.parametrize(
    ("source", "fragment", "advice"),
    [
        ("So $\\frac{27}{$ is it.", r"\frac{27}{", "not valid LaTeX"),
        (r"Let $\epsilom = 0.25$.", r"\epsilom = 0.25", "Unknown command"),
        ("Fine.\nLet $x = 37 be so.", "Let $x = 37 be so.", "no partner"),
        ("Let $ x $ be so.", "Let $ x $ be so.", "no partner"),
        ("$$x", "$$x", "no partner"),
        ("$25% + 3$", "25% + 3", "hides the rest"),
        ("$2^10$", "2^10", "braces"),
        (r"$x \isin A$", r"x \isin A", "not standard LaTeX"),
        ("$e^-x$", "e^-x", "braces"),
        (r"$$a \\ b$$", r"a \\ b", "aligned"),
        (r"$\text{x_1}$", r"\text{x_1}", ""),
        (r"with \epsilon small", r"with \epsilon small", "outside math"),
        (r"with \(x\) small", r"with \(x\) small", "between $ signs"),
        ("so 2*3*4 is", "so 2*3*4 is", "italics"),
        ("$\x0crac{1}{2}$", "$\x0crac{1}{2}$", "control character"),
        ("| a | b |\n|-|-|\n| 1 | 2 | $3$ |", "| 1 | 2 | $3$ |", "3 cells"),
        ("| a | b |\n|-|-|\n| 1 | 2 |\nWhat is it?", "What is it?", "blank line"),
        ("| a | b |\n\n|-|-|\n\n| 1 | 2 |", "| a | b |", "in no table"),
        ("| a | b |\n|-|-|\n| 1 | 2 |\n\n| 3 | 4 |", "| 3 | 4 |", "in no table"),
        ("Then\n\n    so $x$ is", "so $x$ is", "four spaces"),
        ("![urn](urn.png)", "urn.png", "must be a figure"),
        ('```figure\n{"kind": "pie"}\n```', 'figure("pie"', "The kinds are"),
        ("```figure\n{\n```", "{", "not valid JSON"),
    ],
)
def test_validation_names_the_fragment_at_fault(source, fragment, advice):
    with pytest.raises(RenderError) as caught:
        validate(source)
    assert caught.value.fragment == fragment
    assert advice in caught.value.message


def test_a_text_is_not_passed_for_differing_only_in_digits_from_a_sound_one():
    validate("$2^9$")
    with pytest.raises(RenderError):
        validate("$2^10$")


PIECES = r"$ $$ | \ ` ``` * _ ^ { } < > [ ] ( ) - 1. # & x 12 \frac \left( \right) \text{a} \hat \sqrt ; :"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n\n", "|-|-|\n"]), max_size=14).map("".join))
def test_what_validates_converts_to_well_formed_html(source):
    try:
        validate(source)
    except RenderError:
        return
    fromstring(f"<div>{to_html(source).replace('<br>', '').replace('<hr>', '')}</div>")
    assert "\ue000" not in to_text(source) + to_html(source) + to_markdown(source, str)


def test_labels_go_on_past_z():
    assert [part_label(2, index) for index in (0, 1, 25, 26, 27)] == ["2a", "2b", "2z", "2aa", "2ab"]


def test_terminal_text_loads_no_drawing_or_typesetting_library():
    code = (
        "import sys; from exgen.rendering import to_text, validate;"
        'text = \'$x$\\n```figure\\n{"kind": "galton", "rows": 3}\\n```\'; validate(text); to_text(text);'
        "print({'typst', 'numpy', 'jinja2'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_fraction_that_stands_alone_is_full_size():
    alone, in_text = (to_html(text, inline=True) for text in (r"$\frac{n}{2}$", r"about $\frac{n}{2}$"))
    assert ('displaystyle="true"' in alone, 'displaystyle="true"' in in_text) == (True, False)


def test_a_part_hangs_from_its_label():
    text = part_text(
        "1a", "Which of these is $x^2$ at three?", ["$9$", "six or some other even number"], "[a letter]", width=30
    )
    assert text.split("\n") == [
        "1a  Which of these is x² at",
        "    three?",
        "      A. 9",
        "      B. six or some other",
        "         even number",
        "    [a letter]",
    ]
