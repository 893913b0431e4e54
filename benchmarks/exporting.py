"""`exgen export` as a user runs it, start-up included: 100 variants of each of two problems."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

# The second pair has a figure, which is drawn anew for each variant.
PAIRS = ("occam-sample-size, agnostic-error-bound", "occam-sample-size, binomial-probability")
TARGET = 0.9  # seconds: a tenth of what R/exams took for 200 questions in Moodle XML


def seconds(course: Path, target: str) -> tuple[float, float]:
    """On the clock, and of the CPU, which Windows reports as 0."""
    command = [sys.executable, "-m", "exgen", "export", "hw", "--to", target, "--variants", "100", "--out", "quiz.zip"]
    start, before = time.perf_counter(), os.times()
    subprocess.run(command, cwd=course, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def main() -> None:
    with TemporaryDirectory() as folder:
        course = Path(folder)
        (course / "assignments").mkdir()
        (course / "course.yaml").write_text("title: Benchmark\ntimezone: UTC\n", encoding="utf-8")
        for problems in [", ".join(sys.argv[1:])] if sys.argv[1:] else PAIRS:
            (course / "assignments/hw.yaml").write_text(f"problems: [{problems}]\n", encoding="utf-8")
            print(f"100 variants each of {problems}; the median of 3 runs")
            for target in ("moodle", "canvas", "qti21"):
                runs = [seconds(course, target) for _ in range(3)]
                clock, cpu = (sorted(each)[1] for each in zip(*runs, strict=True))
                print(f"  {target:7}{clock:6.2f} s, {cpu:.2f} s of CPU  (target: under {TARGET} s)")


if __name__ == "__main__":
    main()
