"""One student's version of a problem: its numbers, its keys and its text."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exgen.problems.filters import Math
from exgen.problems.numerals import is_number
from exgen.problems.parts import NamedMistake
from exgen.problems.problem import ROUNDS, Problem
from exgen.problems.rules import pick
from exgen.problems.shown import Key, Prompt, Question, Solution, WrongAnswer
from exgen.problems.stream import stream
from exgen.problems.template import Template
from exgen.problems.values import DECIMALS, Decimal, leaves, to_stored
from graders import BadKey, Choice, Kind, Manual, Real, Undecided, roundings

Seed = int | str


class Scope(dict[str, Any]):
    """Parameters, derived values and the values of keys, each computed when it is first needed."""

    def __init__(self, problem: Problem, seed: Seed, given: Mapping[str, Any], with_mistakes: bool = True) -> None:
        super().__init__(given)
        self.problem, self.seed, self.with_mistakes = problem, seed, with_mistakes
        self._keys: dict[str, Kind[Any]] = {}
        self.mistakes: dict[str, list[NamedMistake]] = {}  # for each key built, those that can be made here

    def __missing__(self, name: str) -> Any:
        if name == DECIMALS:
            self[name] = Decimal in map(type, leaves([self[p] for p in self.problem.params]))
        elif name in self.problem.derived:
            self[name] = self.problem.derived[name](self)
        else:
            self[name] = self.key(name).value
        return self[name]

    def key(self, part: str) -> Kind[Any]:
        if part not in self._keys:
            asked = self.problem.parts[part]
            self.mistakes[part] = asked.possible_mistakes(self) if self.with_mistakes else []
            self._keys[part] = asked.key(self, stream(self.seed, part), self.mistakes[part])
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
        return {name: list(self._roundings(name)) if is_number(key.value) else [] for name, key in self.keys.items()}

    def _roundings(self, part: str) -> Iterator[Any]:
        reference = self.problem.parts[part].reference
        if reference.text and ROUNDS.search(reference.text):
            log = getattr(self.keys[part], "log", "e")
            yield from roundings(reference.text, pick(self.values, reference.names), log)
        for rule in self.problem.rounding_rules[part]:
            yield from roundings(rule.formula or "", pick(self.values, rule.names))

    def _expects(self, part: str) -> str:
        long = any(isinstance(value, Real) and abs(float(value)) > 2500 for value in self.roundings[part])
        return self.keys[part].hint + "; keep your calculator's full precision until you round" * long

    @cached_property
    def outputs(self) -> Mapping[Template, str]:
        """The statement and the prompts, with their values still marked."""
        return {template: template.output(self.values) for template in self.problem.asked}

    def _asked(self, template: Template) -> str:
        return template.finish(self.outputs[template])

    @cached_property
    def question(self) -> Question:
        prompts = tuple(
            Prompt(
                name=name,
                kind=part.spec.kind,
                text=self._asked(part.prompt),
                expects=self._expects(name),
                points=part.spec.points,
                options=tuple(key.options) if isinstance(key := self.keys[name], Choice) else (),
                hints=tuple(hint(self.values) for hint in part.hints),
                layout=key.layout,
            )
            for name, part in self.problem.parts.items()
        )
        return Question(self.problem.id, self.problem.spec.title, self._asked(self.problem.statement), prompts)

    @cached_property
    def working(self) -> str:
        """The worked solution's text."""
        template = self.problem.solution
        values = {name: self.values[name] for name in (*template.names, DECIMALS)}
        for name, key in self.keys.items():
            if name in values and not is_number(key.value):
                values[name] = _shown(key) if isinstance(key, Choice | Manual) else Math(key.latex(key.value))
        return template(values)

    @cached_property
    def solution(self) -> Solution:
        keys = tuple(Key(name, key.key, _shown(key), _wrong_answers(key)) for name, key in self.keys.items())
        return Solution(self.working, keys)


def _shown(key: Kind[Any]) -> str:
    if isinstance(key, Choice):
        chosen = {key.value} if isinstance(key.value, str) else key.value
        return "; ".join(f"({chr(65 + i)}) {text}" for i, text in enumerate(key.options) if text in chosen) or "none"
    return str(key.value) if isinstance(key, Manual) else f"${key.latex(key.value).strip()}$"


def _wrong_answers(key: Kind[Any]) -> tuple[WrongAnswer, ...]:
    found: dict[str, WrongAnswer] = {}
    for mistake, value in key.wrong:
        with suppress(BadKey, Undecided):  # nobody can make it on these numbers
            typed = key.write(key.resolve(mistake.answer) if value is None else value)
            found.setdefault(typed, WrongAnswer(typed, mistake.feedback))
    return tuple(wrong for typed, wrong in found.items() if typed != key.key)
