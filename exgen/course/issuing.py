"""Giving each student, or each exam version, problems of their own. What is issued once is never drawn again."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count

from sqlalchemy import select

from exgen import checking
from exgen.course import conventions, schema
from exgen.course.assignments import Assignment, Entry
from exgen.course.clock import now
from exgen.course.events import Issued, Part, Rekeyed, Slot
from exgen.course.folder import Course
from exgen.course.instances import Stored, answer_of, chunks, freeze
from exgen.course.ledger import Change, read_record, read_records, retrying, save
from exgen.course.records import Record
from exgen.course.rules import Refused
from exgen.course.sheets import KeyedSheet, arrange, instances_of, sheet_of, short_code, solutions_of
from exgen.course.students import VERSION, VERSIONS
from exgen.errors import ExgenError
from exgen.problems import Instance, Problem

SEARCH = 256  # draws in a row whose key a classmate has, before concluding that no other is left


def issue_all(course: Course, assignment: Assignment, students: Iterable[str]) -> Iterator[KeyedSheet]:
    """Each student's sheet, issuing whatever they lack."""
    issuer = Issuer(course, assignment)
    for chunk in chunks(students):
        records, drawn = retrying(partial(issuer.issue, chunk))
        instances = instances_of(course, records, drawn)
        for record in records:
            yield KeyedSheet(sheet_of(assignment, record, instances), solutions_of(record, instances))


def issue_versions(course: Course, assignment: Assignment, count: int) -> Iterator[KeyedSheet]:
    if not 1 <= count <= len(VERSIONS):
        raise ExgenError(f"An exam has from 1 to {len(VERSIONS)} versions, one for each letter.")
    return issue_all(course, assignment, VERSIONS[:count])


def enrolled_record(course: Course, assignment: Assignment, student: str, *, latest: bool) -> Record:
    """A student's record with a sheet on it: any sheet or, if `latest`, one for the assignment as it is today."""
    record = read_record(course, assignment.name, student)
    if not record.enrolled:
        raise Refused("not-enrolled", f"{student} is not on the course's roster.")
    if record.sheet is None or (latest and not _is_current(assignment, record)):
        if assignment.gone and record.sheet is None:
            raise Refused("not-open", f"{assignment.name} has been withdrawn.")
        retrying(partial(Issuer(course, assignment).issue, [student]))
        record = read_record(course, assignment.name, student)
    return record


def _is_current(assignment: Assignment, record: Record) -> bool:
    return record.sheet is not None and record.sheet.slots == tuple(slot for _, slot in arrange(assignment, record))


def follow(version: Record, record: Record) -> None:
    """Give a student the sheets of the exam version that they sat."""
    assert version.sheet
    behind = [sheet for code, sheet in version.sheets.items() if code not in record.sheets and sheet != version.sheet]
    for sheet in behind:
        record.add(sheet)
    if behind or record.sheet != version.sheet:
        record.add(version.sheet)
    for origin, instance in version.rekeyed.items():
        if origin not in record.rekeyed:
            record.add(Rekeyed(at=now(), origin=origin, instance=instance))


