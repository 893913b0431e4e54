"""Texts that show a key to a student who has yet to find it."""

from collections.abc import Iterator, Sequence

from exgen.checking.display import inserted
from exgen.problems.instance import Instance
from exgen.problems.numerals import is_number
from exgen.problems.problem import Problem
from exgen.problems.template import Template
from exgen.problems.values import leaves
from exgen.problems.yamlfile import Place

TRIED = 30
ENOUGH = 5  # different keys, before one that keeps turning up in the same spot is no coincidence


def leaks(problem: Problem, instances: Sequence[Instance]) -> Iterator[tuple[Place, str]]:
    """Each text that always inserts a part's numeric key, however it was computed, with the part's name."""
    for name, part in problem.parts.items():
        # A key that is one of the parameters, such as a dimension, is there to be picked out.
        by_key = {
            instance.keys[name].key: instance
            for instance in instances
            if is_number(instance.values[name]) and instance.values[name] not in leaves(dict(instance.params))
        }
        tried = list(by_key.values())[:TRIED]
        if len(tried) < ENOUGH:
            continue
        feedback = [mistake.feedback for mistake in part.mistakes if not mistake.reveals and not mistake.when]
        hints = [hint for each in problem.parts.values() for hint in each.hints]
        for template in (*problem.asked, *hints, *feedback):
            spots = _spots(template, name, tried[0])
            if spots and spots.intersection(*(_spots(template, name, instance) for instance in tried[1:])):
                yield template.place, name


def _spots(template: Template, part: str, instance: Instance) -> set[int]:
    """Which of the inserted numerals would be marked correct, counted from the start and from the end."""
    key, numerals = instance.keys[part], inserted(template.output(instance.values))
    sign = "-" * (key.value < 0)
    found = [
        at
        for at, (numeral, _) in enumerate(numerals)
        if any(key.grade(sign + numeral + unit).status == "correct" for unit in ("", "%"))
    ]
    return {*found, *(at - len(numerals) for at in found)}
