"""Deep linking: an instructor chooses which assignment a link in the LMS leads to."""

import hmac
import json
import math
import secrets
import time
from dataclasses import astuple, dataclass
from typing import Any, Self

from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.lms.lti import keys
from exgen.lms.lti.contexts import Context, amend, contexts
from exgen.lms.lti.messages import CLAIM, DEEP, RESOURCE, Launch
from exgen.lms.lti.platforms import platforms
from exgen.lms.lti.web import LmsError, origin_of

LIFE = 3600  # seconds to choose in
SAVING = 120  # after which the instructor has probably saved the link, and so made its column


@dataclass(frozen=True, slots=True)
class Asked:
    """An LMS's request for a choice. The page carries it under seal, so that no cookie is needed."""

    context: str
    deployment: str
    back: str
    data: str | None
    whole_points: bool  # Moodle's form takes no other, and it scales the scores to them
    ends: float

    @classmethod
    def by(cls, launch: Launch, context: Context) -> Self:
        if not (launch.picking and origin_of(back := launch.picking.deep_link_return_url)):
            raise LmsError("The LMS did not say where the choice is to be sent.")
        moodle = launch.lms.product_family_code == "moodle"
        return cls(context.code, launch.deployment, back, launch.picking.data, moodle, time.time() + LIFE)

    def sealed(self, course: Course) -> str:
        text = json.dumps(astuple(self))
        return f"{course.sign('lti pick', text).hex()}{text}"

    @classmethod
    def unsealed(cls, course: Course, sealed: str) -> Self:
        seal, text = sealed[:64], sealed[64:]
        ours = hmac.compare_digest(seal.encode(), course.sign("lti pick", text).hex().encode())
        if ours and (asked := cls(*json.loads(text))).ends > time.time():
            return asked
        raise LmsError("This choice did not begin here, or took too long.")


def reply(course: Course, asked: Asked, url: str, assignment: Assignment | None) -> str:
    """The signed choice of an assignment, or of none. Canvas takes it for only five minutes."""
    if (context := contexts(course).get(asked.context)) is None:
        raise LmsError("The LMS's course is no longer connected to this one.")
    platform = platforms(course)[context.platform]
    claims = {
        "iss": platform.client_id,
        "sub": platform.client_id,  # for Blackboard
        "aud": platform.issuer,
        "nonce": secrets.token_urlsafe(16),
        CLAIM + "deployment_id": asked.deployment,
        CLAIM + "message_type": "LtiDeepLinkingResponse",
        CLAIM + "version": "1.3.0",
        DEEP + "content_items": [_link(asked, url, assignment)] if assignment else [],
    }
    amend(course, context.code, due=min(context.due, time.time() + SAVING))
    return keys.sign(course, claims if asked.data is None else claims | {DEEP + "data": asked.data})


def _link(asked: Asked, url: str, assignment: Assignment) -> dict[str, Any]:
    """The name goes in `custom`, which outlives the copying of a course, as a link's own id does not."""
    title, most = assignment.title[:100], math.ceil(assignment.out_of) if asked.whole_points else assignment.out_of
    link = {"type": "ltiResourceLink", "title": title, "url": url, "custom": {"assignment": assignment.name}}
    column = {"label": title, "scoreMaximum": float(most), "resourceId": RESOURCE + assignment.name}
    return {**link, "lineItem": column} if most else link
