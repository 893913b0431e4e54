"""Scores written into the instructor's own gradebook export, so that the LMS takes it back as it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from exgen.course.gradebook import Grade, Gradebook
from exgen.course.people import Listing, heading, list_people, recognised, some
from exgen.course.students import Directory, Student, describe, identifiers
from exgen.course.tables import Row, Table, only_fitting, parse_table, read_sheets
from exgen.errors import ExgenError
from exgen.rendering.labels import show_points
from exgen.saving import save

NUMBER = r"\d+(?:[.,]\d+)*"
# How each LMS heads a column that takes points. A calculated column fits none of these.
COLUMNS = {
    "Canvas": re.compile(r"(?P<title>.*) \(\d+\)"),
    "Blackboard": re.compile(rf"(?P<title>.*) \[Total Pts: (?P<most>{NUMBER})(?: Score)?\] ?\|\d+"),
    "Brightspace": re.compile(rf"(?P<title>.*) Points Grade(?: <Numeric MaxPoints:(?P<most>{NUMBER}).*>)?"),
    "Moodle": re.compile(r"(?!.* total \()(?:[^:]+: )?(?P<title>.*) \((?!Percentage|Letter|Feedback|Prozent)\w+\)"),
}
CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
# A new column goes before the first of these.
LAST = re.compile(rf"{CANVAS_TOTAL.pattern}|^(Calculated|Adjusted) Final|^End-of-Line|^Course total|^Last downloaded")
NEW_COLUMN = {
    "Blackboard": "Blackboard makes a new column a text column worth 0 points. Edit it after the upload, or create "
    "the column first and download the file again.",
    "Moodle": 'When you import, map this column to a grade item or to "New grade item".',
}


@dataclass(frozen=True, slots=True)
class Filled:
    data: bytes
    column: str
    created: bool
    out_of: Fraction | None  # None where the file gives no maximum, and points were written as they are
    written: int
    replaced: tuple[str, ...]  # students whose earlier, different grade was written over
    kept: tuple[str, ...]  # students whose cell was left alone, and why
    not_in_course: tuple[str, ...]  # rows of the file
    not_in_file: tuple[str, ...]  # ids of students who have a score
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Column:
    index: int
    title: str
    out_of: Fraction | None
    new_cells: Mapping[int, str]  # by line; none if the file has the column already
    notes: tuple[str, ...] = ()


def fill_file(
    export: Path,
    book: Gradebook,
    directory: Directory,
    *,
    out: Path | None = None,
    column: str | None = None,
    out_of: Fraction | None = None,
) -> tuple[Path, list[Filled]]:
    """Write a copy of `export` with a column filled for each assignment that has scores."""
    scored = [each for each in book.assignments if any(g.score is not None for g in book.grades[each.name].values())]
    if not scored:
        raise ExgenError("There are no scores to fill in yet.")
    if len(scored) > 1 and (column or out_of):
        raise ExgenError(f"Name the assignment that the column is for: {', '.join(each.name for each in scored)}.")
    table, _ = only_fitting(read_sheets(export), lambda sheet: list_people(sheet).table)
    out = out or export.with_name(f"{export.stem}.filled{'.csv' if table.workbook else export.suffix}")
    if out.exists() and out.samefile(export):
        raise ExgenError(f"{export} is your only record of the grades as they were. Give --out another name.")
    titles = [each.title for each in scored]
    columns: list[Filled] = []
    for each in scored:
        # Two assignments of one title must not land in one column.
        names = (column,) if column else (each.title, each.name) if titles.count(each.title) == 1 else (each.name,)
        columns.append(_fill(table, names, book.grades[each.name], directory, out_of))
        table = parse_table(columns[-1].data, table.name)
    save(out, columns[-1].data)
    return out, columns


def _fill(
    table: Table,
    titles: tuple[str, ...],
    grades: Mapping[str, Grade],
    directory: Directory,
    out_of: Fraction | None,
) -> Filled:
    """Fill the column that has one of the assignment's `titles`, or add one."""
    listing = list_people(table)
    header = listing.header
    if not listing.people:
        raise ExgenError(f"{table.name} lists no students.")
    if header is None or not any(identifiers(person) for person, _ in listing.people):
        raise ExgenError(f"{table.name} has no column of ids, logins or email addresses to match students on.")
    lms = _lms(listing, header)
    possible = next((row for row in listing.others if heading(row[0]) == "pointspossible"), None)
    comma = _decimal_comma(listing, possible)
    if (index := _find_column(listing, header, lms, titles)) is None:
        out_of = out_of or max((grade.out_of for grade in grades.values()), default=None)
        column = _new_column(table, header, lms, titles[0], out_of)
        cells = {**column.new_cells, **({possible.line: _written(out_of, comma)} if possible and out_of else {})}
    else:
        column, cells = _old_column(header, possible, lms, index, out_of, comma), {}

    written, replaced, kept, absent, strangers, seen = 0, [], [], [], [], set()
    for person, row in listing.people:
        who = describe(person)
        if (student := _student_of(person, directory)) is None:
            strangers.append(who)
            continue
        seen.add(student)
        if (grade := grades.get(student)) is None:
            continue
        old = "" if index is None else row[index]
        if grade.score is None and not grade.excused and not grade.waiting:
            absent.append(who)
        elif old.upper() == "EX" or (grade.excused and lms != "Canvas"):
            kept.append(f"{who}: excused")
        elif grade.waiting and not grade.excused:
            kept.append(f"{who}: waiting for review")
        else:
            scale = column.out_of / grade.out_of if column.out_of and grade.out_of else 1
            new = "EX" if grade.excused or grade.score is None else _written(grade.score * scale, comma)
            if re.fullmatch(NUMBER, old) and new != "EX" and _fraction(old, comma) == _fraction(new, comma):
                new = old
            elif old not in ("", "-", "N/A", "Needs Grading"):
                replaced.append(f"{who}: {old} is now {new}")
            cells[row.line] = new
            written += 1
    return Filled(
        data=table.edited(column.index, cells, insert=index is None),
        column=column.title,
        created=index is None,
        out_of=column.out_of,
        written=written,
        replaced=tuple(replaced),
        kept=tuple(kept),
        not_in_course=tuple(strangers),
        not_in_file=tuple(id for id, grade in grades.items() if id not in seen and grade.score is not None),
        notes=column.notes + ((f"Left alone, having handed in nothing: {some(absent)}.",) if absent else ()),
    )


