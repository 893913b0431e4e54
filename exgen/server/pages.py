"""Rendering a page, with the policy that keeps other people's scripts and frames away from it."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment
from markupsafe import Markup

from exgen.course.folder import Course
from exgen.course.store import StoreError
from exgen.rendering.templating import BUILT_IN, environment
from exgen.rendering.web import to_html
from exgen.server import widgets
from exgen.server.access import Public, Refusal
from exgen.server.site import Site, site_of

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action {forms}; frame-ancestors {frames}"
)
_TYPES = {".css": "text/css", ".js": "text/javascript", ".woff2": "font/woff2", ".svg": "image/svg+xml"}

router = APIRouter(include_in_schema=False)


@cache
def _assets() -> dict[str, tuple[bytes, str, str]]:
    """Each file's content, type and fingerprint. A request picks a name here, and never a path on the disk."""
    paths = [*(BUILT_IN / "server" / "static").iterdir(), *(BUILT_IN / "fonts").iterdir()]
    return {
        path.name: (content := path.read_bytes(), _TYPES[path.suffix], sha256(content).hexdigest()[:10])
        for path in paths
        if path.suffix in _TYPES
    }


@router.get("/static/{file}")
async def static(file: str, _: Public, v: str = "") -> Response:
    if file not in _assets():
        raise Refusal(404, "not-found", "There is no such file.")
    content, media_type, fingerprint = _assets()[file]
    life = "31536000, immutable" if v == fingerprint else "86400"
    return Response(content, media_type=media_type, headers={"Cache-Control": f"max-age={life}"})


@lru_cache(maxsize=4096)
def _typeset(text: str, inline: bool = False) -> Markup:
    return Markup(to_html(text, inline=inline))


def templates_for(course: Course) -> Environment:
    def when(moment: datetime) -> Markup:
        local = moment.astimezone(course.zone)
        shown = f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
        return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(timespec="seconds"), shown)

    made = environment(course.root / "templates")
    made.filters |= {
        "md": _typeset,
        "md_inline": lambda text: _typeset(text, inline=True),
        "when": when,
        "step": lambda name: quote(name, safe=""),  # of a path
    }
    made.globals |= {
        "course": course,
        "static": lambda name: f"/static/{name}?v={_assets()[name][2]}",
        "signed": lambda *words: course.sign(*words)[:12].hex(),
        "cells_of": widgets.cells_of,
        "draft_in": widgets.draft_in,
        "texts_in": widgets.texts_in,
        "labelled_figure": widgets.labelled_figure,
        "typeset_reading": lambda reading, prompt: Markup(widgets.typeset_reading(reading, prompt)),
    }
    return made


def _framers(site: Site) -> list[str]:
    try:
        return sorted({origin for framers in site.framers for origin in framers()})
    except StoreError:  # the page that says so must still be shown
        return []


def page(
    request: Request,
    template: str,
    /,
    *,
    status: int = 200,
    form_action: Iterable[str] = (),
    framed_by: Iterable[str] = (),
    **context: Any,
) -> HTMLResponse:
    """A page whose forms go only to this site and `form_action`, and which only a registered LMS may frame."""
    site = site_of(request)
    shared = {name: getattr(request.state, name, "") for name in ("who", "csrf", "sent")} | {"path": request.url.path}
    html = site.templates.get_template(template).render(shared | context)
    frames = " ".join(framed_by or _framers(site)) or "'none'"
    policy = _POLICY.format(forms=" ".join(["'self'", *form_action]), frames=frames)
    return HTMLResponse(html.encode(errors="replace"), status, {"Content-Security-Policy": policy})
