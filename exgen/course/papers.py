"""Marking what staff collected. Whatever cannot be marked for certain goes to review, and is never scored zero."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from functools import partial
from hashlib import sha256
from typing import Literal

from sqlalchemy import select

from exgen.course import schema
from exgen.course.answering import Desk, Outcome, instances_needed, on_sheet
from exgen.course.assignments import Assignment, read_points
from exgen.course.clock import now, show_time
from exgen.course.events import HandedIn, Issued, Overridden, Seated, Withdrawn, storable
from exgen.course.folder import Course
from exgen.course.instances import chunks, markers
from exgen.course.issuing import follow
from exgen.course.ledger import Change, read_records, read_versions, retrying, save
from exgen.course.records import Record, locate
from exgen.course.reviews import STAND_INS, Case, Paper, paper_reviews, retire
from exgen.course.rules import due_for
from exgen.course.sheets import read_code, shares
from exgen.course.slips import follow_again, mended, slips_in, typed_before
from exgen.course.students import VERSION, Directory, Student, students, version_letter
from exgen.errors import ExgenError


@dataclass(frozen=True, slots=True)
class Marked:
    paper: Paper
    student: str | None
    result: Literal["marked", "unchanged", "review"]
    message: str = ""
    outcomes: tuple[Outcome, ...] = ()
    reviews: int = 0  # items that it put in the queue
    corrected: bool = False  # it replaced cells of an earlier table
    other_time: bool = False  # it was marked before, but not with the time that staff give now


class Doubt(ExgenError):
    """Why a whole paper cannot be marked as it is."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def mark_papers(course: Course, assignment: Assignment, papers: Iterable[Paper], by: str = "") -> Iterator[Marked]:
    """Mark papers in order. Each is stored whole or not at all, and one that was marked before changes nothing."""
    grader = Grader(course, assignment, by)
    for chunk in chunks(_counted(map(_storable, papers))):
        yield from retrying(partial(grader.mark_and_save, chunk))


