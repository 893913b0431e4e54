"""What a student can do, for the API and the pages alike."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from fastapi import Request

from exgen.course import rules, submitting, work
from exgen.course.answering import Outcome
from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.store import StoreError
from exgen.errors import ExgenError
from exgen.problems.shown import Prompt
from exgen.rendering.labels import show_points
from exgen.server.access import Refusal
from exgen.server.site import Site, site_of
from exgen.server.tokens import Who
from exgen.server.workers import Stopped


def _no_such_assignment() -> Refusal:
    """The same for one that is yet to open, so that not even its name gets out."""
    return Refusal(404, "not-found", "No assignment of that name is open.")


@contextmanager
def _opened(assignment: Assignment | None, at: datetime) -> Iterator[Assignment]:
    if assignment is None or not rules.is_open(assignment, at):
        raise _no_such_assignment()
    try:
        yield assignment
    except rules.Refused as refused:
        if refused.code == "wrong-sheet":
            raise Refusal(409, refused.code, refused.message) from None
        raise _no_such_assignment() from None


def work_on(site: Site, who: Who, name: str) -> work.Work:
    """A student's work, with only the hints that they have earned."""
    at = now()
    with _opened(site.assignment(name), at) as assignment:
        try:
            found = work.work(site.course, assignment, who.id, at)
        except (rules.Refused, StoreError):
            raise
        except ExgenError as error:  # an edit asks for what cannot be drawn, so the sheet in hand still stands
            site.warn(f"{assignment.name}: {error}")
            if (issued := next(work.all_work(site.course, assignment, [who.id]), None)) is None:
                raise
            found = issued
    problems = []
    for problem in found.sheet.problems:
        parts = zip(problem.labels, problem.question.parts, strict=True)
        earned = tuple(replace(prompt, hints=_hints(prompt, found, label)) for label, prompt in parts)
        problems.append(replace(problem, question=replace(problem.question, parts=earned)))
    return replace(found, sheet=replace(found.sheet, problems=tuple(problems)))


def _hints(prompt: Prompt, found: work.Work, label: str) -> tuple[str, ...]:
    """One for each miss that the student has been told of, and so none while feedback is withheld."""
    answers = found.parts[label].answers
    misses = {seen.reading for seen in answers if seen.verdict and seen.verdict.status in ("incorrect", "partial")}
    return prompt.hints if found.solutions else prompt.hints[: len(misses)]


def terms(site: Site, name: str) -> str:
    """The rules that a student should know before answering. Deadlines and attempts are told where they apply."""
    if (assignment := site.assignment(name)) is None:
        raise _no_such_assignment()
    sentences = [f"Your {assignment.score} answer to each part counts."]
    if assignment.feedback != "immediately":
        after_due = assignment.due and "after_due" in (assignment.feedback, assignment.solutions)
        sentences.append(
            f"You see marks once {'it has closed for everyone' if after_due else 'the staff release them'}."
        )
    if late := assignment.late:
        rates = ((late.flat, ""), (late.per_day, " for each day begun"))
        cost = " and ".join(f"{show_points(100 * share)}%{each}" for share, each in rates if share)
        days = f"{late.days} day{'s' * (late.days != 1)}"
        sentences.append(f"Late answers are taken for {days}, and lose {cost or 'nothing'}.")
    return " ".join(sentences)


async def hand_in(request: Request, who: Who, name: str, answers: Mapping[str, str], sheet: str) -> submitting.Receipt:
    """Answers count from when they had arrived in full, however long they then waited."""
    site, at = site_of(request), request.state.arrived
    with _opened(await site.assignment_soon(name), at) as assignment:
        return await site.clerk.submit(assignment, who.id, answers, sheet, at)


async def preview(site: Site, who: Who, name: str, answers: Mapping[str, str], sheet: str) -> tuple[Outcome, ...]:
    with _opened(await site.assignment_soon(name), now()) as assignment:
        try:
            return await site.workers.run(who.id, submitting.proofread, assignment, who.id, answers, sheet)
        except Stopped:
            return tuple(Outcome(*answer, "invalid", "This took too long to read.") for answer in answers.items())
