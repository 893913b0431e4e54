"""Which student an LMS's account is.

An account is matched once, on a student number, a login or the LMS's own id. A name proves nothing, and an email only
suggests, since its owner can change it. Whoever may or may not be on the roster already waits for staff to say.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from exgen.course import schema
from exgen.course.folder import Course
from exgen.course.schema import lti_contexts, lti_members, lti_scores
from exgen.course.students import IDS, Directory, Student, describe
from exgen.errors import ExgenError
from exgen.lms.lti.contexts import AFRESH, SUSPENDED, Context, contexts

_FIELDS = ("name", "given", "family", *IDS)
_REASSIGNED = "but now has none of the same ids"


@dataclass(frozen=True, slots=True)
class Member:
    context: str
    account: str
    student: str | None
    active: bool
    person: Student  # as the LMS has them
    doubt: str = ""
    suggested: str = ""
    lent: tuple[str, ...] = ()  # which of the student's ids came from this account


def _members(connection: Connection, *conditions: ColumnElement[bool]) -> list[Member]:
    query = select(lti_members).join(lti_contexts, lti_contexts.c.code == lti_members.c.context).where(*conditions)
    found = []
    for row in connection.execute(query.order_by(*lti_members.primary_key)):
        person, lent = json.loads(row.person)
        found.append(replace(Member(*row), person=Student(**person), lent=tuple(lent)))
    return found


def members(course: Course) -> list[Member]:
    """The learners, past and present, of the LMS courses that are bound."""
    with course.store.reading() as connection:
        return _members(connection, lti_contexts.c.bound)


class _Roster:
    """The students and one LMS's accounts, changed within one transaction."""

    def __init__(self, course: Course, connection: Connection, lms: tuple[str, str]) -> None:
        self.store, self.connection, self.lms = course.store, connection, lms
        self.directory = Directory(Student(*row) for row in connection.execute(select(schema.students)))
        # An account's id is the LMS's, so it holds across its courses, and if exgen is registered there anew.
        here = (lti_contexts.c.issuer == lms[0]) & (lti_contexts.c.site == lms[1])
        everyone = _members(connection, here)
        self.members = {(each.context, each.account): each for each in everyone}
        self._codes = {each.context for each in everyone}
        self.student_of = {each.account: each.student for each in everyone if each.student in self.directory.by_id}
        self.taken = set(self.student_of.values())
        self.unclaimed = {id: _known_ids(each) for id, each in self.directory.by_id.items() if each.active}
        self.unclaimed = {id: ids for id, ids in self.unclaimed.items() if id not in self.taken}
        elsewhere = ~here, lti_contexts.c.bound, lti_members.c.active
        self.taken |= {each.student for each in _members(connection, *elsewhere) if each.student}
        self._changed: dict[str, Student] = {}
        self._rows: dict[tuple[str, str], Member] = {}

    def rows_of(self, account: str) -> list[Member]:
        return [self.members[code, account] for code in self._codes if (code, account) in self.members]

    def claimed_by(self, person: Student) -> list[Student]:
        return self.directory.matches(replace(person, email=""))

    def doubt(self, newcomer: Member, claims: Mapping[str, int]) -> tuple[str, str]:
        """Why it is not certain who a newcomer is, and who they probably are."""
        for known_as in self.rows_of(newcomer.account):
            if known_as.doubt.endswith(_REASSIGNED):  # it may as well be a new name for the same person
                return known_as.doubt, known_as.suggested
        person = newcomer.person
        claimed = self.claimed_by(person)
        loosely = [self.directory.find(id) for id in (person.number, person.login, person.email) if id]
        alike = list(dict.fromkeys([*claimed, *self.directory.matches(person), *filter(None, loosely)]))
        if len(alike) > 1:
            return f"has ids of {' and '.join(map(describe, alike))}", ""
        if not alike:
            told = _known_ids(person)
            if other := next((id for id, ids in self.unclaimed.items() if not ids & told), None):
                return (
                    f"has no id to compare with the roster's, such as for {describe(self.directory.by_id[other])}",
                    "",
                )
            return "", ""
        [known] = alike
        if known.id in self.taken or claims.get(known.id, 0) > 1:
            return f"has an id of {describe(known)}, and so has another account", ""
        for field, words in (("number", "student number"), ("login", "login")):
            theirs, ours = getattr(person, field).casefold(), getattr(known, field).casefold()
            if theirs and ours and theirs != ours:
                return f"shares an id with {describe(known)}, who has another {words}", known.id
        return ("", "") if claimed else (f"has only an email, or another kind of id, of {describe(known)}", known.id)

    def new_student(self, account: str, person: Student) -> Student:
        anonymous = "lms-" + sha256(" ".join((*self.lms, account)).encode()).hexdigest()[:10]
        ids = (id for id in (person.number, person.login, person.email, anonymous) if id and ":" not in id)
        return Student(next((id for id in ids if id.isprintable() and not self.directory.find(id)), anonymous))

    def link(self, member: Member, known: Student, *, back: bool) -> None:
        """The roster's own entries stand. The LMS fills in its blanks, with no id that is another student's."""
        blanks = {field: getattr(member.person, field) for field in _FIELDS if not getattr(known, field)}
        for field in blanks.keys() & IDS:
            others = {each.id for each in self.directory.matches(Student(**{field: blanks[field]}))} - {known.id}
            if others or not blanks[field].isprintable():
                del blanks[field]
        student = replace(known, **blanks, active=known.active or back)
        self._keep(student)
        lent = tuple(field for field in IDS if field in member.lent or blanks.get(field))
        self.student_of[member.account] = student.id
        self.taken.add(student.id)
        self.unclaimed.pop(student.id, None)
        self.note(replace(member, student=student.id, doubt="", suggested="", lent=lent))

    def unlink(self, member: Member) -> Member:
        """Take back the account's ids, or a gradebook file would put this student's marks in its owner's row."""
        if former := self.directory.by_id.get(member.student or ""):
            blanks: dict[str, Any] = dict.fromkeys(member.lent, "")
            self._keep(replace(former, **blanks))
        return replace(member, lent=())

    def resume(self, code: str, account: str, person: Student) -> None:
        """A match from before the site id changed, which staff may have made, holds if the account has the same ids."""
        old = self.members.get((code, account))
        if old is None or old.doubt != SUSPENDED:
            return
        former = self.directory.by_id.get(old.suggested)
        mine = self.student_of.get(account)
        free = mine == old.suggested if mine else old.suggested not in self.taken
        if former and free and _is_same(old.person, person):
            self.link(replace(old, active=True), former, back=False)
        else:
            self.note(Member(code, account, None, False, person))

    def check_owner(self, account: str, person: Student) -> None:
        """Undo a match if the account seems to have passed to somebody else, as it may after an LMS's restore."""
        rows = self.rows_of(account)
        if account in self.student_of and all(_is_another(each.person, person) for each in rows):
            former = self.directory.by_id[self.student_of.pop(account)]
            doubt, claimed = f"was {describe(former)}, {_REASSIGNED}", self.claimed_by(person)
            suggested = claimed[0].id if len(claimed) == 1 else ""
            for each in rows:
                self.note(Member(each.context, account, None, each.active, person, doubt, suggested))

    def _keep(self, student: Student) -> None:
        if student != self.directory.by_id.get(student.id):
            self.directory.add(student)
            self._changed[student.id] = student

    def note(self, member: Member) -> None:
        old = self.members.get((member.context, member.account))
        if old and old.student != member.student:
            cells = lti_scores.c.url.in_(select(schema.lti_columns.c.url).filter_by(context=member.context))
            self.connection.execute(AFRESH.where(cells).filter_by(account=member.account))
        if member != old:
            self.members[member.context, member.account] = member
            self._rows[member.context, member.account] = member

    def save(self) -> None:
        people = [asdict(each) for each in self._changed.values()]
        accounts = [asdict(each) for each in self._rows.values()]
        for account in accounts:
            account["person"] = json.dumps([account["person"], account.pop("lent")])
        for table, rows in ((schema.students, people), (lti_members, accounts)):
            if rows:
                insert = self.store.insert(table)
                keys = [column.name for column in table.primary_key]
                self.connection.execute(
                    insert.on_conflict_do_update(index_elements=keys, set_=dict(insert.excluded)), rows
                )