class Grader:
    def __init__(self, course: Course, assignment: Assignment, by: str) -> None:
        self.course, self.assignment, self.by = course, assignment, by
        self.directory = Directory(students(course, everyone=True))
        self.versions: dict[str, Record] = {}
        self.records: dict[str, Record] = {}
        self.change = Change()
        self._owners: dict[str, str] | None = None

    def begin(self, papers: Iterable[Paper]) -> None:
        name = self.assignment.name
        ids = [found.id for paper in papers if (found := self.directory.find(*paper.student))]
        self.versions = read_versions(self.course, name)
        self.records, self.change = read_records(self.course, name, ids), Change()

    def save(self) -> None:
        save(self.course, [*self.records.values(), *self.versions.values()], self.change)

    def mark_and_save(self, papers: list[Paper]) -> list[Marked]:
        self.begin(papers)
        subjects = [self._subject(paper) for paper in papers]
        table = schema.reviews
        with self.course.store.reading() as connection:
            query = select(table.c.subject, table.c.settled).where(table.c.subject.in_(subjects))
            queued = {row.subject: row.settled for row in connection.execute(query)}
        results = []
        for paper, subject in zip(papers, subjects, strict=True):
            student = found.id if (found := self.directory.find(*paper.student)) else None
            if queued.get(subject):
                results.append(Marked(paper, student, "unchanged", "It was settled in review."))
                continue
            try:
                results.append(self.mark(paper, in_order=True))
                if subject in queued:
                    self.change.settled[subject] = "marked when it was given again"
            except Doubt as doubt:
                self._queue(subject, doubt.reason, str(doubt), paper, student)
                results.append(Marked(paper, student, "review", str(doubt), reviews=1))
        if rows := [(each.student, each.paper) for each in results if each.result == "marked" and each.paper.typed]:
            waiting = paper_reviews(self.course, self.assignment.name)
            if items := mended([item for item in waiting if item.subject not in self.change.cases], rows):
                self.change.also.append(retire(items, "put right in a later table"))
        self.save()
        return results

    def mark(self, paper: Paper, *, waive: bool = False, in_order: bool = False) -> Marked:
        """Add a paper to its student's record, or raise `Doubt`.

        With `waive`, staff accept it against the rules. With `in_order`, it must be no older than those marked before.
        """
        if paper.trouble:
            raise Doubt("doubtful" if any(paper.answers.values()) else "unreadable-file", paper.trouble)
        student = self._student(paper)
        record = self.records[student.id]
        fingerprint = _fingerprint(paper)
        if (seen := record.papers.get(fingerprint)) and not waive:
            other_time = paper.at not in (None, seen.handed_in)
            return Marked(paper, student.id, "unchanged", "It was marked before.", other_time=other_time)
        if not student.active and not waive:
            raise Doubt("left", f"{student.id} has left the course.")
        sheet = self._sheet(paper, record, waive)
        given = on_sheet(sheet, paper.answers)
        copied = typed_before(record, paper, sheet)
        if copied:  # the same paper, copied out again
            paper = replace(paper, at=copied[-1].attempt.handed_in)
        elif in_order:
            self._check_order(paper, record)
        before, queued, at = record.waiting().keys(), len(self.change.cases), now()
        slips = slips_in(copied, given)
        marks, changed = self._hand_marks(paper, record, sheet, at)
        corrected = bool(slips) or (paper.typed and changed)
        record.add(
            HandedIn(
                at=at,
                by=self.by,
                fingerprint=fingerprint,
                source=paper.source,
                handed_in=paper.at,
                typed=paper.typed,
                correction=corrected,
            )
        )
        if slips:
            record.add(Withdrawn(at=at, by=self.by, note="Corrected.", numbers=tuple(slips)))
        found = markers(self.course, instances_needed(record, given))
        desk = Desk(
            self.assignment, record, found, at=at, handed_in=paper.at, source=paper.source, by=self.by, waive=waive
        )
        outcomes = []
        for each in given:
            outcomes += [desk.take(each)] if each.place or each.text.strip() else []
            if each.place and each in slips.values():
                follow_again(self.course, self.assignment, record, each.place, self.by)
        self._queue_refused(paper, student.id, sheet, outcomes)
        for mark in marks:
            record.add(mark)
        reviews = len(self.change.cases) - queued + len(record.waiting().keys() - before)
        return Marked(paper, student.id, "marked", "", tuple(outcomes), reviews, corrected)

    def _student(self, paper: Paper) -> Student:
        if student := self.directory.find(*paper.student):
            return student
        claimed = ", ".join(filter(None, paper.student))
        message = f"{claimed} is not one student on the roster." if claimed else "It names no student."
        raise Doubt("unknown-student", message + self._whose(paper))

    def _check_order(self, paper: Paper, record: Record) -> None:
        """Marked after a later paper, it would be charged that one's lateness, or displace it as the last attempt."""
        due, zone = paper.at or due_for(self.assignment, record), self.assignment.zone
        for other in record.papers.values():
            if due and other.handed_in and other.handed_in > due:
                when = f"from {show_time(paper.at, zone)}" if paper.at else "on time, having no --at"
                later = f"{other.source}, from {show_time(other.handed_in, zone)}"
                raise Doubt("out-of-order", f"It is {when}, but {later}, was marked first.")

    def _sheet(self, paper: Paper, record: Record, waive: bool) -> Issued:
        """The sheet that the paper's labels refer to. A student who sat an exam version is bound to it here."""
        letter = version_letter(paper.version)
        wanted = paper.sheet.strip().lower()
        source: Record | None
        if wanted and wanted not in STAND_INS:
            code = read_code(wanted)
            source = next((each for each in (record, *self.versions.values()) if code in each.sheets), None)
            if source is None:
                raise Doubt(
                    "wrong-sheet", f"Sheet {paper.sheet} was not issued to {record.holder}.{self._whose(paper)}"
                )
            if letter and letter != source.version:
                raise Doubt("wrong-version", f"Sheet {code} is not of version {letter}.")
            sheet = source.sheets[code]
        elif paper.needs_code and not wanted:
            raise Doubt("no-sheet", "It has no sheet code, so it may answer other numbers than the student was given.")
        else:
            source = self._source(letter, record)
            assert source.sheet
            chosen = {"first": next(iter(source.sheets.values())), "latest": source.sheet}
            sheet = chosen[wanted] if wanted else _only_meaning(paper, source)
        if source is not record:
            self._seat(record, source, waive)
        return sheet

    def _source(self, letter: str, record: Record) -> Record:
        if letter:
            if VERSION + letter not in self.versions:
                raise Doubt("wrong-version", f"{self.assignment.name} has no version {letter}.")
            return self.versions[VERSION + letter]
        if record.version:
            return self.versions[VERSION + record.version]
        if self.versions and not (record.answers or record.papers):
            raise Doubt("no-version", "It does not say which version was sat.")
        if record.sheet is None:
            raise Doubt("no-sheet", f"No sheet of {self.assignment.name} was issued to {record.holder}.")
        return record

    def _seat(self, record: Record, version: Record, waive: bool) -> None:
        if record.version != version.version and (record.answers or record.overrides) and not waive:
            sat = f"version {record.version}" if record.version else "a sheet of their own"
            raise Doubt(
                "wrong-version", f"It is of version {version.version}, but {record.holder} has marks for {sat}."
            )
        before = len(record.events)
        follow(version, record)
        if len(record.events) > before:
            version.add(Seated(at=now(), student=record.holder))

    def _whose(self, paper: Paper) -> str:
        if not paper.sheet.strip():
            return ""
        if self._owners is None:
            table = schema.events
            query = select(table.c.holder, table.c.data).where(
                table.c.assignment == self.assignment.name, table.c.kind == Issued.__name__
            )
            with self.course.store.reading() as connection:
                sheets = ((holder, json.loads(data)) for holder, data in connection.execute(query))
                self._owners = {sheet["code"]: holder for holder, sheet in sheets if not sheet["version"]}
        owner = self._owners.get(read_code(paper.sheet))
        return f" That sheet was issued to {owner}." if owner else ""

    def _hand_marks(self, paper: Paper, record: Record, sheet: Issued, at: datetime) -> tuple[list[Overridden], bool]:
        """The paper's marks that are new, and whether any differs from an earlier paper's."""
        if not paper.marks:
            return [], False
        earlier = {(e.slot, e.part): e.mark for _, e in record.in_force() if isinstance(e, Overridden) and e.source}
        marks = [
            Overridden(at=at, by=self.by, note="Marked by hand.", slot=slot, part=part, mark=share, source=paper.source)
            for label, text in paper.marks.items()
            for (slot, part), share in (self._shares(paper, record, sheet, label, text) if text.strip() else {}).items()
            # A row given again for the sake of another cell must not undo an override made since.
            if earlier.get((slot, part)) != share or (slot, part) not in record.overrides
        ]
        return marks, any(earlier.get((each.slot, each.part), each.mark) != each.mark for each in marks)

    def _shares(
        self, paper: Paper, record: Record, sheet: Issued, label: str, text: str
    ) -> dict[tuple[str, str], Fraction]:
        """One hand mark, by slot and part. If it cannot be used, it goes to review."""
        try:
            place = locate(sheet, label)
            if place is None:
                raise ValueError(f"the sheet has no part {label[:40]}")
            marks = shares(self.assignment, record, place, read_points(text))
        except (ValueError, ExgenError) as error:
            piece = replace(paper, answers={}, marks={label: text}, sheet=sheet.code, version="")
            message = f"The mark for {label[:40]} cannot be used: {str(error).rstrip('.')}."
            self._queue(self._subject(piece, "part"), "bad-mark", message, piece, record.holder, label, text)
            return {}
        return {(place.slot.name, part): share for part, share in marks.items()}

    def _queue_refused(self, paper: Paper, student: str, sheet: Issued, outcomes: Iterable[Outcome]) -> None:
        groups: dict[tuple[str, str], list[Outcome]] = {}
        for each in outcomes:
            if each.result in ("closed", "no-attempts", "reissued", "unknown-label"):
                groups.setdefault((each.result, each.label if each.result == "unknown-label" else ""), []).append(each)
        for (reason, _), refused in groups.items():
            answers = {each.label: each.text for each in refused}
            piece = replace(paper, answers=answers, marks={}, sheet=sheet.code, version="")
            labels, texts = ", ".join(answers), "; ".join(answers.values())
            self._queue(self._subject(piece, "part"), reason, refused[0].message, piece, student, labels, texts)

    def _queue(
        self,
        subject: str,
        reason: str,
        message: str,
        paper: Paper,
        student: str | None,
        label: str = "",
        text: str = "",
    ) -> None:
        case = Case(self.assignment.name, reason, message, now(), student, label, text, paper.source, None, paper)
        self.change.cases[subject] = case

    def _subject(self, paper: Paper, kind: str = "paper") -> str:
        """Papers that name nobody may be alike in all but where they came from, and still be two people's."""
        claimed = paper.student if any(paper.student) else paper.source
        return f"{kind}/{self.assignment.name}/{_fingerprint(paper, claimed)}"