def _student_of(person: Student, directory: Directory) -> str | None:
    matches = directory.matches(recognised(person, directory))
    # A plain list's ids may be logins, or the other way round; only an LMS's own ids must never be mixed with them.
    known = matches[0] if matches else directory.find(person.number, person.login, person.email)
    if known is None or len(matches) > 1 or (person.number and known.number not in ("", person.number, person.login)):
        return None
    return known.id


def _new_column(table: Table, header: Row, lms: str, title: str, out_of: Fraction | None) -> _Column:
    title = title.lstrip("=+-@ ")
    if lms == "Canvas" and CANVAS_TOTAL.search(title):
        raise ExgenError(f"Canvas ignores a column called {title!r}. Give another title with --column.")
    if lms == "Brightspace":
        title += " Points Grade" + (f" <Numeric MaxPoints:{show_points(out_of)}>" if out_of else "")
    index = next((i for i, cell in enumerate(header.cells) if LAST.search(cell)), len(header.cells))
    blanks = {row.line: "" for row in table.rows if row.line > header.line and len(row.cells) >= max(index, 1)}
    return _Column(index, title, out_of, blanks | {header.line: title}, (NEW_COLUMN[lms],) if lms in NEW_COLUMN else ())


def _old_column(
    header: Row, possible: Row | None, lms: str, index: int, out_of: Fraction | None, comma: bool
) -> _Column:
    title = header[index]
    found = COLUMNS[lms].fullmatch(title) if lms else None
    stated = possible[index] if possible else (found and found.groupdict().get("most")) or ""
    if out_of or stated:
        return _Column(index, title, out_of or _maximum(stated, comma, title), {})
    note = "The file gives no maximum, so points were written as they are. --out-of scales them."
    return _Column(index, title, None, {}, (note,))


def _written(points: Fraction, comma: bool) -> str:
    return f"{float(show_points(points)):.2f}".replace(".", "," if comma else ".")


def _lms(listing: Listing, header: Row) -> str:
    if "lms_id" in listing.columns:
        return "Canvas"
    if {"endoflineindicator", "orgdefinedid"} & set(map(heading, header.cells)):
        return "Brightspace"
    if any(re.search(r"\|\d+$|^Last Access$", cell) for cell in header.cells):
        return "Blackboard"
    return "Moodle" if any(map(COLUMNS["Moodle"].fullmatch, header.cells)) else ""


def _find_column(listing: Listing, header: Row, lms: str, titles: tuple[str, ...]) -> int | None:
    def title(cell: str) -> str:
        found = COLUMNS[lms].fullmatch(cell) if lms else None
        return found["title"] if found else cell

    for wanted in titles:
        # Spaces and case do not count, but punctuation does: "Set 1.1" is not "Set 11".
        same = "".join(wanted.casefold().split())
        fits = [
            i
            for i, cell in enumerate(header.cells)
            if cell == wanted or "".join(title(cell).casefold().split()) == same
        ]
        if len(fits) > 1:
            options = " and ".join(repr(header[i]) for i in fits)
            raise ExgenError(f"{listing.table.name} has both {options}. Give the whole heading with --column.")
        for index in fits:
            if index in listing.columns.values() or LAST.search(header[index]) or "Total Pts: up to" in header[index]:
                raise ExgenError(f"The column {header[index]!r} does not take grades. Choose another with --column.")
            return index
    return None


def _decimal_comma(listing: Listing, possible: Row | None) -> bool:
    rows = [possible] if possible else []
    for row in rows + [row for _, row in listing.people]:
        for cell in row.cells:
            if found := re.fullmatch(r"\d+([.,])\d{1,2}", cell):
                return found[1] == ","
    return listing.table.separator == ";"


def _fraction(text: str, comma: bool) -> Fraction | None:
    plain = text.replace(".", "").replace(",", ".") if comma and "," in text else text.replace(",", "")
    return Fraction(plain) if re.fullmatch(r"\d+(\.\d+)?", plain) else None


def _maximum(text: str, comma: bool, title: str) -> Fraction:
    most = _fraction(text, comma or bool(re.fullmatch(r"\d+,\d\d?", text)))
    if not most:
        raise ExgenError(f"The column {title!r} is out of {text}, so scores cannot be scaled to it. Give --out-of.")
    return most
