"""The rules for taking one answer. The server, the student's client and marking from files all come through here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Literal

from exgen.course import rules
from exgen.course.assignments import Assignment
from exgen.course.events import Attempt, Earlier, Issued, storable
from exgen.course.instances import Marker
from exgen.course.records import Answered, Place, Record, locate
from exgen.course.sheets import entries_by_slot
from graders.verdict import Verdict

LONGEST = 20_000  # characters of an answer
MOST_FREE = 30  # unreadable or repeated answers that are kept for a part; they cost nothing, so they need a limit
TOO_LONG = Verdict("invalid", Fraction(0), "too-long", f"An answer may have at most {LONGEST:,} characters.")

Result = Literal[
    "marked", "repeated", "blank", "invalid", "no-attempts", "closed", "reissued", "unknown-label", "readable"
]


@dataclass(frozen=True, slots=True)
class Outcome:
    label: str
    text: str
    result: Result
    message: str = ""
    reading: str = ""
    verdict: Verdict | None = None
    attempts_left: int | None = None  # None if there is no limit
    number: int | None = None  # of the stored attempt


@dataclass(frozen=True, slots=True)
class Given:
    """One answer, and what its label means on the sheet that it was written on."""

    label: str
    text: str
    place: Place | None


@dataclass(frozen=True, slots=True)
class Unmarked:
    """An answer that the rules allow, and all that marking it needs."""

    given: Given
    instance: str
    part: str
    text: str
    earlier: Earlier
    same: Answered | None  # the same answer, given before


def on_sheet(sheet: Issued, answers: Mapping[str, str]) -> list[Given]:
    """Answers in the sheet's order, so that a part is taken before those that follow from it."""
    given = []
    for label, text in answers.items():
        place = locate(sheet, label)
        if place and place.index is not None:
            given.append(Given(place.label, storable(text), place))
        else:
            given.append(Given(storable(label), storable(text), None))
    return sorted(given, key=lambda each: (each.place.number, each.place.index) if each.place else (10**6, 0))


def instances_needed(record: Record, given: Iterable[Given]) -> set[str]:
    return {record.instance(each.place.slot.origin) for each in given if each.place and each.text.strip()}


def earlier_answers(assignment: Assignment, record: Record, place: Place) -> Earlier:
    """Only answers that were taken are followed through from, never one that was refused or merely previewed."""
    return tuple(
        (part.name, answered.text)
        for part in place.slot.parts[: place.index]
        if (answered := rules.follows_from(assignment, record.answers_to(place.slot, part.name)))
    )


