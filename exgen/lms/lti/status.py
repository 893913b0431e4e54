"""What staff are told: the connections, the people in doubt, and each score that the LMS lacks, with why."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from exgen.course.folder import Course
from exgen.course.schema import changed_scores, lti_columns
from exgen.course.schema import students as roster
from exgen.course.scores import scores
from exgen.errors import ExgenError
from exgen.lms.lti.contexts import Context, contexts
from exgen.lms.lti.members import Member, members
from exgen.lms.lti.passback import BEHIND, mark_of, withheld
from exgen.lms.lti.platforms import Platform, platforms


@dataclass(frozen=True, slots=True)
class Unsent:
    assignment: str
    why: str
    students: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Status:
    platforms: tuple[Platform, ...]
    contexts: tuple[Context, ...]  # bound or not
    in_doubt: tuple[Member, ...]
    unsent: tuple[Unsent, ...]


def status(course: Course) -> Status:
    registered, learners = platforms(course), members(course)
    known = tuple(each for each in contexts(course, everyone=True).values() if each.platform in registered)
    doubts = tuple(each for each in learners if each.active and each.student is None)
    unsent = _unsent(course, registered, learners) if any(each.bound for each in known) else ()
    return Status(tuple(registered.values()), known, doubts, unsent)


def _unsent(course: Course, registered: dict[str, Platform], learners: list[Member]) -> tuple[Unsent, ...]:
    held_back = withheld(course)
    scored = select(*changed_scores.c["assignment", "student"]).join(roster, roster.c.id == changed_scores.c.student)
    with course.store.reading() as connection:
        behind = connection.execute(BEHIND).all()
        columns = {(context, name) for _, context, name in connection.execute(select(lti_columns))}
        pairs = connection.execute(scored.where(roster.c.active)).all()
    homes = defaultdict(list)
    for member in learners:
        if member.active:
            homes[member.student].append(member.context)

    reasons: dict[str, dict[str, str]] = defaultdict(dict)  # by assignment, then student
    for name, student in pairs:
        if student not in homes:
            reasons[name][student] = "No learner in the LMS's course is known to be this student."
        elif not any((context, name) in columns for context in homes[student]):
            reasons[name][student] = "The LMS has no grade column for it. Add the assignment there, and open it once."
    for cell in behind:
        why = cell.trouble or registered[cell.platform].trouble or "It is waiting for `exgen serve` to send it."
        reasons[cell.assignment][cell.student] = why
    to_clear = {(cell.assignment, cell.student) for cell in behind if cell.held or cell.unsure}

    groups = defaultdict(list)
    for name, why_by_student in sorted(reasons.items()):
        ids = sorted(why_by_student)
        try:
            found = scores(course, course.assignment(name, lenient=True), ids)
            ids = [score.student for score in found if mark_of(score) or (name, score.student) in to_clear]
        except ExgenError:  # they are all listed, then
            pass
        for student in ids:
            groups[name, held_back.get(name) or why_by_student[student]].append(student)
    return tuple(Unsent(name, why, tuple(ids)) for (name, why), ids in groups.items())
