"""Tokens, sign-in links and sessions: random secrets, of which the store keeps only a hash."""

import re
import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from exgen.course import schema
from exgen.course.folder import Course

Role = Literal["student", "staff"]
# A token is made by staff, or is a student's `own`. A link signs in once. A session is a browser's cookie.
Kind = Literal["token", "own", "link", "session"]

LINK_LIFE = timedelta(days=14)
_PREFIXES = {"token": "exg_", "own": "exg_", "link": "exl_", "session": "exs_"}
SECRET = re.compile(r"ex[gls]_[A-Za-z0-9_-]{43}")

_tokens, _students = schema.tokens, schema.students
_FIND = (
    select(*_tokens.c["digest", "kind", "role", "holder", "expires"], _students.c.name, _students.c.active)
    .outerjoin_from(_tokens, _students, (_students.c.id == _tokens.c.holder) & (_tokens.c.role == "student"))
    .where(_tokens.c.digest.in_(bindparam("digests", expanding=True)))
)


@dataclass(frozen=True, slots=True)
class Who:
    role: Role
    id: str  # a student's id, or the name under which a member of staff acts
    name: str = ""


def digest(secret: str) -> str:
    """256 random bits cannot be guessed, so a slow or salted hash would add nothing."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def grant(
    course: Course, people: Iterable[Who], kind: Kind, life: timedelta | None = None, parent: str | None = None
) -> list[str]:
    """A new secret for each. Revoking the `parent` secret revokes them too."""
    now, people = time.time(), list(people)
    made = [_PREFIXES[kind] + secrets.token_urlsafe(32) for _ in people]
    common = {"kind": kind, "parent": parent and digest(parent), "created": now}
    expires = None if life is None else now + life.total_seconds()
    rows = [
        common | {"digest": digest(secret), "role": who.role, "holder": who.id, "expires": expires}
        for who, secret in zip(people, made, strict=True)
    ]
    if rows:
        course.store.commit(lambda connection: connection.execute(_tokens.insert(), rows))
    return made


def holder_of(course: Course, secret: str, *kinds: Kind) -> Who | None:
    return holders_of(course, [(secret, kinds)])[0]


def holders_of(course: Course, shown: Sequence[tuple[str, Sequence[Kind]]]) -> list[Who | None]:
    """Whom each secret signs in now, if it is of these kinds. Nothing is cached, so a revocation holds at once."""
    digests, now, found = [digest(secret) for secret, _ in shown], time.time(), {}
    with course.store.reading() as connection:
        for row in connection.execute(_FIND, {"digests": digests}).all():
            if (row.expires is None or row.expires > now) and (row.active or row.role == "staff"):
                found[row.digest, row.kind] = Who(row.role, row.holder, row.name or row.holder)
    return [
        next((found[key, kind] for kind in kinds if (key, kind) in found), None)
        for key, (_, kinds) in zip(digests, shown, strict=True)
    ]


def _delete(connection: Connection, which: ColumnElement[bool]) -> int:
    children = connection.execute(_tokens.delete().where(_tokens.c.parent.in_(select(_tokens.c.digest).where(which))))
    return children.rowcount + connection.execute(_tokens.delete().where(which)).rowcount


def spend(course: Course, secret: str) -> bool:
    """End one secret and those got with it. Of several who try at once, only one is told True."""
    with course.store.writing() as connection:
        return _delete(connection, _tokens.c.digest == digest(secret)) > 0


def spend_children(course: Course, secret: str) -> None:
    children = _tokens.delete().where(_tokens.c.parent == digest(secret))
    course.store.commit(lambda connection: connection.execute(children))


def revoke(course: Course, people: Iterable[Who], kind: Kind | None = None, sparing: Iterable[str] = ()) -> int:
    """End all that signs these people in, or all of one kind, and say how many there were."""
    of_kind = _tokens.c.kind.in_([kind] if kind else list(_PREFIXES))
    with course.store.writing() as connection:
        connection.execute(_tokens.update().where(_tokens.c.digest.in_(list(map(digest, sparing)))).values(parent=None))
        return sum(
            _delete(connection, (_tokens.c.role == who.role) & (_tokens.c.holder == who.id) & of_kind) for who in people
        )


def sweep(course: Course) -> None:
    """Forget what has expired."""
    expired = _tokens.c.expires <= time.time()
    with course.store.reading() as connection:
        if connection.scalar(select(_tokens.c.digest).where(expired).limit(1)) is None:
            return
    course.store.commit(lambda connection: connection.execute(_tokens.delete().where(expired)))


def granted(course: Course) -> list[Row[str, str, str, float, float | None]]:
    """The role, holder, kind, and times of creation and expiry of each secret that still works."""
    live = _tokens.c.expires.is_(None) | (_tokens.c.expires > time.time())
    columns = _tokens.c["role", "holder", "kind", "created", "expires"]
    with course.store.reading() as connection:
        return list(connection.execute(select(*columns).where(live).order_by(*columns)))
