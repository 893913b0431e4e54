"""The time to mark an answer: each kind over the whole bank, slowest first, and then at ten times the usual size."""

import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median
from typing import Any

from exgen.problems import catalogue, draw, load_problem, mark
from graders import Boolean, Expression, Integer, Interval, Kind, List, Set, Table

SEEDS = 10


def joined(each: Callable[[int], str], size: int, between: str = ", ") -> str:
    return between.join(map(each, range(1, size + 1)))


# A key of about this size, whose reference is then typed back.
SIZED: dict[str, Callable[[int], Kind[Any]]] = {
    "integer": lambda n: Integer(reference=f"sum(k=0..{5 * n}, binomial({10 * n}, k))"),
    "expression": lambda n: Expression(reference=joined("x^{0}/{0}".format, n, " + "), variables={"x": "real"}),
    "set": lambda n: Set(reference=joined(str, 5 * n), entries="integers"),
    "list": lambda n: List(reference=joined("1/{}".format, 5 * n)),
    "table": lambda n: Table(reference=joined(lambda row: joined(f"{row}/{{}}".format, 5), n, "; "), rows=n, columns=5),
    "interval": lambda n: Interval(reference=joined("[{0}, {0}.5]".format, n, " ∪ ")),
    "boolean": lambda n: Boolean(
        reference=joined(lambda i: f"x{i % 8 + 1} & ~x{i % 5 + 1}", n, " | "),
        variables=tuple(f"x{i}" for i in range(1, 9)),
    ),
}


def in_the_bank() -> None:
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for id, path in catalogue().items():
        problem = load_problem(path)
        for seed in range(SEEDS):
            # Two copies, so that marking finds nothing worked out already.
            for key, instance in ((key, draw(problem, seed)) for key in draw(problem, seed).solution.keys):
                for typed in (key.typed, *(wrong.typed for wrong in key.mistakes)):
                    start = time.perf_counter()
                    mark(instance, key.name, typed)
                    times[problem.parts[key.name].spec.kind][id].append(1000 * (time.perf_counter() - start))
    medians = {kind: {id: median(each) for id, each in found.items()} for kind, found in times.items()}
    for kind, found in sorted(medians.items(), key=lambda item: -median(item[1].values())):
        worst = max(found, key=found.__getitem__)
        print(f"{median(found.values()):7.3f} ms  {kind:13}slowest {found[worst]:.3f} ms, in {worst}")


def by_size() -> None:
    for kind, make in SIZED.items():
        costs = []
        for key in map(make, (3, 30)):
            key.grade(typed := str(key.reference))
            start = time.perf_counter()
            verdict = key.grade(f" {typed}")
            costs.append(1000 * (time.perf_counter() - start))
            assert verdict.status == "correct", verdict
        print(f"{costs[0]:7.3f} ms  {kind:13}and {costs[1]:.3f} ms at ten times the size")


def main() -> None:
    in_the_bank()
    print()
    by_size()


if __name__ == "__main__":
    main()
