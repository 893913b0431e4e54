"""From a problem and a seed to an instance."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from exgen.errors import ExgenError, FileError
from exgen.problems.instance import Instance, Scope, Seed
from exgen.problems.problem import Problem
from exgen.problems.rules import Rule
from exgen.problems.stream import Rejected, Stream, stream
from exgen.problems.values import from_stored
from exgen.problems.yamlfile import Place
from exgen.suggesting import suggest
from graders import Indistinct

TRIES = 2000
NOTHING: Mapping[str, Any] = MappingProxyType({})


class Unmet(Exception):
    """A draw that does not meet one of the problem's conditions."""

    def __init__(self, place: Place, reason: str, inputs: frozenset[str]) -> None:
        super().__init__(reason)
        self.place, self.inputs = place, inputs
        self.params: Mapping[str, Any] = NOTHING


class NoDraw(FileError):
    """No draw met the conditions. It stands at the line of the one that failed most."""

    failed: frozenset[tuple[Place, frozenset[str]]] = frozenset()  # each one's place and inputs


class Crash(FileError):
    """A fault that showed on some parameters only."""

    params: Mapping[str, Any] = NOTHING


def draw(problem: Problem, seed: Seed, pinned: Mapping[str, Any] = NOTHING) -> Instance:
    """The first draw that meets the problem's conditions. A convention that is not pinned takes its first option."""
    given = read_pinned(problem, pinned)
    conventions = {name: problem.params[name].options[0] for name in problem.conventions}
    failures: dict[Place, list[Unmet]] = {}
    for number in range(TRIES):
        try:
            return attempt(problem, seed, streams(seed, number), given, conventions)
        except Unmet as unmet:
            if given and problem.behind(unmet.inputs) & problem.params.keys() <= given.keys():
                raise unmet.place.error(f"with the values given, {unmet}.") from None
            failures.setdefault(unmet.place, []).append(unmet)
    commonest = max(failures.values(), key=len)[0]
    fix = "Set other values, or set the remaining parameters too." if given else "Widen the ranges or the condition."
    error = NoDraw(commonest.place.file, commonest.place.line, f"none of {TRIES:,} draws will do: {commonest}. {fix}")
    error.failed = frozenset((each.place, each.inputs) for group in failures.values() for each in group)
    raise error


def explore(problem: Problem, seed: Seed, pinned: Mapping[str, Any]) -> Instance:
    """As `draw`, but a `require` that the pinned values rule out is dropped. It is for looking, never for issuing."""
    try:
        return draw(problem, seed, pinned)
    except NoDraw as error:
        # They are tried in order, so the last to fail is the one that nothing got past.
        last = next((rule for rule in reversed(problem.require) if (rule.place, rule.names) in error.failed), None)
        if last is None or not problem.behind(last.names) & pinned.keys():
            raise
        kept = tuple(rule for rule in problem.require if rule is not last)
        return explore(replace(problem, require=kept), seed, pinned)


def streams(seed: Seed, number: int) -> Callable[[str], Stream]:
    """A stream for each parameter, so that adding one leaves the others alone."""
    return lambda name: stream(seed, name, number)


def attempt(
    problem: Problem,
    seed: Seed,
    stream_of: Callable[[str], Stream],
    given: Mapping[str, Any] = NOTHING,
    defaults: Mapping[str, Any] = NOTHING,
) -> Instance:
    """One draw, or `Unmet`."""
    params: dict[str, Any] = {}
    try:
        for name, param in problem.params.items():
            try:
                fixed = given if name in given else defaults
                params[name] = fixed[name] if name in fixed else param.draw(stream_of(name), params)
            except Rejected as reason:
                raise Unmet(param.place, str(reason) or f"`{name}` was rejected", frozenset({name})) from None
        values = Scope(problem, seed, params)
        for condition in problem.assume:
            _insist(condition, values)
        for condition in problem.require:
            # `require` only steers the draw, so it does not overrule values that were all given.
            if not given or not problem.behind(condition.names) & params.keys() <= given.keys():
                _insist(condition, values)
        for name, part in problem.parts.items():
            if part.is_choice:
                try:
                    values.key(name)
                except Indistinct as reason:
                    raise Unmet(part.options["options"].place, str(reason).rstrip("."), part.names) from None
    except Unmet as unmet:
        unmet.params = params
        raise
    except FileError as error:
        crash = Crash(error.file, error.line, error.message)
        crash.params = params
        raise crash from error
    return Instance(problem, seed, params, values)


def _insist(condition: Rule, values: Scope) -> None:
    met = condition(values)
    if not isinstance(met, bool):
        raise condition.place.error(f"`{condition.formula}` should be a condition, such as n > 2.")
    if not met:
        raise Unmet(condition.place, f"`{condition.formula}` does not hold", condition.names)


def read_pinned(problem: Problem, pinned: Mapping[str, Any]) -> dict[str, Any]:
    for name in pinned.keys() - problem.params.keys():
        raise ExgenError(f"{problem.id} has no parameter `{name}`. {suggest(name, problem.params)}".strip())
    return {name: problem.params[name].read(data) for name, data in pinned.items()}


def restore(problem: Problem, seed: Seed, stored: Mapping[str, Any]) -> Instance:
    """The instance with these stored parameters, also under a problem that has been edited since."""
    params = {name: from_stored(stored[name]) for name in problem.params if name in stored}
    for name in (name for name in problem.params if name not in stored):
        if name in problem.behind(problem.parts):
            raise ExgenError(
                f"A key of {problem.id} now depends on `{name}`, which students were not shown. Reissue it."
            )
        try:
            params[name] = problem.params[name].draw(stream(seed, name, 0), params)
        except Rejected:
            raise ExgenError(f"The new parameter `{name}` of {problem.id} does not fit the issued numbers.") from None
    return Instance(problem, seed, params, Scope(problem, seed, params))
