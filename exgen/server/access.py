"""Who is asking, and whether they may. Every route takes one of the guards at the end of this file."""

import hmac
from collections.abc import AsyncIterator, Callable
from datetime import timedelta
from typing import Annotated
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from exgen.server import tokens
from exgen.server.limits import MOST_WAITING, Turns
from exgen.server.site import site_of
from exgen.server.tokens import Role, Who

SHORT_SESSION = timedelta(hours=12)
LONG_SESSION = timedelta(days=120)
_HANDOVER = timedelta(minutes=10)


class Refusal(Exception):
    """A request is turned down, with a message that is safe to show to whoever made it."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, code, message)
        self.status, self.code, self.message = status, code, message


def _too_many() -> Refusal:
    return Refusal(429, "too-many", "There have been too many requests. Wait a moment, then try again.")


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _is_secure(request: Request) -> bool:
    return site_of(request).url(request).startswith("https:")


def _cookie_name(request: Request, *, framed: bool) -> str:
    """Browsers share cookies among a host's ports, so each course has names of its own."""
    name = "exgen-" + site_of(request).course.sign("cookie")[:4].hex()
    return f"__Host-{name}-lms" if framed else "__Host-" * _is_secure(request) + name


def _set_cookie(request: Request, response: Response, value: str, *, framed: bool, life: timedelta | None) -> None:
    # By hand, since http.cookies learns of Partitioned only in Python 3.14.
    cookie = f"{_cookie_name(request, framed=framed)}={value}; Path=/; HttpOnly"
    cookie += "; Secure; SameSite=None; Partitioned" if framed else "; SameSite=Lax" + "; Secure" * _is_secure(request)
    response.headers.append("set-cookie", cookie + ("" if life is None else f"; Max-Age={life.total_seconds():.0f}"))


def sessions_in(request: Request) -> list[str]:
    """A launch from an LMS cannot end an ordinary session, whose cookie it is not sent, so its own comes first."""
    found = (request.cookies.get(_cookie_name(request, framed=framed)) for framed in (True, False))
    return [secret for secret in found if secret]


def end_sessions(request: Request, response: Response) -> None:
    for framed in (True, False):
        if secret := request.cookies.get(_cookie_name(request, framed=framed)):
            tokens.spend(site_of(request).course, secret)
            _set_cookie(request, response, "", framed=framed, life=timedelta())


def start_session(request: Request, response: Response, who: Who, *, remember: bool, parent: str | None) -> None:
    end_sessions(request, response)
    life = LONG_SESSION if remember else SHORT_SESSION
    [secret] = tokens.grant(site_of(request).course, [who], "session", life, parent)
    _set_cookie(request, response, secret, framed=False, life=life if remember else None)


def open_session(request: Request, who: Who, to: str = "/") -> Response:
    """Sign in someone whom an LMS vouches for, perhaps inside its frame, and lead them on to a page.

    The way leads through /enter, with a one-time link for a browser that turns out to have dropped the cookie.
    """
    course = site_of(request).course
    [secret] = tokens.grant(course, [who], "session", SHORT_SESSION)
    [link] = tokens.grant(course, [who], "link", _HANDOVER, parent=secret)
    response = RedirectResponse(f"/enter?{urlencode({'to': to, 'session': session_tag(secret)})}#{link}", 303)
    _set_cookie(request, response, secret, framed=True, life=None)
    return response


def session_tag(secret: str) -> str:
    """Tells one session from another, and is of no use for signing in."""
    return tokens.digest(secret)[:12]


def _is_same_origin(request: Request) -> bool:
    """What a browser says of where a form came from. Other clients say nothing, and carry nobody's cookies."""
    if fetched := request.headers.get("sec-fetch-site"):
        return fetched in ("same-origin", "none")
    origin = request.headers.get("origin")
    return not origin or origin.partition("://")[2] == urlsplit(site_of(request).url(request)).netloc


def require_same_origin(request: Request) -> None:
    if not _is_same_origin(request):
        raise Refusal(403, "forbidden", "That form came from another site, so it was not taken.")


async def _fields(request: Request) -> FormData:
    body = (await request.body()).decode(errors="replace")
    try:
        return FormData([*parse_qsl(body, keep_blank_values=True, max_num_fields=20_000)])
    except ValueError:
        raise Refusal(413, "too-large", "That form has too many fields.") from None


async def _by_token(request: Request) -> Who:
    site = site_of(request)
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and (who := await site.holder((secret.strip(), ("token", "own")))):
        return who
    if not site.limits.failures.allows(_address(request)):
        raise _too_many()
    raise Refusal(401, "unauthorized", "The token is missing, mistyped, expired or revoked. Ask the staff for another.")


async def _by_session(request: Request) -> Who:
    site, sending = site_of(request), request.method not in ("GET", "HEAD")
    if sending and _is_same_origin(request):
        request.state.sent = await _fields(request)  # first of all, so that any refusal can hand it back
    for secret in sessions_in(request):
        if who := await site.holder((secret, ("session",))):
            request.state.who, request.state.csrf = who, site.course.sign("csrf", secret).hex()
            break
    else:
        await _public(request)
        raise Refusal(401, "unauthorized", "Sign in to go on.")
    if sending:
        require_same_origin(request)
        if not hmac.compare_digest(request.state.sent.get("csrf", "").encode(), request.state.csrf.encode()):
            raise Refusal(403, "forbidden", "That page is from an earlier sign-in. Open it anew, then try again.")
    return who


async def _public(request: Request) -> None:
    if not site_of(request).limits.public.allows(_address(request)):
        raise _too_many()


def _guard(role: Role | None, *, page: bool) -> Callable[[Request], AsyncIterator[Who]]:
    async def guard(request: Request) -> AsyncIterator[Who]:
        who, limits = await (_by_session if page else _by_token)(request), site_of(request).limits
        if not (limits.staff if who.role == "staff" else limits.student).allows(who.id):
            raise _too_many()
        if role and who.role != role:
            raise Refusal(403, "forbidden", f"This is for {'the staff' if role == 'staff' else 'students'} only.")
        if who.role == "staff":
            yield who
            return
        turns = limits.turns.get(who.id) or limits.turns.setdefault(who.id, Turns())
        if turns.waiting >= MOST_WAITING:
            raise _too_many()
        turns.waiting += 1
        try:
            async with turns.lock:
                yield who
        finally:
            turns.waiting -= 1

    return guard


Fields = Annotated[FormData, Depends(_fields)]

Public = Annotated[None, Depends(_public)]
Visitor = Annotated[Who, Depends(_guard(None, page=True), scope="function")]
StudentPage = Annotated[Who, Depends(_guard("student", page=True), scope="function")]
StaffPage = Annotated[Who, Depends(_guard("staff", page=True), scope="function")]
Caller = Annotated[Who, Depends(_guard(None, page=False), scope="function")]
StudentCall = Annotated[Who, Depends(_guard("student", page=False), scope="function")]
StaffCall = Annotated[Who, Depends(_guard("staff", page=False), scope="function")]
