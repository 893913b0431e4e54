"""What one running server holds. Nothing here outlives it, so any number can serve one database."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, Request

from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.course.gradebook import Gradebook, Known, gradebook
from exgen.course.store import StoreError
from exgen.errors import ExgenError
from exgen.server.batching import Batched
from exgen.server.clerk import Clerk
from exgen.server.limits import Limits
from exgen.server.tokens import Kind, Who, holders_of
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
    _grades: Known = field(default_factory=dict)
    _told: set[str] = field(default_factory=set)

    @cached_property
    def workers(self) -> Workers:
        return Workers(self.course)

    @cached_property
    def clerk(self) -> Clerk:
        return Clerk(self.course, self.workers)

    @cached_property
    def holder(self) -> Batched[tuple[str, Sequence[Kind]], Who | None]:
        return Batched(partial(holders_of, self.course), quick=self.course.store.file is not None)

    @cached_property
    def assignment_soon(self) -> Batched[str, Assignment | None]:
        """`assignment`, for the event loop. Requests that arrive together share one look at the files."""

        def each_once(names: Sequence[str]) -> list[Assignment | None]:
            found = {name: self.assignment(name) for name in set(names)}
            return [found[name] for name in names]

        return Batched(each_once)

    @cached_property
    def templates(self) -> "Environment":
        from exgen.server.pages import templates_for

        return templates_for(self.course)

    def assignment(self, name: str) -> Assignment | None:
        """As its file is today or, while that is broken, as it last was."""
        try:
            assignment = self.course.assignment(name, lenient=True)
        except StoreError:
            raise
        except (ExgenError, OSError):
            return None
        if assignment.trouble:
            self.warn(assignment.trouble)
        return assignment

    def gradebook(self) -> Gradebook:
        return gradebook(self.course, known=self._grades)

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
