"""What a tally says about a problem."""

import math
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from exgen.checking.sampling import RAREST
from exgen.checking.tally import Example, Tally
from exgen.problems.params import label
from exgen.problems.problem import Problem
from exgen.problems.values import to_json, to_yaml
from exgen.problems.yamlfile import Place

FEW_INSTANCES = 100
Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Severity
    file: str
    line: int
    message: str
    params: dict[str, Any] | None = None  # the simplest on which it shows
    replay: str = ""

    def __str__(self) -> str:
        replay = f"\n    replay: {self.replay}" if self.replay else ""
        return f"{self.file}:{self.line}: {self.severity}: {self.message}{replay}"


@dataclass(frozen=True, slots=True)
class PartReport:
    name: str
    kind: str
    verified_by: tuple[str, ...]
    commonest: float  # the share of issuable instances that have the commonest key


@dataclass(frozen=True, slots=True)
class Report:
    problem: str
    findings: tuple[Finding, ...]
    exhaustive: bool = False
    checked: int = 0
    issuable: int = 0
    distinct: int = 0  # among the issuable ones that were checked
    parts: tuple[PartReport, ...] = ()

    @property
    def sound(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)


def report(problem: Problem, seen: Tally, narrowed: bool) -> Report:
    """`narrowed` says that parameters were given, so that the instances are few by design."""

    def finding(severity: Severity, place: Place, message: str, example: Example | None) -> Finding:
        if example is None:
            return Finding(severity, place.file, place.line, message)
        return Finding(severity, place.file, place.line, message, to_json(example.params), _replay(problem, example))

    findings = [finding("error", *error) for error in _errors(problem, seen)]
    warnings = [*_unverified(problem), *_wording(problem, seen)]
    warnings += () if findings or narrowed else _too_alike(problem, seen)
    findings += [finding("warning", place, message, None) for place, message in warnings]
    issuable, answers = seen.counts["issuable"], seen.under("answer")
    parts = []
    for name, part in problem.parts.items():
        methods = [method for method, given in part.spec.verify or () if given is not None]
        methods += ["SymPy"] * seen.counts["proved", name] + ["tests"] * bool(part.spec.tests)
        commonest = max((n for (of, *_), n in answers.items() if of == name), default=0) / max(issuable, 1)
        parts.append(PartReport(name, part.spec.kind, tuple(methods), commonest))
    exhaustive = seen.exhaustive and not seen.counts["stopped"]
    return Report(
        problem.id, tuple(findings), exhaustive, seen.counts["checked"], issuable, len(seen.distinct), tuple(parts)
    )


