"""Reading an LMS course's learners and grade columns, so that a score can be sent for someone who never launched."""

import time

from exgen.course.folder import Course
from exgen.course.schema import lti_contexts
from exgen.lms.lti import messages, web
from exgen.lms.lti.contexts import Context, add_columns
from exgen.lms.lti.members import admit
from exgen.lms.lti.platforms import Platform
from exgen.lms.lti.services import pages
from exgen.lms.lti.web import LmsError, beneath

EVERY = 3600  # seconds
AFTER_TROUBLE = 300
PAGE = 100

_MEMBERS = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_COLUMNS = "application/vnd.ims.lis.v2.lineitemcontainer+json"


def sync(course: Course, platform: Platform, context: Context) -> str:
    """Says what went wrong, if anything did."""
    troubles = []
    for what, read in (("roster", _read_members), ("grade columns", _read_columns)):
        try:
            read(course, platform, context)
        except LmsError as error:
            troubles.append(f"Its {what} could not be read. {error}")
    trouble = " ".join(troubles)
    # If a launch has told of another list meanwhile, that is still to be read.
    same = lti_contexts.update().filter_by(
        code=context.code, members_url=context.members_url, columns_url=context.columns_url
    )
    update = same.values(due=time.time() + (AFTER_TROUBLE if trouble else EVERY), trouble=trouble)
    course.store.commit(lambda connection: connection.execute(update))
    return trouble


def _read_members(course: Course, platform: Platform, context: Context) -> None:
    if not context.members_url:
        return
    people = {
        member.user_id: member.student
        for page in pages(course, platform, messages.MEMBERS, beneath(context.members_url, limit=str(PAGE)), _MEMBERS)
        for member in web.read(page, messages.Roster).members
        if member.status.lower() == "active" and messages.role_in_course(member.roles) == "student"
    }
    if people:  # a course that is hidden or over may list nobody
        admit(course, context, people, whole=True)


def _read_columns(course: Course, platform: Platform, context: Context) -> None:
    if not context.columns_url:
        return
    found = {
        column.id: column.resource.removeprefix(messages.RESOURCE)
        for page in pages(course, platform, messages.COLUMNS, context.columns_url, _COLUMNS)
        for column in web.read(page, list[messages.Column])
        if column.resource.startswith(messages.RESOURCE)
    }
    add_columns(course, context, found)
