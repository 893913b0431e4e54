"""Answers in a table with a row per student: a form's export, an LMS's responses, or what assistants typed in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from exgen.course.answer_file import label_of
from exgen.course.people import FIELDS, Listing, heading
from exgen.course.students import Student, identifiers
from exgen.course.tables import Row
from exgen.errors import ExgenError

EXTRAS = {"version": "version", "variant": "version", "examversion": "version", "sheet": "sheet", "sheetcode": "sheet"}
SENT = {"timestamp", "completiontime", "submitted", "started"}
# What a form or an LMS adds of its own, its marks included.
OWN = re.compile(
    r".* \[(Score|Feedback)\]|(Points|Feedback) - .*|[\d.,]+|Grade/.*|Q\. \d+ /.*|(Question|Right answer) \d+"
    r"|Total (score|points)|score|total|Quiz feedback|(Start|Last modified) time|section.*|groups?|attempt"
    r"|n (in)?correct|Status|State|Started on|Completed|Duration|Time taken|Institution|Department",
    re.IGNORECASE | re.DOTALL,
)
MARK = r"(?:marks?|points?|pts|score)"
HAND_MARK = re.compile(rf"{MARK}[ _]+(\S+)|(\S+?)[ _]*\(?{MARK}\)?", re.IGNORECASE)
LABELLED = re.compile(r"((?:q|question|problem)?\s*\d+\s?[.-]?\(?[a-z]\)?)[.:)\s].*", re.IGNORECASE | re.DOTALL)
CANVAS_QUESTION = re.compile(r"\d{3,}: ")


@dataclass(frozen=True, slots=True)
class Response:
    line: int
    person: Student
    answers: Mapping[str, str]  # by label
    marks: Mapping[str, str]  # points given by hand, as typed
    version: str = ""
    sheet: str = ""
    raw: str = ""
    fault: str = ""  # why the row cannot be trusted
    absent: bool = False  # a row of a typed-in class list that nobody filled
    typed: bool = False  # the one row that staff copied from the student's paper, rather than one of their attempts


@dataclass(frozen=True, slots=True)
class Responses:
    rows: tuple[Response, ...]  # each student's in the order in which they were sent
    notes: tuple[str, ...]  # columns that were matched by their order, or left out


def read_responses(listing: Listing, labels: Sequence[str], chosen: Mapping[str, str]) -> Responses:
    """`labels` are the sheet's, in order. `chosen` gives the label for a heading that does not show one."""
    header, name = listing.header, listing.table.name
    if header is None:
        raise ExgenError(f"{name} has no header with a column of students. It should start like: id,1a,1b")
    headings = [heading(cell) for cell in header.cells]
    extras = {EXTRAS[text]: column for column, text in enumerate(headings) if text in EXTRAS}
    canvas = "lms_id" in listing.columns
    answers, marks, notes = _columns(listing, header, labels, chosen)
    sent = bool(SENT & set(headings))
    # A row with answers and no student on it is still somebody's work.
    below = [row for row in listing.others if row.line > header.line]
    nameless = [row for row in below if not any(row[column] for column in listing.columns.values())]
    notes += [f"Line {row.line} is not a student's." for row in below if row not in nameless]
    exported = sent or any(re.fullmatch(r"attempt|response\d+", text) for text in headings)
    listed = Counter(identifiers(person) for person, _ in listing.people)
    rows = []
    for person, row in (*listing.people, *((Student(), row) for row in nameless)):
        given: dict[str, str] = {}
        faults = ["It has more cells than the header."] if any(row.cells[len(header.cells) :]) else []
        for column, targets in answers.items():
            moodle = headings[column].startswith("response")
            texts = _split(row[column], len(targets), canvas, moodle)
            if len(texts) != len(targets):
                faults.append(f"{header[column]!r} does not hold {len(targets)} answers.")
            for label, text in zip(targets, texts, strict=False):
                if text and given.get(label, "") not in ("", text):
                    faults.append(f"It has two answers to {label}.")
                given[label] = text or given.get(label, "")
        by_hand = {label: row[column] for column, label in marks.items() if row[column] not in ("", "-")}
        fields = {field: row[column] for field, column in extras.items()}
        unfilled = fields.get("version", "").lower() in ("", "-", "abs", "absent") and not fields.get("sheet")
        absent = unfilled and not (sent or by_hand or any(given.values()))
        rows.append(
            Response(
                row.line,
                person,
                given,
                by_hand,
                **fields,
                raw=" | ".join(row.cells),
                fault=" ".join(faults),
                absent=absent,
                typed=not exported and listed[identifiers(person)] <= 1,
            )
        )
    # Canvas lists the newest attempt first; the others, the oldest.
    if "attempt" in headings:
        attempt = {row.line: row[headings.index("attempt")].zfill(6) for _, row in listing.people}
        rows.sort(key=lambda row: attempt.get(row.line, ""))
    elif canvas:
        rows.reverse()
    return Responses(tuple(rows), tuple(notes))


