"""The staff's pages: scores, and one student's history with overrides."""

from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from exgen.course.adjusting import override
from exgen.course.assignments import Assignment, read_points
from exgen.course.folder import Course
from exgen.course.history import history
from exgen.course.reviews import reviews
from exgen.course.store import StoreError
from exgen.course.students import Student
from exgen.course.students import student as find_student
from exgen.errors import ExgenError
from exgen.server.access import Fields, Refusal, StaffPage
from exgen.server.downloads import attachment
from exgen.server.pages import page
from exgen.server.site import SiteOf

router = APIRouter(prefix="/staff", include_in_schema=False)


@router.get("")
def scores(request: Request, _: StaffPage, site: SiteOf) -> Response:
    course, book = site.course, site.gradebook()
    panels = [shown for panel in site.panels if (shown := panel())]
    rendered = [site.templates.get_template(name).render(context, csrf=request.state.csrf) for name, context in panels]
    troubles, waiting = [*course.troubles(), *book.warnings()], len(reviews(course))
    return page(request, "server/scores.html", book=book, panels=rendered, troubles=troubles, waiting=waiting)


@router.get("/gradebook.csv")
def scores_file(_: StaffPage, site: SiteOf) -> Response:
    return attachment(site.gradebook().csv().encode("utf-8-sig"), "text/csv", "gradebook.csv")


def _find(course: Course, assignment: str, student: str) -> tuple[Assignment, Student]:
    try:
        return course.assignment(assignment, lenient=True), find_student(course, student)
    except StoreError:
        raise
    except ExgenError as error:
        raise Refusal(404, "not-found", str(error)) from None


def _history(request: Request, course: Course, assignment: Assignment, person: Student, **more: Any) -> Response:
    past = history(course, assignment, person.id)
    context: dict[str, Any] = {
        "assignment": assignment,
        "person": person,
        "past": past,
        "waiting": [item for item in reviews(course, assignment.name) if item.student == person.id],
        "trouble": "",
        "sent": {},
    } | more
    return page(request, "server/history.html", **context)


# A student's id may hold anything, such as a slash, so it is no step of the path.
@router.get("/history")
def student_history(request: Request, _: StaffPage, site: SiteOf, assignment: str, student: str) -> Response:
    return _history(request, site.course, *_find(site.course, assignment, student))


@router.post("/history")
def set_points(
    request: Request, who: StaffPage, site: SiteOf, fields: Fields, assignment: str, student: str
) -> Response:
    found, person = _find(site.course, assignment, student)
    note = text_in(fields, "note") or ""
    try:
        points = None if "clear" in fields else points_in(fields)
        override(site.course, found, person.id, text_in(fields, "part"), points, note=note, by=who.id)
    except StoreError:
        raise
    except ExgenError as error:
        return _history(request, site.course, found, person, status=422, trouble=str(error), sent=fields)
    return RedirectResponse(f"/staff/history?{urlencode({'assignment': found.name, 'student': person.id})}", 303)


def text_in(fields: FormData, name: str) -> str | None:
    return str(fields.get(name, "")).strip() or None


def points_in(fields: FormData) -> Fraction:
    try:
        return read_points(fields.get("points", ""))
    except ValueError as error:
        raise ExgenError(f"{error}.") from None
