"""Everything that one instance must pass before a student sees it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import count
from typing import Any

from exgen.checking.display import check_display, check_given, check_texts
from exgen.checking.probing import Probe, probe, recall
from exgen.checking.verifying import Verifier, verifiers
from exgen.errors import FileError
from exgen.problems.drawing import NOTHING, draw
from exgen.problems.instance import Instance, Scope, Seed
from exgen.problems.parts import Part
from exgen.problems.problem import Problem
from exgen.problems.template import Template
from exgen.problems.values import to_yaml
from graders import Choice, Expression, Manual, Reading

REPEATS = 8  # the first so many keys that Python helps to compute are computed twice


@dataclass(frozen=True, slots=True)
class PartChecks:
    part: Part
    verifiers: list[Verifier]
    tests: Sequence[tuple[Template, str]]
    names: list[str]  # all that the checks read
    remembered: dict[str, list[Probe]] = field(default_factory=dict)
    guesses: dict[Hashable, Reading[Any]] = field(default_factory=dict)
    inspected: Iterator[int] = field(default_factory=count)


def issuable(
    problem: Problem, seed: Seed, pinned: Mapping[str, Any] = NOTHING, wanted: Callable[[Instance], bool] = bool
) -> Instance | None:
    """The seed's instance, or None where a wrong method would pass on it. A fault in the problem raises.

    `wanted` can turn an instance down before the cost of checking it.
    """
    instance = draw(problem, seed, pinned)
    try:
        if not wanted(instance):
            return None
        # The seed decides only the parameters and the order of options, and in a large class these recur.
        orders = [key.options for key in instance.keys.values() if isinstance(key, Choice)]
        digest = blake2b(repr((instance.params, orders)).encode()).digest()
        fair = recall(_known_fair(problem), digest, lambda: is_fair(instance, inspect(instance)))
        return instance if fair else None
    except FileError as error:
        given = ", ".join(f"{name}={to_yaml(value)}" for name, value in instance.params.items())
        raise FileError(error.file, error.line, f"{error.message} (With {given[:300]}. Run `exgen check`.)") from None


@lru_cache(maxsize=256)
def _known_fair(problem: Problem) -> dict[bytes, bool]:
    return {}


def is_fair(instance: Instance, probes: list[Probe]) -> bool:
    return not any(each.bars and each.outcome == "passes" for each in probes) and not _near_whole(instance)


def inspect(instance: Instance) -> list[Probe]:
    """Raises FileError at the first fault."""
    probes = []
    for checks in prepared(instance.problem):
        if not isinstance(instance.keys[checks.part.name], Expression):
            probes += _inspect_part(checks, instance)
            continue
        # A formula is the dearest key to check, and it seldom changes with the numbers.
        inputs = repr([instance.values[name] for name in checks.names])
        probes += recall(checks.remembered, inputs, partial(_inspect_part, checks, instance))
    check_texts(instance)
    check_display(instance)
    return probes


@lru_cache(maxsize=256)
def prepared(problem: Problem) -> list[PartChecks]:
    """Raises at a fault that shows without drawing any numbers."""
    check_given(problem)
    found = []
    for name, part in problem.parts.items():
        known = problem.known_at(name) | {name}
        tests = [
            (
                Template(test.answer, problem.lines.at("parts", name, "tests", i, "answer"), known, style="typed"),
                test.expect,
            )
            for i, test in enumerate(part.spec.tests)
        ]
        methods = verifiers(problem, part)
        names = part.names.union(
            *(method.names for method in methods),
            *(text.names for text, _ in tests),
            *(mistake.answer.names for mistake in part.mistakes),
            *(mistake.when.names for mistake in part.mistakes if mistake.when),
        )
        found.append(PartChecks(part, methods, tests, sorted(names - {name})))
    return found


def _inspect_part(checks: PartChecks, instance: Instance) -> list[Probe]:
    part = checks.part
    key = instance.keys[part.name]
    if instance.problem.code.files and next(checks.inspected) < REPEATS:
        _check_repeatable(part, instance)
    for verifier in checks.verifiers:
        verifier.run(instance)
    if not isinstance(key, Manual) and (verdict := key.grade(key.key)).status != "correct":
        message = (
            f"the key of `{part.name}` is shown as {key.key}, which is graded {verdict.status}. {verdict.feedback}"
        )
        raise part.reference.rule.place.error(message.strip())
    for answer, expected in checks.tests:
        typed = answer(instance.values)
        if (verdict := key.grade(typed)).status != expected:
            raise answer.place.error(
                f"`{typed}` is graded {verdict.status}, not {expected}. {verdict.feedback}".strip()
            )
    return list(probe(part, instance, checks.guesses))


def _check_repeatable(part: Part, instance: Instance) -> None:
    """Only parameters are stored, so a key is computed again whenever an answer is marked."""
    first = instance.keys[part.name].key
    again = Scope(instance.problem, instance.seed, instance.params, with_mistakes=False).key(part.name).key
    if again != first:
        raise part.reference.rule.place.error(
            f"on the same parameters, the key of `{part.name}` was {first} and then {again}. "
            "Make every random choice under `params`, with the `rng` that a function there is passed."
        )


def _near_whole(instance: Instance) -> bool:
    """Whether five-figure working could carry a value across the whole number that it is rounded to."""
    for values in instance.roundings.values():
        for value in values:
            size = abs(float(value))
            if not isinstance(value, int) and size < 1e15 and abs(size - round(size)) < min(size * 1e-4, 0.25):
                return True
    return False
