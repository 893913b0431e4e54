"""Each student's feedback sheet: what they answered, how it was read and what it earned."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.course.printing import Job, Printed, file_stems, print_all, printable, printer_for
from exgen.course.reviews import reviews
from exgen.course.students import students
from exgen.course.work import PartWork, all_work
from exgen.rendering.documents import Mark


def write_feedback(
    course: Course, assignment: Assignment, ids: Iterable[str], folder: Path, format: str = "html"
) -> Iterator[Printed]:
    """A sheet for each of these students who has handed in. It holds solutions only once they are released."""
    names = {student.id: student.name for student in students(course, everyone=True)}
    stems, printer = file_stems(course), printer_for(course, format)
    queue = reviews(course, assignment.name)
    waiting = {review.student for review in queue}
    held = {
        (review.student, label): text
        for review in queue
        if review.paper
        for label, text in review.paper.answers.items()
        if text
    }

    def jobs() -> Iterator[Job]:
        for work in all_work(course, assignment, ids, marked=True):
            id, total = work.sheet.student or "", work.standing.points
            if total is None:  # excused or withdrawn since, so an earlier sheet would show a mark that is gone
                (folder / (stems[id] + printer.suffix)).unlink(missing_ok=True)
                continue
            marks = {label: _mark(part, held.get((id, label), "")) for label, part in work.parts.items()}
            sheet = printable(course, work.sheet, names[id], work.solutions, marks)
            notes = ["Staff have set the total by hand."] if total != sheet.earned else []
            notes += ["Staff have yet to look at some of your work, so the total may rise."] if id in waiting else []
            yield Job("feedback", replace(sheet, score=total, note=" ".join(notes)), folder, stems[id])

    return print_all(printer, jobs())


def _mark(part: PartWork, held: str) -> Mark:
    """`held` is an answer that is still in review with its file, and so is not yet an attempt."""
    if not part.answers:
        return Mark(held, status="review" if held else "", score=part.points, note=part.note)
    seen = next((each for each in part.answers if each.counted), part.answers[-1])
    reading = seen.reading if seen.reading != seen.text.strip() else ""
    if seen.verdict is None:
        return Mark(seen.text, reading)
    late = part.points is not None and part.points < seen.verdict.score * part.out_of
    note = part.note or ("Reduced for lateness." if late else "")
    return Mark(seen.text, reading, seen.verdict.status, seen.verdict.feedback, part.points, note)
