"""The course's own signing keys."""

import json
import secrets
import time
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from sqlalchemy import select

from exgen.course.folder import Course
from exgen.course.schema import lti_keys

if TYPE_CHECKING:
    from joserfc.jwk import RSAKey

OVERLAP = 24 * 3600  # a key is published this long before it signs, and after, since an LMS caches the set


def _new_key() -> str:
    from joserfc.jwk import RSAKey

    return json.dumps(RSAKey.generate_key(2048, {"alg": "RS256", "use": "sig"}, auto_kid=True).as_dict(private=True))


def _keys(course: Course) -> list[tuple[float, str]]:
    """The keys that are published, oldest first, with the time from which each signs."""
    with course.store.reading() as connection:
        rows = [(starts, key) for starts, key in connection.execute(select(lti_keys).order_by(lti_keys.c.starts))]
    if not rows:
        first = course.store.insert(lti_keys).values(starts=0, key=_new_key()).on_conflict_do_nothing()
        course.store.commit(lambda connection: connection.execute(first))
        return _keys(course)
    return [row for row, after in pairwise(rows) if after[0] + OVERLAP > time.time()] + rows[-1:]


@lru_cache(maxsize=8)
def _loaded(key: str) -> "RSAKey":
    from joserfc.jwk import RSAKey

    return RSAKey.import_key(json.loads(key))


def key_set(course: Course) -> dict[str, Any]:
    return {"keys": [_loaded(key).as_dict(private=False) for _, key in _keys(course)]}


def sign(course: Course, claims: dict[str, Any]) -> str:
    from joserfc import jwt

    now = time.time()
    key = _loaded([key for starts, key in _keys(course) if starts <= now][-1])
    # Dated a little back, for an LMS whose clock is behind and that allows for none of it.
    fresh = {"iat": int(now) - 30, "exp": int(now) + 300, "jti": secrets.token_urlsafe(16)}
    return jwt.encode({"alg": "RS256", "kid": key.kid}, fresh | claims, key)


def rotate(course: Course, *, at_once: bool = False) -> float:
    """Add a key, and say when it takes over. `at_once` withdraws the others, for when one has leaked."""
    oldest, key, starts = _keys(course)[0][0], _new_key(), 0 if at_once else time.time() + OVERLAP
    with course.store.writing(alone=True) as connection:
        connection.execute(lti_keys.delete() if at_once else lti_keys.delete().where(lti_keys.c.starts < oldest))
        connection.execute(lti_keys.insert().values(starts=starts, key=key))
    return starts or time.time()