def _replay(problem: Problem, example: Example) -> str:
    words = ["exgen", "check", problem.file, "--seed", str(example.seed)]
    for name, value in example.params.items():
        by_name = isinstance(value, dict) and "name" in value and value in problem.params[name].options
        words += ["--set", f"{name}={to_yaml(label(value) if by_name else value)}"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _most(times: int, trials: int, seen: Tally) -> bool:
    """More than half, and in a sample by more than three standard errors, so that no seed fails a sound problem."""
    return times > trials / 2 + (0 if seen.exhaustive else 1.5 * math.sqrt(trials))


def _errors(problem: Problem, seen: Tally) -> Iterator[tuple[Place, str, Example | None]]:
    checked = seen.counts["checked"]
    for (place,), times in sorted(seen.under("fault").items(), key=lambda item: item[0][0].line):
        example = seen.examples["fault", place]
        yield place, f"{example.message} (On {times:,} of {checked:,} instances.)", example
    for (place,) in seen.under("slow fault"):  # tried on too few instances for a count to mean anything
        example = seen.examples["slow fault", place]
        yield place, example.message, example
    for (place, what), times in seen.under("passes").items():
        if _most(times, trials := seen.counts["probe", place, what], seen):
            example = seen.examples["passes", place, what]
            fix = "Change the ranges" + ", limit it with `when`," * ("mistake" in what) + " or mark more strictly"
            wrong = what if "mistake" in what else f"a guess such as `{example.message}`"
            yield place, f"{wrong} is graded correct on {times:,} of {trials:,} instances. {fix}.", example
    for (place, what), times in seen.under("undefined").items():
        if times == seen.counts["probe", place, what] and (times > 20 or times == checked > 1):
            example = seen.examples["undefined", place, what]
            yield place, f"{what} cannot be used on any instance: {example.message}", example
    indistinct = seen.under("indistinct")
    for (place,), times in indistinct.items():
        if _most(times, times + checked, seen):
            example = seen.examples["indistinct", place]
            yield place, f"{example.message}, on {times:,} of {times + checked:,} instances.", example
    unmet = seen.under("unmet")
    if unmet and not (indistinct and not checked) and checked * RAREST < sum(unmet.values()) + (not checked):
        (place,) = max(unmet, key=lambda key: unmet[key])
        share = f"only {checked:,} of {checked + sum(unmet.values()):,} draws" if checked else "no draw"
        reason = seen.examples["unmet", place].message
        yield place, f"{share} will do, as {reason}. Widen the ranges or the condition.", None
    if not seen.counts["faults"]:
        conventions = seen.under("convention")
        for (name, option, fair), times in conventions.items():
            if not fair and times > 20 and (name, option, True) not in conventions:
                yield (
                    problem.params[name].place,
                    f"with {name}={option}, a wrong method passes on every instance.",
                    None,
                )
        if checked > 20 and not seen.counts["issuable"] and not seen.under("passes"):
            yield problem.lines.at("parts"), "every instance rounds a value that is too near a whole number.", None


def _unverified(problem: Problem) -> Iterator[tuple[Place, str]]:
    for name, part in problem.parts.items():
        verify = part.spec.verify
        if not verify or not verify.model_fields_set:
            if not problem.spec.provenance and part.spec.kind != "manual":
                yield part.place, f"`{name}` has no `verify`, so nothing confirms its key."
        elif "".join(str(part.spec.reference).split()) in (
            "".join(str(verify.formula).split()),
            f"{{'python':'{verify.exact}'}}",
        ):
            yield (
                problem.lines.at("parts", name, "verify"),
                f"the `verify` of `{name}` repeats its reference, so it cannot fail.",
            )


def _wording(problem: Problem, seen: Tally) -> Iterator[tuple[Place, str]]:
    for place, name in seen.under("leak"):
        yield place, f"this text gives away the key of `{name}`: it shows that number on every instance tried."
    for template in problem.texts:
        for paragraph in template.source.split("\n\n"):
            if re.search(r"(?<!\\)\$\{\{", paragraph) and len(re.findall(r"(?<!\\)\$", paragraph)) % 2:
                place = template.error_at(paragraph, "")
                yield Place(place.file, place.line), r"a $ has no partner, and prints as it is. Close it, or write \$."


def _too_alike(problem: Problem, seen: Tally) -> Iterator[tuple[Place, str]]:
    issuable, checked, distinct = seen.counts["issuable"], seen.counts["checked"], len(seen.distinct)
    if distinct < FEW_INSTANCES and (seen.exhaustive or distinct < issuable / 4):
        yield problem.lines.at("params"), f"only {distinct} instances differ, so classmates will share them."
    if (checked > 100 or not issuable) and issuable < checked / 4:
        yield (
            problem.lines.at("parts"),
            f"only {issuable:,} of {checked:,} instances can be issued: on the rest a wrong method passes.",
        )
    if issuable < 2:
        return
    for (name, answer, copyable), times in seen.under("answer").items():
        by_chance = problem.parts[name].spec.kind == "choice" and times < 0.8 * issuable  # as for one of two options
        if copyable and not by_chance and _most(times, issuable, seen):
            yield (
                problem.parts[name].place,
                f"the answer to `{name}` is {answer} on {times / issuable:.0%} of instances.",
            )
    for (name, rank), times in seen.under("rank").items():
        if times == issuable > 20:
            yield problem.parts[name].place, f"sorted by size, the key of `{name}` is always option number {rank}."
