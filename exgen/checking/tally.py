"""Inspect a problem's instances and count what was seen. Tallies from several processes add up."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import blake2b
from typing import Any

from exgen.checking.inspecting import inspect, is_fair, prepared
from exgen.checking.leaks import leaks
from exgen.checking.probing import Probe
from exgen.checking.sampling import Plan, draws
from exgen.checking.simulating import experiment, simulate, well_chosen
from exgen.checking.verifying import disagreement, other_key
from exgen.errors import FileError
from exgen.problems.drawing import Crash, Unmet
from exgen.problems.instance import Instance, Seed
from exgen.problems.numerals import is_number
from exgen.problems.problem import Problem
from exgen.problems.values import leaves
from exgen.problems.yamlfile import Place
from graders import Choice, Expression, Indistinct, Kind

MOST_FAULTS = 200  # by then the simplest failing instance is simple enough
KEPT = 200  # instances from which to choose some for a simulation


@dataclass(frozen=True, slots=True)
class Example:
    message: str
    params: Mapping[str, Any]
    seed: Seed

    @property
    def size(self) -> tuple[float, str]:
        numbers = [leaf for leaf in leaves(dict(self.params)) if is_number(leaf)]
        return sum(abs(number.numerator) + number.denominator for number in numbers), repr(self.params)


@dataclass
class Tally:
    exhaustive: bool = False
    counts: Counter[Any] = field(default_factory=Counter)  # keyed by what was counted: see `tally`
    examples: dict[Any, Example] = field(default_factory=dict)  # the simplest for each fault and probe
    distinct: set[bytes] = field(default_factory=set)

    def note(self, key: Any, example: Example, times: int = 1) -> None:
        self.counts[key] += times
        if key not in self.examples or example.size < self.examples[key].size:
            self.examples[key] = example

    def fault(self, error: FileError, params: Mapping[str, Any], seed: Seed, heading: str = "fault") -> None:
        self.note((heading, Place(error.file, error.line)), Example(error.message, params, seed))
        self.counts["faults"] += 1

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        self.distinct |= other.distinct
        for key, example in other.examples.items():
            self.note(key, example, times=0)

    def under(self, heading: str) -> dict[tuple[Any, ...], int]:
        return {key[1:]: n for key, n in self.counts.items() if isinstance(key, tuple) and key[0] == heading}


def tally(problem: Problem, plan: Plan) -> Tally:
    for template in problem.texts:
        template.names  # noqa: B018  (a text that does not compile is one finding, whatever the numbers)
    prepared(problem)
    exhaustive, drawn = draws(problem, plan)
    seen = Tally(exhaustive)
    kept: list[Instance] = []
    for number, instance in enumerate(drawn):
        if isinstance(instance, Unmet):
            heading = "indistinct" if isinstance(instance.__context__, Indistinct) else "unmet"
            seen.note((heading, instance.place), Example(str(instance), instance.params, plan.seed))
            continue
        seen.counts["checked"] += 1
        if isinstance(instance, Crash):
            seen.fault(instance, instance.params, plan.seed)
        else:
            try:
                _count(seen, instance, inspect(instance))
            except FileError as error:
                seen.fault(error, instance.params, instance.seed)
            else:  # later instances replace earlier ones, so that an orderly walk leaves a spread
                if len(kept) < KEPT:
                    kept.append(instance)
                elif number % 8 == 0:
                    kept[number // 8 % KEPT] = instance
        if seen.counts["faults"] >= MOST_FAULTS:
            seen.counts["stopped"] = 1
            break
    if plan.share == 0 and kept:
        _slow_checks(problem, kept, seen)
    return seen


def _count(seen: Tally, instance: Instance, probes: list[Probe]) -> None:
    for probe in probes:
        seen.counts["probe", probe.place, probe.what] += 1
        if probe.outcome != "fails":
            seen.note((probe.outcome, probe.place, probe.what), Example(probe.detail, instance.params, instance.seed))
    fair = is_fair(instance, probes)
    for name in instance.problem.conventions:
        seen.counts["convention", name, str(instance.params[name]), fair] += 1
    if not fair:
        return
    seen.counts["issuable"] += 1
    question = instance.question
    text = [question.statement, *((part.text, sorted(part.options)) for part in question.parts)]
    seen.distinct.add(blake2b(repr(text).encode(), digest_size=8).digest())
    for name, key in instance.keys.items():
        if not isinstance(key, Expression):
            seen.counts["answer", name, key.key, is_number(key.value) or isinstance(key, Choice)] += 1
        if rank := _rank(key):
            seen.counts["rank", name, rank] += 1


def _rank(key: Kind[Any]) -> int | None:
    """Where a choice's key stands among options that are all numbers."""
    if isinstance(key, Choice) and isinstance(key.value, str) and len(key.options) > 2:
        with suppress(ValueError, ZeroDivisionError):
            value = {
                text: Fraction(re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text.strip("$").replace("−", "-")))
                for text in key.options
            }
            return 1 + sum(other < value[key.value] for other in value.values())
    return None


def _slow_checks(problem: Problem, instances: list[Instance], seen: Tally) -> None:
    for name, part in problem.parts.items():
        instance = instances[0]
        try:
            if run := experiment(problem, part):
                precise = False
                for instance in well_chosen(part, instances):
                    precise |= simulate(part, run, instance)
                if not precise:
                    raise run.place.error("this simulation cannot pin a numeric key down to 5%. Verify it another way.")
            if issubclass(part.kind, Expression) and part.spec.verify and part.spec.verify.formula is not None:
                place = problem.lines.at("parts", name, "verify", "formula")
                key, other = other_key(part, part.refer(part.spec.verify.formula, place), instance)
                assert isinstance(key, Expression)
                proved = key.prove(other)
                if proved is False:
                    raise disagreement(part, instance, f"SymPy shows that line {place.line} differs from it")
                seen.counts["proved", name] += bool(proved)
        except FileError as error:
            seen.fault(error, instance.params, instance.seed, "slow fault")
    seen.counts.update(("leak", *leak) for leak in leaks(problem, instances))
