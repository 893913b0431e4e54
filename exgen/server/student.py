"""A student's pages. Every form works as it stands; the script sends the same forms and reads the same pages."""

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from exgen.course.answering import Outcome
from exgen.course.work import standings
from exgen.server import coursework, downloads
from exgen.server.access import Fields, StudentPage, Visitor
from exgen.server.pages import page
from exgen.server.site import SiteOf
from exgen.server.widgets import typed_in

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, who: Visitor, site: SiteOf) -> Response:
    if who.role == "staff":
        return RedirectResponse("/staff", 303)
    return page(request, "server/home.html", standings=standings(site.course, who.id))


@router.get("/assignments/{name}")
def sheet(name: str, request: Request, who: StudentPage, site: SiteOf) -> Response:
    return _told(name, request, who, site, FormData(), None)


async def _taken(name: str, request: Request, who: StudentPage, site: SiteOf, fields: Fields) -> Outcome | None:
    """What becomes of the answer to the part whose button was pressed, if one was. A preview only reads it."""
    label, code = str(fields.get("part") or fields.get("preview", "")), str(fields.get("sheet", ""))
    if not label:
        return None
    text, trouble = typed_in(fields, label)
    if trouble:
        return Outcome(label, text, "invalid", trouble)
    if "preview" in fields:
        return (await coursework.preview(site, who, name, {label: text}, code))[0]
    return (await coursework.hand_in(request, who, name, {label: text}, code)).outcomes[0]


def _told(
    name: str, request: Request, who: StudentPage, site: SiteOf, fields: Fields, outcome: Outcome | None
) -> Response:
    """The whole page or, for the script, which marks its requests `live`, just what it will take from it."""
    work = coursework.work_on(site, who, name)
    stale = fields.get("sheet", work.sheet.code) != work.sheet.code
    if not (outcome and "live" in fields) or (stale and "preview" not in fields):
        terms = coursework.terms(site, name)
        return page(
            request, "server/assignment.html", work=work, outcome=outcome, sent=fields, stale=stale, terms=terms
        )
    if "preview" not in fields:
        return page(request, "server/answered.html", work=work, outcome=outcome, sent=fields)
    parts = dict(pair for each in work.sheet.problems for pair in zip(each.labels, each.question.parts, strict=True))
    return page(request, "server/reading.html", outcome=outcome, prompt=None if stale else parts.get(outcome.label))


@router.post("/assignments/{name}")
async def answer(name: str, request: Request, who: StudentPage, site: SiteOf, fields: Fields) -> Response:
    """No redirect follows, since sending an answer again costs nothing, and a refused one must stay in its box."""
    outcome = await _taken(name, request, who, site, fields)
    return await to_thread.run_sync(_told, name, request, who, site, fields, outcome)


@router.get("/assignments/{name}/sheet")
def sheet_file(name: str, who: StudentPage, site: SiteOf, format: downloads.Format = "pdf") -> Response:
    return downloads.sheet_file(site, who, name, format)
