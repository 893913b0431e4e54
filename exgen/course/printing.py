"""Writing a class's sheets, keys and blank answers files."""

import os
import re
import unicodedata
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from exgen.course import sheets
from exgen.course.answer_file import blank_answers, read_answers
from exgen.course.assignments import Assignment
from exgen.course.clock import show_time
from exgen.course.folder import Course
from exgen.course.issuing import issue_all, issue_versions
from exgen.course.students import students
from exgen.errors import ExgenError
from exgen.problems.shown import Solution
from exgen.rendering import to_text
from exgen.rendering.documents import Document, Item, Mark, Printer, Sheet
from exgen.rendering.fonts import MissingGlyph
from exgen.saving import replacing, save

_UNSAFE = re.compile(r"[^\w@+.-]|^[.-]|\.$")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)|version-", re.IGNORECASE)  # by Windows, and by us
_LONGEST_STEM = 50  # characters, which in UTF-8 stay under a file name's 255 bytes


@dataclass(frozen=True, slots=True)
class Job:
    document: Document
    sheet: Sheet
    folder: Path
    stem: str


@dataclass(frozen=True, slots=True)
class Printed:
    job: Job
    path: Path
    trouble: str = ""  # why the file was not written


@dataclass(slots=True)
class Built:
    out: Path
    keys: Path
    sheets: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)  # answers files that somebody had typed in
    troubles: dict[str, str] = field(default_factory=dict)  # by student or version
    merged: Path | None = None


def printer_for(course: Course, format: str = "pdf", *, paper: str | None = None, large: bool = False) -> Printer:
    return Printer(format, paper or course.settings.paper, large, course.root / "templates")


def printable(
    course: Course,
    sheet: sheets.Sheet,
    name: str = "",
    solutions: Sequence[Solution] | None = None,
    marks: Mapping[str, Mark] = {},
) -> Sheet:
    """An issued sheet as a printer takes it. `marks` is by label."""
    items = []
    for index, problem in enumerate(sheet.problems):
        parts = zip(problem.labels, problem.question.parts, strict=True)
        marked = {part.name: marks[label] for label, part in parts if label in marks}
        items.append(Item(problem.question, solutions[index] if solutions else None, marked))
    return Sheet(
        sheet.title,
        tuple(items),
        course=course.title,
        name=name,
        student=sheet.student or "",
        version=sheet.version or "",
        code=sheet.code,
        due=show_time(sheet.due, course.zone) if sheet.due else "",
        instructions=sheet.instructions,
    )


def file_stems(course: Course) -> dict[str, str]:
    """Each student's id as a file name that is safe, and theirs alone, on every system. Most ids stay as they are."""

    def folded(id: str) -> str:
        return unicodedata.normalize("NFC", id).casefold()

    ids = [student.id for student in students(course, everyone=True)]
    uses = Counter(map(folded, ids))
    stems = {}
    for id in ids:
        stem = "_" * bool(_RESERVED.match(id)) + _UNSAFE.sub("_", id)
        plain = stem == id and len(id) <= _LONGEST_STEM and uses[folded(id)] == 1
        stems[id] = id if plain else f"{stem[:_LONGEST_STEM]}~{sha256(id.encode()).hexdigest()[:8]}"
    return stems


