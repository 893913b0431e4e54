"""Each fault is planted alone in a sound problem, and must be caught at its own line."""

import json
import shlex

import pytest

from exgen.checking import assert_sound, check, issuable
from exgen.errors import FileError
from exgen.problems import load_problem

BAYES = r"""title: A positive test
params:
  prior: {decimal: [0.01, 0.2], step: 0.0001}
  hit: {choice: [0.8, 0.9, 0.95]}
  alarm: {choice: [0.05, 0.1, 0.15]}
derived:
  evidence: prior * hit + (1 - prior) * alarm
require:
  - hit > alarm
statement: |
  A share ${{ prior }}$ of people are ill.
  A test finds ${{ hit }}$ of them, and flags ${{ alarm }}$ of the rest.
parts:
  joint:
    kind: probability
    reference: prior * hit
    verify: {exact: counted}
  posterior:
    prompt: Find $P(D \mid +)$.
    kind: probability
    rtol: 0.005
    reference: joint / evidence
    verify: {simulate: tested}
    mistakes:
      - {answer: joint / (joint + alarm), feedback: Only healthy people give false alarms., when: prior > 0.05}
    tests:
      - {answer: '{{ posterior * 100 }}%', expect: correct}
    hints: Use $\frac{a}{b}$.
solution: |
  First the evidence.
  It is ${{ evidence }}$.
"""
BAYES_CODE = """from fractions import Fraction

def counted(prior, hit):
    people = 10**7
    return Fraction(int(people * prior * hit), people)

def tested(rng, trials, prior, hit, alarm):
    ill = rng.random(trials) < float(prior)
    positive = rng.random(trials) < ill * float(hit) + ~ill * float(alarm)
    return ill[positive]
"""
COUNTS = """title: Counting
params:
  a: {integer: [1, 50]}
  b: {integer: [1, 50]}
statement: Take ${{ a }}$ and ${{ b }}$.
parts:
  ratio:
    reference: 100 / (a + b)
    verify: {formula: 50 / ((a + b) / 2)}
"""
BOUND = """title: A bound
params:
  n: {integer: [5, 60]}
  epsilon: {decimal: [0.05, 0.2], step: 0.01}
statement: There are ${{ n }}$ variables, and the error is ${{ epsilon }}$.
parts:
  size:
    kind: integer
    reference: 3^n
    verify: {formula: "sum(k=0..n, binomial(n,k) * 2^k)"}
  m:
    kind: integer
    reference: ceil(ln(20 size) / epsilon)
    verify: {least: size * exp(-epsilon * m) <= 0.05}
  rule:
    kind: expression
    variables: {H: 'integer:2..1000', epsilon: probability}
    reference: ln(20 H) / epsilon
    verify: {formula: (ln(H) + ln(20)) / epsilon}
  twice:
    kind: choice
    options: ['{{ 2 * n }}', '{{ n + 20 }}', '{{ 90 - n }}']
    reference: 2 * n
    verify: {formula: n + n}
  pair:
    kind: construction
    shape: numbers
    count: 2
    verifier: {python: adds_up}
    reference: [n - 2, 2]
    verify: {holds: 'pair[0] + pair[1] == n'}
    mistakes: [{answer: [n, 1], feedback: Too much.}]
"""
BOUND_CODE = """def adds_up(numbers, n):
    return None if sum(numbers) == n else "The sum is wrong."
"""
SOUND = {"bayes": (BAYES, BAYES_CODE), "counts": (COUNTS, ""), "bound": (BOUND, BOUND_CODE)}

