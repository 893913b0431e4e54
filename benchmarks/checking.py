"""CPU time an instance, in `exgen check` and in `issuable`. Name problems, or get all, slowest first."""

import sys
import time

from exgen.checking import check, issuable
from exgen.problems import catalogue, load_problem


def checking(id: str, instances: int) -> float:
    path = catalogue()[id]
    check(path, instances=2)  # imports and caches are not the cost of an instance
    start = time.process_time()
    report = check(path, seed="benchmark", instances=instances)
    return (time.process_time() - start) * 1000 / report.checked


def issuing(id: str, instances: int) -> float:
    problem = load_problem(catalogue()[id])
    start = time.process_time()
    for seed in range(instances):
        issuable(problem, seed)
    return (time.process_time() - start) * 1000 / instances


def main() -> None:
    ids, instances = (sys.argv[1:], 1000) if sys.argv[1:] else (list(catalogue()), 200)
    print("  check  issuable  ms an instance (targets for a closed form: 2 and 1)")
    costs = [(checking(id, instances), issuing(id, instances), id) for id in ids]
    for checked, issued, id in sorted(costs, reverse=True):
        print(f"{checked:7.2f}  {issued:8.2f}  {id}")


if __name__ == "__main__":
    main()
