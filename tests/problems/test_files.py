import pytest

from exgen.errors import FileError
from exgen.problems import draw, load_problem

SOUND = """title: Größe
params:
  n: {integer: [1, 9]}
parts:
  x:
    prompt: Double it.
    reference: 2*n
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("params:", "parms:", 2, "`params`"),
        ("params:", "variables:", 2, "`params`"),
        ("integer", "int", 3, "`integer`"),
        ("{integer: [1, 9]}", "7", 3, "`derived`"),
        ("[1, 9]", "[1, x]", 3, "names above"),
        ("  x:", "  - x:", 4, "no dashes"),
        ("prompt:", "tolerance:", 6, "`rtol`"),
        ("prompt:", "solution:", 6, "whole problem"),
        ("reference:", "answer:", 5, "Rename `answer`"),
        ("prompt: Double it.", "verify: n + n", 6, "formula, least"),
        ("    prompt: Double it.\n    reference: 2*n", "    {reference: max(n, 2)}", 6, "comma"),
        ("2*n", "2*{{ n }}", 7, "Remove the"),
        ("2*n", "2*m", 7, "use are n"),
        ("2*n", "'[n * i for i in range(3)]'", 7, "no `for`"),
        ("2*n", "n*t\n    kind: expression", 7, "`variables`"),
        ("2*n", "t\n    kind: expression\n    variables: [t]", 9, "as in"),
        ("2*n", "2*n\n    kind: choice\n    options: [2*n, n + 20]", 9, "would see the letters"),
        ("2*n", "A\n    kind: choice\n    options: [odd, even]", 7, "own letters"),
        ("integer", "integre", 3, "`integer`"),
        ("{integer: [1, 9]}", "[1, 9]", 3, "how to draw"),
        ("{integer: [1, 9]}", "{decimal: [1, 9]}", 3, "step"),
        ("[1, 9]}", "[1, 9}", 3, "Close the bracket"),
        ("[1, 9]", "[1, m]", 3, "m"),
        ("[1, 9]", "[9, 1]", 3, "empty"),
        ("  n:", "\tn:", 3, "tabs"),
        ("  x:", "  n:", 5, "already a name"),
        ("Double it.", r'"$\frac{1}{2}$"', 6, "single quotes"),
        ("Double it.", r'"$\sigma$"', 6, "single quotes"),
        ("Double it.", "{{ n }}", 6, "single quotes"),
        ("Double it.", "{{ n }} is given", 6, "single quotes"),
        ("Double it.", "Hint: double it", 6, "single quotes"),
        ("Double it.", "What is #H?", 6, "drops everything"),
        ("prompt:", "promt:", 6, "`prompt`"),
        ("prompt: Double it.", "kind: numbr", 6, "`number`"),
        ("prompt: Double it.", "rtol: [1]", 6, "rtol"),
        ("prompt: Double it.", "points: 0", 6, "points"),
        ("prompt: Double it.", "reference: n", 7, "twice"),
        ("prompt: Double it.", "verify: {formula: max(n, 2)}", 6, "comma"),
        ("    reference: 2*n\n", "", 5, "`reference` is missing"),
        ("2*n", "2*(n", 7, "never closed"),
        ("2*n", "{python: solve}", 7, "no function `solve`"),
        (SOUND, "", 1, "empty"),
        (SOUND, "just words", 1, "fields"),
        (SOUND, "[" * 100_000, 1, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_its_line_and_a_fix(problem, old, new, line, advice):
    with pytest.raises(FileError, match=advice) as caught:
        draw(problem(SOUND.replace(old, new)), 1).question  # noqa: B018
    assert caught.value.line == line


def test_aliases_cannot_expand_without_end(problem):
    text = "a0: &a0 [1, 1]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 40))
    with pytest.raises(FileError, match="limit"):
        problem(text)


def test_a_crash_in_python_names_its_own_line(problem, exgen):
    file = problem(SOUND.replace("2*n", "{python: solve}"), "def solve(n):\n    n += 1\n    return n / 0\n").file
    assert "trial.py:3: ZeroDivisionError" in exgen("show", file, code=1).stderr


def test_show_gives_the_line_of_text_that_does_not_render(problem, exgen):
    file = problem(SOUND.replace("Double it.", "Double {{ n }}. {{ figure('pie') }}")).file
    assert "trial.yaml:6:" in exgen("show", file, code=1).stderr


def test_a_python_file_stands_for_its_problem(problem, exgen):
    problem(SOUND, "unused = 1")
    assert "Double it." in exgen("show", "trial.py").stdout


@pytest.mark.parametrize("title", ["sin(ωx)", "ε≤δ·√n²÷µ", "é", "홍길동", "a × b ≈ ½"])
def test_utf8_is_never_taken_for_something_else(problem, title):
    assert problem(SOUND.replace("Größe", title)).spec.title == title


@pytest.mark.parametrize("pasted", [SOUND.replace(": ", ":\xa0").replace("  ", "\xa0\xa0"), f"```yaml\n{SOUND}```\n"])
def test_a_file_pasted_from_a_web_page_reads_the_same(problem, pasted):
    assert problem(pasted).spec == problem(SOUND).spec


def test_an_extension_may_be_in_capitals(exgen, tmp_path):
    (tmp_path / "double.YAML").write_text(SOUND + "statement: Take {{ n }}.", encoding="utf-8")
    assert "Double it." in exgen("show", "double.YAML").stdout
    assert "double" in exgen("check", ".").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "saved.yaml"
    path.write_bytes(SOUND.replace("\n", "\r\n").encode(encoding))
    assert load_problem(path).files == {"saved.yaml": SOUND}
