"""`exgen export` as a user runs it, start-up included: 100 variants of each of two problems."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks._timing import EXGEN, seconds

# The second pair has a figure, which is drawn anew for each variant.
PAIRS = ("occam-sample-size, agnostic-error-bound", "occam-sample-size, binomial-probability")
TARGET = 0.9  # seconds: a tenth of what R/exams took for 200 questions in Moodle XML


def main() -> None:
    with TemporaryDirectory() as folder:
        course = Path(folder)
        (course / "assignments").mkdir()
        (course / "course.yaml").write_text("title: Benchmark\ntimezone: UTC\n", encoding="utf-8")
        for problems in [", ".join(sys.argv[1:])] if sys.argv[1:] else PAIRS:
            (course / "assignments/hw.yaml").write_text(f"problems: [{problems}]\n", encoding="utf-8")
            print(f"100 variants each of {problems}; the median of 5 runs")
            for target in ("moodle", "canvas", "qti21"):
                command = f"export hw --to {target} --variants 100 --out quiz.zip".split()
                taken = median(seconds(course, *EXGEN, *command) for _ in range(5))
                print(f"  {target:7}{taken:6.2f} s  (target: under {TARGET} s)")


if __name__ == "__main__":
    main()
