"""What was handed in, as papers for marking. Whatever is in doubt becomes a paper for review, and stops nothing."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from exgen.course import answer_file, tables
from exgen.course.answer_file import parse_answers, plain_text
from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.course.instances import Marker, load_instances, markers
from exgen.course.ledger import each_record, read_versions
from exgen.course.people import list_people, some
from exgen.course.responses import Response, read_responses
from exgen.course.reviews import STAND_INS, Paper
from exgen.course.students import VERSIONS, Directory, Student, describe, identifiers, students, version_letter
from exgen.course.uploads import Upload, uploads
from exgen.errors import ExgenError
from exgen.rendering.labels import part_label

MULTILINE = {"table", "manual", "construction", "set", "list"}
EXCERPT = 20_000

Kinds = Mapping[str, set[str]]
Versions = Mapping[str, Mapping[str, tuple[Marker, str]]]  # by letter and label: the marker, and the part's name


@dataclass(slots=True)
class Collected:
    papers: list[Paper] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # staff's own tables, which they can put right and import again


def collect(
    course: Course,
    assignment: Assignment,
    paths: Iterable[Path],
    *,
    at: datetime | None = None,
    sheet: str = "",
    columns: Mapping[str, str] | None = None,
) -> Collected:
    """`at` is when the work came in, or None for on time. `columns` gives labels to a table's headings.

    `sheet` is "first" or "latest", for rows that name none where students have been issued several.
    """
    directory = Directory(students(course, everyone=True))
    kinds = cache(partial(_kinds, course, assignment, directory.by_id))
    found = Collected()
    unread: list[Paper] = []
    for upload in uploads(paths):
        table = False
        try:
            if upload.fault:
                raise ExgenError(upload.fault)
            if table := upload.named and _is_table(upload):
                if not kinds():
                    raise ExgenError(
                        f"No sheets have been issued to mark against. Run `exgen build {assignment.name}`."
                    )
                responses, left_out = tables.only_fitting(
                    tables.parse_sheets(upload.data, upload.name),
                    lambda sheet: read_responses(list_people(sheet), list(kinds()), columns or {}),
                )
                versions = _versions(course, assignment)
                found.notes += [f"{upload.name}: {note}" for note in (*left_out, *responses.notes)]
                for row in responses.rows:
                    found.papers += () if row.absent else _row_papers(upload.name, row, directory, kinds, versions)
            else:
                found.papers += _file_papers(upload, assignment, directory, kinds)
        except ExgenError as error:
            if table:
                found.refused.append(str(error))
                continue
            owner = _sender(upload, directory) or _named_in(upload, directory)
            content = f"SHA-256 of the file's start: {hashlib.sha256(upload.data).hexdigest()}"
            unread.append(Paper(upload.name, (owner.id,) if owner else (), {}, trouble=str(error), raw=content))
    # Beside its owner's answers file, a document is their working or the sheet itself.
    answered = {owner.id for paper in found.papers if not paper.trouble and (owner := directory.find(*paper.student))}
    beside = [paper.source for paper in unread if answered.intersection(paper.student)]
    if beside:
        found.notes.append(f"Not read, as their owners also handed in answers: {some(beside)}.")
    found.papers += [paper for paper in unread if answered.isdisjoint(paper.student)]
    found.papers = [
        replace(paper, at=at, sheet=paper.sheet if paper.needs_code else paper.sheet or sheet) for paper in found.papers
    ]
    return found


def _is_table(upload: Upload) -> bool:
    if upload.data.startswith(tables.WORKBOOK):
        return not re.search(r"\.(docx?|odt|pages)$", upload.name, re.IGNORECASE)
    if upload.data.startswith(tuple(answer_file.NOT_TEXT)):
        return False
    if re.search(r"\.(csv|tsv|xls)$", upload.name, re.IGNORECASE) and len(upload.data) > answer_file.MAX_BYTES:
        return True
    file = parse_answers(plain_text(upload.data, "It"))
    if file.student or file.sheet:
        return False
    try:
        header = list_people(tables.parse_table(upload.data, upload.name)).header
    except ExgenError:
        header = None
    return bool(header and header.cells[1:]) or upload.name.lower().endswith((".csv", ".tsv"))


def _file_papers(
    upload: Upload, assignment: Assignment, directory: Directory, kinds: Callable[[], Kinds]
) -> Iterator[Paper]:
    text = plain_text(upload.data, "It")
    file = parse_answers(text)
    if not (file.student or file.sheet or file.answers or file.conflicts):
        table = " To grade a table, name it on the command line." if upload.name.lower().endswith(".csv") else ""
        raise ExgenError(f"It has no lines like `1a: ...`.{table}" if text.strip() else "It is empty.")
    sender = _sender(upload, directory)
    guess = sender or _named_in(upload, directory)
    claimed = file.student or (guess.id if guess else "")
    paper = Paper(
        upload.name, (claimed,) if claimed else (), file.answers, sheet=file.sheet, needs_code=True, raw=text[:EXCERPT]
    )
    owner = directory.find(claimed)
    if file.sheet.lower() in STAND_INS:  # only staff may stand these in for a code
        paper = replace(paper, sheet="")
    if mixed := [name for name in ("student", "assignment", "sheet") if name in file.conflicts]:
        yield replace(paper, trouble=f"It gives more than one {mixed[0]}: {', '.join(file.conflicts[mixed[0]])}.")
    elif file.assignment and file.assignment.casefold() != assignment.name.casefold():
        yield replace(paper, trouble=f"It says that it is for {file.assignment}, not {assignment.name}.")
    elif sender and owner and sender != owner:
        yield replace(
            paper, student=(sender.id,), trouble=f"It came from {sender.id}, but says that it is {owner.id}'s."
        )
    else:
        yield from _apart(paper, _broken(file.answers, kinds))
        for label, texts in file.conflicts.items():
            shown = " and ".join(map(repr, texts))
            yield replace(paper, answers={label: texts[-1]}, trouble=f"{label} is answered more than once: {shown}.")
        if file.strays:
            lines = "; ".join(f"line {number}: {line!r}" for number, line in file.strays[:5])
            yield replace(paper, answers={}, trouble=f"Some text belongs to no part ({lines}).")


def _broken(answers: Mapping[str, str], kinds: Callable[[], Kinds]) -> dict[str, str]:
    """Run together, "5" and "-3" on two lines would be marked as 2."""
    return {
        label: f"The answer to {label} runs over several lines."
        for label, text in answers.items()
        if "\n" in text and MULTILINE.isdisjoint(kinds().get(label, ()))
    }


def _apart(paper: Paper, doubts: Mapping[str, str]) -> Iterator[Paper]:
    """The paper without its doubtful answers, and each of those for review."""
    yield replace(paper, answers={label: text for label, text in paper.answers.items() if label not in doubts})
    for label, why in doubts.items():
        yield replace(paper, answers={label: paper.answers[label]}, marks={}, trouble=why)


def _row_papers(
    name: str, row: Response, directory: Directory, kinds: Callable[[], Kinds], versions: Versions
) -> Iterator[Paper]:
    # An LMS's own id is only a number and could be somebody else's student number, so it is looked up here.
    ids = (*identifiers(replace(row.person, lms_id="")), *(each.id for each in directory.matches(row.person)))
    claimed = tuple(dict.fromkeys(ids)) or (describe(row.person),)
    paper = Paper(
        f"{name}:{row.line}", claimed, row.answers, row.marks, row.sheet, row.version, raw=row.raw, typed=row.typed
    )
    if trouble := row.fault or _other_version(row, versions):
        yield replace(paper, trouble=trouble)
        return
    doubts = {
        label: f"A spreadsheet seems to have turned the answer to {label} into {what}: {text}."
        for label, text in row.answers.items()
        if (what := tables.mangled(text))
    }
    yield from _apart(paper, _broken(row.answers, kinds) | doubts)


def _versions(course: Course, assignment: Assignment) -> Versions:
    versions = {}
    for record in read_versions(course, assignment.name).values():
        slots = record.sheet.slots if record.sheet else ()
        found = markers(course, (record.instance(slot.origin) for slot in slots))
        versions[record.version or ""] = {
            part_label(number, index): (found[record.instance(slot.origin)], part.name)
            for number, slot in enumerate(slots, 1)
            for index, part in enumerate(slot.parts)
        }
    return versions


def _other_version(row: Response, versions: Versions) -> str:
    """One mistyped letter would cost a whole exam, so answers that plainly fit another version go to a person."""
    letter, answers = version_letter(row.version), {k: v for k, v in row.answers.items() if v}

    def right(version: str) -> int:
        keys = ((versions[version][label], text) for label, text in answers.items() if label in versions[version])
        return sum(marker.mark(part, text).status == "correct" for (marker, part), text in keys)

    if letter not in versions or (own := right(letter)) > len(answers) / 2:
        return ""
    most, other = max((right(version), version) for version in versions)
    if most >= own + 2 and most >= len(answers) / 2:
        return f"It says version {letter}, where {own} of its answers are right, but {most} are right for {other}."
    return ""


def _kinds(course: Course, assignment: Assignment, ids: Iterable[str]) -> Kinds:
    """Every label on an issued sheet, in order, with the kinds of answer that it has on one sheet or another."""
    examples = {
        (number, slot.problem, len(slot.parts)): slot.origin
        for record in each_record(course, assignment.name, [*VERSIONS, *ids])
        for sheet in record.sheets.values()
        for number, slot in enumerate(sheet.slots, 1)
    }
    instances = load_instances(course, examples.values())
    kinds: dict[str, set[str]] = {}
    for (number, *_), id in sorted(examples.items()):
        for index, part in enumerate(instances[id].question.parts):
            kinds.setdefault(part_label(number, index), set()).add(part.kind)
    return kinds


def _sender(upload: Upload, directory: Directory) -> Student | None:
    matches = directory.matches(Student(**upload.sender, active=True))
    return matches[0] if len(matches) == 1 else None


def _named_in(upload: Upload, directory: Directory) -> Student | None:
    """The student whose id the file is named after, as `build` names it."""
    stem = re.sub(r"(\.answers|\.key)?( ?\(\d+\)|-\d+)?(\.[a-zA-Z]{2,5})+$", "", upload.name.rpartition("/")[2])
    return directory.by_id.get(stem)
