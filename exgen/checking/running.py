"""Check problem files, on every core where that pays."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from exgen.checking.findings import Finding, Report, report
from exgen.checking.sampling import Plan
from exgen.checking.tally import Tally, tally
from exgen.errors import ExgenError, FileError
from exgen.problems.bank import find_problem, problems_in
from exgen.problems.drawing import NOTHING, read_pinned
from exgen.problems.problem import load_problem


def check(path: Path, seed: str = "0", instances: int | None = None, pinned: Mapping[str, Any] = NOTHING) -> Report:
    """Check one problem in this process."""
    plan = Plan(seed, instances, dict(pinned))
    return _report(path, plan, [_tally(path, plan)])


def check_all(paths: Sequence[Path], seed: str = "0", instances: int | None = None) -> Iterator[Report]:
    """Reports in the order given. As with any use of processes, a script that calls this needs a `__main__` guard."""
    cores = os.cpu_count() or 1
    if cores == 1 or len(paths) * (instances or 1000) <= 500:
        yield from (check(path, seed, instances) for path in paths)
        return
    shares = min(4, max(1, cores // len(paths)))
    plans = [Plan(seed, instances, share=share, shares=shares) for share in range(shares)]
    pool = ProcessPoolExecutor(min(cores, len(paths) * shares), get_context("spawn"))
    try:
        jobs = [[pool.submit(_tally, path, plan) for plan in plans] for path in paths]
        for path, shared in zip(paths, jobs, strict=True):
            yield _report(path, plans[0], [job.result() for job in shared])
    finally:
        pool.shutdown(cancel_futures=True)


def problem_files(names: Iterable[str | Path], folders: Sequence[Path] = ()) -> list[Path]:
    """The files that these ids, files and folders name."""
    paths: list[Path] = []
    for name in names:
        found = problems_in([Path(name)]).values() if Path(name).is_dir() else [find_problem(str(name), folders)]
        if not found:
            raise ExgenError(f"There is no problem file in {name}.")
        paths += found
    return list(dict.fromkeys(paths))


def assert_sound(*names: str | Path, seed: str = "0", instances: int | None = None, warnings: bool = True) -> None:
    """For an author's own tests: fails with the findings. `warnings=False` lets warnings pass."""
    __tracebackhide__ = True
    if not names:
        raise ExgenError("Name at least one problem, file or folder.")
    findings = [found for path in problem_files(names) for found in check(path, seed, instances).findings]
    if findings := [found for found in findings if warnings or found.severity == "error"]:
        raise AssertionError("\n".join(map(str, findings)))


def _tally(path: Path, plan: Plan) -> Tally | FileError:
    try:
        problem = load_problem(path)
        return tally(problem, replace(plan, given=read_pinned(problem, plan.given)))
    except FileError as error:
        return error


def _report(path: Path, plan: Plan, tallies: list[Tally | FileError]) -> Report:
    total = Tally(exhaustive=True)
    for found in tallies:
        if isinstance(found, FileError):
            return Report(path.stem, (Finding("error", found.file, found.line, found.message),))
        total.add(found)
        total.exhaustive &= found.exhaustive
    return report(load_problem(path), total, narrowed=bool(plan.given))
