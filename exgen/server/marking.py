"""Marking and reading for the server: plain answers on the spot, and all others in a worker."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exgen.course.answering import Outcome
from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.course.instances import Marker, markers, typed_keys
from exgen.course.submitting import proofread
from exgen.errors import ExgenError
from exgen.problems.drawing import draw
from exgen.problems.instance import Instance
from exgen.problems.marking import builds_on
from exgen.problems.shown import Question, Solution
from exgen.problems.values import to_json
from exgen.problems.yamlfile import suggest
from exgen.server.workers import Stopped, Workers
from graders import Choice, Integer, Number, Probability, Verdict

TOO_SLOW = Verdict(
    "review", Fraction(0), "too-slow", "This answer could not be checked in time, so staff will mark it."
)
_QUICK_KINDS = (Integer, Number, Probability, Choice)  # these, and not a bank's own kinds derived from them
_PLAIN = re.compile(r"[-0-9./% ]{1,40}|[A-Z](, [A-Z]){0,25}")
_MOST_DRAWS = 1000


@dataclass(frozen=True, slots=True)
class _Apart(Marker):
    id: str
    workers: Workers

    def mark(self, part: str, text: str, earlier: Sequence[tuple[str, str]] = ()) -> Verdict:
        if self.instance is None:
            return Marker.mark(self, part, text)
        if self.instance.problem.parts[part].kind in _QUICK_KINDS and _PLAIN.fullmatch(text):
            verdict = Marker.mark(self, part, text)
            # Following through runs the author's formulas and Python on numbers of the student's choosing.
            if verdict.status == "correct" or not (earlier and builds_on(self.instance, part)):
                return verdict
        try:
            return self.workers.run(_mark, self.id, part, text, earlier)
        except Stopped:
            return TOO_SLOW


def _mark(course: Course, id: str, part: str, text: str, earlier: Sequence[tuple[str, str]]) -> Verdict:
    return markers(course, [id])[id].mark(part, text, earlier)


def markers_apart(workers: Workers, course: Course, ids: Iterable[str]) -> dict[str, Marker]:
    return {id: _Apart(each.instance, each.keys, id, workers) for id, each in markers(course, ids).items()}


def proofread_apart(
    workers: Workers, assignment: Assignment, student: str, answers: Mapping[str, str], sheet: str
) -> tuple[Outcome, ...]:
    try:
        return workers.run(proofread, assignment, student, answers, sheet)
    except Stopped:
        return tuple(Outcome(label, text, "invalid", "This took too long to read.") for label, text in answers.items())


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
