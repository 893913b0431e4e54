"""What a verdict costs: ordinary formulas, beside compute-engine's time if asked, a new key, and oversized answers.

For the peer, run `npm install @cortex-js/compute-engine@0.140.0` in a folder, with Node 22, and pass `--peer FOLDER`.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from graders import Expression, Integer

Case = dict[str, Any]
Timer = Callable[[list[Case]], list[float]]

ANSWERS = Path(__file__).parents[1] / "tests/graders/answers/labelled.jsonl"
ROUNDS = 9
OVERSIZED = {
    "9^9^9^9": "9^9^9^9",
    "100000!": "100000!",
    "binomial(10^9,5*10^8)": "binomial(10^9,5*10^8)",
    "500 nested brackets": "(" * 500 + "1" + ")" * 500,
    "a 100 kB paste": "1+" * 50_000 + "1",
}


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def ready(case: Case) -> Expression:
    """A key that has graded an answer, and so has its values at the sample points."""
    key = Expression(reference=case["reference"], variables=case["variables"])
    key.grade(case["reference"])
    return key


def ours(cases: list[Case]) -> list[float]:
    return [milliseconds(partial(ready(case).grade, case["answer"])) for case in cases]


@contextmanager
def peer(folder: Path) -> Iterator[Timer]:
    command = ["node", str(Path(__file__).with_name("peer.mjs").resolve())]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def timer(cases: list[Case]) -> list[float]:
            assert node.stdin and node.stdout
            print(json.dumps(cases), file=node.stdin, flush=True)
            return list(json.loads(node.stdout.readline()))

        yield timer


def timed(cases: list[Case], *timers: Timer) -> list[list[list[float]]]:
    """Each timer's rounds of times. They take turns, and no text is seen twice."""
    rounds = [
        [timer([case | {"answer": f"({case['answer']})*{n}/{n}"} for case in cases]) for timer in timers]
        for n in range(1, ROUNDS + 1)
    ]
    return list(map(list, zip(*rounds, strict=True)))


def least(rounds: list[list[float]]) -> list[float]:
    """Each answer's best time, which leaves out every pause for garbage collection."""
    return list(map(min, zip(*rounds, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="FOLDER", help="where compute-engine is installed")
    folder = parser.parse_args().peer
    labelled = map(json.loads, ANSWERS.read_text("utf-8").splitlines())
    cases = [case for case in labelled if case["group"].startswith("plain") and case["kind"] == "expression"]
    if folder:
        with peer(folder) as theirs:
            rounds, peer_rounds = timed(cases, ours, theirs)
    else:
        (rounds,), peer_rounds = timed(cases, ours), []
    middle, slow = min(map(median, rounds)), quantiles(least(rounds), n=100, method="inclusive")[-1]
    print(f"{middle:8.3f} ms  median of {len(cases)} formulas\n{slow:8.3f} ms  99th percentile")
    if peer_rounds:
        bar = min(map(median, peer_rounds))
        print(f"{bar:8.3f} ms  compute-engine's median")
        print(f"{bar / middle:8.1f} x   ours, at the median (target: at least 20)")
        print(f"{median(least(peer_rounds)) / median(least(rounds)):8.1f} x   the same, from each answer's best time")
        print(f"{bar / slow:8.1f} x   our 99th percentile (target: above 1)")
    print(f"{median(milliseconds(partial(ready, case)) for case in cases):8.3f} ms  a new key and its first answer")
    keys = (Integer(reference=280), Expression(reference="2^n", variables={"n": "integer:1..40"}))
    for name, text in OVERSIZED.items():
        print(f"{max(milliseconds(partial(key.grade, text)) for key in keys):8.3f} ms  {name} (target: 50)")


if __name__ == "__main__":
    main()
