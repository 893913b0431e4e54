"""Sending scores to an LMS's gradebook.

Nothing is queued. A cell is unsent for as long as its student's score has a later revision than the cell has, and the
score is read afresh for each try. Before a try the sender moves the cell's time stamp on, unless another has done so
since it looked. So a later stamp always carries a later score, and an LMS refuses an earlier one that arrives late.
"""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from sqlalchemy import Row, Select, bindparam, func, select

from exgen.course import rules
from exgen.course.clock import now
from exgen.course.folder import Course
from exgen.course.ledger import read_record
from exgen.course.records import Record
from exgen.course.schema import (
    assignments,
    changed_scores,
    lti_columns,
    lti_contexts,
    lti_members,
    lti_platforms,
    lti_scores,
)
from exgen.course.schema import students as roster
from exgen.course.scores import Score, score_of
from exgen.course.store import StoreError
from exgen.errors import ExgenError
from exgen.lms.lti import messages, web
from exgen.lms.lti.platforms import Platform
from exgen.lms.lti.services import NoToken, call
from exgen.lms.lti.web import LmsError, Unavailable, beneath

BATCH = 200
FIRST_WAIT = 1.0  # seconds; no less, since Moodle takes one score a second for each cell
# The longest waits between tries.
LMS_DOWN = 60  # for any score
CELL_FAILED = 600  # for the one that it failed on
CELL_REFUSED = 3600

_SCORE = "application/vnd.ims.lis.v1.score+json"
_RESULTS = "application/vnd.ims.lis.v2.resultcontainer+json"
_CANVAS = "https://canvas.instructure.com/lti/submission"

_changed, _cell, _column, _member = changed_scores.c, lti_scores.c, lti_columns.c, lti_members.c
_revision = func.coalesce(_changed.revision, 0)
# Every cell that is behind. One that has never been tried has no row, and so nulls.
BEHIND: Select[*tuple[Any, ...]] = (
    select(
        *(_column.assignment, _member.student, _revision.label("revision")),
        *(_column.url, _column.context, _member.account, lti_contexts.c.platform),
        *_cell["held", "unsure", "stamp", "failures", "due", "trouble"],
    )
    .select_from(lti_contexts)
    .join(lti_columns, _column.context == lti_contexts.c.code)
    .join(lti_members, (_member.context == _column.context) & _member.active)
    .join(roster, (roster.c.id == _member.student) & roster.c.active)
    .outerjoin(changed_scores, (_changed.assignment == _column.assignment) & (_changed.student == _member.student))
    .outerjoin(lti_scores, (_cell.url == _column.url) & (_cell.account == _member.account))
    .where(lti_contexts.c.bound, _revision > func.coalesce(_cell.revision, 0))
)
_STILL_BEHIND = BEHIND.where(
    *(each == bindparam(each.name) for each in (_column.url, _member.account, _column.assignment, _member.student))
)


def withheld(course: Course) -> dict[str, str]:
    """For each assignment with a column, why its scores cannot go yet, if so. This also takes in edits of its file."""
    with course.store.reading() as connection:
        names = connection.scalars(select(_column.assignment).distinct()).all()
    return {name: _why_withheld(course, name) for name in names}


def _why_withheld(course: Course, assignment: str) -> str:
    """In the LMS a student would see what exgen does not tell them."""
    with course.store.reading() as connection:
        times = connection.execute(
            select(*assignments.c["released", "extended_until"]).filter_by(name=assignment)
        ).first()
    released, extended = (seconds and datetime.fromtimestamp(seconds, UTC) for seconds in times or (None, None))
    record = Record(assignment, "", released=released, extended_until=extended)
    try:
        shown = rules.feedback_is_out(course.assignment(assignment, lenient=True), record, now())
    except StoreError:
        raise
    except (ExgenError, OSError) as error:
        return str(error)
    return "" if shown else "Students may not see their marks yet."


def due_cells(course: Course, platform: Platform, limit: int = BATCH) -> list[Row[*tuple[Any, ...]]]:
    """Those that have failed least come first, so that one which the LMS chokes on holds up no other."""
    if not (names := [name for name, why in withheld(course).items() if not why]):
        return []
    ready = _cell.due.is_(None) | (_cell.due <= time.time()) | (_cell.tried < _revision)
    query = BEHIND.where(lti_contexts.c.platform == platform.name, _column.assignment.in_(names), ready)
    with course.store.reading() as connection:
        return list(connection.execute(query.order_by(func.coalesce(_cell.failures, 0), _cell.stamp).limit(limit)))


def send_due(course: Course, platform: Platform, stop: Callable[[], bool] = lambda: False) -> bool:
    """Try a batch, one at a time. True if more may be sent at once."""
    cells, failures = due_cells(course, platform), platform.failures
    for cell in cells:
        if stop():
            return False
        try:
            _send(course, platform, cell)
        except (Unavailable, NoToken) as error:
            asked = min(error.wait, CELL_REFUSED) if isinstance(error, Unavailable) else 0
            due = time.time() + max(asked, _backoff(failures, LMS_DOWN))
            _note(course, platform, failures=failures + 1, due=due, trouble=str(error))
            return False
        if failures:
            _note(course, platform, failures=(failures := 0), due=0, trouble="")
    return len(cells) == BATCH


