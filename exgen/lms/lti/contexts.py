"""Courses in an LMS: which of them are bound to this one, and where their rosters and grade columns are."""

import json
from base64 import b32encode
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any

from sqlalchemy import select

from exgen.course.folder import Course
from exgen.course.schema import lti_columns, lti_contexts, lti_members, lti_scores
from exgen.errors import ExgenError
from exgen.lms.lti.messages import Launch
from exgen.lms.lti.platforms import Platform, platforms
from exgen.lms.lti.web import origin_of

_cell = lti_scores.c
# For cells that now stand for another score, or are in another gradebook: they are behind any revision, what they held
# may be gone, and a try in progress counts for nothing.
AFRESH = lti_scores.update().values(
    revision=-1, tried=-1, unsure=_cell.unsure | (_cell.held != ""), stamp=_cell.stamp + 0.001
)
SUSPENDED = "was matched under another site id"  # the doubt of an account until the LMS says again whose it is


@dataclass(frozen=True, slots=True)
class Context:
    code: str
    platform: str
    issuer: str
    title: str = ""
    asker: str = ""  # the instructor who first opened it
    bound: bool = False
    members_url: str = ""
    columns_url: str = ""
    origins: str = ""  # that may frame our pages, with spaces between
    due: float = 0
    trouble: str = ""
    site: str = ""

    @property
    def lms(self) -> tuple[str, str]:
        """Within which an account's id means one person. A Moodle that is built anew at its address counts afresh."""
        return self.issuer, self.site

    def staff_name(self, name: str) -> str:
        """What the history records. Its end finds the sessions to close when the LMS course is unbound."""
        return f"{name} ({self.code})"


def code_of(platform: Platform, launch: Launch) -> str:
    """Many institutions share an issuer, and one registration may be deployed for several."""
    named = json.dumps([platform.issuer, platform.client_id, launch.deployment, launch.context.id])
    letters = b32encode(sha256(named.encode()).digest()).decode()
    return "-".join(letters[start : start + 4] for start in range(0, 16, 4))


def contexts(course: Course, *, everyone: bool = False) -> dict[str, Context]:
    """Those that are bound; with `everyone`, also those that an instructor has tried to open."""
    query = select(lti_contexts).order_by(lti_contexts.c.title, lti_contexts.c.code)
    with course.store.reading() as connection:
        return {
            row.code: Context(*row) for row in connection.execute(query if everyone else query.filter_by(bound=True))
        }


def amend(course: Course, code: str, **values: object) -> None:
    course.store.commit(
        lambda connection: connection.execute(lti_contexts.update().filter_by(code=code).values(values))
    )


def _with_origins(known: str, addresses: Iterable[str]) -> str:
    return " ".join(sorted({*known.split(), *filter(None, map(origin_of, addresses))}))


def _change_site(course: Course, known: Context, site: str) -> None:
    """Its accounts may be other people's now, or an administrator may only have changed a setting."""
    moved = lti_contexts.update().filter_by(platform=known.platform, issuer=known.issuer, site=known.site)
    member = lti_members.c
    with course.store.writing(alone=True) as connection:
        codes = connection.scalars(moved.values(site=site, due=0).returning(lti_contexts.c.code)).all()
        here = member.context.in_(codes)
        connection.execute(lti_members.delete().where(here, member.student.is_(None), member.doubt != SUSPENDED))
        matches = lti_members.update().where(here, member.student.is_not(None))
        connection.execute(matches.values(student=None, active=False, doubt=SUSPENDED, suggested=member.student))
        columns = select(lti_columns.c.url).where(lti_columns.c.context.in_(codes))
        connection.execute(AFRESH.where(_cell.url.in_(columns)))


def visit(course: Course, platform: Platform, launch: Launch) -> Context:
    """The LMS course that a launch is from, with what it tells of it kept. Only an instructor makes a new one known."""
    code = code_of(platform, launch)
    with course.store.reading() as connection:
        row = connection.execute(select(lti_contexts).filter_by(code=code)).first()
    known = Context(*row) if row else Context(code, platform.name, platform.issuer, asker=launch.student.name)
    # Neither the issuer nor the registration's addresses need be the site that users see, but these are.
    back = launch.picking.deep_link_return_url if launch.picking else launch.presentation.return_url
    told: dict[str, Any] = {
        "platform": platform.name,
        "site": launch.lms.guid or known.site,
        "title": launch.context.title or launch.context.label or launch.context.id,
        "members_url": launch.roster.context_memberships_url or known.members_url,
        "columns_url": launch.grades.lineitems or known.columns_url,
        "origins": _with_origins(known.origins, [back, launch.grades.lineitems, platform.auth_url]),
    }
    if (told["members_url"] and not known.members_url) or (told["columns_url"] and not known.columns_url):
        told["due"] = 0  # Moodle and Open edX tell of a roster only when an activity is opened
    if known.site not in ("", told["site"]):
        _change_site(course, known, told["site"])
    context = replace(known, **told)
    if context != known and (known.bound or launch.role == "staff"):
        insert = course.store.insert(lti_contexts).values(asdict(context))
        upsert = insert.on_conflict_do_update(index_elements=["code"], set_=told)
        course.store.commit(lambda connection: connection.execute(upsert))
    if context.bound and not launch.picking and launch.grades.lineitem and launch.custom.assignment:
        add_columns(course, context, {launch.grades.lineitem: launch.custom.assignment}, certain=True)
    return context


def named(course: Course, code: str) -> Context:
    found = {key.replace("-", ""): context for key, context in contexts(course, everyone=True).items()}
    if context := found.get(code.strip().upper().replace("-", "")):
        return context
    raise ExgenError(f"No LMS course has the code {code!r}. An instructor sees its code on opening exgen from it.")


def bind(course: Course, code: str, framed_by: Iterable[str] = ()) -> Context:
    context = named(course, code)
    platform = platforms(course).get(context.platform)
    if platform is None or platform.issuer != context.issuer:
        raise ExgenError(f"{context.title} is in an LMS that is no longer registered.")
    context = replace(context, bound=True, origins=_with_origins(context.origins, framed_by))
    amend(course, context.code, bound=True, origins=context.origins)
    return context


def add_columns(course: Course, context: Context, assignments: Mapping[str, str], *, certain: bool = False) -> None:
    """Note each column's assignment, by its address. A link that is `certain` may have been pointed at another."""
    with course.store.reading() as connection:
        known = {url: (code, name) for url, code, name in connection.execute(select(lti_columns))}
        bound = set(connection.scalars(select(lti_contexts.c.code).filter_by(bound=True)))
    for url, assignment in assignments.items():
        if url in known and (known[url] == (context.code, assignment) or (known[url][0] in bound and not certain)):
            continue
        values = {"context": context.code, "assignment": assignment}
        insert = course.store.insert(lti_columns).values(url=url, **values)
        with course.store.writing(alone=True) as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["url"], set_=values))
            connection.execute(AFRESH.filter_by(url=url))