def _only_meaning(paper: Paper, record: Record) -> Issued:
    """For a paper with no code: any of the holder's sheets, so long as they all agree on what its labels mean."""
    assert record.sheet
    if len(record.sheets) == 1:
        return record.sheet
    labels = [label for label, text in (*paper.answers.items(), *paper.marks.items()) if text.strip()]
    meanings: dict[str, set[object]] = {label: set() for label in labels}
    fitting = [sheet for sheet in record.sheets.values() if all(locate(sheet, label) for label in labels)]
    for sheet in fitting or record.sheets.values():
        for label in labels:
            place = locate(sheet, label)
            meanings[label].add(place and (place.slot.origin, place.index))
    if unclear := [label for label in labels if len(meanings[label]) > 1]:
        codes = " and ".join(record.sheets)
        raise Doubt("which-sheet", f"{unclear[0]} means different things on sheets {codes}, and it names neither.")
    return fitting[-1] if fitting else record.sheet


def _counted(papers: Iterable[Paper]) -> Iterator[Paper]:
    """Whoever sent A, then B, then A again has not merely handed in the same thing twice."""
    sent: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for paper in papers:
        if paper.trouble or not any(paper.student):
            yield paper
            continue
        earlier, fingerprint = sent[paper.student], _fingerprint(paper)
        if earlier[-1:] != [fingerprint]:
            earlier.append(fingerprint)
        yield replace(paper, again=earlier.count(fingerprint) - 1)


def _fingerprint(paper: Paper, *more: object) -> str:
    def filled(cells: Mapping[str, str]) -> list[tuple[str, str]]:
        return sorted((label, text.strip()) for label, text in cells.items() if text.strip())

    content = [filled(paper.answers), filled(paper.marks), paper.sheet, paper.version, paper.trouble and paper.raw]
    again = [paper.again] if paper.again else []
    return sha256(json.dumps([*content, *more, *again]).encode()).hexdigest()[:20]


def _storable(paper: Paper) -> Paper:
    return replace(
        paper,
        source=storable(paper.source) or "a paper",
        student=tuple(map(storable, paper.student)),
        answers={storable(label): storable(text) for label, text in paper.answers.items()},
        marks={storable(label): storable(text) for label, text in paper.marks.items()},
        sheet=storable(paper.sheet),
        version=storable(paper.version),
        trouble=storable(paper.trouble),
        raw=storable(paper.raw),
    )
