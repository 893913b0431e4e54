"""Whether a wrong way to the answer would be marked correct."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeVar

from exgen.problems.instance import Instance
from exgen.problems.numerals import is_number
from exgen.problems.parts import Part
from exgen.problems.yamlfile import Place
from graders import BadKey, Integer, Kind, Reading, Undecided, Unreadable, significant

T = TypeVar("T")

REMEMBERED = 5000


@dataclass(frozen=True, slots=True)
class Probe:
    """A wrong way to the answer, tried on one instance."""

    place: Place
    what: str
    outcome: Literal["fails", "passes", "undefined"]
    bars: bool = True  # an instance on which it passes is not issued
    detail: str = field(default="", compare=False)


def probe(part: Part, instance: Instance, guesses: dict[Hashable, Reading[Any]]) -> Iterator[Probe]:
    """Try each named mistake and trivial guess. `guesses` keeps them as read, from one instance to the next."""
    key = instance.keys[part.name]
    for named, (mistake, value) in zip(instance.values.mistakes[part.name], key.wrong, strict=True):
        place = named.answer.rule.place
        try:
            passes = _mistake_passes(key, key.resolve(mistake.answer) if value is None else value)
        except (BadKey, Undecided) as error:
            yield Probe(place, "this mistake", "undefined", detail=str(error))
        else:
            yield Probe(place, "this mistake", "passes" if passes else "fails")
    # A reading depends on the options that vary, but for a verifier, which only judges.
    varying = [getattr(key, name) for name, option in part.options.items() if option.names and name != "verifier"]
    reading = repr(varying)
    for number, guess in enumerate(key.guesses):  # by number, as a guess may grow with the instance
        passes = _passes(key, partial(recall, guesses, (reading, guess), partial(key.read, guess)))
        outcome: Literal["passes", "fails"] = "passes" if passes else "fails"
        yield Probe(part.reference.rule.place, f"guess {number}", outcome, not part.spec.guessable, guess)


def _mistake_passes(key: Kind[Any], value: Any) -> bool:
    if not is_number(value):
        return _passes(key, partial(key.read, key.write(value)))
    if isinstance(key, Integer) or abs(float(value) - float(key.value)) >= abs(float(value)) / 10:
        return key.judge(Reading(value, ""), key.value).status == "correct"
    # A mistake just outside the tolerance can slip inside once the student rounds it.
    return any(_passes(key, partial(key.read, typed)) for typed in (key.write(value), significant(value, 3)))


def _passes(key: Kind[Any], read: Callable[[], Reading[Any]]) -> bool:
    try:
        return key.judge(read(), key.value).status == "correct"
    except (Unreadable, Undecided):
        return False


def recall(known: dict[Any, T], inputs: Hashable, compute: Callable[[], T]) -> T:
    """What was computed from these inputs before, in a memory of bounded size."""
    if (found := known.get(inputs)) is None:
        if len(known) > REMEMBERED:
            known.clear()
        found = known[inputs] = compute()
    return found
