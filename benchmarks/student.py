"""CPU time until `exgen practice` has asked its first question, and to draw a checked instance of each problem."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from exgen.cli.practice_bank import open_bank
from exgen.problems import load_problem


def start_up(*arguments: str, runs: int = 10) -> float:
    """Mean milliseconds, with bytecode cached as it is in an installed copy. Windows does not time children."""
    with TemporaryDirectory() as folder:
        env = os.environ | {"EXGEN_HOME": folder, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        spent = []
        for _ in range(runs + 1):
            subprocess.run([sys.executable, *arguments], input=b"", capture_output=True, env=env, check=True)
            times = os.times()
            spent.append(times.children_user + times.children_system or time.perf_counter())
    return (spent[-1] - spent[0]) * 1000 / runs


def main() -> None:
    floor = start_up("-c", "import click, pydantic.main, jinja2, yaml")
    print(f"{floor:6.0f} ms  the floor: import click, pydantic.main, jinja2, yaml")
    for what, target in (("occam-sample-size", " (target 2)"), ("hoeffding-tail", " (target 2)"), ("pac", "")):
        cost = start_up("-m", "exgen", "practice", what)
        print(f"{cost:6.0f} ms  practice {what}: {cost / floor:.2f} times the floor{target}")
    bank, costs = open_bank(), []
    for id, path in bank.paths.items():
        problem = load_problem(path)
        last, start = bank.fresh(problem, None), time.process_time()
        bank.fresh(problem, last)
        costs.append(((time.process_time() - start) * 1000, id))
    for cost, id in sorted(costs, reverse=True)[:5]:
        print(f"{cost:6.0f} ms  another {id}")


if __name__ == "__main__":
    main()
