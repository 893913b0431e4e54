"""Every student's score on every assignment."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.course.ledger import revisions
from exgen.course.people import some
from exgen.course.reviews import reviews
from exgen.course.scores import Score, scores
from exgen.course.students import Student, students
from exgen.course.tables import safe_csv
from exgen.rendering.labels import show_points, total


@dataclass(frozen=True, slots=True)
class Grade:
    score: Fraction | None  # None for work that is absent or excused; a blank paper scores 0
    out_of: Fraction
    excused: bool = False
    waiting: int = 0  # things in review, so that the score may yet rise
    unasked: bool = False  # it is out of a total with problems that were never on the student's sheet

    def __str__(self) -> str:
        shown = "excused" if self.excused else "-" if self.score is None else show_points(self.score)
        return shown + "*" * bool(self.waiting)


@dataclass(frozen=True, slots=True)
class Gradebook:
    students: Sequence[Student]
    assignments: Sequence[Assignment]
    grades: Mapping[str, Mapping[str, Grade]]  # by assignment, then student

    def row(self, student: Student) -> list[Grade]:
        return [self.grades[assignment.name][student.id] for assignment in self.assignments]

    def warnings(self) -> Iterator[str]:
        for name, grades in self.grades.items():
            if ids := [id for id, grade in grades.items() if grade.unasked]:
                yield (
                    f"{name} now lists a problem that was not on the sheet of {some(ids)}, for whom it counts as 0. "
                    f"Undo that edit, or hand it out with `exgen build {name}`."
                )

    def table(self) -> tuple[list[str], list[list[str]]]:
        """A header and rows for people to read. A star marks a score that waits for review."""
        header = ["id", "name", *(f"{each.name} /{show_points(each.out_of)}" for each in self.assignments)]
        return header, [[student.id, student.name, *map(str, self.row(student))] for student in self.students]

    def json(self) -> list[dict[str, object]]:
        return [
            {
                "id": student.id,
                "name": student.name,
                "scores": {
                    assignment.name: {"score": number(grade.score), "out_of": number(grade.out_of)}
                    | ({"excused": True} if grade.excused else {})
                    | ({"waiting": grade.waiting} if grade.waiting else {})
                    for assignment, grade in zip(self.assignments, self.row(student), strict=True)
                },
            }
            for student in self.students
        ]

    def csv(self) -> str:
        def cells(student: Student) -> Iterator[str | float | None]:
            yield from (student.id, student.name, student.login, student.email)
            for grade in self.row(student):
                yield from ("excused" if grade.excused else number(grade.score), number(grade.out_of))

        scored = [title for each in self.assignments for title in (each.name, f"{each.name} out of")]
        return safe_csv([["id", "name", "login", "email", *scored], *(list(cells(each)) for each in self.students)])


# By assignment's name: the rules that its grades were worked out under, and each with its student's revision then.
Known = dict[str, tuple[Assignment, Mapping[str, tuple[int, Grade]]]]


def gradebook(course: Course, names: Iterable[str] = (), known: Known | None = None) -> Gradebook:
    """The class's grades on the assignments named, or on all. Whoever asks again and again keeps a `known` to pass."""
    assignments = [course.assignment(name, lenient=True) for name in dict.fromkeys(names)] or course.assignments()
    people = students(course)
    ids, known = [person.id for person in people], {} if known is None else known
    return Gradebook(people, assignments, {each.name: _grades(course, each, ids, known) for each in assignments})


def _grades(course: Course, assignment: Assignment, ids: list[str], known: Known) -> dict[str, Grade]:
    latest = revisions(course, assignment.name)  # before the records, so that no grade is older than its revision
    rules, before = known.get(assignment.name, (None, {}))
    kept = before.items() if rules == assignment else ()
    grades = {id: grade for id, (revision, grade) in kept if revision == latest.get(id, 0)}
    grades |= {each.student: _grade(each) for each in scores(course, assignment, (i for i in ids if i not in grades))}
    known[assignment.name] = assignment, {id: (latest.get(id, 0), grade) for id, grade in grades.items()}
    for id, count in Counter(review.student for review in reviews(course, assignment.name)).items():
        if id in grades and count > grades[id].waiting:  # papers, which are in no record yet
            grades[id] = replace(grades[id], waiting=count)
    return {id: grades[id] for id in ids}


def number(value: Fraction | None) -> float | None:
    """Points as JSON and spreadsheets take them."""
    if value is None:
        return None
    return int(value) if value.denominator == 1 else round(float(value), 6)


def _grade(score: Score) -> Grade:
    marked = score.points is not None and not score.overridden
    unasked = marked and total(part.out_of for part in score.parts) < score.out_of
    return Grade(score.points, score.out_of, score.state == "excused", score.waiting, unasked)
