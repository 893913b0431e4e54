"""A person's decision on an item of the review queue."""

from dataclasses import replace
from fractions import Fraction
from itertools import chain
from string import ascii_lowercase

from exgen.course.answering import earlier_answers
from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.events import Attempt, Remarked, storable
from exgen.course.folder import Course
from exgen.course.instances import load_instances, marker_of
from exgen.course.ledger import Change, read_record, retrying, save
from exgen.course.papers import Grader
from exgen.course.records import BY_HAND, Place
from exgen.course.reviews import STAND_INS, Review, review
from exgen.course.scores import score_of
from exgen.course.sheets import shares
from exgen.course.slips import follow_again
from exgen.course.students import student as find_student
from exgen.errors import ExgenError
from exgen.problems.shown import Prompt, Question
from exgen.rendering.labels import show_points
from graders.verdict import Status, Verdict

# What can be done about each reason; anything may also be dismissed.
REMEDIES = {
    "unknown-student": "--student ID",
    "left": "--accept, or --student ID",
    "wrong-sheet": "--student ID, or --sheet CODE|first|latest",
    "no-sheet": "--sheet CODE|first|latest, or --student ID",
    "which-sheet": "--sheet CODE|first|latest",
    "no-version": "--version LETTER, or --sheet latest for a sheet of the student's own",
    "wrong-version": "--version LETTER, or --accept to drop the marks for the other version",
    "out-of-order": "--accept to take it as the later one; or `exgen withdraw` both, and grade them in order",
    "closed": "--accept",
    "no-attempts": "--accept",
    "reissued": "--accept",
    "unknown-label": "--part LABEL",
    "bad-mark": "--mark POINTS, or --part LABEL",
    "doubtful": "--retype ANSWER, or --accept to mark it as shown, adding --version or --student if one is wrong",
    "unreadable-file": "mend the file and grade it again, then --dismiss",
}


def remedy(item: Review) -> str:
    return "--retype ANSWER, or --mark POINTS" if item.paper is None else REMEDIES[item.reason]


def asked(course: Course, item: Review) -> tuple[Question, Prompt, str, Fraction]:
    """For deciding on an answer: its problem and part, the key or marking guide, and the part's points."""
    assert item.student and item.attempt is not None
    record = read_record(course, item.assignment, item.student)
    attempt = record.events[item.attempt]
    assert isinstance(attempt, Attempt)
    [stored] = load_instances(course, [record.instance(attempt.origin)]).values()
    parts = score_of(course.assignment(item.assignment, lenient=True), record).parts
    points = (part.out_of for part in parts if (part.problem, part.part) == (stored.problem, attempt.part))
    prompt = next(prompt for prompt in stored.question.parts if prompt.name == attempt.part)
    exact = (part.out_of for part in parts if (part.instance, part.part) == (stored.id, attempt.part))
    return stored.question, prompt, stored.keys[attempt.part], next(chain(exact, points), Fraction(0))


