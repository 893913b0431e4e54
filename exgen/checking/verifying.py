"""A key against its `verify`: the same answer, found another way."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from exgen.errors import FileError
from exgen.problems.instance import Instance
from exgen.problems.numerals import is_number, numeral
from exgen.problems.parts import Part, Reference
from exgen.problems.problem import Problem
from exgen.problems.rules import Rule, formula, pick
from graders import BadKey, Kind, Undecided

FLOAT_ERROR = 1e-9


@dataclass(frozen=True, slots=True)
class Verifier:
    names: frozenset[str]
    run: Callable[[Instance], None]  # raises FileError


def verifiers(problem: Problem, part: Part) -> list[Verifier]:
    """All of a part's `verify` but the simulation, which is too slow to run on every instance."""
    spec = part.spec.verify
    if spec is None:
        return []
    at = partial(problem.lines.at, "parts", part.name, "verify")
    found = []
    if spec.formula is not None:
        other = part.refer(spec.formula, at("formula"))
        found.append(Verifier(other.names, partial(_agrees, part, other)))
    if spec.exact is not None:
        other = part.refer({"python": spec.exact}, at("exact"))
        found.append(Verifier(other.names, partial(_agrees, part, other)))
    known = problem.known_at(part.name) | {part.name}
    for method, text, direction in (("least", spec.least, -1), ("greatest", spec.greatest, 1)):
        if text is not None:
            rule = formula(text, known, at(method))
            found.append(Verifier(rule.names, partial(_is_extreme, part, _about(part, rule), direction)))
    if spec.holds is not None:
        rule = problem.code.rule(spec.holds, known, at("holds"))
        found.append(Verifier(rule.names, partial(_holds, part, _about(part, rule))))
    return found


def _about(part: Part, condition: Rule) -> Rule:
    if part.name not in condition.names:
        raise condition.place.error(f"this condition does not use `{part.name}`, so it says nothing about the key.")
    return condition


def other_key(part: Part, other: Reference, instance: Instance) -> tuple[Kind[Any], Any]:
    """The part's key, able to read the other reference, and that reference as its kind takes it."""
    key = instance.keys[part.name]
    if not other.names <= key.values.keys():
        key = replace(key, values={**key.values, **pick(instance.values, other.names)}, mistakes=())
    return key, part.answer(other, instance.values)


def _agrees(part: Part, other: Reference, instance: Instance) -> None:
    key, found = other_key(part, other, instance)
    try:
        if _has_float(found):
            agrees, text = _near(key.value, found), str(found)
        else:
            agrees = key.confirms(found)
            text = "" if agrees else _written(key, key.resolve(found))
    except (BadKey, Undecided) as error:
        raise other.rule.place.error(f"the `verify` of `{part.name}` cannot be used: {error}") from None
    if not agrees:
        raise disagreement(part, instance, f"`verify` (line {other.rule.place.line}) gives {text}")


def _written(key: Kind[Any], value: Any) -> str:
    return numeral(value, decimals=True) if is_number(value) else key.write(value)


def disagreement(part: Part, instance: Instance, finding: str) -> FileError:
    key = instance.keys[part.name]
    return part.reference.rule.place.error(f"the key of `{part.name}` is {_written(key, key.value)}, but {finding}.")


def _has_float(value: Any) -> bool:
    return isinstance(value, float) or (isinstance(value, tuple | list) and any(map(_has_float, value)))


def _near(key: Any, found: Any, scale: float = 0) -> bool:
    if not isinstance(found, tuple | list):
        # A float cannot be relatively near 0, so there the error is measured against its neighbours, or 1.
        floor = FLOAT_ERROR * (scale or 1) if key == 0 else 0
        return is_number(key) and math.isclose(float(key), float(found), rel_tol=FLOAT_ERROR, abs_tol=floor)
    scale = max((abs(float(item)) for item in found if is_number(item)), default=0)
    return isinstance(key, tuple) and len(key) == len(found) and all(map(partial(_near, scale=scale), key, found))


def _holds(part: Part, condition: Rule, instance: Instance) -> None:
    met = condition(instance.values)
    if type(met).__name__ != "bool":  # NumPy has a bool of its own
        raise condition.place.error("this should be a condition, true or false, such as a <= b.")
    if not met:
        raise disagreement(part, instance, f"it does not meet the condition on line {condition.place.line}")


def _is_extreme(part: Part, condition: Rule, direction: int, instance: Instance) -> None:
    key = instance.values[part.name]
    if not isinstance(key, int | Fraction) or key.denominator != 1:
        raise disagreement(part, instance, f"line {condition.place.line} looks for a whole number")
    _holds(part, condition, instance)
    values = pick(instance.values, condition.names)
    for other in _beyond(int(key), direction):
        try:
            met = condition({**values, part.name: other})
        except FileError:  # undefined there, as 1/m is at 0
            continue
        if met:
            raise disagreement(part, instance, f"{other} also meets the condition on line {condition.place.line}")


def _beyond(key: int, direction: int) -> Iterator[int]:
    """The neighbour settles a monotone condition. A few farther numbers catch one that is not."""
    others = (key - 1, key - 2, key // 2, key // 8) if direction < 0 else (key + 1, key + 2, 2 * key + 3)
    return (other for other in dict.fromkeys(others) if other != key and other >= 0)
