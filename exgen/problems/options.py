"""The options that a part passes to its kind, each a plain value or computed for each instance."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from exgen.problems.misfits import misfit, unknown_field
from exgen.problems.rules import Code, Rule, Values, constant, formula, is_python, listed
from exgen.problems.spec import PartSpec, ProblemSpec
from exgen.problems.template import Template
from exgen.problems.values import DECIMALS
from exgen.problems.yamlfile import Place
from graders import KINDS, Choice, Expression, Kind

SHARED_FIELDS = {field.name for field in dataclasses.fields(Kind)}
EXAMPLES: Mapping[tuple[type, str], str] = {(Expression, "variables"): ", as in {n: 'integer:1..20', p: probability}"}


def read_options(
    spec: PartSpec, known: frozenset[str], code: Code, at: Callable[..., Place], text: Callable[[str, Place], Template]
) -> dict[str, Rule]:
    """`at` finds a field of the part, and `text` makes a template that a student may be shown."""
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
    return options


def own_options(kind: type[Kind[Any]]) -> dict[str, "dataclasses.Field[Any]"]:
    return {field.name: field for field in dataclasses.fields(kind) if field.init and field.name not in SHARED_FIELDS}


def filled(template: Template) -> Rule:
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
        return filled(Template(data, place, known, style="plain"))
    items = listed(
        (_filled_in(item, known, place) for item in (data.values() if isinstance(data, dict) else data)), place
    )
    return (
        Rule(place, items.names, lambda v: dict(zip(data, items(v), strict=True))) if isinstance(data, dict) else items
    )
