"""From handed-in files to stored marks, with an account of what happened to each."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields

from exgen.course.assignments import Assignment
from exgen.course.clock import now
from exgen.course.folder import Course
from exgen.course.handins import Collected
from exgen.course.papers import Marked
from exgen.course.people import some
from exgen.course.reviews import Review, reviews
from exgen.course.scores import scores


@dataclass(frozen=True, slots=True)
class Summary:
    marked: int  # files and rows
    unchanged: int  # those that had been given before
    unmarked: int  # those of which nothing could be marked
    answers: dict[str, int]  # the new ones, by what became of them
    students: tuple[str, ...]  # those whose work was among the files
    absent: tuple[str, ...]  # those who have handed in nothing so far
    review: tuple[Review, ...]  # all that waits, from these files or earlier
    refused: tuple[str, ...]
    notes: tuple[str, ...]

    def json(self) -> dict[str, object]:
        shown = ("id", "reason", "student", "source", "label", "text", "message")
        review = [{name: getattr(item, name) for name in shown} for item in self.review]
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"review": review}


def summarise(course: Course, assignment: Assignment, found: Collected, results: Iterable[Marked]) -> Summary:
    """Run through `results`, which is `mark_papers` on what was found."""
    sources: dict[str, str] = {}
    answers = Counter[str]()
    papers = Counter[str]()
    handed_in: dict[str, None] = {}
    corrected, other_time, untimed = [], [], False
    for each in results:
        corrected += [each.student or ""] if each.corrected else []
        other_time += [each.paper.source] if each.other_time else []
        untimed |= each.result == "marked" and each.paper.at is None
        sources.setdefault(each.paper.source, each.result)  # a file's doubtful answers come after the rest of it
        if each.student and each.result != "review":
            handed_in[each.student] = None
            papers[each.student] += each.result == "marked"
        for outcome in each.outcomes:
            status = outcome.verdict.status if outcome.result == "marked" and outcome.verdict else outcome.result
            answers["unreadable" if status == "invalid" else status] += 1
    waiting = reviews(course, assignment.name)
    pending = {review.student for review in waiting}
    absent = [s.student for s in scores(course, assignment) if s.state == "absent" and s.student not in pending]
    notes = found.notes.copy()
    if several := [student for student, count in papers.items() if count > 1]:
        notes.append(f"Handed in more than once, each counting as an attempt: {some(several)}.")
    if corrected:
        notes.append(f"Cells that differ from an earlier table's have replaced them, for {some(corrected)}.")
    if other_time:
        notes.append(
            f"Marked before with another time, which stands: {some(other_time)}. "
            "To change it, `exgen withdraw` them and grade them again."
        )
    if untimed and assignment.late and assignment.due and assignment.due < now():
        notes.append("This work was taken as on time. For late work, give --at.")
    counts = Counter(sources.values())
    return Summary(
        counts["marked"],
        counts["unchanged"],
        counts["review"],
        dict(answers.most_common()),
        tuple(handed_in),
        tuple(absent),
        tuple(waiting),
        tuple(found.refused),
        tuple(notes),
    )
