"""Start-up of the commands that people type most, as a ratio to importing the libraries that they cannot do without."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks._timing import EXGEN, seconds

ROUNDS = 21
LIBRARIES = "import click, pydantic.main, jinja2, yaml"
COMMANDS = {
    "--help": "import click",
    "show occam-sample-size": LIBRARIES,
    "show binomial-probability": LIBRARIES,
    "practice occam-sample-size": LIBRARIES,
}


def main() -> None:
    with TemporaryDirectory() as home:
        for command, floor in COMMANDS.items():
            # In turn, so that a change in the machine's load falls on both.
            pairs = [
                (seconds(Path(home), *EXGEN, *command.split()), seconds(Path(home), sys.executable, "-c", floor))
                for _ in range(ROUNDS)
            ]
            ours, theirs = map(median, zip(*pairs, strict=True))
            print(f"exgen {command:28} {1000 * ours:4.0f} ms, {ours / theirs:.2f}× `{floor}` (target 2×)")


if __name__ == "__main__":
    main()