class Desk:
    """Takes a student's answers at one time, and adds those that count to the record."""

    def __init__(
        self,
        assignment: Assignment,
        record: Record,
        markers: Mapping[str, Marker],
        *,
        at: datetime,
        handed_in: datetime | None,
        source: str = "",
        by: str = "",
        waive: bool = False,
    ) -> None:
        """With `waive`, staff have accepted the answers although they are late, surplus or to a replaced problem."""
        self.assignment, self.record, self.markers = assignment, record, markers
        self.at, self.handed_in, self.source, self.by, self.waive = at, handed_in, source, by, waive
        self.entries = entries_by_slot(assignment, record)
        self.closed = rules.closed_because(assignment, record, handed_in) if handed_in else None

    def take(self, given: Given) -> Outcome:
        if isinstance(step := self.begin(given), Outcome):
            return step
        return self.finish(step, self.markers[step.instance].mark(step.part, step.text, step.earlier))

    def begin(self, given: Given) -> Outcome | Unmarked:
        """What becomes of an answer or, if that takes a verdict, what to mark and then `finish` with."""
        place, text = given.place, given.text.strip()
        if place is None:
            return Outcome(given.label, given.text, "unknown-label", f"The sheet has no part {given.label[:40]}.")
        if not text:
            return self._outcome(given, "blank", "No answer was given.")
        part = place.parts[0].name
        previous = self.record.answers_to(place.slot, part)
        same = next((each for each in reversed(previous) if text in (each.attempt.text.strip(), each.text)), None)
        if same and not (same.valid or same.final or same.attempt.source):
            same = None  # it was unreadable online, but its problem may have been mended, or it now comes on paper
        if refusal := self._refusal(place):
            if same and same.valid:  # a retry after a dropped connection still learns its verdict
                return self._outcome(given, "repeated", _REPEATED, same)
            if refusal[0] != "no-attempts" or not same:
                return self._outcome(given, *refusal)
        if same and not same.valid:
            return self._outcome(given, "invalid", same.verdict.feedback, same)

        earlier = earlier_answers(self.assignment, self.record, place)
        if same and (same.final or same.earlier == earlier):
            return self._repeat(given, same, same.text, same.verdict, earlier)
        text = same.text if same else given.text
        step = Unmarked(given, self.record.instance(place.slot.origin), part, text, earlier, same)
        return self.finish(step, TOO_LONG) if len(text) > LONGEST else step

    def finish(self, step: Unmarked, verdict: Verdict) -> Outcome:
        given, text, earlier, same = step.given, step.text, step.earlier, step.same
        assert given.place
        previous = self.record.answers_to(given.place.slot, step.part)
        if verdict.status == "invalid":
            alike = (old for old in previous if (old.text.strip(), old.verdict) == (text.strip(), verdict))
            kept = None if self.source else next(alike, None)  # on paper it has yet to be put before a person
            if not kept and self._has_room(previous):
                kept = self._add(given, text[:LONGEST], verdict, ())
            return self._outcome(given, "invalid", verdict.feedback, kept, verdict)
        if not same and verdict.reading:  # the same answer, spelt another way
            same = next((old for old in previous[::-1] if old.valid and old.verdict.reading == verdict.reading), None)
        if same:
            return self._repeat(given, same, text, verdict, earlier)
        return self._outcome(given, "marked", "", self._add(given, text, verdict, earlier))

    def _refusal(self, place: Place) -> tuple[Result, str] | None:
        if self.waive:
            return None
        if self.closed:
            return "closed", self.closed
        line = self.record.lineage.get(place.slot.name)
        if not line or line[-1].origin != place.slot.origin:
            return "reissued", "This problem has been reissued with other numbers, on a new sheet."
        if self._left(place) == 0:
            return "no-attempts", "No attempts are left for this part."
        return None

    def _repeat(self, given: Given, same: Answered, text: str, verdict: Verdict, earlier: Earlier) -> Outcome:
        """A repeat is stored only where it matters: it now follows through, or is to be the last answer again."""
        assert given.place
        previous = self.record.answers_to(given.place.slot, same.attempt.part)
        gains = not same.final and verdict.score > same.verdict.score
        last = next(each for each in reversed(previous) if each.valid)
        matters = gains or (self.assignment.score == "last" and same is not last)
        if (matters and self._has_room(previous)) or self._may_gain_unseen(same, earlier):
            best = (verdict, earlier) if gains else (same.verdict, same.earlier)
            same = self._add(given, text, *best, repeat=True, tried=earlier)
        return self._outcome(given, "repeated", _REPEATED, same)

    def _may_gain_unseen(self, same: Answered, earlier: Earlier) -> bool:
        """Such a repeat is stored whether it gains or not, or a new receipt would give away a withheld verdict."""
        if self.source or same.final or rules.feedback_is_out(self.assignment, self.record, self.at):
            return False
        return earlier != (same.attempt.earlier if same.attempt.tried is None else same.attempt.tried)

    def _has_room(self, previous: list[Answered]) -> bool:
        return bool(self.source) or sum(not each.uses for each in previous) < MOST_FREE

    def _add(
        self,
        given: Given,
        text: str,
        verdict: Verdict,
        earlier: Earlier,
        *,
        repeat: bool = False,
        tried: Earlier | None = None,
    ) -> Answered:
        assert given.place
        slot, part = given.place.slot, given.place.parts[0].name
        self.record.add(
            Attempt(
                at=self.at,
                by=self.by,
                origin=slot.origin,
                part=part,
                label=given.label,
                text=text,
                verdict=verdict,
                handed_in=self.handed_in,
                earlier=earlier,
                source=self.source,
                repeat=repeat,
                tried=tried,
            )
        )
        return self.record.answers_to(slot, part)[-1]

    def _left(self, place: Place) -> int | None:
        entry = self.entries.get(place.slot.name)
        return rules.attempts_left(self.assignment, entry, self.record, place.slot, place.parts[0])

    def _outcome(
        self,
        given: Given,
        result: Result,
        message: str,
        answered: Answered | None = None,
        verdict: Verdict | None = None,
    ) -> Outcome:
        assert given.place
        verdict = answered.verdict if answered else verdict
        reading, number = verdict.reading if verdict else "", answered.number if answered else None
        return Outcome(given.label, given.text, result, message, reading, verdict, self._left(given.place), number)


_REPEATED = "This answer was given before, so it uses no attempt."
