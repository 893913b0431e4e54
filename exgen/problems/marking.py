"""The one function that marks an answer, for the command line, the server and the Gradescope bundle alike."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from exgen.errors import ExgenError
from exgen.problems.drawing import NOTHING
from exgen.problems.instance import Instance
from exgen.problems.numerals import is_number
from exgen.suggesting import suggest
from graders import BadKey, Choice, Kind, Undecided, Unreadable, Verdict


def mark(instance: Instance, part: str, text: str, earlier: Mapping[str, str] = NOTHING) -> Verdict:
    """The true key always passes. So does the key recomputed from what the student typed for `earlier` parts."""
    parts = instance.problem.parts
    if part not in parts:
        raise ExgenError(f"{instance.problem.id} has no part `{part}`. {suggest(part, parts)}")
    verdict = instance.values.key(part).grade(text)
    if verdict.status not in ("incorrect", "partial") or not earlier or not parts[part].spec.follow_through:
        return verdict
    own = _own_values(instance, {name: earlier[name] for name in builds_on(instance, part) if name in earlier})
    if not own:
        return verdict
    try:
        key = _as_asked(instance.supposing(own).key(part), instance.values.key(part))
    except (ExgenError, BadKey):  # the student's values lead nowhere
        return verdict
    if is_number(key.value) and not key.carries(key.value):  # values chosen to make this part trivial
        return verdict
    followed = key.grade(text)
    if followed.score > verdict.score:
        note = "This follows from your earlier answer."
        return replace(followed, code="follow-through", feedback=note, revealing=False)
    return followed if followed.status == "review" else verdict


def _as_asked(key: Kind[Any], asked: Kind[Any]) -> Kind[Any]:
    """A recomputed choice with the options that the student saw, so that each letter keeps its meaning."""
    if not isinstance(key, Choice) or not isinstance(asked, Choice):
        return key
    if not set(key.value if key.multiple else [key.value]) <= set(asked.options):
        raise BadKey("That option was not offered.")
    return replace(key, options=asked.options, reference=key.value)


def builds_on(instance: Instance, part: str) -> list[str]:
    """The earlier parts that this part's key is computed from."""
    problem = instance.problem
    behind = problem.behind(problem.parts[part].names)
    return [name for name in problem.parts if name in behind]


def _own_values(instance: Instance, typed: Mapping[str, str]) -> dict[str, Any]:
    own = {}
    for name, text in typed.items():
        key = instance.values.key(name)
        with suppress(Unreadable, Undecided):
            if text.strip() and key.carries(value := key.read(text).value):
                own[name] = value
    return own
