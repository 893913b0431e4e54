"""Calls to an LMS's grade and roster services, under an access token."""

import time
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, Any

from pydantic import Field

from exgen.course.folder import Course
from exgen.lms.lti import keys, web
from exgen.lms.lti.messages import Message
from exgen.lms.lti.platforms import Platform
from exgen.lms.lti.web import LmsError, Unavailable

if TYPE_CHECKING:
    from httpx import Response

MOST_PAGES = 2000

_tokens: dict[tuple[Platform, str], tuple[str, float]] = {}


class _Token(Message):
    access_token: str = Field(pattern=r"^[\x21-\x7e]+$")
    expires_in: float = 3600


class NoToken(LmsError):
    """The LMS will not let us use a service."""


def _token(course: Course, platform: Platform, scope: str) -> str:
    """One for each scope, since Canvas refuses all if one is not allowed."""
    token, ends = _tokens.get((platform, scope), ("", 0.0))
    if time.time() < ends:
        return token
    claims = {"iss": platform.client_id, "sub": platform.client_id, "aud": platform.audience or platform.token_url}
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": keys.sign(course, claims),
        "scope": scope,
    }
    try:
        given = web.read(web.request("POST", platform.token_url, private=platform.private, data=form), _Token)
    except Unavailable:
        raise
    except LmsError as error:
        advice = "Check that the LMS allows it, and can reach this server's keys"
        raise NoToken(f"There is no access to `{scope.rpartition('/')[2]}`. {advice}. {error}") from None
    _tokens[platform, scope] = given.access_token, time.time() + given.expires_in - 60
    return given.access_token


def call(course: Course, platform: Platform, scope: str, url: str, media: str, body: Any = None) -> "Response":
    """GET `media`, or POST a body of it."""

    def attempt() -> "Response":
        headers = {"Authorization": f"Bearer {_token(course, platform, scope)}"}
        if body is None:
            return web.request("GET", url, private=platform.private, headers=headers | {"Accept": media})
        return web.request("POST", url, private=platform.private, headers=headers | {"Content-Type": media}, json=body)

    try:
        return attempt()
    except LmsError as error:
        if error.status != 401:
            raise
    _tokens.pop((platform, scope), None)  # it was withdrawn early
    return attempt()


def pages(course: Course, platform: Platform, scope: str, url: str, media: str) -> Iterator["Response"]:
    origin = web.origin_of(url)
    for number in count(1):
        reply = call(course, platform, scope, url, media)
        yield reply
        if not (url := reply.links.get("next", {}).get("url", "")):
            return
        if number == MOST_PAGES:
            raise LmsError(f"The list at {origin} does not end.")
