"""The JSON API. It takes a token and never a cookie, so no other site can make a browser call it."""

import json
import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from exgen.course.answering import Outcome
from exgen.course.events import storable
from exgen.course.gradebook import number
from exgen.course.store import StoreError
from exgen.course.work import Standing, Work, standings
from exgen.errors import ExgenError
from exgen.problems.shown import Key, Prompt
from exgen.server import coursework, downloads, jobs, shapes
from exgen.server.access import Caller, Refusal, StaffCall, StudentCall
from exgen.server.site import Site, SiteOf
from exgen.server.workers import Stopped
from exgen.suggesting import suggest
from graders.verdict import Verdict

T = TypeVar("T")

router = APIRouter(
    prefix="/api/v1",
    responses={"4XX": {"model": shapes.Error}, "5XX": {"model": shapes.Error}},
    generate_unique_id_function=lambda route: route.name,
)


def _file(*types: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {each: {} for each in types}}}}


@router.get("/me")
def me(who: Caller, site: SiteOf) -> shapes.Me:
    """Whose token this is."""
    return shapes.Me(course=site.course.title, timezone=site.course.zone.key, role=who.role, id=who.id, name=who.name)


@router.get("/assignments", tags=["student"])
def list_assignments(who: StudentCall, site: SiteOf) -> list[shapes.Standing]:
    """The assignments that have opened, with scores and deadlines."""
    return [_standing(each) for each in standings(site.course, who.id)]


@router.get("/assignments/{name}", tags=["student"])
def get_work(name: str, who: StudentCall, site: SiteOf) -> shapes.Work:
    """The student's own sheet, and what they have done on it."""
    return _work(coursework.work_on(site, who, name), coursework.terms(site, name))


@router.get(
    "/assignments/{name}/sheet",
    tags=["student"],
    **_file("application/pdf", "text/html", "text/markdown", "text/plain"),
)
def get_sheet(name: str, who: StudentCall, site: SiteOf, format: downloads.Format = "pdf") -> Response:
    """The sheet as a file. The header `Exgen-Sheet` has its code."""
    return downloads.sheet_file(site, who, name, format)


@router.get("/assignments/{name}/answers-file", tags=["student"], **_file("text/plain"))
def get_answers_file(name: str, who: StudentCall, site: SiteOf) -> Response:
    """A blank answers file for the sheet."""
    return downloads.answers_file(site, who, name)


@router.post("/assignments/{name}/preview", tags=["student"])
async def preview_answers(name: str, body: shapes.Answers, who: StudentCall, site: SiteOf) -> shapes.Preview:
    """How answers would be read. Nothing is stored or compared with a key."""
    outcomes = await coursework.preview(site, who, name, body.answers, body.sheet)
    return shapes.Preview(outcomes=list(map(_outcome, outcomes)))


@router.post("/assignments/{name}/answers", tags=["student"])
async def submit_answers(name: str, body: shapes.Answers, who: StudentCall, request: Request) -> shapes.Receipt:
    """Mark answers and store them durably. Sending them again uses no attempt and gives the same receipt."""
    receipt = await coursework.hand_in(request, who, name, body.answers, body.sheet)
    return shapes.Receipt(receipt=receipt.code, at=receipt.at, outcomes=list(map(_outcome, receipt.outcomes)))


@router.get("/gradebook", tags=["staff"])
def get_gradebook(_: StaffCall, site: SiteOf) -> list[dict[str, Any]]:
    """Every student's scores, as `exgen gradebook --json` prints them."""
    return site.gradebook().json()


@router.get("/problems", tags=["staff"])
def list_problems(_: StaffCall, site: SiteOf) -> list[str]:
    """The ids of the built-in problems and the course's own."""
    return list(site.course.catalogue())


@router.post("/problems/{id}/draw", tags=["staff"])
async def draw_instance(id: str, body: shapes.Draw, _: StaffCall, site: SiteOf) -> shapes.Drawn:
    """A checked instance, with its keys. The same seed and `set` give the same instance."""
    seed = secrets.token_hex(16) if body.seed is None else storable(str(body.seed))
    params, question, solution = await _on_problem(site, jobs.drawn, id, seed, body.set)
    parts = {
        prompt.name: shapes.KeyedPart(**_asked(prompt), key=_key(key))
        for prompt, key in zip(question.parts, solution.keys, strict=True)
    }
    texts = {"title": question.title, "statement": question.statement, "solution": solution.working}
    return shapes.Drawn(id=id, seed=seed, params=params, parts=parts, **texts)


