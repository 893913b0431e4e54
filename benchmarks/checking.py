"""CPU time an instance in `exgen check`, for each problem named or else the whole bank, slowest first."""

import sys
import time

from exgen.checking import check
from exgen.problems import catalogue


def milliseconds(id: str, instances: int = 200) -> float:
    path = catalogue()[id]
    check(path, instances=2)  # imports and caches are not the cost of an instance
    start = time.process_time()
    report = check(path, seed="benchmark", instances=instances)
    return (time.process_time() - start) * 1000 / report.checked


def main() -> None:
    for cost, id in sorted(((milliseconds(id), id) for id in sys.argv[1:] or catalogue()), reverse=True):
        print(f"{cost:7.2f} ms  {id}")


if __name__ == "__main__":
    main()
