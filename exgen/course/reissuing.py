"""New numbers and new attempts, from the problem files as they are now."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import partial

from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.events import Issued, storable
from exgen.course.folder import Course
from exgen.course.instances import chunks
from exgen.course.issuing import Issuer, follow
from exgen.course.ledger import Change, each_record, holders, read_records, retrying, save
from exgen.course.records import Record
from exgen.course.sheets import arrange
from exgen.course.students import VERSION
from exgen.errors import ExgenError


class Reissue:
    """For these students and versions, or for all. Earned marks stand unless `afresh`. Iterating over it does it.

    If the same was asked before and cut short, that run is finished instead, and `resumed` says when it began.
    """

    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        names: Iterable[str] | None = None,
        problems: Collection[str] = (),
        *,
        afresh: bool = False,
        note: str = "",
        by: str = "",
    ) -> None:
        assignment.require(problems)
        self.course, self.assignment, self.problems = course, assignment, problems
        self.afresh, self.note, self.by = afresh, storable(note), by
        everyone = holders(course, assignment.name)
        self.chosen = set(everyone if names is None else names)
        if missing := sorted(self.chosen.difference(everyone)):
            raise ExgenError(f"No sheet of {assignment.name} has been issued to {missing[0]}.")
        self.versions = sorted(name for name in self.chosen if name.startswith(VERSION))
        asked = (sorted(self.chosen) if names is not None else None, sorted(problems), afresh)
        self.request = course.sign("reissue", repr(asked)).hex()[:12]
        self.resumed = self._unfinished()
        self.began = self.resumed or now()

    def __iter__(self) -> Iterator[Record]:
        issuer = Issuer(self.course, self.assignment)
        yield from retrying(partial(self._renew, issuer, self.versions))
        for chunk in chunks(name for name in self._concerned() if not name.startswith(VERSION)):
            yield from retrying(partial(self._renew, issuer, chunk))

    def _concerned(self) -> list[str]:
        """Anybody may have sat a version, and follows it though not named."""
        return holders(self.course, self.assignment.name) if self.versions else sorted(self.chosen)

    def _unfinished(self) -> datetime | None:
        """When the same was last asked, if anybody still holds what it was to replace."""
        asked: list[datetime] = []
        held: list[datetime] = []
        for record in each_record(self.course, self.assignment.name, self._concerned()):
            if (VERSION + record.version if record.version else record.holder) in self.chosen:
                runs = (sheet.reissue for sheet in record.sheets.values() if sheet.reissue)
                asked += [began for request, began in runs if request == self.request]
                held += self._held(record).values()
            elif record.holder in self.chosen:
                raise ExgenError(
                    f"{record.holder} sat version {record.version}. Reissue that version, or build one more for them."
                )
        return max(asked) if asked and held and min(held) < max(asked) else None

    def _held(self, record: Record) -> dict[str, datetime]:
        """The instances to be replaced, each with the time when it was first on a sheet."""
        sheets = [event for event in record.events if isinstance(event, Issued)]
        first = {slot.origin: sheet.at for sheet in reversed(sheets) for slot in sheet.slots}
        slots = (slot for _, slot in arrange(self.assignment, record) if slot)
        return {slot.origin: first[slot.origin] for slot in slots if not self.problems or slot.problem in self.problems}

    def _renew(self, issuer: Issuer, names: list[str]) -> list[Record]:
        change = Change()
        records = read_records(self.course, self.assignment.name, names).values()
        sat = issuer.versions_of(records)
        for record in records:
            if record.student and record.version:
                if VERSION + record.version in self.chosen:
                    follow(sat[record.version], record)
            elif record.holder in self.chosen and record.sheet:
                old = {origin for origin, since in self._held(record).items() if not self.resumed or since < self.began}
                stamp = partial(Issued, by=self.by, note=self.note, reissue=(self.request, self.began))
                issuer.complete(record, change, old, afresh=self.afresh, issued=stamp)
        renewed = [record for record in records if len(record.events) > record.saved]
        save(self.course, renewed, change)
        return renewed