# The problem, the change, some text on the line to blame (the changed line if None), and words of the finding.
FAULTS = {
    "wrong formula": ("counts", "100 / (a + b)", "100 / a + b", None, "verify"),
    "rare division by zero": (
        "counts",
        "100 / (a + b)",
        "100 / (a + b) + 0 / ((a - 17)^2 + (b - 23)^2)",
        None,
        "1 of 2,500",
    ),
    "division by zero on the diagonal": ("counts", "100 / (a + b)", "100 (a - b) / (a^2 - b^2)", None, "zero"),
    "unknown name": ("counts", "100 / (a + b)", "100 / (a + c)", None, "c"),
    "off by one": ("bound", "ceil(ln(20 size) / epsilon)", "ceil(ln(20 size) / epsilon) + 1", None, "also meets"),
    "rounded down": ("bound", "ceil(ln", "floor(ln", None, "does not meet"),
    "not rounded": ("bound", "ceil(ln", "(ln", None, "whole"),
    "wrong count": ("bound", "3^n", "3^n + 1", None, "verify"),
    "wrong expression": ("bound", "ln(20 H) / epsilon", "log2(20 H) / epsilon", None, "verify"),
    "distractor equal to the key": ("bound", "n + 20 }}", "n + n }}", None, "the same"),
    "wrong option": ("bound", "reference: 2 * n", "reference: n + 20", None, "verify"),
    "model answer refused": ("bound", "[n - 2, 2]", "[n - 2, 3]", None, "sum is wrong"),
    "verifier too kind": ("bound", "sum(numbers) == n", "sum(numbers) >= n", "Too much", "graded correct"),
    "verifier takes anything": ("bound", "sum(numbers) == n", "sum(numbers) <= n", "[n - 2, 2]", "guess"),
    "joint for posterior": ("bayes", "joint / evidence", "joint", None, "simulation"),
    "wrong evidence": ("bayes", "(1 - prior) * alarm", "alarm", "joint / evidence", "simulation"),
    "brute force disagrees": ("bayes", "reference: prior * hit", "reference: prior * (1 - alarm)", None, "verify"),
    "probability above 1": ("bayes", "joint / evidence", "hit / evidence", None, "probability"),
    "impossible require": ("bayes", "hit > alarm", "hit < alarm", None, "will do"),
    "rounded parameter": ("bayes", "{{ prior }}", "{{ prior | round(2) }}", None, "shown rounded"),
    "parameter as a whole percentage": ("bayes", "{{ prior }}", "{{ prior | percent(2) }}", None, "shown rounded"),
    "parameter formatted short": ("bayes", "{{ prior }}", "{{ '%.3f' | format(prior) }}", None, "shown rounded"),
    "tolerance admits a mistake": ("bayes", "rtol: 0.005", "rtol: 0.2", "Only healthy", "graded correct"),
    "misspelt mistake": ("bayes", "(joint + alarm)", "(joint + alarn)", None, '"alarm"'),
    "mistake that is never defined": ("bayes", "(joint + alarm)", "(joint - joint)", None, "any instance"),
    "parameter never shown": ("bayes", "${{ hit }}$", "$0.9$", "  hit:", "never shows"),
    "one parameter shown for another": ("counts", "{{ b }}", "{{ a }}", "  b:", "never shows"),
    "misspelt template name": ("bayes", "{{ alarm }}", "{{ alram }}", None, "`alarm`"),
    "key in the statement": ("bayes", "{{ hit }}", "{{ posterior }}", None, "only the solution"),
    "broken LaTeX in a prompt": ("bayes", r"\mid", r"\mdi", None, "mdi"),
    "broken LaTeX in a hint": ("bayes", r"\frac{a}{b}", r"\frac{a}{b", None, "frac"),
    "broken LaTeX in the solution": ("bayes", "{{ evidence }}$", r"\left( {{ evidence }}$", None, "left"),
    "unknown figure": ("bayes", "First the evidence.", '{{ figure("pie") }}', None, "pie"),
    "test answer refused": ("bayes", "100 }}%", "100 }}", None, "not correct"),
    "crash in Python": ("bayes", "10**7", "10**7 // 0", None, "ZeroDivisionError"),
    "simulation too coarse": ("bayes", "ill[positive]", "ill[positive][:10]", "simulate:", "5%"),
}


def write(folder, text, code=""):
    path = folder / "trial.yaml"
    path.write_text(text, encoding="utf-8")
    path.with_suffix(".py").write_text(code, encoding="utf-8")
    return path


@pytest.mark.parametrize("seed", ["0", "1", "other"])
@pytest.mark.parametrize("name", SOUND)
def test_sound_problems_pass(tmp_path, name, seed):
    assert_sound(write(tmp_path, *SOUND[name]), seed=seed, instances=60)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught_at_its_line(tmp_path, fault):
    name, old, new, blamed, words = FAULTS[fault]
    before = SOUND[name]
    after = [text.replace(old, new, 1) for text in before]
    if blamed:
        file, offset, text = ".yaml", before[0].index(blamed), before[0]
    else:
        file, text = (".yaml", before[0]) if old in before[0] else (".py", before[1])
        offset = text.index(old)
    report = check(write(tmp_path, *after), instances=None if "rare" in fault else 80)
    errors = [finding for finding in report.findings if finding.severity == "error"]
    assert [
        error
        for error in errors
        if error.file.endswith(file) and error.line == text.count("\n", 0, offset) + 1 and words in error.message
    ], errors


