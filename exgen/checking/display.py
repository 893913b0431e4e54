"""What a student sees must render, and its numbers must lead to the key."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

from exgen.errors import FileError
from exgen.problems.instance import Instance
from exgen.problems.numerals import is_number
from exgen.problems.problem import Problem
from exgen.problems.template import Template
from exgen.problems.typeset import NUMBER, VALUE
from exgen.problems.values import decimal, leaves
from exgen.rendering import RenderError, validate

ROUNDS = re.compile(r"\|\s*(round|int)\b|\b(round|floor|ceil)\(")  # these give numbers that look exact
PERCENT = re.compile(r"%|per ?cent|(?:in|of|per) (?:every )?(?:100|a hundred)\b", re.IGNORECASE)
NUMERAL = re.compile(r"\d+/[1-9]\d*|\d+(?:\.\d+)?(?:e-?\d{1,3})?")


def check_texts(instance: Instance) -> None:
    """Raises where a text would not come out right in some format."""
    problem, question = instance.problem, instance.question
    texts = [(problem.statement, question.statement), (problem.solution, instance.working)]
    for part, prompt in zip(problem.parts.values(), question.parts, strict=True):
        texts += [(part.prompt, prompt.text), *zip(part.hints, prompt.hints, strict=True)]
        if prompt.options:
            texts += [(Template("", part.options["options"].place, frozenset()), text) for text in prompt.options]
    for template, text in texts:
        try:
            validate(text)
        except RenderError as error:
            raise template.error_at(error.fragment, str(error)) from None


def check_display(instance: Instance) -> None:
    """Raises where the text shows a value only in rounded form, and working from that form is marked wrong.

    It reads the finished text, so it does not matter how the author came to round.
    """
    sources, rounding = _displayed(instance.problem)
    numerals = [
        (numeral, kind != NUMBER or template in rounding)
        for template, output in instance.outputs.items()
        for numeral, kind in inserted(output)
    ]
    shown = {text: Fraction(text) for text, may_be_rounded in numerals if may_be_rounded}
    if not shown:
        return
    numbers = {name: [abs(leaf) for leaf in leaves(instance.values[name]) if is_number(leaf)] for name in sources}
    if all(isinstance(number, int) for found in numbers.values() for number in found):
        return
    exact = {Fraction(text) for text, _ in numerals}
    # A numeral that is some parameter's true value stands for that parameter.
    taken = {leaf * scale for leaf in leaves(dict(instance.params)) if is_number(leaf) for scale in (1, 100)}
    question = instance.question
    percent = any(PERCENT.search(text) for text in (question.statement, *(part.text for part in question.parts)))
    for name, found in numbers.items():
        hidden = (x for x in found if not isinstance(x, int) and x not in exact and x * 100 not in exact)
        rounded = {x: near for x in hidden if (near := _rounding(x, shown, taken, percent)) is not None}
        if rounded:
            _suppose(instance, name, rounded, sources[name])


@lru_cache(maxsize=256)
def _displayed(problem: Problem) -> tuple[dict[str, Template], set[Template]]:
    """The text that first displays each value, and the texts in which a number that looks exact may be rounded."""
    derived, rounding = problem.derived, set()
    sources = {name: template for template in reversed(problem.asked) for name in template.names}
    for name, template in list(sources.items()):  # `shown: round(prior, 2)` displays `prior`
        if name in derived and len(derived[name].names) == 1:
            sources.setdefault(min(derived[name].names), template)
    for template in problem.asked:
        formulas = [derived[name].formula or "" for name in template.names if name in derived]
        if any(map(ROUNDS.search, [template.source, *formulas])):
            rounding.add(template)
    return sources, rounding


def inserted(output: str) -> list[tuple[str, str]]:
    """Each numeral that a template has inserted, without its sign, and the kind of value that it came in."""
    values = VALUE.findall(output)
    return [(numeral, kind) for kind, text in values if "```figure" not in text for numeral in NUMERAL.findall(text)]


def check_given(problem: Problem) -> None:
    """Raises where a key depends on a parameter of which the question shows no trace."""
    options = (rule.names for part in problem.parts.values() for rule in part.options.values())
    shown = problem.behind(frozenset().union(*(template.names for template in problem.asked), *options))
    for name, param in reversed(list(problem.params.items())):
        if name in shown and param.kind not in ("integer", "decimal", "fraction"):  # a list shows its own length
            shown |= param.inputs.names | (param.count.names if param.count else frozenset())
    for part in problem.parts.values():
        unseen = problem.behind(part.names) - shown
        for name, param in problem.params.items():
            if name in unseen and not param.spec.hidden and len(param.options) != 1:
                raise param.place.error(
                    f"the key of `{part.name}` depends on `{name}`, which the question never shows. Put "
                    f"{{{{ {name} }}}} in the statement or a prompt, or if students can do without, add `hidden: true`."
                )


def _rounding(value: Any, shown: dict[str, Fraction], taken: set[Any], percent: bool) -> Fraction | None:
    """The closest shown numeral that is this value rounded, as a number or as a percentage."""
    candidates = []
    for text, number in shown.items():
        if "/" in text or number in taken or number == 0:
            continue
        digits, _, exponent = text.partition("e")
        unit = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
        scales = [1] * (unit < 1 or value > 1) + [100] * percent
        candidates += [number / scale for scale in scales if abs(float(value) * scale - number) <= unit * 0.500001]
    return min(candidates, key=lambda near: abs(float(value) - near), default=None)


def _suppose(instance: Instance, name: str, rounded: dict[Any, Fraction], template: Template) -> None:
    def as_shown(value: Any) -> Any:
        if isinstance(value, dict):
            return {field: as_shown(item) for field, item in value.items()}
        if isinstance(value, tuple | list):
            return tuple(map(as_shown, value))
        return (
            decimal(rounded[abs(value)] * (1 if value > 0 else -1))
            if is_number(value) and abs(value) in rounded
            else value
        )

    seen = instance.supposing({name: as_shown(instance.values[name])})
    for part, key in instance.keys.items():
        try:
            typed = seen.key(part).key
        except FileError:
            typed = ""
        if key.grade(typed).status != "correct":
            raise template.error_at(
                "{{ " + name,
                f"`{name}` is shown rounded, as {decimal(next(iter(rounded.values())))}, but the key of `{part}` "
                f"uses it unrounded. A student would get {typed or 'no answer'} and not {key.key}. Show it in full, "
                "or round it before use.",
            )
