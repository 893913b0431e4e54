"""`exgen demo`: the real commands, run on a sample course of invented students."""

import shlex
from contextlib import chdir
from fractions import Fraction
from itertools import product
from pathlib import Path

import click

from exgen.cli import main
from exgen.course.folder import open_course
from exgen.course.issuing import issue_all
from exgen.course.sheets import KeyedSheet
from exgen.course.students import students
from exgen.errors import ExgenError
from exgen.problems.shown import Key, Prompt
from exgen.problems.stream import Stream, stream
from graders import significant

TITLE = "Sample course in learning theory"
GIVEN = ("Amara", "Björn", "Chen", "Dilek", "Emeka", "Fátima")
FAMILY = ("Ejemplo", "Mustermann", "Örnek", "Placeholder", "Sample")


@click.command("demo")
@click.argument("folder", metavar="[DIR]", default="exgen-demo", type=click.Path(file_okay=False, path_type=Path))
def demo_command(folder: Path) -> None:
    """Run a small sample course in DIR (exgen-demo): check, build, grade and report.

    Running it again repeats the steps there, and changes no marks.
    """
    marker = folder / ".exgen-demo"
    if folder.exists() and any(folder.iterdir()) and not marker.exists():
        raise ExgenError(f"{folder} already holds other files. Name a new folder: exgen demo DIR")
    folder.mkdir(parents=True, exist_ok=True)
    marker.touch()
    with chdir(folder):
        _run("init", ".", "--title", TITLE)
        people = [f"{1001 + i:07},{given} {family}" for i, (family, given) in enumerate(product(FAMILY, GIVEN))]
        Path("roster.csv").write_text("\n".join(["id,name", *people, ""]), encoding="utf-8")
        _run("roster", "import", "roster.csv")
        _run("check", "--instances", "60")
        _run("build", "hw1")
        _hand_in(Path("handed-in"))
        _run("grade", "hw1", "handed-in", findings=True)
        _run("gradebook")
        _run("report", "hw1")
    click.secho(f"\nThe files are in {folder.resolve()}", bold=True)
    click.echo(
        "  sheets/hw1/     each student's sheet and blank answers file\n"
        "  keys/hw1/       each student's key, with working\n"
        "  handed-in/      the answers, as students might type them\n"
        "  feedback/hw1/   each student's marked work\n"
        "  reports/        how the class did\n"
        "Go there and try `exgen review`, or `exgen history hw1 0001001`."
    )


def _run(*words: str, findings: bool = False) -> None:
    """`findings` allows the exit code by which a command says that something needs a person."""
    click.secho(f"\n$ exgen {shlex.join(words)}", bold=True)
    code = main.main(words, "exgen", standalone_mode=False)
    if code and not findings:
        raise click.exceptions.Exit(code)


def _hand_in(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with open_course() as course:
        ids = [student.id for student in students(course)][:-1]  # one hands in nothing
        for number, keyed in enumerate(issue_all(course, course.assignment("hw1"), ids)):
            if not (path := folder / f"{keyed.sheet.student}.txt").exists():
                path.write_text(_answers(keyed, careless=number % 10 == 3), encoding="utf-8")


def _answers(keyed: KeyedSheet, careless: bool) -> str:
    sheet = keyed.sheet
    rng = stream("demo", sheet.student)
    care = rng.choice([Fraction(3, 5), Fraction(4, 5), Fraction(19, 20)])
    answers = {
        label: _right(part, key, rng) if rng.chance(care) or not key.mistakes else rng.choice(key.mistakes).typed
        for problem, solution in zip(sheet.problems, keyed.solutions, strict=True)
        for label, part, key in zip(problem.labels, problem.question.parts, solution.keys, strict=True)
    }
    if careless:
        label = rng.choice(list(answers))
        answers[label] = rng.choice([f"({answers[label]}", "see my working", f"{answers[label]} or so??"])
    head = {"student": sheet.student, "assignment": sheet.assignment, "sheet": sheet.code}
    return "".join(f"{label}: {text}\n" for label, text in (head | answers).items())


def _right(part: Prompt, key: Key, rng: Stream) -> str:
    """The key, in one of the notations that students use."""
    forms = [key.typed]
    if part.kind == "integer":
        forms += [f"{part.name[0]} = {key.typed}", f"${key.typed}$"]
    elif part.kind in ("number", "probability"):
        value = Fraction(key.typed)
        short = Fraction(significant(value, 4))
        forms += [
            significant(value, 3),
            significant(value, 4).replace("0.", "0,", 1) if value < 1 else key.typed,
            f"{significant(100 * value, 4)}%",
            f"{short.numerator}/{short.denominator}",
            rf"\frac{{{short.numerator}}}{{{short.denominator}}}",
            f"{significant(1000 * value, 4)} × 10⁻³",
        ]
    return rng.choice(forms)
