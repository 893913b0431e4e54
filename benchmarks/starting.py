"""Start-up of the commands that people type most, as a ratio to importing the libraries that they cannot do without."""

import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

ROUNDS = 21
LIBRARIES = "import click, pydantic.main, jinja2, yaml"
COMMANDS = {
    "--help": "import click",
    "show occam-sample-size": LIBRARIES,
    "show binomial-probability": LIBRARIES,
    "practice occam-sample-size": LIBRARIES,
}


def seconds(*words: str, home: str) -> float:
    environment = os.environ | {"EXGEN_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run([sys.executable, *words], input=b"", capture_output=True, env=environment, cwd=home, check=True)
    return time.perf_counter() - start


def main() -> None:
    with TemporaryDirectory() as home:
        for command, floor in COMMANDS.items():
            # In turn, so that a change in the machine's load falls on both.
            pairs = [
                (seconds("-m", "exgen", *command.split(), home=home), seconds("-c", floor, home=home))
                for _ in range(ROUNDS)
            ]
            ours, theirs = map(median, zip(*pairs, strict=True))
            print(f"exgen {command:28} {1000 * ours:4.0f} ms, {ours / theirs:.2f}× `{floor}` (target 2×)")


if __name__ == "__main__":
    main()
