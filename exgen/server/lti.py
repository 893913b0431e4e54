"""The addresses that an LMS calls, and what staff see of it."""

import time
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from exgen.course.folder import Course
from exgen.course.students import student
from exgen.lms.lti import keys, passback, registration
from exgen.lms.lti.contexts import contexts, visit
from exgen.lms.lti.launches import LOGIN_LIFE, Login, authorization_url, verify
from exgen.lms.lti.members import student_for
from exgen.lms.lti.messages import Launch
from exgen.lms.lti.picking import Asked, reply
from exgen.lms.lti.platforms import Platform, platforms, tool_urls
from exgen.lms.lti.sender import sending
from exgen.lms.lti.status import status
from exgen.lms.lti.web import LmsError, origin_of
from exgen.server import access
from exgen.server.access import Fields, Public, StaffPage
from exgen.server.pages import page
from exgen.server.site import Site, SiteOf
from exgen.server.tokens import Who

_HINTS = ("iss", "client_id", "login_hint", "lti_message_hint", "lti_storage_target")

router = APIRouter(include_in_schema=False)


def install(site: Site) -> None:
    course = site.course
    site.routers.append(router)
    site.services.append(partial(sending, course))
    site.framers.append(lambda: _framers(course, int(time.monotonic())))
    site.panels.append(lambda: ("server/lti_status.html", {"lti": status(course)}) if platforms(course) else None)


@lru_cache(maxsize=1)
def _framers(course: Course, _second: int) -> set[str]:
    return {origin for each in contexts(course).values() for origin in each.origins.split()}


def _page(request: Request, name: str, **context: Any) -> Response:
    """Any site may frame these, since it is not yet known which the LMS uses. None acts for a session."""
    return page(request, f"server/lti_{name}.html", framed_by=["*"], **context)


def _notice(request: Request, status: int, message: str, **more: Any) -> Response:
    return _page(request, "notice", status=status, message=message, **more)


@router.get("/lti/keys")
def key_set(_: Public, site: SiteOf) -> dict[str, Any]:
    return keys.key_set(site.course)


@router.get("/lti/register/{invitation}")
def register(
    request: Request,
    _: Public,
    site: SiteOf,
    invitation: str,
    openid_configuration: str = "",
    registration_token: str = "",
) -> Response:
    if not openid_configuration:
        return _notice(request, 400, "This address is for an LMS. Paste it where yours asks for a registration URL.")
    try:
        registration.accept(site.course, site.url(request), invitation, openid_configuration, registration_token)
    except LmsError as error:
        return _notice(request, 403, str(error))
    return _page(request, "registered")


def _cookie(login: Login) -> str:
    """A name for each login, so that several may be under way at once."""
    return f"__Host-exgen-login-{login.nonce[:12]}"


def _set_cookie(response: Response, login: Login, life: int) -> Response:
    cookie = f"{_cookie(login)}={login.proof * bool(life)}; Max-Age={life}"
    response.headers.append("set-cookie", f"{cookie}; Path=/; HttpOnly; Secure; SameSite=None; Partitioned")
    return response


def _storage(platform: Platform, login: Login, told: Mapping[str, Any]) -> dict[str, str] | None:
    """How a script reaches what the LMS keeps in the browser for tools that are allowed no cookie."""
    frame = told.get("lti_storage_target")
    return {"frame": frame, "origin": origin_of(platform.auth_url), "key": _cookie(login)} if frame else None