@router.post("/problems/{id}/grade", tags=["staff"])
async def grade_answers(id: str, body: shapes.Grade, _: StaffCall, site: SiteOf) -> shapes.Graded:
    """Mark answers to the instance that `draw` gives for this seed and `set`. Nothing is stored."""
    answers = {storable(part): storable(text) for part, text in body.answers.items()}
    verdicts = await _on_problem(site, jobs.graded, id, storable(str(body.seed)), body.set, answers)
    return shapes.Graded(
        verdicts={
            part: shapes.FullVerdict(
                **_verdict(each).model_dump(), reading=each.reading, evidence=each.evidence, revealing=each.revealing
            )
            for part, each in verdicts.items()
        }
    )


async def _on_problem(
    site: Site, job: Callable[..., T], id: str, seed: str, pinned: Mapping[str, Any], *more: Any
) -> T:
    if id not in (known := await to_thread.run_sync(site.course.catalogue)):  # an id, and never a path
        raise Refusal(404, "not-found", f"There is no such problem. {suggest(id[:100], known)}".strip())
    try:
        # Numbers go on as the text that was sent, as they do from YAML, so that 0.1 is exactly 1/10.
        pins = json.loads(storable(json.dumps(pinned, ensure_ascii=False)), parse_float=str, parse_int=str)
        return await site.workers.run(None, job, id, seed, pins, *more)
    except StoreError:
        raise
    except ExgenError as error:
        raise Refusal(422, "bad-request", str(error)) from None
    except (Stopped, RecursionError):
        raise Refusal(422, "bad-request", "That could not be worked out. The server's log says why.") from None


def _verdict(verdict: Verdict) -> shapes.Verdict:
    return shapes.Verdict(
        status=verdict.status, score=number(verdict.score), code=verdict.code, feedback=verdict.feedback
    )


def _outcome(each: Outcome) -> shapes.Outcome:
    return shapes.Outcome(
        label=storable(each.label),
        text=storable(each.text),
        result=each.result,
        message=each.message,
        reading=each.reading,
        verdict=each.verdict and _verdict(each.verdict),
        attempts_left=each.attempts_left,
    )


def _standing(each: Standing) -> shapes.Standing:
    fields = {name: getattr(each, name) for name in shapes.Standing.model_fields}
    return shapes.Standing(**fields | {"points": number(each.points), "out_of": number(each.out_of)})


def _key(key: Key) -> shapes.Key:
    return shapes.Key(typed=key.typed, shown=key.shown)


def _asked(prompt: Prompt) -> dict[str, Any]:
    same = {name: getattr(prompt, name) for name in ("kind", "expects", "options", "layout", "hints")}
    return same | {"prompt": prompt.text, "out_of": number(prompt.points)}


def _part(work: Work, label: str, prompt: Prompt, key: Key | None) -> shapes.Part:
    done = work.parts[label]
    answers = [
        shapes.Answer(
            text=seen.text,
            at=seen.at,
            reading=seen.reading,
            verdict=seen.verdict and _verdict(seen.verdict),
            receipt=seen.receipt,
            counted=seen.counted,
        )
        for seen in done.answers
    ]
    return shapes.Part(
        **_asked(prompt),
        label=label,
        points=number(done.points),
        attempts_left=done.attempts_left,
        note=done.note,
        answers=answers,
        key=key and _key(key),
    )


def _work(work: Work, terms: str) -> shapes.Work:
    problems = []
    for index, problem in enumerate(work.sheet.problems):
        solution = work.solutions[index] if work.solutions else None
        parts = [
            _part(work, label, prompt, solution.keys[place] if solution else None)
            for place, (label, prompt) in enumerate(zip(problem.labels, problem.question.parts, strict=True))
        ]
        problems.append(
            shapes.Problem(
                number=problem.number,
                title=problem.question.title,
                points=number(problem.points),
                statement=problem.question.statement,
                working=solution.working if solution else None,
                parts=parts,
            )
        )
    return shapes.Work(
        standing=_standing(work.standing),
        sheet=work.sheet.code,
        student=work.sheet.student or "",
        instructions=work.sheet.instructions,
        terms=terms,
        problems=problems,
    )
