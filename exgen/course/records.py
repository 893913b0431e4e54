"""One student's, or one exam version's, work on one assignment: its events, and what they add up to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from exgen.course import events
from exgen.course.events import Event, HandedIn, Issued, Overridden, Part, Remarked, Slot
from exgen.course.students import VERSION
from exgen.rendering.labels import part_label
from graders.verdict import Verdict

BY_HAND = "by-hand"  # the code of a verdict that a person gave


@dataclass(frozen=True, slots=True)
class Answered:
    """An attempt as it stands, after any regrade or review."""

    number: int
    attempt: events.Attempt
    text: str
    verdict: Verdict
    earlier: events.Earlier
    final: bool = False

    @property
    def valid(self) -> bool:
        return self.verdict.status != "invalid"

    @property
    def meaning(self) -> str:
        return self.verdict.reading or self.text

    @property
    def uses(self) -> bool:
        """Whether it takes up an attempt."""
        return self.valid and not self.attempt.repeat

    @property
    def handed_in(self) -> datetime:
        return self.attempt.handed_in or self.attempt.at

    @property
    def needs_a_person(self) -> bool:
        """Online, a student sees at once that an answer is unreadable; on paper they cannot."""
        unreadable_on_paper = not self.valid and bool(self.attempt.source)
        return not self.final and (self.verdict.status == "review" or unreadable_on_paper)


@dataclass(slots=True)
class Record:
    assignment: str
    holder: str
    enrolled: bool = False
    released: datetime | None = None  # these two are the assignment's, read along with the events
    extended_until: datetime | None = None

    events: list[Event] = field(default_factory=list)
    saved: int = 0  # how many of them are stored
    saved_waiting: frozenset[int] = frozenset()

    sheet: Issued | None = None
    sheets: dict[str, Issued] = field(default_factory=dict)  # by code
    lineage: dict[str, list[Slot]] = field(default_factory=dict)  # a slot's instances that count, the current one last
    rekeyed: dict[str, str] = field(default_factory=dict)
    answers: dict[tuple[str, str], list[Answered]] = field(default_factory=dict)  # by origin and part
    overrides: dict[tuple[str | None, str | None], Overridden] = field(default_factory=dict)  # by slot and part
    extra: dict[tuple[str | None, str | None], int] = field(default_factory=dict)
    papers: dict[str, HandedIn] = field(default_factory=dict)
    doubtful: dict[int, Answered] = field(default_factory=dict)
    withdrawn: set[int] = field(default_factory=set)  # events, by number
    displaced: dict[int, Overridden] = field(default_factory=dict)  # by the number of the override that replaced it
    due: datetime | None = None
    excused: bool = False

    @property
    def student(self) -> str | None:
        return None if self.holder.startswith(VERSION) else self.holder

    @property
    def version(self) -> str | None:
        if self.student is None:
            return self.holder.removeprefix(VERSION)
        return self.sheet.version if self.sheet else None

    def add(self, event: Event) -> None:
        match event:
            case events.Attempt():
                final = event.repeat and event.verdict.code == BY_HAND
                answered = Answered(len(self.events), event, event.text, event.verdict, event.earlier, final)
                self.answers.setdefault((event.origin, event.part), []).append(answered)
                self._watch(answered)
            case Issued():
                self._issue(event)
            case Remarked():
                self._remark(event)
            case events.Rekeyed():
                self.rekeyed[event.origin] = event.instance
            case HandedIn():
                if event.correction:
                    self.papers = {key: paper for key, paper in self.papers.items() if not paper.typed}
                self.papers[event.fingerprint] = event
            case events.Withdrawn():
                for number in sorted(event.numbers, reverse=True):
                    self._withdraw(number)
            case Overridden(mark=None):
                self.overrides.pop((event.slot, event.part), None)
            case Overridden():
                if old := self.overrides.get((event.slot, event.part)):
                    self.displaced[len(self.events)] = old
                self.overrides[event.slot, event.part] = event
            case events.Allowed():
                self.extra[event.slot, event.part] = event.attempts
            case events.Extended():
                self.due = event.due
            case events.Excused():
                self.excused = event.excused
        self.events.append(event)

    def _issue(self, sheet: Issued) -> None:
        if self.sheet and self.sheet.version != sheet.version:  # a student sat another version than was thought
            self.sheets.clear()
            for name in list(self.lineage):
                self._forget(name)
        for slot in sheet.slots:
            known = [old.origin for old in self.lineage.get(slot.name, ())]
            if slot.origin not in known:
                if slot.afresh:
                    self._forget(slot.name)
                self.lineage.setdefault(slot.name, []).append(slot)
            elif slot.origin == known[-1]:
                self.lineage[slot.name][-1] = slot
        self.sheet = self.sheets[sheet.code] = sheet

    def _forget(self, name: str) -> None:
        self.lineage.pop(name, None)
        self.overrides = {key: event for key, event in self.overrides.items() if key[0] != name}

    def _withdraw(self, number: int) -> None:
        self.withdrawn.add(number)
        match event := self.events[number]:
            case HandedIn() if self.papers.get(event.fingerprint) == event:
                del self.papers[event.fingerprint]
            case events.Attempt():
                self.doubtful.pop(number, None)
                if others := [each for each in self.answers.pop((event.origin, event.part)) if each.number != number]:
                    self.answers[event.origin, event.part] = others
            case Overridden() if self.overrides.get((event.slot, event.part)) == event:
                del self.overrides[event.slot, event.part]
                if number in self.displaced:
                    self.overrides[event.slot, event.part] = self.displaced[number]

    def in_force(self) -> Iterator[tuple[int, Event]]:
        """The events that have not been withdrawn, with their numbers."""
        return ((number, event) for number, event in enumerate(self.events) if number not in self.withdrawn)

    def _remark(self, event: Remarked) -> None:
        old = self.answer(event.attempt)
        new = replace(
            old,
            verdict=event.verdict,
            text=old.text if event.retyped is None else event.retyped,
            earlier=old.earlier if event.earlier is None else event.earlier,
            final=event.final,
        )
        answers = self.answers[old.attempt.origin, old.attempt.part]
        answers[answers.index(old)] = new
        self._watch(new)

    def _watch(self, answered: Answered) -> None:
        if answered.needs_a_person:
            self.doubtful[answered.number] = answered
        else:
            self.doubtful.pop(answered.number, None)

    def answer(self, number: int) -> Answered:
        attempt = self.events[number]
        assert isinstance(attempt, events.Attempt)
        return next(each for each in self.answers[attempt.origin, attempt.part] if each.number == number)

    def answers_to(self, slot: Slot, part: str) -> list[Answered]:
        return self.answers.get((slot.origin, part), [])

    def instance(self, origin: str) -> str:
        """The stored instance that answers to this one are marked by today."""
        return self.rekeyed.get(origin, origin)

    def held(self) -> list[Slot]:
        """Each slot's current instance: those on the latest sheet, then those since taken off the assignment."""
        names = [slot.name for slot in self.sheet.slots] if self.sheet else []
        return [self.lineage[name][-1] for name in dict.fromkeys([*names, *self.lineage])]

    def waiting(self) -> dict[int, Answered]:
        """The answers that a person must still look at, by number."""
        if not self.doubtful:
            return {}
        slots = {slot.origin: name for name, line in self.lineage.items() for slot in line}
        return {
            number: answered
            for number, answered in self.doubtful.items()
            if (name := slots.get(answered.attempt.origin)) and (name, answered.attempt.part) not in self.overrides
        }

    def mark_saved(self) -> None:
        self.saved, self.saved_waiting = len(self.events), frozenset(self.waiting())


@dataclass(frozen=True, slots=True)
class Place:
    """What a label means on one sheet: a part or, as "2", a whole problem."""

    number: int
    slot: Slot
    index: int | None

    @property
    def label(self) -> str:
        return str(self.number) if self.index is None else part_label(self.number, self.index)

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.slot.parts if self.index is None else (self.slot.parts[self.index],)


_LABEL = re.compile(r"q?\s*([0-9]{1,4})[\s.(]*([a-z]{0,2})[\s.)]*")


def locate(sheet: Issued, label: str) -> Place | None:
    """Where a label points, however it is spelt: 1a, 1A, 1(a), Q1.a, or just 1 for a problem of one part."""
    match = _LABEL.fullmatch(label.strip().lower())
    if not match or not 1 <= (number := int(match[1])) <= len(sheet.slots):
        return None
    slot = sheet.slots[number - 1]
    if not match[2]:
        return Place(number, slot, 0 if len(slot.parts) == 1 else None)
    wanted = f"{number}{match[2]}"
    return next((Place(number, slot, i) for i in range(len(slot.parts)) if part_label(number, i) == wanted), None)