def print_all(printer: Printer, jobs: Iterable[Job]) -> Iterator[Printed]:
    """Write each document, reporting in order. One that needs a missing font does not stop the rest."""

    def write(job: Job) -> Printed:
        path = job.folder / (job.stem + printer.suffix)
        try:
            for name, content in printer.files(job.document, job.sheet, job.stem).items():
                save(job.folder / name, content)
        except MissingGlyph as error:
            return Printed(job, path, str(error))
        return Printed(job, path)

    if printer.format != "pdf":
        yield from map(write, jobs)
        return
    # Typst works outside the interpreter's lock, so threads use the cores, with no process to start or leave behind.
    workers = min(os.cpu_count() or 1, 8)
    with ThreadPoolExecutor(workers) as pool:
        waiting: deque[Future[Printed]] = deque()
        for job in jobs:
            waiting.append(pool.submit(write, job))
            if len(waiting) > 4 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def build(
    course: Course,
    assignment: Assignment,
    out: Path | None = None,
    keys: Path | None = None,
    *,
    printer: Printer | None = None,
    versions: int | None = None,
    only: Sequence[str] = (),
    merge: Path | None = None,
    progress: Callable[[Iterable[Printed], int], Iterable[Printed]] = lambda items, total: items,
) -> Built:
    """Issue and write a sheet and a key for each student (or `only` those ids), or for so many exam versions."""
    printer = printer or printer_for(course)
    built = Built(out or course.root / "sheets" / assignment.name, keys or course.root / "keys" / assignment.name)
    if built.keys.resolve().is_relative_to(built.out.resolve()):
        raise ExgenError(f"The keys would be inside {built.out}, which goes to students. Name another folder for one.")
    names = {student.id: student.name for student in students(course) if not only or student.id in only}
    if absent := set(only) - names.keys():
        raise ExgenError(f"{min(absent)} is not on the course's roster.")
    if not (versions or names):
        raise ExgenError("The roster is empty. Run `exgen roster import FILE`, or build exam papers with --versions.")
    for folder in (built.out, built.keys, *([merge.parent] if merge else [])):
        folder.mkdir(parents=True, exist_ok=True)
    issued = issue_versions(course, assignment, versions) if versions else issue_all(course, assignment, names)
    stems = file_stems(course)

    def jobs() -> Iterator[Job]:
        for each in issued:
            id = each.sheet.student
            stem = stems[id] if id else f"version-{each.sheet.version}"
            if _holds_work(answers := built.out / f"{stem}.answers.txt"):
                built.kept.append(answers)
            else:
                save(answers, answers_text(each.sheet).encode())
            save(built.keys / f"{stem}.key.txt", _key_text(each).encode())
            sheet = printable(course, each.sheet, names[id] if id else "", each.solutions)
            yield Job("sheet", sheet, built.out, stem)
            yield Job("key", sheet, built.keys, stem)

    for done in progress(print_all(printer, jobs()), 2 * (versions or len(names))):
        if done.trouble:
            built.troubles[done.job.sheet.student or done.job.stem] = done.trouble
        elif done.job.document == "sheet":
            built.sheets.append(done.path)
    if merge and not built.troubles:  # a pile that quietly lacks a student is worse than none
        from exgen.rendering.merging import merge_pdfs

        with replacing(merge) as draft:
            merge_pdfs(built.sheets, draft)
        built.merged = merge
    return built


def answers_text(sheet: sheets.Sheet) -> str:
    """The blank answers file that goes with a sheet."""
    prompts = {
        label: replace(part, text=to_text(part.text))
        for problem in sheet.problems
        for label, part in zip(problem.labels, problem.question.parts, strict=True)
    }
    return blank_answers(sheet.student or "", sheet.assignment, sheet.code, prompts)


def _key_text(keyed: sheets.KeyedSheet) -> str:
    """An answers file with every answer right."""
    sheet = keyed.sheet
    lines = [f"student: {sheet.student or ''}", f"assignment: {sheet.assignment}", f"sheet: {sheet.code}"]
    for problem, solution in zip(sheet.problems, keyed.solutions, strict=True):
        for label, part, key in zip(problem.labels, problem.question.parts, solution.keys, strict=True):
            # A line of a marking guide could be taken for the next label.
            lines.append(f"{label}: {' '.join(key.typed.split()) if part.kind == 'manual' else key.typed}")
    return "\n".join(lines) + "\n"


def _holds_work(path: Path) -> bool:
    try:
        return read_answers(path).filled
    except FileNotFoundError:
        return False
    except ExgenError:  # not what we wrote, so somebody's work
        return True