@router.get("/lti/login/{name}")
@router.post("/lti/login/{name}")
def log_in(request: Request, _: Public, site: SiteOf, fields: Fields, name: str) -> Response:
    """Tie a launch to this browser. Whether it keeps the cookie is found out first, since Moodle's hint works once."""
    course, told = site.course, {**request.query_params, **fields}
    hints = {hint: str(told[hint]) for hint in _HINTS if told.get(hint)}
    platform, urls = platforms(course).get(name), tool_urls(site.url(request), name)
    if not platform or hints.get("iss") != platform.issuer or hints.get("client_id") not in (None, platform.client_id):
        return _notice(request, 403, "This LMS is not registered with the course, or has the wrong login address.")
    if "login_hint" not in hints:
        return _notice(request, 400, "The LMS did not say who is signing in.")
    again, fresh = f"{urls['login']}?{urlencode(hints)}", Login.begin(course, platform)
    if "state" not in request.query_params:
        return _set_cookie(RedirectResponse(f"{again}&state={fresh.state}", 303), fresh, LOGIN_LIFE)
    try:
        login = Login.resume(course, request.query_params["state"])
        if login.platform == name and login.proved_by(request.cookies.get(_cookie(login), "")):
            return RedirectResponse(authorization_url(platform, login, urls["launch"], hints), 303)
    except LmsError as error:
        return _notice(request, 403, f"{error} Open it again from the LMS.")
    # A fresh one, or the page would give the proof of any state to whoever asked.
    onward = authorization_url(platform, fresh, urls["launch"], hints)
    return _page(
        request, "login", again=again, onward=onward, proof=fresh.proof, storage=_storage(platform, fresh, hints)
    )


@router.post("/lti/launch")
def launch(request: Request, _: Public, site: SiteOf, fields: Fields) -> Response:
    course, id_token = site.course, str(fields.get("id_token", ""))
    try:
        login = Login.resume(course, str(fields.get("state", "")))
        if "error" in fields:
            raise LmsError(
                f"The LMS refused the launch ({str(fields.get('error_description') or fields['error'])[:200]})."
            )
        if "proof" in fields:  # from our own script alone: whoever began a login knows its proof
            access.require_same_origin(request)
        if not login.proved_by(str(fields.get("proof", request.cookies.get(_cookie(login), "")))):
            platform = platforms(course).get(login.platform)
            if platform and (storage := _storage(platform, login, fields)):
                return _page(request, "launch", state=login.state, id_token=id_token, storage=storage)
            raise LmsError("This launch was begun in another browser.")
        return _set_cookie(_enter(request, site, *verify(course, login, id_token)), login, 0)
    except LmsError as error:
        return _notice(request, 403, f"{error} Open it again from the LMS.")


def _enter(request: Request, site: Site, platform: Platform, launch: Launch) -> Response:
    course, picking = site.course, launch.kind == "LtiDeepLinkingRequest"
    if launch.role is None or (picking and launch.role != "staff"):
        whom = "instructors" if picking else "students and instructors"
        return _notice(request, 403, f"This is for the {whom} of the LMS's course only.")
    context = visit(course, platform, launch)
    _framers.cache_clear()  # the next page is framed by this LMS, which may only just have been bound
    if not context.bound:
        code = context.code if launch.role == "staff" else ""
        return _notice(request, 403, f"{context.title} is not connected to this course.", code=code)
    if picking:
        choices = [each for each in course.assignments() if not each.gone]
        return _page(request, "pick", asked=Asked.by(launch, context).sealed(course), choices=choices)
    name = launch.custom.assignment
    if launch.role == "staff":
        return access.open_session(
            request, Who("staff", context.staff_name(launch.student.name or launch.sub)), "/staff"
        )
    if (id := student_for(course, context, launch.sub, launch.student)) is None:
        return _notice(request, 403, "The staff have yet to confirm which student you are. Tell them, then try again.")
    if not student(course, id).active:
        return _notice(request, 403, "You have been taken off this course's roster. Ask its staff.")
    return access.open_session(request, Who("student", id), f"/assignments/{quote(name, safe='')}" if name else "/")


@router.post("/lti/pick")
def pick(request: Request, _: Public, site: SiteOf, fields: Fields) -> Response:
    course = site.course
    try:
        asked = Asked.unsealed(course, str(fields.get("asked", "")))
        chosen = next((each for each in course.assignments() if each.name == fields.get("assignment")), None)
        signed = reply(course, asked, tool_urls(site.url(request), "")["launch"], chosen)
    except LmsError as error:
        return _notice(request, 403, f"{error} Open it again from the LMS.")
    # A browser applies `form_action` to redirects too, and an LMS may redirect to another of its hosts.
    return _page(request, "picked", form_action=[origin_of(asked.back), "https:"], back=asked.back, signed=signed)


@router.post("/staff/lti/retry")
def retry(_: StaffPage, site: SiteOf) -> Response:
    passback.retry_now(site.course)
    return RedirectResponse("/staff#lms", 303)
