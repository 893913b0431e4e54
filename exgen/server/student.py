"""A student's pages. Every form works as it stands; the script sends the same forms and reads the same pages."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from exgen.course.answering import Outcome
from exgen.course.work import standings
from exgen.problems.shown import Prompt
from exgen.server import desk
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
    return page(request, "server/assignment.html", work=desk.work_on(site, who, name), outcome=None, stale=False)


@router.post("/assignments/{name}")
def answer(name: str, request: Request, who: StudentPage, site: SiteOf, fields: Fields) -> Response:
    """No redirect follows, since sending an answer again costs nothing, and a refused one must stay in its box."""
    outcome, code = _take(name, request, who, site, fields, keep="preview" not in fields), fields.get("sheet")
    work = desk.work_on(site, who, name)
    return page(request, "server/assignment.html", work=work, outcome=outcome, stale=code != work.sheet.code)


@router.post("/assignments/{name}/reading")
def reading(name: str, request: Request, who: StudentPage, site: SiteOf, fields: Fields) -> Response:
    """The live preview, as a fragment."""
    outcome, sheet = _take(name, request, who, site, fields, keep=False), desk.work_on(site, who, name).sheet
    prompts: dict[str, Prompt] = {}
    if fields.get("sheet") == sheet.code:
        prompts = {
            label: p for each in sheet.problems for label, p in zip(each.labels, each.question.parts, strict=True)
        }
    return page(request, "server/reading.html", outcome=outcome, prompt=prompts.get(outcome.label))


def _take(name: str, request: Request, who: StudentPage, site: SiteOf, fields: Fields, *, keep: bool) -> Outcome:
    label, code = str(fields.get("part", "")), str(fields.get("sheet", ""))
    text, trouble = typed_in(fields, label)
    if trouble:
        return Outcome(label, text, "invalid", trouble)
    if keep:
        return desk.hand_in(request, who, name, {label: text}, code).outcomes[0]
    return desk.preview(site, who, name, {label: text}, code)[0]


@router.get("/assignments/{name}/sheet")
def sheet_file(name: str, who: StudentPage, site: SiteOf, format: desk.Format = "pdf") -> Response:
    return desk.sheet_file(site, who, name, format)