def _is_another(then: Student, now: Student) -> bool:
    """Its owner may edit an account's number and email, but not its login."""
    pairs = ((getattr(then, field).casefold(), getattr(now, field).casefold()) for field in IDS)
    return bool(then.login and now.login) and not any(old and old == new for old, new in pairs)


def _is_same(then: Student, now: Student) -> bool:
    shared = _known_ids(then) & _known_ids(now)
    return bool(shared) and all(getattr(then, field).casefold() == getattr(now, field).casefold() for field in shared)


def _known_ids(person: Student) -> frozenset[str]:
    return frozenset(field for field in IDS if getattr(person, field))


def admit(course: Course, context: Context, people: Mapping[str, Student], *, whole: bool = False) -> list[Member]:
    """Take in learners, by account. If they are the `whole` class, the others are no longer in the LMS's course."""
    with course.store.writing(alone=True) as connection:
        roster = _Roster(course, connection, context.lms)
        for account, person in people.items():
            roster.resume(context.code, account, person)
            roster.check_owner(account, person)
        arrivals = [_arrival(roster, context, account, person) for account, person in people.items()]
        waiting = [each for each in roster.members.values() if each.active and each.student is None]
        rivals = {each.account: each.person for each in waiting + arrivals if each.account not in roster.student_of}
        claims = Counter(known.id for person in rivals.values() for known in roster.claimed_by(person))
        # Those who can be matched go first, which leaves fewer on the roster whom a newcomer might be.
        arrivals.sort(key=lambda each: not (each.account in roster.student_of or roster.claimed_by(each.person)))
        for member in arrivals:
            old = roster.members.get((context.code, member.account))
            if id := roster.student_of.get(member.account):
                roster.link(member, roster.directory.by_id[id], back=not (old and old.active))
                continue
            doubt, suggested = roster.doubt(member, claims)
            if doubt:
                roster.note(replace(member, doubt=doubt, suggested=suggested))
            else:
                known = roster.claimed_by(member.person) or [roster.new_student(member.account, member.person)]
                roster.link(member, known[0], back=True)
        for member in list(roster.members.values()) if whole else ():
            if member.context == context.code and member.account not in people:
                roster.note(replace(member, active=False))
        roster.save()
    return [roster.members[context.code, account] for account in people]