class Issuer:
    """Draws for one assignment, keeping count of the keys that are in use."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self.course, self.assignment = course, assignment
        self._problems: dict[str, Problem] = {}  # read once, so that an edit in mid-run splits no class
        self._taken: dict[str, set[str]] = {}
        self._saving = False

    def issue(self, holders: list[str]) -> tuple[list[Record], Mapping[str, Stored]]:
        if self._saving:  # the last try met a conflict, so what it drew is free again
            self._taken.clear()
        self._saving = True
        change = Change()
        records = read_records(self.course, self.assignment.name, holders)
        versions = self.versions_of(records.values())
        for record in records.values():
            if record.student and record.version:
                self.complete(versions[record.version], change)
                follow(versions[record.version], record)
            else:
                self.complete(record, change)
        save(self.course, [*records.values(), *versions.values()], change)
        self._saving = False
        return list(records.values()), change.instances

    def versions_of(self, records: Iterable[Record]) -> dict[str, Record]:
        letters = sorted({record.version for record in records if record.student and record.version})
        found = read_records(self.course, self.assignment.name, [VERSION + letter for letter in letters])
        return dict(zip(letters, found.values(), strict=True))

    def complete(
        self,
        record: Record,
        change: Change,
        renew: Collection[str] = (),
        *,
        afresh: bool = False,
        issued: Callable[..., Issued] = Issued,
    ) -> None:
        """Add a sheet to the record if its latest is not the assignment as it is today, or has origins to `renew`."""
        places = arrange(self.assignment, record)
        used = [slot.problem for _, slot in places if slot] + [e.pool[0] for e, _ in places if len(e.pool) == 1]
        names = set(record.lineage)
        mine: set[str] = set()
        slots = []
        for entry, slot in places:
            if slot is None:
                problem = min(entry.pool, key=lambda id: (used.count(id), self._sign("pick", record.holder, id).hex()))
                name = next(n for i in count(1) if (n := problem if i == 1 else f"{problem}#{i}") not in names)
                used.append(problem)
                names.add(name)
                slot = self._draw(record.holder, entry, problem, name, 0, mine, change)
            elif slot.origin in renew:
                mine.update(self._answers_of(record, slot))
                new = self._draw(record.holder, entry, slot.problem, slot.name, slot.counter + 1, mine, change)
                slot = replace(new, afresh=afresh)
            slots.append(slot)
        if record.sheet is None or record.sheet.slots != tuple(slots):
            code = short_code(self._sign("sheet", record.holder, *(slot.origin for slot in slots)))
            record.add(issued(at=now(), code=code, version=record.version, slots=tuple(slots)))

    def _answers_of(self, record: Record, slot: Slot) -> list[str]:
        table = schema.instances
        ids = [record.instance(each.origin) for each in record.lineage[slot.name]]
        with self.course.store.reading() as connection:
            return list(connection.scalars(select(table.c.answer).where(table.c.id.in_(ids))))

    def _sign(self, purpose: str, *words: str | int) -> bytes:
        return self.course.sign(purpose, self.assignment.name, *words)

    def _draw(self, holder: str, entry: Entry, id: str, name: str, first: int, mine: set[str], change: Change) -> Slot:
        problem = self._problem(id)
        pins = conventions.pins(self.course.settings, self.assignment, entry, problem)
        space = (self.assignment.name, problem.digest, repr(pins))

        def search(avoid: Collection[str], tries: int) -> tuple[int, Instance] | None:
            for counter in range(first, first + tries):
                seed = self._sign("seed", name, holder, counter)[:16].hex()
                if instance := checking.issuable(problem, seed, pins, lambda drawn: answer_of(drawn) not in avoid):
                    return counter, instance
            return None

        found = None
        if space not in self.course.exhausted:
            taken = self._taken_keys(id)
            if found := search(taken, SEARCH):
                taken.add(answer_of(found[1]))
            else:
                self.course.exhausted.add(space)
        found = found or (search(mine, 16) if mine else None) or search((), 4 * SEARCH)
        if found is None:
            raise ExgenError(f"No draw of {id} passes its checks. `exgen check {id}` says why; look at any `set` too.")
        counter, instance = found
        stored = freeze(self.assignment.name, instance, instance.question, instance.solution)
        change.instances[stored.id], change.problems[problem.digest] = stored, problem
        mine.add(stored.row["answer"])
        return Slot(name, id, entry.fingerprint, stored.id, counter, _parts(instance))

    def _taken_keys(self, problem: str) -> set[str]:
        if problem not in self._taken:
            table = schema.instances
            query = select(table.c.answer).where(table.c.assignment == self.assignment.name, table.c.problem == problem)
            with self.course.store.reading() as connection:
                self._taken[problem] = set(connection.scalars(query))
        return self._taken[problem]

    def _problem(self, id: str) -> Problem:
        if not self._problems:
            conventions.check_conventions(
                self.course.settings, self.assignment, self.course.problem, self.course.catalogue
            )
        if id not in self._problems:
            self._problems[id] = self.course.problem(id)
        return self._problems[id]


def _parts(instance: Instance) -> tuple[Part, ...]:
    prompts = instance.question.parts
    total = sum(prompt.points for prompt in prompts)
    return tuple(Part(p.name, p.points / total, instance.keys[p.name].attempts) for p in prompts)
