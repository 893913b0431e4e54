"""Taking answers in a rush, with reads and writes shared among requests and marking done apart."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import datetime

from exgen.course.answering import Desk, Outcome, on_sheet
from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.course.ledger import OVERTAKEN, pauses, read_records, save
from exgen.course.records import Record
from exgen.course.store import Conflict, StoreError
from exgen.course.submitting import Receipt, receipt_for, sheet_named
from exgen.server.batching import Batched
from exgen.server.jobs import TOO_SLOW, marked
from exgen.server.workers import Stopped, Workers


class Clerk:
    """A student's requests must come to it one at a time, since those of one batch would share a record."""

    def __init__(self, course: Course, workers: Workers) -> None:
        self.course, self.workers = course, workers
        self._read = Batched(self._read_all, quick=course.store.file is not None)
        self._save = Batched(self._save_all)

    async def submit(
        self, assignment: Assignment, student: str, answers: Mapping[str, str], sheet: str, at: datetime
    ) -> Receipt:
        """Mark and store answers, by their labels on the sheet with this code."""
        for pause in pauses():
            record = await self._read((assignment.name, student))
            desk = Desk(assignment, record, {}, at=at, handed_in=at)
            outcomes = []
            for given in on_sheet(sheet_named(record, sheet), answers):
                if not isinstance(step := desk.begin(given), Outcome):
                    try:
                        verdict = await self.workers.run(
                            student, marked, step.instance, step.part, step.text, step.earlier
                        )
                    except Stopped:
                        verdict = TOO_SLOW
                    step = desk.finish(step, verdict)
                outcomes.append(step)
            try:
                if len(record.events) > record.saved:
                    await self._save(record)
                return receipt_for(self.course, desk, outcomes)
            except Conflict:
                await asyncio.sleep(pause)
        raise StoreError(OVERTAKEN)

    def _read_all(self, wanted: Sequence[tuple[str, str]]) -> list[Record]:
        found = {
            name: read_records(self.course, name, [student for of, student in wanted if of == name])
            for name in {name for name, _ in wanted}
        }
        return [found[name][student] for name, student in wanted]

    def _save_all(self, records: Sequence[Record]) -> Sequence[Record]:
        save(self.course, records)
        return records
