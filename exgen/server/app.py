"""The application: its routes, what every response carries, and what each failure is told as."""

import socket
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial
from typing import Any

import uvicorn
from anyio import to_thread
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy import select
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from exgen import __version__
from exgen.course import schema
from exgen.course.clock import now
from exgen.course.events import storable
from exgen.course.folder import Course
from exgen.course.store import Conflict, StoreError
from exgen.errors import ExgenError
from exgen.server import api, lti, pages, reviewing, signing, staff, student, tokens
from exgen.server.access import Public, Refusal
from exgen.server.limits import LARGEST_BODY
from exgen.server.site import Site, SiteOf, site_of

UPKEEP = 3600  # seconds between snapshots

_HEADERS = {
    b"cache-control": b"no-store",  # the Back button shows the next user of a computer nothing
    b"content-security-policy": b"default-src 'none'; frame-ancestors 'none'; sandbox",
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
}
_CODES = {404: "not-found", 413: "too-large"}
_EXTRA = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "2"}}

router = APIRouter()


@router.get("/health", operation_id="health", openapi_extra={"security": []})
def health(_: Public, site: SiteOf) -> dict[str, str]:
    """200 while the database answers, and 503 when it does not."""
    with site.course.store.reading() as connection:
        connection.execute(select(schema.course.c.id)).one()
    return {"status": "ok"}


@router.get("/api/v1/openapi.json", include_in_schema=False)
def description(_: Public, request: Request) -> Any:
    described = request.app.openapi() | {"security": [{"token": []}]}
    described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return described


class Envelope:
    """Limits a request's body, notes when the last of it came, and adds the headers that a response lacks."""

    def __init__(self, app: ASGIApp, secure: bool) -> None:
        self.app = app
        self.headers = _HEADERS | ({b"strict-transport-security": b"max-age=31536000"} if secure else {})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def limited() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > LARGEST_BODY:
                raise HTTPException(413, f"A request may have at most {LARGEST_BODY:,} bytes.")
            scope.setdefault("state", {})["arrived"] = now()
            return message

        async def completed(message: Message) -> None:
            if message["type"] == "http.response.start":
                present = {name for name, _ in message["headers"]}
                message["headers"] += [header for header in self.headers.items() if header[0] not in present]
            await send(message)

        await (self.app(scope, limited, completed) if scope["type"] == "http" else self.app(scope, receive, send))


def _as_refusal(site: Site, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case HTTPException():
            return Refusal(error.status_code, _CODES.get(error.status_code, "bad-request"), error.detail)
        case RequestValidationError():
            first = error.errors()[0]
            return Refusal(422, "bad-request", f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}.")
        case ClientDisconnect():
            return Refusal(400, "bad-request", "The request was cut short.")
        case StoreError() | Conflict() | PoolTimeout():
            site.warn(str(error))
            return Refusal(503, "unavailable", "The course's database cannot be used just now. Try again shortly.")
        case ExgenError():  # its message may name files and quote keys
            site.warn(str(error))
            return Refusal(503, "unavailable", "Something in the course needs its staff's attention. Tell them.")
    return Refusal(500, "fault", "The server met a fault, which its log records.")


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(site_of(request), error)
    response: Response
    if request.scope["path"].startswith(("/api/", "/health")):
        response = JSONResponse({"error": refusal.code, "message": storable(refusal.message)}, refusal.status)
    elif refusal.code == "unauthorized":
        response = await to_thread.run_sync(signing.ask_to_sign_in, request)
    else:
        shown = partial(pages.page, request, "server/refusal.html", status=refusal.status, refusal=refusal)
        response = await to_thread.run_sync(shown)
    response.headers.update(_EXTRA.get(refusal.status, {}) | dict(getattr(error, "headers", None) or {}))
    return response


@contextmanager
def _upkeep(site: Site) -> Iterator[None]:
    """A server runs for a term, so it cannot leave its snapshot until it ends, as a command does."""
    course, over = site.course, threading.Event()

    def keep() -> None:
        while not over.wait(UPKEEP):
            try:
                tokens.sweep(course)
                if course.store.written and course.store.file:
                    course.snapshot()
            except (ExgenError, OSError) as error:
                site.warn(f"No snapshot of the course could be kept: {error}")

    threading.Thread(target=keep, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def create_app(course: Course, url: str | None = None) -> FastAPI:
    site = Site(course, url, [api.router, router])
    site.routers += [pages.router, signing.router, student.router, staff.router, reviewing.router]
    site.services.append(partial(_upkeep, site))
    lti.install(site)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        running = ExitStack()
        try:
            for service in site.services:
                await to_thread.run_sync(running.enter_context, service())
            async with site.workers:
                yield
        finally:
            await to_thread.run_sync(running.close)

    # No documentation page, since FastAPI's loads its scripts from a CDN.
    app = FastAPI(title="exgen", version=__version__, openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    app.state.site = site
    for each in site.routers:
        app.include_router(each)
    failures = Refusal, HTTPException, RequestValidationError, ClientDisconnect, ExgenError, Conflict, PoolTimeout
    for kind in (*failures, Exception):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Envelope, secure=bool(url and url.startswith("https:")))
    return app


def run(app: FastAPI, listener: socket.socket, ready: Callable[[], object]) -> None:
    """Serve until interrupted. There is no access log, so no secret can land in one."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                ready()

    # A proxy reuses its connections for longer than uvicorn would keep them by default.
    timeouts: dict[str, Any] = {"timeout_keep_alive": 130, "timeout_graceful_shutdown": 40}
    config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False, ws="none", **timeouts)
    Server(config).run([listener])