def _columns(
    listing: Listing, header: Row, labels: Sequence[str], chosen: Mapping[str, str]
) -> tuple[dict[int, list[str]], dict[int, str], list[str]]:
    name = listing.table.name
    problems: dict[str, list[str]] = {}
    for label in labels:
        problems.setdefault(re.sub(r"\D", "", label), []).append(label)

    def parts(text: str) -> list[str]:
        label = label_of(text)
        return [] if label is None else problems.get(label, [label])

    if missing := [text for text in chosen if text not in header.cells]:
        raise ExgenError(f"{name} has no column {missing[0]!r}.")
    answers: dict[int, list[str]] = {}
    marks: dict[int, str] = {}
    questions: list[int] = []
    for column, cell in enumerate(header.cells):
        text = CANVAS_QUESTION.sub("", cell, count=1)
        known = heading(cell) in FIELDS.keys() | EXTRAS.keys() | SENT
        if cell in chosen:
            answers[column] = parts(chosen[cell]) or [chosen[cell]]
        elif cell.isdigit() and "lms_id" not in listing.columns and cell in problems:
            answers[column] = problems[cell]
        elif known or OWN.fullmatch(cell) or not (cell or any(row[column] for _, row in listing.people)):
            continue
        elif (found := HAND_MARK.fullmatch(text)) and (marked := label_of(found[1] or found[2])):
            marks[column] = marked
        elif targets := parts(text) or ((found := LABELLED.fullmatch(text)) and parts(found[1])):
            answers[column] = targets
        else:
            questions.append(column)

    if unknown := sorted(
        {*marks.values(), *(label for targets in answers.values() for label in targets)} - {*labels, *problems}
    ):
        raise ExgenError(f"{name} has a column for {unknown[0]}, but the parts are {', '.join(labels)}.")
    if answers or marks:
        return answers, marks, [f"Column {header[column] or column + 1!r} was left out." for column in questions]
    if len(questions) == len(labels):
        answers = {column: [label] for column, label in zip(questions, labels, strict=True)}
    elif len(questions) == len(problems):
        answers = dict(zip(questions, problems.values(), strict=True))
    else:
        raise ExgenError(
            f"{name} has {len(questions)} columns that may be answers, and the parts are {', '.join(labels)}. "
            'Head each column with its label, or name it: --column "HEADING=1a".'
        )
    return answers, marks, [f"Column {header[c]!r} was read as {', '.join(answers[c])}." for c in questions]


def _split(cell: str, count: int, canvas: bool, moodle: bool) -> list[str]:
    """The answers in one cell, which holds a whole problem's where an LMS asked it as one question."""
    if not cell or (moodle and cell == "-"):
        return [""] * count
    if re.match(r"part 1:", cell):
        return [text.strip() for text in re.split(r"(?:^|; )part \d+:", cell)[1:]]
    if canvas:
        return [text.replace("\\,", ",").strip() for text in (re.split(r"(?<!\\),", cell) if count > 1 else [cell])]
    return [cell]
