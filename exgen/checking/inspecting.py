"""Everything that one instance must pass before a student sees it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from exgen.checking.display import check_display
from exgen.checking.verifying import Verifier, verifiers
from exgen.errors import FileError
from exgen.problems.drawing import NOTHING, draw
from exgen.problems.instance import Instance, Seed
from exgen.problems.numerals import is_number
from exgen.problems.parts import Part
from exgen.problems.problem import Problem
from exgen.problems.template import Template
from exgen.problems.values import to_yaml
from exgen.problems.yamlfile import Place
from exgen.rendering import RenderError, validate
from graders import BadKey, Expression, Integer, Kind, Manual, Undecided, Unreadable, significant


@dataclass(frozen=True, slots=True)
class Probe:
    """A wrong way to the answer, tried on one instance."""

    place: Place
    what: str
    outcome: Literal["fails", "passes", "undefined"]
    bars: bool = True  # an instance on which it passes is not issued
    detail: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class PartChecks:
    part: Part
    verifiers: list[Verifier]
    tests: Sequence[tuple[Template, str]]
    names: list[str]  # all that the checks read
    remembered: dict[str, list[Probe]]


def issuable(problem: Problem, seed: Seed, pinned: Mapping[str, Any] = NOTHING) -> Instance | None:
    """The seed's instance, or None where a wrong method would pass on it. A fault in the problem raises."""
    instance = draw(problem, seed, pinned)
    try:
        return instance if is_fair(instance, inspect(instance)) else None
    except FileError as error:
        given = ", ".join(f"{name}={to_yaml(value)}" for name, value in instance.params.items())
        raise FileError(error.file, error.line, f"{error.message} (With {given[:300]}. Run `exgen check`.)") from None


def is_fair(instance: Instance, probes: list[Probe]) -> bool:
    return not any(probe.bars and probe.outcome == "passes" for probe in probes) and not _near_whole(instance)


def inspect(instance: Instance) -> list[Probe]:
    """Raises FileError at the first fault."""
    probes = []
    for checks in prepared(instance.problem):
        if not isinstance(instance.keys[checks.part.name], Expression):
            probes += _inspect_part(checks, instance)
            continue
        # A formula is the dearest key to check, and it seldom changes with the numbers.
        inputs = repr([instance.values[name] for name in checks.names])
        if inputs not in checks.remembered:
            if len(checks.remembered) > 5000:
                checks.remembered.clear()
            checks.remembered[inputs] = _inspect_part(checks, instance)
        probes += checks.remembered[inputs]
    _check_texts(instance)
    check_display(instance)
    return probes


@lru_cache(maxsize=256)
def prepared(problem: Problem) -> list[PartChecks]:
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
        found.append(PartChecks(part, methods, tests, sorted(names - {name}), {}))
    return found


def _inspect_part(checks: PartChecks, instance: Instance) -> list[Probe]:
    part = checks.part
    key = instance.keys[part.name]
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
    return list(_probes(part, key, instance))


def _probes(part: Part, key: Kind[Any], instance: Instance) -> Iterator[Probe]:
    for named, mistake in zip(part.possible_mistakes(instance.values), key.mistakes, strict=True):
        place = named.answer.rule.place
        try:
            value = key.resolve(mistake.answer)
            typed = [key.write(value)]
        except (BadKey, Undecided) as error:
            yield Probe(place, "this mistake", "undefined", detail=str(error))
            continue
        # A mistake just outside the tolerance can slip inside once the student rounds it.
        if (
            is_number(value)
            and not isinstance(key, Integer)
            and abs(float(value) - float(key.value)) < abs(float(value)) / 10
        ):
            typed.append(significant(value, 3))
        yield Probe(place, "this mistake", "passes" if any(_passes(key, text) for text in typed) else "fails")
    for guess in key.guesses:
        outcome: Literal["passes", "fails"] = "passes" if _passes(key, guess) else "fails"
        yield Probe(part.reference.rule.place, f"the guess `{guess}`", outcome, bars=not part.spec.guessable)


def _passes(key: Kind[Any], typed: str) -> bool:
    with suppress(Unreadable, Undecided):
        return key.judge(key.read(typed), key.value).status == "correct"
    return False


def _check_texts(instance: Instance) -> None:
    problem, question = instance.problem, instance.question
    texts = [(problem.statement, question.statement), (problem.solution, instance.solution.working)]
    for part, prompt in zip(problem.parts.values(), question.parts, strict=True):
        texts += [(part.prompt, prompt.text), *zip(part.hints, prompt.hints, strict=True)]
        if prompt.options:
            texts += [(Template("", part.options["options"].place, frozenset()), text) for text in prompt.options]
    for template, text in texts:
        try:
            validate(text)
        except RenderError as error:
            raise template.error_at(error.fragment, str(error)) from None


def _near_whole(instance: Instance) -> bool:
    """Whether five-figure working could carry a value across the whole number that it is rounded to."""
    for values in instance.roundings.values():
        for value in values:
            size = abs(float(value))
            if not isinstance(value, int) and size < 1e15 and abs(size - round(size)) < min(size * 1e-4, 0.25):
                return True
    return False
