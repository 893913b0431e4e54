"""A part of a problem, ready to become a key once the numbers are drawn."""

import dataclasses
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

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
from exgen.problems.spec import PartSpec, ProblemSpec
from exgen.problems.stream import Stream
from exgen.problems.template import Template
from exgen.problems.typeset import Style
from exgen.problems.values import DECIMALS
from exgen.problems.yamlfile import Lines, Place, misfit, suggest, unknown_field
from graders import KINDS, BadKey, Choice, Expression, Indistinct, Kind, Mistake, Number, Undecided, names_in

SHARED_FIELDS = {field.name for field in dataclasses.fields(Kind)}
EXAMPLES: Mapping[tuple[type, str], str] = {(Expression, "variables"): ", as in {n: 'integer:1..20', p: probability}"}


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
    fields = own_options(kind)
    options = {}
    for option, data in written.items():
        if option not in fields:
            if option in ProblemSpec.model_fields:
                raise at(option).error(f"`{option}` belongs to the whole problem. Write it with no indentation.")
            lacks = f"a part of kind `{spec.kind}` has no field"
            raise at(option).error(unknown_field(option, [*fields, *PartSpec.model_fields], lacks))
        if option == "options" and issubclass(kind, Choice):
            options[option] = _choices(data, known, code, partial(at, option), text)
        else:
            options[option] = _option(kind, option, data, known, code, at(option))
    for option, field in fields.items():
        if option not in written and field.default is field.default_factory is dataclasses.MISSING:
            raise at().error(f"a part of kind `{spec.kind}` needs `{option}`.")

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


def own_options(kind: type[Kind[Any]]) -> dict[str, "dataclasses.Field[Any]"]:
    return {field.name: field for field in dataclasses.fields(kind) if field.init and field.name not in SHARED_FIELDS}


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
        rule = _filled(Template(data, place, known, style="typed"))
        return Reference(rule, rule.names)
    if not isinstance(data, str) or not data or choices is not None:
        rule = code.rule(data, known, place)
        return Reference(rule, rule.names, rule.formula)
    try:
        names = names_in(data, {*known, *variables}) & known
    except BadKey:  # a notation of the kind's own, which the kind will read or refuse
        names = frozenset(name for name in known if name in data)
    return Reference(constant(str(data), place), names, str(data))


def _filled(template: Template) -> Rule:
    return Rule(template.place, template.names | {DECIMALS}, template)


def _choices(
    data: Any, known: frozenset[str], code: Code, at: Callable[..., Place], text: Callable[[str, Place], Template]
) -> Rule:
    """A choice's options as a mapping from name to text. A listed option's name is its text as written."""
    if isinstance(data, str) or is_python(data):
        rule = code.rule(data, known, at())
        shown = Template("{{ option }}", at(), frozenset({"option"}))

        def run(values: Values) -> dict[str, str]:
            found = rule(values)
            if not isinstance(found, Mapping | tuple | list):
                raise at().error("`options` should be a list, such as [yes, no].")
            named = found.items() if isinstance(found, Mapping) else ((f"\0{i}", item) for i, item in enumerate(found))
            return {str(name): shown({"option": item, DECIMALS: values[DECIMALS]}) for name, item in named}

        return Rule(at(), rule.names | {DECIMALS}, run)
    templates = {}
    for step, source in data.items() if isinstance(data, dict) else enumerate(data):
        if not isinstance(source, str):
            raise at(step).error("an option should be text. Put it in single quotes.")
        if _is_formula(source, known):
            raise at(step).error(
                f"students would see the letters `{source}`. Write '{{{{ calc(\"{source}\") }}}}' to show its value, "
                f"or '${source}$' to show the formula."
            )
        name = step if isinstance(data, dict) else source
        if name in templates:
            raise at(step).error("this option is listed twice.")
        templates[name] = text(source, at(step))
    names = frozenset({DECIMALS}).union(*(template.names for template in templates.values()))
    return Rule(at(), names, lambda values: {name: template(values) for name, template in templates.items()})


def _is_formula(text: str, known: frozenset[str]) -> bool:
    """Whether an option is bare arithmetic on the problem's values."""
    words = set(re.findall(r"[A-Za-z]\w*\b(?!\()", text))
    return bool(words and words <= known and re.search("[-+*/^(]", text) and not re.search("[{$`]", text))


@cache
def _adapter(kind: type, option: str) -> TypeAdapter[Any]:
    config = ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)
    return TypeAdapter(get_type_hints(kind)[option], config=config)


def _option(kind: type, option: str, data: Any, known: frozenset[str], code: Code, place: Place) -> Rule:
    """An option is a plain value where it reads as one. Otherwise it is computed for each instance."""
    adapter = _adapter(kind, option)

    def checked(value: Any) -> Any:
        try:
            return adapter.validate_python(value)
        except ValidationError as error:
            first = error.errors()[0]
            what = misfit(".".join(map(str, (option, *first["loc"]))) if isinstance(value, dict) else option, first)
            raise place.error(f"{what}{EXAMPLES.get((kind, option), '')}.") from None

    if "Callable" in str(get_type_hints(kind)[option]):
        function = code.function(data["python"] if is_python(data) else data, known, place, skip=1)
        return Rule(place, function.names, lambda values: partial(function, values))
    if is_python(data):
        rule = code.rule(data, known, place)
    elif "{{" in str(data):
        rule = _filled_in(data, known, place)
    else:
        try:
            return constant(adapter.validate_python(data), place)
        except ValidationError:
            if not isinstance(data, str) or (data.isidentifier() and data not in known):
                checked(data)
            rule = formula(data, known, place)
    return Rule(place, rule.names, lambda values: checked(rule(values)))


def _filled_in(data: Any, known: frozenset[str], place: Place) -> Rule:
    if isinstance(data, str):
        return _filled(Template(data, place, known, style="plain"))
    items = listed(
        (_filled_in(item, known, place) for item in (data.values() if isinstance(data, dict) else data)), place
    )
    return (
        Rule(place, items.names, lambda v: dict(zip(data, items(v), strict=True))) if isinstance(data, dict) else items
    )