def test_a_finding_has_the_simplest_parameters_and_replays(tmp_path, exgen):
    path = write(tmp_path, COUNTS.replace("100 / (a + b)", "if(a > 6 and b > 2, 7, 100 / (a + b))"))
    (finding,) = json.loads(exgen("check", path, "--json", code=1).stdout)[0]["findings"]
    assert finding["params"] == {"a": 7, "b": 3}
    assert "1 of 1 instances" in exgen(*shlex.split(finding["replay"])[1:], code=1).stdout


def test_a_wrong_key_is_not_issued_even_if_nobody_checked(tmp_path):
    with pytest.raises(FileError, match="verify"):
        issuable(load_problem(write(tmp_path, COUNTS.replace("100 /", "101 /"))), 1)


@pytest.mark.parametrize(
    ("part", "unfair", "fair"),
    [
        ("{reference: a * b, mistakes: [{answer: a + b, feedback: Multiply.}]}", (2, 2), (2, 3)),
        ("{reference: a / b}", (4, 4), (4, 5)),
        ("{kind: integer, reference: ceil(a ln(b))}", (31, 26), (31, 27)),
        # The Poisson value 0.2240 against the binomial 0.2277
        (
            "{reference: 'binomial(a,b) 0.1^b 0.9^(a-b)', rtol: 0.02,"
            " mistakes: [{answer: 'exp(-a/10) (a/10)^b / b!', feedback: Poisson.}]}",
            (30, 2),
            (30, 3),
        ),
    ],
)
def test_an_instance_that_a_wrong_method_passes_is_not_issued(tmp_path, part, unfair, fair):
    problem = load_problem(write(tmp_path, f"{COUNTS.partition('  ratio')[0]}  x: {part}\n"))
    for seed in (1, 2):  # the second time, each verdict is remembered
        assert issuable(problem, seed, dict(zip("ab", unfair, strict=True))) is None
        assert issuable(problem, seed, dict(zip("ab", fair, strict=True))).seed == seed


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("{reference: a + b}", "no `verify`"),
        ("{reference: a + b, verify: {formula: a+b}}", "cannot fail"),
        ("{reference: 'min(a + b, 12)', verify: {formula: 'min(12, b + a)'}}", "is 12 on"),
        (
            "{kind: choice, options: ['{{ a }}', '{{ a+1 }}', '{{ a+2 }}'], reference: a+1, verify: {formula: 1+a}}",
            "number 2",
        ),
        (
            "{kind: choice, options: '[-a, -a-1, -a-2]', reference: -a-1, verify: {formula: -1-a}}",
            "number 2",
        ),
        ("{kind: choice, options: [p, q, r], shuffle: false, reference: q, verify: {formula: '\"q\"'}}", "is B on"),
    ],
)
def test_warnings(tmp_path, part, words):
    report = check(write(tmp_path, f"{COUNTS.partition('  ratio')[0]}  x: {part}\n"), instances=60)
    assert report.sound
    assert words in " ".join(finding.message for finding in report.findings)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("Take", 'Near {{ calc("100 / (a + b)") | sig(4) }}, take', 5),
        ("    verify", "    hints: It is {{ (100 / (a + b)) | percent(3) }}.\n    verify", 9),
        ("    verify", "    mistakes: [{answer: a + b, feedback: 'It is {{ 100 / (a + b) }}.'}]\n    verify", 9),
    ],
)
def test_a_text_that_computes_the_key_is_warned_of(tmp_path, old, new, line):
    (finding,) = check(write(tmp_path, COUNTS.replace(old, new)), instances=40).findings
    assert (finding.line, "gives away" in finding.message) == (line, True)


def test_a_key_to_be_picked_out_of_what_is_shown_is_no_leak(tmp_path):
    text = COUNTS.partition("statement")[0] + "statement: Which is larger, {{ a / 7 }} or {{ b / 7 }}?\n"
    assert_sound(
        write(tmp_path, text + "parts: {x: {reference: 'max(a,b)/7', verify: {holds: 7x >= a}}}"), instances=40
    )


