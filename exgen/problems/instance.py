"""One student's version of a problem: its numbers, its keys and its text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exgen.problems.filters import Math
from exgen.problems.numerals import is_number
from exgen.problems.problem import Problem
from exgen.problems.rules import pick
from exgen.problems.shown import Key, Prompt, Question, Solution, WrongAnswer
from exgen.problems.stream import stream
from exgen.problems.values import DECIMALS, Decimal, leaves, to_stored
from graders import BadKey, Choice, Kind, Manual, Real, Undecided, roundings

Seed = int | str
ROUNDS = re.compile("ceil|floor|⌈|⌊")


class Scope(dict[str, Any]):
    """Parameters, derived values and the values of keys, each computed when it is first needed."""

    def __init__(self, problem: Problem, seed: Seed, given: Mapping[str, Any], with_mistakes: bool = True) -> None:
        super().__init__(given)
        self.problem, self.seed, self.with_mistakes = problem, seed, with_mistakes
        self._keys: dict[str, Kind[Any]] = {}

    def __missing__(self, name: str) -> Any:
        if name == DECIMALS:
            self[name] = any(isinstance(leaf, Decimal) for leaf in leaves([self[p] for p in self.problem.params]))
        elif name in self.problem.derived:
            self[name] = self.problem.derived[name](self)
        else:
            self[name] = self.key(name).value
        return self[name]

    def key(self, part: str) -> Kind[Any]:
        if part not in self._keys:
            self._keys[part] = self.problem.parts[part].key(self, stream(self.seed, part), self.with_mistakes)
        return self._keys[part]


@dataclass(frozen=True, eq=False)
class Instance:
    problem: Problem
    seed: Seed  # also orders a choice's options
    params: Mapping[str, Any]
    values: Scope

    @property
    def stored(self) -> dict[str, Any]:
        """The parameters as JSON, from which `restore` gives this instance again."""
        return {name: to_stored(value) for name, value in self.params.items()}

    @cached_property
    def keys(self) -> Mapping[str, Kind[Any]]:
        return {name: self.values.key(name) for name in self.problem.parts}

    def supposing(self, values: Mapping[str, Any]) -> Scope:
        """The keys that would follow if some parameters, derived values or earlier answers were these."""
        return Scope(self.problem, self.seed, {**self.params, **values}, with_mistakes=False)

    @cached_property
    def roundings(self) -> Mapping[str, list[Any]]:
        """For each numeric part, the values that its key rounds up or down on the way."""
        problem, found = self.problem, {}
        for name, part in problem.parts.items():
            rules = [problem.derived[source] for source in problem.behind(part.names) if source in problem.derived]
            formulas = [(part.reference.text, part.reference.names), *((rule.formula, rule.names) for rule in rules)]
            found[name] = [
                value
                for text, names in formulas
                if text and ROUNDS.search(text) and is_number(self.values[name])
                for value in roundings(text, pick(self.values, names))
            ]
        return found

    def _expects(self, part: str) -> str:
        long = any(isinstance(value, Real) and abs(float(value)) > 2500 for value in self.roundings[part])
        return self.keys[part].hint + "; keep your calculator's full precision until you round" * long

    @cached_property
    def question(self) -> Question:
        prompts = tuple(
            Prompt(
                name=name,
                kind=part.spec.kind,
                text=part.prompt(self.values),
                expects=self._expects(name),
                points=part.spec.points,
                options=tuple(key.options) if isinstance(key := self.keys[name], Choice) else (),
                hints=tuple(hint(self.values) for hint in part.hints),
                layout=key.layout,
            )
            for name, part in self.problem.parts.items()
        )
        return Question(self.problem.id, self.problem.spec.title, self.problem.statement(self.values), prompts)

    @cached_property
    def solution(self) -> Solution:
        template = self.problem.solution
        values = {name: self.values[name] for name in (*template.names, DECIMALS)}
        for name, key in self.keys.items():
            if name in values and not is_number(key.value):
                values[name] = _shown(key) if isinstance(key, Choice | Manual) else Math(key.latex(key.value))
        keys = tuple(Key(name, key.key, _shown(key), _wrong_answers(key)) for name, key in self.keys.items())
        return Solution(template(values), keys)


def _shown(key: Kind[Any]) -> str:
    if isinstance(key, Choice):
        chosen = {key.value} if isinstance(key.value, str) else key.value
        return "; ".join(f"({chr(65 + i)}) {text}" for i, text in enumerate(key.options) if text in chosen) or "none"
    return str(key.value) if isinstance(key, Manual) else f"${key.latex(key.value).strip()}$"


def _wrong_answers(key: Kind[Any]) -> tuple[WrongAnswer, ...]:
    found: dict[str, WrongAnswer] = {}
    for mistake in key.mistakes:
        try:
            typed = key.write(key.resolve(mistake.answer))
        except (BadKey, Undecided):
            continue  # nobody can make it on these numbers
        found.setdefault(typed, WrongAnswer(typed, mistake.feedback))
    return tuple(wrong for typed, wrong in found.items() if typed != key.key)
