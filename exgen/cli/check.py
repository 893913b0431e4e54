"""`exgen check`."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from exgen.checking.findings import Report
from exgen.checking.running import check, check_all, problem_files
from exgen.cli.output import json_option, print_json, print_table, progress
from exgen.cli.problems import course_banks, set_option
from exgen.course.settings import bank_folders, find_root
from exgen.problems.bank import catalogue, problems_in


@click.command("check")
@click.argument("problems", nargs=-1, metavar="[PROBLEM|PATH]...")
@click.option("--seed", default="0", help="Which random instances to try.")
@click.option("--instances", type=click.IntRange(1), help="Try about this many of each problem, for a quick pass.")
@set_option
@json_option
def check_command(
    problems: tuple[str, ...], seed: str, instances: int | None, pinned: Mapping[str, Any], as_json: bool
) -> None:
    """Verify problems on many instances.

    With no PROBLEM it checks the course's own problems and those that its assignments use, or outside a course the
    built-in bank.
    """
    named = [path for name in problems for path in _named(name)] if problems else _everything(find_root())
    paths = list(dict.fromkeys(named))
    if pinned:
        reports = [check(path, seed, instances, pinned) for path in paths]
    else:
        reports = list(progress(check_all(paths, seed, instances), len(paths), "Checking"))
    if as_json:
        print_json([{**asdict(report), "sound": report.sound} for report in reports])
    else:
        _print_reports(reports)
    if not all(report.sound for report in reports):
        raise click.exceptions.Exit(1)


def _named(name: str) -> list[Path]:
    """A course's folder holds settings and assignments too, so it stands for the course's problems."""
    root = find_root(Path(name))
    return _everything(root) if root == Path(name).resolve() else problem_files([name], course_banks())


def _everything(root: Path | None) -> list[Path]:
    if root is None:
        return list(catalogue().values())
    from exgen.course.folder import open_course

    with open_course(root) as course:
        banks = bank_folders(root, course.settings)
        for trouble in course.troubles():
            raise click.ClickException(trouble)
        used = [id for assignment in course.assignments() for entry in assignment.entries for id in entry.pool]
    return problem_files([*problems_in(banks), *used], banks)


def _print_reports(reports: list[Report]) -> None:
    findings = [finding for report in reports for finding in report.findings]
    for finding in findings:
        click.secho(f"{finding}\n", fg="red" if finding.severity == "error" else "yellow")
    rows = []
    for report in reports:
        checked = "all " * report.exhaustive + f"{report.checked:,}"
        distinct = f"{report.distinct:,}" + "+" * (not report.exhaustive)
        first = [report.problem, "ok" if report.sound else "FAILED", checked, distinct]
        for part in report.parts:
            share = f"{part.commonest:.0%}" if part.commonest else ""
            rows.append([*first, part.name, ", ".join(part.verified_by) or "nothing", share])
            first = [""] * len(first)
        if not report.parts:
            rows.append([*first[:2], *[""] * 5])
    print_table(["Problem", "Result", "Checked", "Distinct", "Part", "Verified by", "Commonest key"], rows)
    errors = sum(finding.severity == "error" for finding in findings)
    click.echo(f"\nProblems: {len(reports)}. Errors: {errors}. Warnings: {len(findings) - errors}.")