def test_an_unclosed_dollar_before_a_value_is_warned_of(tmp_path):
    (finding,) = check(write(tmp_path, COUNTS.replace("{{ a }}$", "{{ a }}")), instances=20).findings
    assert (finding.line, "no partner" in finding.message) == (5, True)


def test_a_parameter_that_is_not_shown_is_issued_only_if_hidden(tmp_path):
    text = COUNTS.replace("${{ b }}$", "another")
    with pytest.raises(FileError, match="never shows"):
        issuable(load_problem(write(tmp_path, text)), 1)
    assert issuable(load_problem(write(tmp_path, text.replace("50]}\nst", "50], hidden: true}\nst"))), 1)


def test_a_key_that_python_draws_afresh_is_not_issued(tmp_path):
    text = "title: T\nderived: {a: {python: drawn}}\nstatement: Double {{ a }}.\nparts: {x: {reference: 2a}}"
    problem = load_problem(write(tmp_path, text, "import random\ndef drawn(): return random.randrange(10**15)"))
    with pytest.raises(FileError, match="every random choice"):
        issuable(problem, 1)


def test_a_guess_that_passes_at_one_size_only_bars_that_size(tmp_path):
    text = "title: T\nparams: {k: {integer: [2, 4]}}\nstatement: Give {{ k }} numbers that sum to 2.\nparts:\n"
    text += "  x: {kind: construction, shape: numbers, count: k, verifier: sums, reference: {python: model}}"
    code = "def sums(x): return None if sum(x) == 2 else 'No.'\ndef model(k): return [2] + [0] * (k - 1)"
    report = check(write(tmp_path, text, code))
    assert (report.sound, report.issuable) == (True, 2)


def test_a_simulation_tells_apart_keys_that_are_mostly_near_one(tmp_path):
    text = "title: T\nparams: {n: {integer: [2, 200]}}\nstatement: A six in {{ n }} rolls?\n"
    text += "parts: {x: {kind: probability, reference: 1 - (5/6)^(n+1), verify: {simulate: rolls}}}"
    report = check(write(tmp_path, text, "def rolls(rng, trials, n): return rng.binomial(n, 1/6, trials) > 0"))
    assert "simulation" in report.findings[0].message


def test_few_instances_are_all_checked_and_warned_of(tmp_path):
    path = write(tmp_path, COUNTS.replace("[1, 50]", "[2, 4]"))
    report = check(path)
    assert (report.exhaustive, report.checked, report.distinct) == (True, 9, 9)
    with pytest.raises(AssertionError, match="only 9 instances"):
        assert_sound(path)


def test_a_value_that_only_resembles_a_rounding_is_no_fault(tmp_path):
    text = "title: T\nparams: {p: {choice: [[0.89, 0.1]]}}\nstatement: 'Given {{ 1 - p[1] }}.'\n"
    text += "parts: {x: {reference: 'p[0]'}}"
    assert check(write(tmp_path, text)).sound


@pytest.mark.parametrize(("words", "sound"), [("rounds", True), ("percent", False)])
def test_a_numeral_is_a_rounded_percentage_only_where_the_text_says_so(tmp_path, words, sound):
    text = "title: T\nparams: {s: {choice: [{p: 1/64, q: 3}]}}\n"
    text += f"statement: 'Given {{{{ (s.q * 0.7) | places(0) }}}} {words}.'\nparts: {{x: {{reference: s.p}}}}"
    assert check(write(tmp_path, text)).sound == sound


def test_a_rounded_derived_value_is_a_fault(tmp_path):
    text = BAYES.replace("{{ prior }}", "{{ about }}").replace("derived:", "derived:\n  about: round(prior, 2)")
    assert "shown rounded" in check(write(tmp_path, text, BAYES_CODE), instances=20).findings[0].message


def test_every_convention_is_checked(tmp_path):
    text = COUNTS.replace("params:", "params:\n  sides: {convention: [1, 2]}").replace("100 /", "100 sides /")
    text = text.replace("Take", "On {{ sides }} sides, take")
    (finding,) = check(write(tmp_path, text), instances=40).findings
    assert finding.params["sides"] == 2