def _arrival(roster: _Roster, context: Context, account: str, person: Student) -> Member:
    """A launch and a roster each tell some of a person's ids."""
    if old := roster.members.get((context.code, account)):
        person = replace(old.person, **{field: value for field in _FIELDS if (value := getattr(person, field))})
    return Member(context.code, account, None, True, person, lent=old.lent if old else ())


def student_for(course: Course, context: Context, account: str, person: Student) -> str | None:
    """The id of the student who is launching, or None while that is in doubt."""
    with course.store.reading() as connection:
        found = _members(connection, lti_members.c.context == context.code, lti_members.c.account == account)
        for member in found:
            on_roster = connection.scalar(select(schema.students.c.id).filter_by(id=member.student))
            if on_roster and member.active and not _is_another(member.person, person):
                return member.student
    return admit(course, context, {account: person})[0].student


def settle(course: Course, choices: Iterable[tuple[Member, str | None]]) -> None:
    """Staff say which student each account is; None is somebody new."""
    homes, choices = contexts(course), list(choices)
    with course.store.writing(alone=True) as connection:
        for lms in {homes[member.context].lms for member, _ in choices}:
            roster = _Roster(course, connection, lms)
            for member, id in (choice for choice in choices if homes[choice[0].context].lms == lms):
                others = [other for other, student in roster.student_of.items() if student == id]
                rivals = (each for other in others if other != member.account for each in roster.rows_of(other))
                if rival := next((each for each in rivals if each.active and each.context in homes), None):
                    raise ExgenError(f"{id} is already the LMS's account {rival.account}. Nothing was changed.")
                rows = [each if each.student == id else roster.unlink(each) for each in roster.rows_of(member.account)]
                known = roster.directory.by_id[id] if id else roster.new_student(member.account, member.person)
                for each in rows:
                    roster.link(each, known, back=True)
            roster.save()
