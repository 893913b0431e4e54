"""An author's live view of one problem file. It shows keys, so it listens on loopback and at an unguessable path."""

import re
import secrets
import socket
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup, escape

from exgen.checking.findings import Report
from exgen.checking.inspecting import inspect, is_fair
from exgen.checking.running import check
from exgen.errors import ExgenError
from exgen.problems.drawing import draw
from exgen.problems.marking import mark
from exgen.problems.params import label
from exgen.problems.problem import load_problem
from exgen.rendering.templating import environment, page_bytes


def preview_app(path: Path, prefix: str) -> FastAPI:
    app = FastAPI(openapi_url=None)
    templates, checker = environment(None), ThreadPoolExecutor(1)
    templates.filters["coded"] = _coded

    def version() -> str:
        """It changes when the problem, or any Python beside it, is saved."""
        watched = [path, *sorted(path.parent.glob("*.py"))]
        return str(hash(tuple(file.stat().st_mtime_ns for file in watched if file.exists())))

    @lru_cache(maxsize=1)
    def report(version: str) -> Future[Report]:
        return checker.submit(check, path)

    @app.get(prefix)
    def page(request: Request, seed: int = 1) -> HTMLResponse:
        typed = {name.removeprefix("part-"): text for name, text in request.query_params.items() if name != "seed"}
        context: dict[str, Any] = {"path": path, "seed": seed, "typed": typed, "version": version()}
        template = templates.get_template("preview/page.html")
        try:
            context |= _shown(path, seed, typed)
            html = template.render(context, trouble="")
        except (ExgenError, OSError) as error:
            html = template.render(context, trouble=str(error), question=None)
        return HTMLResponse(page_bytes(html))

    @app.get(prefix + "state")
    def state() -> dict[str, str]:
        found = report(now := version())
        done = found.done() and not found.exception()
        findings = templates.get_template("preview/findings.html").render(report=found.result()) if done else ""
        return {"version": now, "findings": findings}

    return app


def _coded(message: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def _shown(path: Path, seed: int, typed: dict[str, str]) -> dict[str, Any]:
    instance = draw(load_problem(path), seed)
    note = fault = ""
    try:
        if not is_fair(instance, inspect(instance)):
            note = "A wrong method could pass here, so this one is not issued."
    except ExgenError as error:
        fault = str(error)
    return {
        "question": instance.question,
        "solution": instance.solution,
        "params": {name: label(value) for name, value in instance.params.items()},
        "verdicts": {name: mark(instance, name, typed[name], typed) for name in instance.keys if typed.get(name)},
        "note": note,
        "fault": fault,
    }


def serve_preview(path: Path, port: int, announce: Callable[[str], None]) -> None:
    prefix = f"/{secrets.token_urlsafe(12)}/"
    with socket.create_server(("127.0.0.1", port)) as listener:
        server = uvicorn.Server(uvicorn.Config(preview_app(path, prefix), log_level="warning"))
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}{prefix}")
        server.run([listener])
