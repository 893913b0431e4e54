"""Requests to an LMS. Their addresses come from outside, so each is checked before anything is sent."""

import re
import socket
import time
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlencode

from pydantic import TypeAdapter, ValidationError

from exgen import __version__
from exgen.errors import ExgenError

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")

LARGEST_REPLY = 20_000_000  # bytes; an LMS that does not page sends its whole roster
SECONDS = 30.0


class LmsError(ExgenError):
    """An LMS did not do as asked."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class Unavailable(LmsError):
    """Other requests would fare no better just now."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


def origin_of(address: str) -> str:
    """The scheme, host and port of a web address, safe to put in a header; empty if it is not one.

    >>> origin_of("https://LMS.example.edu:443/a?b"), origin_of("javascript:alert(1)"), origin_of("https://a;b/")
    ('https://lms.example.edu', '', '')
    """
    import httpx

    try:
        url = httpx.URL(address)
    except (httpx.InvalidURL, UnicodeError):
        return ""
    origin = f"{url.scheme}://{url.netloc.decode()}"
    plain = re.fullmatch(r"https?://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?", origin)
    return origin if plain and not url.userinfo and (url.port or 0) < 65536 else ""


def beneath(url: str, step: str = "", **query: str) -> str:
    """An address below another, whose own query stays last.

    >>> beneath("https://lms.example.edu/7/lineitem?type_id=1", "/results", user_id="3")
    'https://lms.example.edu/7/lineitem/results?type_id=1&user_id=3'
    """
    path, _, old = url.partition("?")
    whole = "&".join(filter(None, [old, urlencode(query)]))
    return (path.rstrip("/") + step if step else path) + (f"?{whole}" if whole else "")


def check_address(address: str, *, private: bool) -> None:
    if not origin_of(address):
        raise LmsError(f"{address[:200]!r} is not a web address, such as https://lms.example.edu/path.")
    if not private and not origin_of(address).startswith("https:"):
        raise LmsError(f"{origin_of(address)} is not HTTPS. That needs an LMS registered with --private.")


def _check_public(host: str) -> None:
    """A name may resolve otherwise a moment later, but then the certificate would not match."""
    for *_, (address, *_) in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM):
        if not ip_address(address).is_global:
            raise LmsError(f"{host} is at a private address. That needs an LMS registered with --private.")


@cache
def _client() -> "httpx.Client":
    import httpx

    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    headers = {"User-Agent": f"exgen/{__version__}"}
    return httpx.Client(timeout=httpx.Timeout(SECONDS, connect=10), headers=headers, cookies=no_cookies)


def request(method: str, address: str, *, private: bool, **options: Any) -> "httpx.Response":
    """A successful reply. A redirect is a failure, since it could lead anywhere."""
    import httpx

    check_address(address, private=private)
    host, deadline, body = httpx.URL(address).host, time.monotonic() + 2 * SECONDS, bytearray()
    try:
        if not private:
            _check_public(host)
        with _client().stream(method, address, **options) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > LARGEST_REPLY or time.monotonic() > deadline:
                    raise LmsError(f"The reply from {host} is too long.")
    except (httpx.HTTPError, OSError, UnicodeError) as error:
        raise Unavailable(f"{host} could not be reached: {error or type(error).__name__}.") from None
    if reply.is_success:
        links = {"link": reply.headers.get("link", "")}
        return httpx.Response(reply.status_code, headers=links, content=bytes(body), request=reply.request)
    status, page = reply.status_code, "html" in reply.headers.get("content-type", "")
    text = " ".join(body[:1000].decode(errors="replace").replace("\0", "").split())
    message = f"{host} answered {status} {reply.reason_phrase}" + (f": {text[:200]}" if text and not page else ".")
    if status in (408, 429) or status >= 500 or (status == 403 and "rate limit" in text.lower()):  # Canvas says either
        wait = reply.headers.get("retry-after", "")
        raise Unavailable(message, float(wait) if re.fullmatch("[0-9]{1,9}", wait) else 0)
    raise LmsError(message, status)


def read(reply: "httpx.Response", shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_json(reply.content)
    except ValidationError as error:
        raise LmsError(f"The reply from {reply.url.host} is not as LTI has it ({first_fault(error)}).") from None


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{' '.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")[:200]
