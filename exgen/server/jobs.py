"""The jobs that the server gives to its workers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from exgen.course.folder import Course
from exgen.course.instances import Marker, marker_of, typed_keys
from exgen.errors import ExgenError
from exgen.problems.drawing import draw
from exgen.problems.instance import Instance
from exgen.problems.shown import Question, Solution
from exgen.problems.values import to_json
from exgen.suggesting import suggest
from graders import Verdict

TOO_SLOW = Verdict("review", Fraction(0), "too-slow", "This answer took too long to check, so staff will mark it.")
_MOST_DRAWS = 1000


def marked(course: Course, instance: str, part: str, text: str, earlier: Sequence[tuple[str, str]]) -> Verdict:
    return marker_of(course, instance).mark(part, text, earlier)


def _instance(course: Course, id: str, seed: str, pinned: Mapping[str, Any]) -> Instance:
    """The first instance from this seed on that passes the checks, under the course's conventions."""
    from exgen.checking import issuable

    problem = course.problem(id)
    pins = {name: value for name, value in course.settings.conventions.items() if name in problem.conventions}
    pins |= pinned
    draw(problem, seed, pins)  # a bad `set` is told at once
    for number in range(_MOST_DRAWS):
        if instance := issuable(problem, f"{seed}/{number}" if number else seed, pins):
            return instance
    raise ExgenError(f"No draw of {id} passes its checks with these values.")


def drawn(course: Course, id: str, seed: str, pinned: Mapping[str, Any]) -> tuple[Any, Question, Solution]:
    instance = _instance(course, id, seed, pinned)
    return to_json(instance.params), instance.question, instance.solution


def graded(
    course: Course, id: str, seed: str, pinned: Mapping[str, Any], answers: Mapping[str, str]
) -> dict[str, Verdict]:
    instance = _instance(course, id, seed, pinned)
    for part in answers.keys() - instance.keys.keys():
        raise ExgenError(f"{id} has no part `{part[:40]}`. {suggest(part, instance.keys)}")
    marker = Marker(instance, typed_keys(instance))
    return {part: marker.mark(part, text, tuple(answers.items())) for part, text in answers.items()}