def settle(
    course: Course,
    id: int,
    *,
    by: str,
    note: str = "",
    feedback: str = "",
    student: str | None = None,
    sheet: str | None = None,
    version: str | None = None,
    label: str | None = None,
    accept: bool = False,
    text: str | None = None,
    points: Fraction | None = None,
    dismiss: bool = False,
) -> str:
    """Settle one item, and say what came of it."""
    note = storable(note)
    about_paper = accept or any(each is not None for each in (student, sheet, version, label))
    if (text is not None) + (points is not None) + dismiss > 1 or (dismiss and about_paper):
        raise ExgenError("Do one thing with an item: retype it, give it a mark or dismiss it.")

    def decide_and_save() -> str:
        item = review(course, id)
        if item.settled:
            raise ExgenError(f"Item {id} is settled already: {item.settled}")
        assignment = course.assignment(item.assignment, lenient=True)
        paper = item.paper
        one_mark = item.reason == "bad-mark" and points is not None
        if paper is None and not about_paper and (dismiss or text is not None or points is not None):
            return _settle_answer(course, assignment, item, text, points, by, note, storable(feedback))
        if paper and dismiss:
            save(course, [], Change(settled={item.subject: _signed("dismissed", by, note)}))
            return "Dismissed."
        one_answer = len(paper.answers) + len(paper.marks) == 1 if paper else False
        doubtful = item.reason == "doubtful"
        retyped = storable(text) if text is not None and doubtful and one_answer else None
        misplaced = (
            (text is not None and not retyped) or (points is not None and not one_mark) or (label and not one_answer)
        )
        if paper is None or misplaced or not (about_paper or one_mark or retyped):
            raise ExgenError(f"Item {id} is {item.reason}. Settle it with {remedy(item)}; or --dismiss it.")
        paper = replace(
            paper,
            student=(find_student(course, student).id,) if student else paper.student,
            sheet=sheet or ("" if version else paper.sheet),
            version=version or ("" if sheet and sheet.lower() not in STAND_INS else paper.version),
            needs_code=paper.needs_code and not version,
            answers={label or old: retyped or answer for old, answer in paper.answers.items()},
            marks={label or old: str(points) if one_mark else mark for old, mark in paper.marks.items()},
            trouble="" if doubtful and (accept or retyped) else paper.trouble,
        )
        grader = Grader(course, assignment, by)
        grader.begin([paper])
        # To be legible, or to have its place among a student's hand-ins, does not make a paper on time.
        marked = grader.mark(paper, waive=accept and not doubtful and item.reason != "out-of-order")
        if again := next((case for case in grader.change.cases.values() if case.reason == item.reason), None):
            raise ExgenError(f"{again.message} Settle item {id} with {remedy(item)}; or --dismiss it.")
        grader.change.settled[item.subject] = _signed(f"marked for {marked.student}", by, note)
        grader.save()
        more = f" It leaves {marked.reviews} more to review." if marked.reviews else ""
        return f"Marked for {marked.student}.{more}"

    return retrying(decide_and_save)


def _signed(what: str, by: str, note: str) -> str:
    return f"{what} by {by} at {now():%Y-%m-%d %H:%M} UTC. {note}".strip().replace("\0", "")


def _settle_answer(
    course: Course,
    assignment: Assignment,
    item: Review,
    text: str | None,
    points: Fraction | None,
    by: str,
    note: str,
    feedback: str,
) -> str:
    assert item.student and item.attempt is not None
    record = read_record(course, assignment.name, item.student)
    answered = record.waiting().get(item.attempt)
    if answered is None:
        raise ExgenError(f"Item {item.id} has just been settled by someone else.")
    attempt = answered.attempt
    slot = next(slot for line in record.lineage.values() for slot in line if slot.origin == attempt.origin)
    index = [part.name for part in slot.parts].index(attempt.part)
    place = Place(int(attempt.label.rstrip(ascii_lowercase)), slot, index)
    remark = Remarked(at=now(), by=by, note=note, attempt=answered.number, verdict=answered.verdict, final=True)
    if text is not None:
        earlier = earlier_answers(assignment, record, place)
        verdict = marker_of(course, record.instance(slot.origin)).mark(attempt.part, storable(text), earlier)
        if verdict.status in ("invalid", "review"):
            raise ExgenError(f"That cannot be marked either. {verdict.feedback} Retype it again, or give a --mark.")
        record.add(replace(remark, verdict=verdict, retyped=storable(text), earlier=earlier, final=False))
        follow_again(course, assignment, record, place, by)
        outcome = f"Read as {verdict.reading}: {verdict.status}."
    elif points is not None:
        share = shares(assignment, record, place, points)[attempt.part]
        status: Status = "correct" if share == 1 else "partial" if share else "incorrect"
        record.add(replace(remark, verdict=Verdict(status, share, BY_HAND, feedback, answered.verdict.reading)))
        outcome = f"Gave {show_points(points)} for {attempt.label}."
    else:
        feedback = feedback or "Staff set this answer aside."
        record.add(replace(remark, verdict=Verdict("invalid", Fraction(0), "dismissed", feedback)))
        outcome = "Dismissed. It earns nothing and uses no attempt."
    save(course, [record])
    return outcome
