"""Whether to believe a launch."""

import hmac
import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import ValidationError

from exgen.course.folder import Course
from exgen.course.schema import lti_tickets
from exgen.lms.lti import web
from exgen.lms.lti.messages import Launch, Message
from exgen.lms.lti.platforms import Platform, platforms
from exgen.lms.lti.web import LmsError, beneath

LOGIN_LIFE = 600  # seconds from login to launch
LEEWAY = 120  # between our clock and the LMS's; Moodle's messages live only a minute
KEYS_LIFE = 3600  # an LMS's keys are fetched again after this,
KEYS_PAUSE = 5  # and for one that is unknown, no sooner than this


@dataclass(frozen=True, slots=True)
class Login:
    """A launch that has begun. It is signed and not stored, so a stranger's login writes nothing."""

    platform: str
    state: str  # goes to the LMS and back
    nonce: str  # goes to the LMS, and comes back under its signature
    proof: str  # stays in the browser that began it

    @classmethod
    def _of(cls, course: Course, platform: str, ends: str, salt: str) -> Self:
        seal, nonce, proof = (course.sign("lti", use, platform, ends, salt)[:16].hex() for use in range(3))
        return cls(platform, f"{platform}.{ends}.{salt}.{seal}", nonce, proof)

    @classmethod
    def begin(cls, course: Course, platform: Platform) -> Self:
        return cls._of(course, platform.name, str(int(time.time()) + LOGIN_LIFE), secrets.token_hex(12))

    @classmethod
    def resume(cls, course: Course, state: str) -> Self:
        if state.isascii() and len(parts := state.split(".")) == 4:
            login = cls._of(course, *parts[:3])
            if hmac.compare_digest(login.state, state) and int(parts[1]) > time.time():
                return login
        raise LmsError("This launch did not begin here, or took too long.")

    def proved_by(self, proof: str) -> bool:
        return proof.isascii() and hmac.compare_digest(proof, self.proof)


def authorization_url(platform: Platform, login: Login, launch_url: str, hints: dict[str, str]) -> str:
    fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
    ours = {"client_id": platform.client_id, "redirect_uri": launch_url, "state": login.state, "nonce": login.nonce}
    echoed = {name: hints[name] for name in ("login_hint", "lti_message_hint") if name in hints}
    return beneath(platform.auth_url, **fixed, **ours, **echoed)


class _KeySet(Message):
    keys: tuple[dict[str, Any], ...]


@dataclass(slots=True)
class _Keys:
    lock: threading.Lock = field(default_factory=threading.Lock)
    by_id: dict[str | None, dict[str, Any]] = field(default_factory=dict)
    fetched: float = 0
    tried: float = 0
    trouble: str = ""


_known: dict[Platform, _Keys] = {}


def _key(platform: Platform, kid: str | None) -> dict[str, Any]:
    known = _known.setdefault(platform, _Keys())
    stale = time.time() > known.fetched + KEYS_LIFE
    # Only those whose key is missing wait for a fetch, and the keys in hand serve while the LMS's set is down.
    if (stale or kid not in known.by_id) and known.lock.acquire(timeout=0 if kid in known.by_id else 10):
        try:
            if time.time() > known.tried + KEYS_PAUSE:
                known.trouble = ""
                found = web.read(web.request("GET", platform.keys_url, private=platform.private), _KeySet).keys
                only: dict[str | None, dict[str, Any]] = {None: found[0]} if len(found) == 1 else {}
                known.by_id = only | {str(key.get("kid")): key for key in found}
                known.tried = known.fetched = time.time()
        except LmsError as error:
            known.tried, known.trouble = time.time(), f"The LMS's keys could not be fetched. {error}"
        finally:
            known.lock.release()
    if (key := known.by_id.get(kid)) is None:
        raise LmsError(known.trouble or "This launch is signed with a key that the LMS does not publish.")
    return key


def _signed_by(platform: Platform, token: str) -> bytes:
    from joserfc import errors, jwk, jws

    rules = jws.JWSRegistry(algorithms=["RS256", "RS384", "RS512"], strict_check_header=False)
    rules.max_header_length = 8192  # for one that carries a certificate
    try:
        return jws.deserialize_compact(
            token, lambda it: jwk.RSAKey.import_key(_key(platform, it.headers().get("kid"))), registry=rules
        ).payload
    except (errors.JoseError, ValueError, TypeError, KeyError):
        raise LmsError("This launch does not bear the LMS's signature.") from None


def verify(course: Course, login: Login, id_token: str) -> tuple[Platform, Launch]:
    """What the LMS said in answer to this login, if it is heard for the first time."""
    if (platform := platforms(course).get(login.platform)) is None:
        raise LmsError("This LMS is no longer registered.")
    try:
        launch = Launch.model_validate_json(_signed_by(platform, id_token))
    except ValidationError as error:
        raise LmsError(f"This launch is not one from a course, as LTI 1.3 has it ({web.first_fault(error)}).") from None
    audience, now = {launch.aud} if isinstance(launch.aud, str) else set(launch.aud), time.time()
    party = launch.azp or (platform.client_id if len(audience) == 1 else "")
    if launch.iss != platform.issuer:
        raise LmsError("This launch is from another LMS than the one registered.")
    if platform.client_id not in audience or party != platform.client_id:
        raise LmsError("This launch is meant for another tool.")
    if launch.exp + LEEWAY < now or max(launch.iat, launch.nbf) - LEEWAY > now:
        raise LmsError("This launch has expired, or the LMS's clock and this server's disagree.")
    if launch.nonce != login.nonce:
        raise LmsError("This launch answers another login.")
    spend = course.store.insert(lti_tickets).values(digest=login.nonce, data="", expires=now + 2 * LOGIN_LIFE)
    with course.store.writing() as connection:
        connection.execute(lti_tickets.delete().where(lti_tickets.c.expires < now))
        if not connection.scalar(spend.on_conflict_do_nothing().returning(lti_tickets.c.digest)):
            raise LmsError("This launch has already been used.")
    return platform, launch
