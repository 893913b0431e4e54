"""A term through the commands, for 300 students and for 3,000, with 10 problems each.

Run it as `python -m benchmarks.course [STUDENTS...]`. A command's time is its CPU time, start-up included.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from exgen.course.folder import Course, open_course
from exgen.course.issuing import issue_all
from exgen.course.printing import printable, printer_for
from exgen.course.starting import start_course

PROBLEMS = ["occam-sample-size"] * 4 + ["bayes-rule"] * 3 + ["binomial-probability"] * 3
MEASURED = """
import sys, time
from exgen.cli import main
main(sys.argv[1:], standalone_mode=False)
megabytes = 0
if sys.platform != "win32":
    import resource
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
print(time.process_time(), megabytes)
"""


def measure(root: Path, command: str, count: int, unit: str, target: str = "") -> float:
    output = subprocess.check_output([sys.executable, "-c", MEASURED, *command.split()], cwd=root)
    seconds, megabytes = map(float, output.split()[-2:])
    print(f"  {command:30}{seconds:7.1f} s {megabytes:4.0f} MB {1000 * seconds / count:6.2f} ms {unit} {target}")
    return seconds


def hand_in(root: Path, ids: list[str]) -> int:
    """Each student's answers file, in which two answers in three are right. Returns how many answers there are."""
    (root / "in").mkdir()
    chance, count = random.Random(0), 0
    with open_course(root) as course:
        for issued in issue_all(course, course.assignment("hw1"), ids):
            lines = [f"student: {issued.sheet.student}", f"sheet: {issued.sheet.code}"]
            for problem, solution in zip(issued.sheet.problems, issued.solutions, strict=True):
                for label, key in zip(problem.labels, solution.keys, strict=True):
                    wrong = [mistake.typed for mistake in key.mistakes] + [f"0.{chance.randrange(1000)}"] * (
                        "." in key.typed
                    )
                    lines.append(f"{label}: {chance.choice(wrong) if wrong and chance.random() < 1 / 3 else key.typed}")
            (root / "in" / f"{issued.sheet.student}.txt").write_text("\n".join(lines), "utf-8")
            count += len(lines) - 2
    return count


def term(root: Path, ids: list[str]) -> float:
    start_course(root)
    (root / "assignments" / "hw1.yaml").write_text(f"attempts: unlimited\nproblems: {PROBLEMS}", "utf-8")
    (root / "roster.txt").write_text("\n".join(ids), "utf-8")
    size = len(ids)
    print(f"{size:,} students (target: under 500 MB)")
    total = measure(root, "roster import roster.txt", size, "a student")
    total += measure(root, "build hw1 --format html", size * len(PROBLEMS), "an instance", "with its checks and key")
    answers = hand_in(root, ids)
    total += measure(root, "grade hw1 in --format none", answers, "an answer", "(target: under 1)")
    total += measure(root, "grade hw1", size, "a feedback sheet")
    total += measure(root, "regrade hw1", answers, "an answer")
    total += measure(root, "gradebook", size, "a student")
    total += measure(root, "report", size, "a student")
    total += measure(root, f"override hw1 {ids[0]} 1 --note why", size, "a student", "for the snapshot")
    return total + measure(root, "backup", size, "a student")


def closed_form(course: Course, name: str, ids: list[str]) -> float:
    """Milliseconds for one instance to be drawn, solved, stored and made a page."""
    (course.root / "assignments" / f"{name}.yaml").write_text("problems: [occam-sample-size]", "utf-8")
    sheets, printer = issue_all(course, course.assignment(name), ids), printer_for(course, "html")
    start = time.process_time()
    for issued in sheets:
        printer.render("sheet", printable(course, issued.sheet))
    return 1000 * (time.process_time() - start) / len(ids)


def main() -> None:
    sizes = [int(word) for word in sys.argv[1:]] or [300, 3000]
    ids = [f"{number:07}" for number in range(max(sizes))]
    with TemporaryDirectory() as folder:
        os.environ["EXGEN_HOME"] = folder
        totals = [term(Path(folder, str(size)), ids[:size]) for size in sizes]
        print(f"{sizes[-1] / sizes[0]:g}× the students took {totals[-1] / totals[0]:.1f}× the time (target: linear)")
        with open_course(Path(folder, str(sizes[0]))) as course:
            checked = closed_form(course, "checked", ids[: sizes[0]])
            with patch("exgen.checking.inspecting.inspect", lambda _: []):
                alone = closed_form(course, "alone", ids[: sizes[0]])
        print(f"a closed-form instance drawn, stored and made a page {alone:.2f} ms (target: about 1)")
        print(f"the same with the checks that it must pass to be issued {checked:.2f} ms")


if __name__ == "__main__":
    main()
