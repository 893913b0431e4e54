"""For staff: exactly what a student saw, typed and scored, and why."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from exgen.course import events, rules
from exgen.course.assignments import Assignment
from exgen.course.clock import show_time
from exgen.course.folder import Course
from exgen.course.instances import Stored, load_instances
from exgen.course.ledger import read_record
from exgen.course.records import Record
from exgen.course.scores import Score, score_of
from exgen.course.submitting import receipt_code
from exgen.problems.shown import Question
from exgen.rendering.labels import part_label, show_points
from graders.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Shown:
    """One problem as it stood at some time, with the keys that it was marked by."""

    number: int
    sheet: str
    since: datetime
    question: Question
    keys: dict[str, str]  # by label
    exgen: str


@dataclass(frozen=True, slots=True)
class Step:
    at: datetime
    kind: str
    summary: str  # plain text, which may quote the student
    by: str
    note: str
    label: str = ""
    text: str = ""  # as typed
    verdict: Verdict | None = None
    receipt: str = ""


@dataclass(frozen=True, slots=True)
class History:
    shown: tuple[Shown, ...]
    steps: tuple[Step, ...]
    score: Score


def history(course: Course, assignment: Assignment, student: str) -> History:
    record = read_record(course, assignment.name, student)
    ids = [slot.origin for event in record.events if isinstance(event, events.Issued) for slot in event.slots]
    ids += [event.instance for event in record.events if isinstance(event, events.Rekeyed)]
    instances = load_instances(course, ids)
    then, steps = Record(assignment.name, student), []
    shown: dict[tuple[str, int], Shown] = {}
    for number, event in enumerate(record.events):
        label, summary = _describe(assignment, record, then, event, instances)
        attempt = event if isinstance(event, events.Attempt) else None
        verdict = event.verdict if isinstance(event, events.Attempt | events.Remarked) else None
        text, receipt = (attempt.text, receipt_code(course, record, number)) if attempt else ("", "")
        kind = type(event).__name__.lower()
        steps.append(Step(event.at, kind, summary, event.by, event.note, label, text, verdict, receipt))
        then.add(event)
        if isinstance(event, events.Issued | events.Rekeyed):
            for id, each in _shown(then, event.at, instances):
                shown.setdefault((id, each.number), each)
    return History(tuple(shown.values()), tuple(steps), score_of(assignment, record))


def _shown(record: Record, at: datetime, instances: dict[str, Stored]) -> Iterator[tuple[str, Shown]]:
    assert record.sheet
    for number, slot in enumerate(record.sheet.slots, 1):
        stored = instances[record.instance(slot.origin)]
        keys = {part_label(number, index): stored.keys[part.name] for index, part in enumerate(slot.parts)}
        yield stored.id, Shown(number, record.sheet.code, at, stored.question, keys, stored.exgen)


def _describe(
    assignment: Assignment, record: Record, then: Record, event: events.Event, instances: dict[str, Stored]
) -> tuple[str, str]:
    """The label that an event concerns, and what happened. `then` is the record just before it."""
    match event:
        case events.Issued():
            version = f", version {event.version}" if event.version else ""
            return "", f"Sheet {event.code}{version}: {', '.join(slot.problem for slot in event.slots)}"
        case events.Rekeyed():
            old, new = instances[then.instance(event.origin)], instances[event.instance]
            changes = [f"{p}: {key} to {new.keys[p]}" for p, key in old.keys.items() if new.keys.get(p, key) != key]
            return "", f"{new.problem} was corrected; " + (f"key {'; '.join(changes)}" if changes else "same keys")
        case events.HandedIn():
            time = f" at {show_time(event.handed_in, assignment.zone)}" if event.handed_in else ""
            return "", f"Handed in {event.source}{time}"
        case events.Withdrawn():
            gone = [record.events[number] for number in event.numbers]
            names = [each.source for each in gone if isinstance(each, events.HandedIn)]
            cells = [f"{each.label} {each.text!r}" for each in gone if isinstance(each, events.Attempt)]
            return "", f"Withdrawn: {', '.join(dict.fromkeys(names or cells))}"
        case events.Attempt():
            cost = 1 - rules.late_factor(assignment, record, event.handed_in)
            late = f" Late, which costs {show_points(Fraction(100 * cost))}%." if cost else ""
            again = " Given before, so it uses no attempt." if event.repeat else ""
            return event.label, f"Typed {event.text!r}: {_verdict(event.verdict)}{late}{again}"
        case events.Remarked():
            before = then.answer(event.attempt)
            how = f"retyped as {event.retyped!r}" if event.retyped else "decided" if event.final else "re-marked"
            return (
                before.attempt.label,
                f"{before.text!r} was {before.verdict.status}; {how}: {_verdict(event.verdict)}",
            )
        case events.Overridden(mark=None):
            return _label(then, event.slot, event.part), "Override removed"
        case events.Overridden(mark=Fraction() as mark):
            given = f"{show_points(100 * mark)}% of the part" if event.slot else f"{show_points(mark)} in all"
            return _label(then, event.slot, event.part), f"Set by hand to {given}"
        case events.Extended():
            return "", f"Due {show_time(event.due, assignment.zone)}" if event.due else "Extension removed"
        case events.Allowed():
            return _label(then, event.slot, event.part), f"Extra attempts: {event.attempts}"
        case events.Excused():
            return "", "Excused" if event.excused else "No longer excused"
    return "", type(event).__name__


def _verdict(verdict: Verdict) -> str:
    facts = [f"read as {verdict.reading}"] if verdict.reading else []
    facts += [f"{show_points(100 * verdict.score)}%"] if verdict.status == "partial" else []
    facts += [verdict.code] if verdict.code != verdict.status else []
    facts += [f"evidence: {verdict.evidence}"] if verdict.evidence != "none" else []
    detail = f" ({', '.join(facts)})" if facts else ""
    return f"{verdict.status}{detail}. {verdict.feedback}".strip()


def _label(record: Record, name: str | None, part: str | None) -> str:
    for number, slot in enumerate(record.sheet.slots if record.sheet else (), 1):
        if slot.name == name:
            parts = [each.name for each in slot.parts]
            return part_label(number, parts.index(part)) if part in parts else str(number)
    return name or ""
