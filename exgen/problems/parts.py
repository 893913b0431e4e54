"""A part of a problem, ready to become a key once the numbers are drawn."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from exgen.problems.options import EXAMPLES, filled, read_options
from exgen.problems.rules import (
    Code,
    Rule,
    Values,
    constant,
    for_author,
    formula,
    is_python,
    is_unknown_name,
    listed,
    pick,
)
from exgen.problems.spec import PartSpec
from exgen.problems.stream import Stream
from exgen.problems.template import Template
from exgen.problems.typeset import Style
from exgen.problems.yamlfile import Lines, Place
from exgen.suggesting import suggest
from graders import KINDS, BadKey, Choice, Expression, Indistinct, Kind, Mistake, Number, Undecided, names_in


@dataclass(frozen=True, slots=True)
class Reference:
    """A key or a mistake, in the form that its kind takes. Text goes to the kind unread, with the values it names."""

    rule: Rule
    names: frozenset[str]
    text: str | None = None


@dataclass(frozen=True, slots=True)
class NamedMistake:
    answer: Reference
    feedback: Template
    when: Rule | None
    reveals: bool


@dataclass(frozen=True)
class Part:
    name: str
    spec: PartSpec
    kind: type[Kind[Any]]
    place: Place
    prompt: Template
    hints: tuple[Template, ...]
    options: Mapping[str, Rule]
    reference: Reference
    mistakes: tuple[NamedMistake, ...]
    refer: Callable[[Any, Place], Reference]  # reads another reference as this part's own was read

    @cached_property
    def is_choice(self) -> bool:
        return issubclass(self.kind, Choice)

    @cached_property
    def names(self) -> frozenset[str]:
        """The values that its key depends on directly."""
        return self.reference.names.union(*(rule.names for rule in self.options.values()))

    def possible_mistakes(self, values: Values) -> list[NamedMistake]:
        return [mistake for mistake in self.mistakes if not mistake.when or mistake.when(values)]

    def answer(self, reference: Reference, values: Values) -> Any:
        """What the kind is given for this reference. A choice may name its options."""
        given = reference.rule(values)
        if not self.is_choice:
            return given
        texts = self.options["options"](values)
        if isinstance(given, tuple | list | set | frozenset):
            return [texts.get(str(item), item) for item in given]
        return texts.get(str(given).lower() if isinstance(given, bool) else str(given), given)

    def key(self, values: Values, order: Stream, mistakes: Sequence[NamedMistake] = ()) -> Kind[Any]:
        options = {name: rule(values) for name, rule in self.options.items()}
        if self.is_choice:
            texts = tuple(options["options"].values())
            keep_order = not self.spec.shuffle or {text.lower() for text in texts} in ({"yes", "no"}, {"true", "false"})
            options["options"] = texts if keep_order else order.shuffled(texts)
        try:
            return self.kind(
                reference=self.answer(self.reference, values),
                values=pick(values, self.reference.names.union(*(mistake.answer.names for mistake in mistakes))),
                mistakes=tuple(Mistake(self.answer(m.answer, values), m.feedback(values), m.reveals) for m in mistakes),
                **options,
            )
        except Indistinct:
            raise
        except (BadKey, Undecided) as error:
            message = f"the key of `{self.name}` cannot be used: {for_author(error)}"
            if issubclass(self.kind, Expression) and is_unknown_name(error):
                message += f" List those that an answer may use under `variables`{EXAMPLES[Expression, 'variables']}."
            raise self.reference.rule.place.error(message) from None


def part(name: str, spec: PartSpec, known: frozenset[str], withheld: frozenset[str], code: Code, lines: Lines) -> Part:
    """`known` has the earlier parts too. What a student reads may use none of the `withheld` names."""
    at = partial(lines.at, "parts", name)

    def text(source: str, place: Place, style: Style = "markdown") -> Template:
        return Template(source, place, known - withheld, withheld, style)

    if spec.kind not in KINDS:
        raise at("kind").error(f"unknown kind `{spec.kind}`. {suggest(spec.kind, KINDS)}")
    kind, written = KINDS[spec.kind], spec.model_extra or {}
    options = read_options(spec, known, code, at, text)
    variables = written.get("variables")
    shadowing = set(variables) if isinstance(variables, dict | list) and not is_python(variables) else set()
    choices = written.get("options") if issubclass(kind, Choice) else None
    refer = partial(_reference, kind=kind, known=known - shadowing, variables=shadowing, choices=choices, code=code)
    mistakes = tuple(
        NamedMistake(
            refer(mistake.answer, at("mistakes", i, "answer")),
            text(mistake.feedback, at("mistakes", i, "feedback"), "plain"),
            formula(mistake.when, known, at("mistakes", i, "when")) if mistake.when else None,
            mistake.reveals,
        )
        for i, mistake in enumerate(spec.mistakes)
    )
    hints = tuple(text(hint, at("hints", i)) for i, hint in enumerate(spec.hints))
    reference = refer(spec.reference, at("reference"))
    return Part(name, spec, kind, at(), text(spec.prompt, at("prompt")), hints, options, reference, mistakes, refer)


def _reference(
    data: Any,
    place: Place,
    kind: type[Kind[Any]],
    known: frozenset[str],
    variables: Collection[str],
    choices: Any,
    code: Code,
) -> Reference:
    if isinstance(data, dict) and not any(data.values()):  # YAML's reading of the set {a, b}
        data = list(data)
    if isinstance(data, list):
        items = [_reference(item, place, kind, known, variables, choices, code) for item in data]
        return Reference(listed((item.rule for item in items), place), frozenset().union(*(i.names for i in items)))
    if isinstance(data, str) and isinstance(choices, dict | list) and data in choices:
        return Reference(constant(data, place), frozenset())
    if isinstance(data, str) and choices is not None and re.fullmatch("[A-Z]", data) and data not in known:
        raise place.error("each student's options have their own letters. Give the option's name, text or value.")
    if isinstance(data, str) and data and kind.resolve is Number.resolve:  # a number has no notation but formulas
        return Reference(constant(str(data), place), formula(data, known, place).names, str(data))
    if isinstance(data, str) and "{{" in data:
        rule = filled(Template(data, place, known, style="typed"))
        return Reference(rule, rule.names)
    if not isinstance(data, str) or not data or choices is not None:
        rule = code.rule(data, known, place)
        return Reference(rule, rule.names, rule.formula)
    try:
        names = names_in(data, {*known, *variables}) & known
    except BadKey:  # a notation of the kind's own, which the kind will read or refuse
        names = frozenset(name for name in known if name in data)
    return Reference(constant(str(data), place), names, str(data))
