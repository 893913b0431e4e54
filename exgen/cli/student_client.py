"""The student's side of the JSON API. Every call may be repeated: the server charges nothing for a resent answer."""

import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar
from urllib.parse import quote, unquote

import httpx
from pydantic import TypeAdapter

from exgen.cli.student_home import Account, accounts, origin
from exgen.errors import ExgenError
from exgen.rendering.markdown import printable
from exgen.server import shapes
from exgen.suggesting import suggest

T = TypeVar("T")

PAUSES = (0.3, 1, 2)  # seconds before each further try
LARGEST = 30_000_000  # bytes of a reply
_PASSING = (429, 502, 503, 504)


class Unreachable(ExgenError):
    """No reply came, so what was sent may or may not have arrived."""


class Refused(ExgenError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Client:
    def __init__(self, account: Account) -> None:
        self.account = account
        url = origin(account.url)
        secure = url.startswith("https:")
        # A proxy would carry plain HTTP off this machine. Without TLS, loading the authorities is time wasted.
        # Redirects are not followed, so the token goes to this address alone.
        self._http = httpx.Client(
            base_url=f"{url}/api/v1",
            auth=self._sign,
            timeout=httpx.Timeout(60, connect=10),
            trust_env=secure,
            verify=secure,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def me(self) -> shapes.Me:
        return self._json(shapes.Me, "/me")

    def standings(self) -> list[shapes.Standing]:
        return self._json(list[shapes.Standing], "/assignments")

    def work(self, name: str) -> shapes.Work:
        return self._json(shapes.Work, _path(name))

    def preview(self, name: str, sheet: str, answers: Mapping[str, str]) -> list[shapes.Outcome]:
        return self._json(shapes.Preview, _path(name, "/preview"), {"sheet": sheet, "answers": answers}).outcomes

    def submit(self, name: str, sheet: str, answers: Mapping[str, str]) -> shapes.Receipt:
        return self._json(shapes.Receipt, _path(name, "/answers"), {"sheet": sheet, "answers": answers})

    def download(self, name: str, what: str) -> tuple[bytes, str]:
        """A file, and the code of the sheet that it belongs to."""
        response, content = self._call(_path(name, f"/{what}"))
        return content, printable(response.headers.get("exgen-sheet", ""))

    def _sign(self, request: httpx.Request) -> httpx.Request:
        request.headers["Authorization"] = f"Bearer {self.account.token}"
        return request

    def _json(self, shape: type[T], path: str, body: object = None) -> T:
        if (found := _parsed(shape, self._call(path, body)[1])) is None:
            raise self._stranger()
        return found

    def _stranger(self, detail: str = "") -> ExgenError:
        return ExgenError(f"{self.account.url} does not reply as an exgen server does{detail}. Check the address.")

    def _call(self, path: str, body: object = None) -> tuple[httpx.Response, bytes]:
        for pause in (0, *PAUSES):
            time.sleep(pause)
            try:
                response, content = self._once(path, body)
            except httpx.HTTPError as error:
                cause = printable(str(error))[:200].rstrip(".") or "no reply came in time"
                if "CERTIFICATE_VERIFY_FAILED" in cause:
                    raise ExgenError(f"{self.account.url} has a certificate that cannot be trusted: {cause}.") from None
                continue
            if response.is_success:
                return response, content
            refusal = _parsed(shapes.Error, content)
            if response.status_code < 500 and response.status_code not in _PASSING:
                raise self._refusal(refusal, path) if refusal else self._stranger(f" (HTTP {response.status_code})")
            cause = refusal.message.rstrip(".") if refusal else f"HTTP {response.status_code}"
        raise Unreachable(f"{self.account.url} cannot be used just now: {cause}.")

    def _once(self, path: str, body: object) -> tuple[httpx.Response, bytes]:
        with self._http.stream("GET" if body is None else "POST", path, json=body) as response:
            content = bytearray()
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > LARGEST:
                    raise self._stranger(f" (it sent over {LARGEST // 10**6} MB)")
            return response, bytes(content)

    def _refusal(self, refusal: shapes.Error, path: str) -> Refused:
        advice = ""
        if refusal.error == "unauthorized" and self.account.course:
            advice = f" Then run `exgen login {self.account.url}`."
        elif refusal.error == "not-found" and path.startswith("/assignments/"):
            advice = " " + _meant(unquote(path.split("/")[2]), self.standings())
        return Refused(refusal.error, refusal.message + advice)


def _path(name: str, rest: str = "") -> str:
    return f"/assignments/{quote(name, safe='', errors='replace')}{rest}"


def _meant(name: str, standings: Sequence[shapes.Standing]) -> str:
    """The web pages and the sheet call an assignment by its title, so a student may too."""
    titled = (f"Did you mean `{each.assignment}`?" for each in standings if each.title.casefold() == name.casefold())
    return (
        next(titled, suggest(name, [each.assignment for each in standings])) or "`exgen status` lists those that are."
    )


def _parsed(shape: type[T], content: bytes) -> T | None:
    with suppress(ValueError, RecursionError):
        return TypeAdapter(shape).validate_python(_harmless(json.loads(content)))
    return None


def _harmless(data: Any) -> Any:
    """All of a server's text passes here, and loses the characters that would drive a terminal."""
    match data:
        case str():
            return printable(data).encode(errors="replace").decode()
        case list():
            return [_harmless(item) for item in data]
        case dict():
            return {_harmless(name): _harmless(item) for name, item in data.items()}
    return data


def client_for(assignment: str, course: str | None, sheet: str = "") -> Client:
    """The one course that has this assignment, or this sheet of it. It never guesses: many courses have a `hw1`."""
    known = accounts(course)
    if len(known) == 1:
        return Client(known[0])
    having, silent, every = [], [], list[shapes.Standing]()
    for account in known:
        try:
            with Client(account) as client:
                every += (found := client.standings())
                if any(each.assignment == assignment for each in found):
                    if sheet and client.work(assignment).sheet == sheet.upper():
                        return Client(account)
                    having.append(account)
        except ExgenError:
            silent.append(account)
    if len(having) == 1 and not silent:
        return Client(having[0])
    if not having + silent:
        raise ExgenError(f"None of your courses has an open assignment `{assignment}`. {_meant(assignment, every)}")
    listed = [*map(str, having), *(f"{each}, which cannot be asked; `exgen logout` forgets it" for each in silent)]
    raise ExgenError("\n  ".join([f"Say with --course which course's {assignment} you mean:", *listed]))
