"""What one running server holds. Nothing here outlives it, so any number can serve one database."""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, Request

from exgen.course.folder import Course
from exgen.server.limits import Limits
from exgen.server.workers import Workers

if TYPE_CHECKING:
    from jinja2 import Environment

log = logging.getLogger("exgen.server")


@dataclass
class Site:
    course: Course
    origin: str | None = None  # where users reach it, if that is not where it listens
    routers: list[APIRouter] = field(default_factory=list)
    services: list[Callable[[], AbstractContextManager[object]]] = field(default_factory=list)  # run while serving
    framers: list[Callable[[], Iterable[str]]] = field(default_factory=list)  # origins that may frame the pages
    panels: list[Callable[[], tuple[str, Mapping[str, Any]] | None]] = field(default_factory=list)  # for /staff
    limits: Limits = field(default_factory=Limits)
    _told: set[str] = field(default_factory=set)

    @cached_property
    def workers(self) -> Workers:
        return Workers(self.course)

    @cached_property
    def templates(self) -> "Environment":
        from exgen.server.pages import templates_for

        return templates_for(self.course)

    def url(self, request: Request) -> str:
        return self.origin or f"{request.url.scheme}://{request.url.netloc}"

    def warn(self, trouble: str) -> None:
        """Tell staff once of what every student's request runs into."""
        if trouble not in self._told:
            if len(self._told) > 1000:
                self._told.clear()
            self._told.add(trouble)
            log.warning("%s", trouble)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _site(request: Request) -> Site:
    return site_of(request)


SiteOf = Annotated[Site, Depends(_site)]
