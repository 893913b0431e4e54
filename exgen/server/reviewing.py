"""The staff's page for the review queue."""

import re
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from exgen.course.folder import Course
from exgen.course.reviews import Review, reviews
from exgen.course.settling import asked, remedy, settle
from exgen.course.store import StoreError
from exgen.course.students import students
from exgen.errors import ExgenError
from exgen.server.access import Fields, StaffPage
from exgen.server.pages import page
from exgen.server.site import SiteOf
from exgen.server.staff import points_in, text_in

PAGE = 20  # items of the queue

# The course's advice names the options of `exgen review`. This page has controls in their place.
_WORDS = {
    "--student ID": "the student's id",
    "--sheet CODE|first|latest": "the sheet (its code, “first” or “latest”)",
    "--sheet latest": "“latest” as the sheet,",
    "--version LETTER": "the version's letter",
    "--version or --student": "the version or the student's id",
    "--accept": "a tick in “Accept”",
    "--part LABEL": "the part's label",
    "--mark POINTS": "points",
    "a --mark": "points",
    "--retype ANSWER": "the answer retyped",
    "--dismiss": "dismiss",
    "no --at": "no hand-in time",
}
_OPTIONS = re.compile("|".join(map(re.escape, _WORDS)))

router = APIRouter(prefix="/staff", include_in_schema=False)


def in_words(advice: str) -> str:
    return _OPTIONS.sub(lambda found: _WORDS[found[0]], advice)


def _controls(item: Review) -> set[str]:
    """Those that can settle a paper. Knowing the student may still leave the sheet in doubt."""
    named = set(re.findall(r"--(\w+)", remedy(item)))
    return named | {"sheet", "version"} if "student" in named else named


def _queue(request: Request, course: Course, start: int, **more: Any) -> Response:
    waiting = reviews(course)
    onward = [item for item in waiting if item.id >= start] or waiting
    context: dict[str, Any] = {
        "items": [(item, None if item.paper else asked(course, item)) for item in onward[:PAGE]],
        "names": {person.id: person.name for person in students(course, everyone=True)},
        "remedy": remedy,
        "controls": _controls,
        "in_words": in_words,
        "waiting": len(waiting),
        "start": start,
        "later": onward[PAGE].id if len(onward) > PAGE else None,
        "done": "",
        "trouble": "",
        "sent": {},
    }
    return page(request, "server/review.html", **context | more)


@router.get("/review")
def review_queue(request: Request, _: StaffPage, site: SiteOf, start: int = 0) -> Response:
    return _queue(request, site.course, start)


def _decision(fields: FormData) -> dict[str, Any]:
    match fields.get("action"):
        case "mark":
            return {"points": points_in(fields)}
        case "retype":
            return {"text": text_in(fields, "text") or ""}
        case "dismiss":
            return {"dismiss": True}
    texts = {name: text_in(fields, name) for name in ("student", "sheet", "version", "label", "text")}
    return {**texts, "accept": "accept" in fields, "points": points_in(fields) if text_in(fields, "points") else None}


@router.post("/review")
def settle_item(request: Request, who: StaffPage, site: SiteOf, fields: Fields, item: int, start: int = 0) -> Response:
    note, feedback = (text_in(fields, name) or "" for name in ("note", "feedback"))
    try:
        done = settle(site.course, item, by=who.id, note=note, feedback=feedback, **_decision(fields))
    except StoreError:
        raise
    except ExgenError as error:
        trouble = in_words(re.sub(rf"^Item {item} is [\w-]+\. (?=Settle)", "Nothing was changed. ", str(error)))
        return _queue(request, site.course, start, status=422, trouble=trouble, sent={**fields, "item": item})
    return _queue(request, site.course, start, done=f"Item {item}: {done}")
