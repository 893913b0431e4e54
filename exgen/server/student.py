"""A student's pages."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from exgen.course.work import standings
from exgen.server.access import Visitor
from exgen.server.pages import page
from exgen.server.site import SiteOf

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, who: Visitor, site: SiteOf) -> Response:
    if who.role == "staff":
        return RedirectResponse("/staff", 303)
    return page(request, "server/home.html", standings=standings(site.course, who.id))