def retry_now(course: Course) -> None:
    with course.store.writing(alone=True) as connection:
        connection.execute(lti_platforms.update().values(due=0, trouble=""))
        connection.execute(lti_scores.update().where(_cell.due > 0).values(due=0))


def _note(course: Course, platform: Platform, **values: object) -> None:
    update = lti_platforms.update().filter_by(name=platform.name).values(values)
    course.store.commit(lambda connection: connection.execute(update))


def _backoff(failures: int, longest: float) -> float:
    return min(FIRST_WAIT * 2.0 ** min(failures, 20), longest) * random.uniform(1, 1.25)


def mark_of(score: Score) -> str:
    """What a cell should hold: nothing for work that is absent or excused, and 0 for a zero."""
    return "" if score.points is None or not score.out_of else f"{score.points} of {score.out_of}"


@dataclass(frozen=True, slots=True)
class _Try:
    course: Course
    platform: Platform
    cell: Row[*tuple[Any, ...]]
    score: Score
    stamp: float

    def write(self, expected: float | None, **values: object) -> bool:
        """Change the cell's row, unless another sender has stamped it, or staff have given it another meaning."""
        store, cell = self.course.store, self.cell
        key = {"url": cell.url, "account": cell.account}
        meant = {name: getattr(cell, name) for name in ("url", "account", "assignment", "student")}
        values |= {"stamp": self.stamp, "tried": cell.revision}
        if expected is None:
            blank = {"revision": 0, "held": "", "unsure": False, "failures": 0, "due": 0, "trouble": ""}
            statement: Any = store.insert(lti_scores).values(key | blank | values).on_conflict_do_nothing()
        else:
            statement = lti_scores.update().filter_by(**key, stamp=expected).values(values)
        with store.writing(alone=True) as connection:
            still = connection.execute(_STILL_BEHIND, meant).first()
            return bool(still and connection.scalar(statement.returning(_cell.url)))

    def post(self, *, first: bool) -> None:
        body: dict[str, Any] = {"userId": self.cell.account, "timestamp": _iso(datetime.fromtimestamp(self.stamp, UTC))}
        # Any progress short of this erases the grade in Moodle and Canvas, which is wanted only when there is none.
        if mark_of(self.score):
            body |= {"activityProgress": "Completed", "gradingProgress": "FullyGraded"}
            body |= {"scoreGiven": float(self.score.points or 0), "scoreMaximum": float(self.score.out_of)}
            if self.score.handed_in:  # or the LMS would take a delay of ours for lateness
                body["submission"] = {"submittedAt": _iso(min(self.score.handed_in, now()))}
        else:
            body |= {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
        canvas = "/api/lti/courses/" in self.cell.url
        if canvas:  # which counts each new submission as an attempt, and may have none left
            body[_CANVAS] = {"new_submission": first}
        try:
            call(self.course, self.platform, messages.SCORE, beneath(self.cell.url, "/scores"), _SCORE, body)
        except LmsError as error:
            if canvas and first and error.status == 422:
                self.post(first=False)
            elif not (error.status in (400, 409) and self.is_there()):
                raise

    def is_there(self) -> bool:
        """A stamp may be refused because an earlier try arrived after all, or for a newer score that did not."""
        url = beneath(self.cell.url, "/results", user_id=self.cell.account)
        try:
            reply = call(self.course, self.platform, messages.RESULTS, url, _RESULTS)
            results = [each for each in web.read(reply, list[messages.Result]) if each.account == self.cell.account]
        except LmsError:
            return False
        if not (mark_of(self.score) and results and results[0].score is not None and results[0].out_of):
            return False
        share = Fraction(self.score.points or 0) / self.score.out_of
        return math.isclose(results[0].score / results[0].out_of, share, abs_tol=1e-6)


def _iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def _send(course: Course, platform: Platform, cell: Row[*tuple[Any, ...]]) -> None:
    assignment = course.assignment(cell.assignment, lenient=True)
    score = score_of(assignment, read_record(course, cell.assignment, cell.student))
    attempt = _Try(course, platform, cell, score, max(time.time(), (cell.stamp or 0) + 0.002))
    mark, failures = mark_of(score), cell.failures or 0
    done = {"revision": cell.revision, "held": mark, "unsure": False, "failures": 0, "due": 0, "trouble": ""}
    if mark == (cell.held or "") and not cell.unsure:  # so a mark changed by hand in the LMS stands until ours changes
        attempt.write(cell.stamp, **done)
    elif attempt.write(cell.stamp, unsure=True, due=0):
        try:
            attempt.post(first=bool(mark) and not cell.held)
        except LmsError as error:
            if error.status in (404, 410) and _forget_column(course, cell):
                return
            down = isinstance(error, Unavailable | NoToken)
            due = time.time() + _backoff(failures, CELL_FAILED if down else CELL_REFUSED)
            attempt.write(attempt.stamp, failures=failures + 1, due=due, trouble=str(error))
            if down:
                raise
        else:
            attempt.write(attempt.stamp, **done)


def _forget_column(course: Course, cell: Row[*tuple[Any, ...]]) -> bool:
    """A column that is gone is given up only if another has taken its place. If it comes back, it is found again."""
    others = (
        select(_column.url).filter_by(context=cell.context, assignment=cell.assignment).where(_column.url != cell.url)
    )
    with course.store.writing(alone=True) as connection:
        if replaced := connection.scalar(others.limit(1)) is not None:
            connection.execute(lti_columns.delete().filter_by(url=cell.url))
    return replaced
