"""The LMSs that are registered."""

import re
from dataclasses import asdict, dataclass, field

from sqlalchemy import select

from exgen.course.folder import Course
from exgen.course.schema import lti_contexts, lti_platforms
from exgen.errors import ExgenError
from exgen.lms.lti.web import check_address


@dataclass(frozen=True, slots=True)
class Platform:
    name: str  # ours for it, which its login address ends in, since not every LMS says which registration it means
    issuer: str
    client_id: str
    auth_url: str
    token_url: str
    keys_url: str
    audience: str = ""  # of a request for a token, where that is not the token's address
    private: bool = False
    failures: int = field(default=0, compare=False)
    due: float = field(default=0, compare=False)
    trouble: str = field(default="", compare=False)


def tool_urls(origin: str, name: str) -> dict[str, str]:
    """What an LMS must be told."""
    return {"login": f"{origin}/lti/login/{name}", "launch": f"{origin}/lti/launch", "keys": f"{origin}/lti/keys"}


def check_name(name: str) -> None:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", name):
        raise ExgenError(f"{name!r} cannot name an LMS. Use lower-case letters, digits and hyphens, as in `moodle`.")


def platforms(course: Course) -> dict[str, Platform]:
    with course.store.reading() as connection:
        return {row.name: Platform(*row) for row in connection.execute(select(lti_platforms).order_by("name"))}


def register(course: Course, platform: Platform, *, replace: bool = False) -> None:
    """With `replace`, correct a registration. Its LMS courses stay bound if it is still the same client."""
    check_name(platform.name)
    for address in (platform.auth_url, platform.token_url, platform.keys_url):
        check_address(address, private=platform.private)
    if not all(text and text.isprintable() for text in (platform.issuer, platform.client_id, platform.audience or "-")):
        raise ExgenError("An issuer, a client id or an audience is empty, or has a control character.")
    table, contexts = lti_platforms.c, lti_contexts.c
    with course.store.writing(alone=True) as connection:
        same_client = (table.issuer == platform.issuer) & (table.client_id == platform.client_id)
        known = connection.scalar(select(table.name).where(same_client))
        if known and not (replace and known == platform.name):
            raise ExgenError(f"That issuer and client id are already registered, as `{known}`.")
        if connection.execute(lti_platforms.delete().where(table.name == platform.name)).rowcount and not replace:
            raise ExgenError(f"An LMS named `{platform.name}` is already registered.")
        if not known:
            connection.execute(lti_contexts.update().where(contexts.platform == platform.name).values(bound=False))
        connection.execute(lti_platforms.insert().values(asdict(platform)))


def remove(course: Course, name: str) -> None:
    """Who is who is kept, so that the same LMS can be registered again."""
    if name not in platforms(course):
        raise ExgenError(f"No LMS named {name!r} is registered. `exgen lti status` shows them.")
    with course.store.writing(alone=True) as connection:
        connection.execute(lti_platforms.delete().where(lti_platforms.c.name == name))
        connection.execute(lti_contexts.update().where(lti_contexts.c.platform == name).values(bound=False))
