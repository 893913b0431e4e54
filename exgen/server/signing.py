"""Signing in and out, and a student's own token."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from exgen.server import access, tokens
from exgen.server.access import Fields, Public, StudentPage, Visitor
from exgen.server.pages import page
from exgen.server.site import SiteOf

router = APIRouter(include_in_schema=False)


def _here(path: str) -> str:
    """A path on this site, so that a sign-in link cannot be made to lead to another."""
    return path if re.fullmatch(r"/(?![/\\])[\x21-\x7e]*", path) else "/"


def ask_to_sign_in(request: Request) -> Response:
    """In place of the page that was asked for, to which signing in then leads."""
    path, query = (request.scope[name].decode("latin-1") for name in ("raw_path", "query_string"))
    back = "/" if path == "/signout" else f"{path}?{query}".removesuffix("?")
    lost = request.method == "POST" and path != "/signout"
    trouble = "That was not submitted, because you were signed out. Sign in, then send it again." if lost else ""
    return page(request, "server/signin.html", status=401, to=back, trouble=trouble, blocked=False)


@router.get("/signin")
def sign_in_page(request: Request, _: Public, to: str = "/") -> Response:
    """A link's secret follows its `#`, which no log or mail scanner's fetch is sent. The button spends it."""
    return page(request, "server/signin.html", to=_here(to), trouble="", blocked=False)


@router.post("/signin")
def sign_in(request: Request, _: Public, fields: Fields, site: SiteOf) -> Response:
    access.require_same_origin(request)
    to = _here(str(fields.get("to", "/")))
    secret = found[0] if (found := tokens.SECRET.search(str(fields.get("token", "")))) else ""
    who, parent = tokens.holder_of(site.course, secret, "token", "own"), secret
    if who is None and (linked := tokens.holder_of(site.course, secret, "link")) and tokens.spend(site.course, secret):
        who, parent = linked, ""
    if who is None:
        trouble = "That token or link is mistyped, used up, expired or revoked. Ask the course's staff for another."
        return page(request, "server/signin.html", status=401, to=to, trouble=trouble, blocked=False)
    response = RedirectResponse(to, 303)
    access.start_session(request, response, who, remember="remember" in fields, parent=parent or None)
    return response


@router.get("/enter")
def enter(request: Request, _: Public, site: SiteOf, to: str = "/", session: str = "") -> Response:
    """Where a launch from an LMS finds out whether the browser kept its cookie."""
    for secret in access.sessions_in(request):
        if access.session_tag(secret) == session:
            tokens.spend_children(site.course, secret)
            return RedirectResponse(_here(to) + "#", 303)  # without its own fragment, it would inherit the link
    return page(request, "server/signin.html", to=_here(to), trouble="", blocked=True)


@router.post("/signout")
def sign_out(request: Request, _: Visitor) -> Response:
    response = RedirectResponse("/signin", 303, {"Clear-Site-Data": '"storage"'})
    access.end_sessions(request, response)
    return response


@router.get("/account")
def account(request: Request, _: StudentPage, site: SiteOf) -> Response:
    return page(request, "server/account.html", token="", url=site.url(request))


@router.post("/account")
def make_token(request: Request, who: StudentPage, site: SiteOf) -> Response:
    tokens.revoke(site.course, [who], "own", sparing=access.sessions_in(request))
    [token] = tokens.grant(site.course, [who], "own")
    return page(request, "server/account.html", token=token, url=site.url(request))
