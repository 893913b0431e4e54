"""The one reader of tables: separated text or a workbook, as rows of text. It goes by content, not by file name."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from pathlib import Path
from typing import TypeVar

from exgen.errors import ExgenError, FileError
from exgen.problems.files import decode, encoding_of

T = TypeVar("T")

MAX_BYTES = 30_000_000
MAX_CELLS = 5_000_000
SEPARATORS = "\t;,|"
WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NOT_A_ROW = re.compile(r"(sep=.|```\w*)\s*")  # Excel's hint, and the fence around a table pasted from a chat

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez)"
DATE = re.compile(
    rf"(?:\d{{4}}([-/])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}})(?:[ T]\d\d?:\d\d.*)?"
    rf"|\d\d?[-. ]+{MONTH}(?:[- ]\d+)?|{MONTH}[-. ]+\d+|\d\d?:\d\d:\d\d(?: [ap]m)?",
    re.IGNORECASE,
)
ROUNDED = re.compile(r"-?\d(?:[.,]\d+)?E\+(?:1[1-9]|[2-9]\d|\d{3})")


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # from 1, as an editor or a spreadsheet numbers it
    cells: tuple[str, ...]  # with no space around them
    raw: str = ""  # the row as it stands in a text file, with its line ending

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    rows: tuple[Row, ...]  # empty ones too
    separator: str = ","
    encoding: str = "utf-8"  # of the text after the byte order mark
    mark: bytes = codecs.BOM_UTF8
    workbook: bool = False
    sheet: str = ""  # its name, in a workbook of several

    def edited(self, column: int, cells: Mapping[int, str], *, insert: bool = False) -> bytes:
        """The file with one column's cells replaced or inserted, by line, and every other byte as it was.

        A workbook comes back as CSV.
        """
        field = re.compile(rf'( *"(?:[^"]|"")*"[^{self.separator}]*|[^{self.separator}]*){re.escape(self.separator)}')
        written = []
        for row in self.rows:
            raw = row.raw or _csv([row.cells])
            if row.line in cells:
                body = raw.rstrip("\r\n")
                fields: list[str] = field.findall(body + self.separator)
                text = cells[row.line]
                if all(old.startswith('"') for old in fields) or re.search(f'["\n{self.separator}]', text):
                    text = '"' + text.replace('"', '""') + '"'
                fields += [""] * (column - len(fields))
                fields[column : column if insert else column + 1] = [text]
                raw = self.separator.join(fields) + raw[len(body) :]
            written.append(raw)
        try:
            return self.mark + "".join(written).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise ExgenError(
                f"{self.name} is saved in an encoding that has no {error.object[error.start]!r}. Save it as UTF-8."
            ) from None


def read_sheets(path: Path) -> list[Table]:
    with path.open("rb") as file:
        return parse_sheets(file.read(MAX_BYTES + 1), str(path))


def parse_sheets(data: bytes, name: str) -> list[Table]:
    """A text file's one table, or each sheet of a workbook that is shown and not empty."""
    if len(data) > MAX_BYTES:
        raise ExgenError(f"{name} is over {MAX_BYTES // 10**6} MB, too large for a class's table.")
    return _workbook(data, name) if data.startswith(WORKBOOK) else [parse_table(data, name)]


def only_fitting(sheets: Sequence[Table], read: Callable[[Table], T]) -> tuple[T, list[str]]:
    """What `read` makes of the one sheet that it does not refuse, and a note on each of the others."""
    if len(sheets) == 1:
        return read(sheets[0]), []
    name, fitting, notes = sheets[0].name, {}, []
    for table in sheets:
        try:
            fitting[table.sheet] = read(replace(table, name=f"Sheet {table.sheet!r}"))
        except ExgenError as error:
            notes.append(f"Left out: {error}")
    if len(fitting) > 1:
        raise ExgenError(f"{name} has several sheets that fit ({', '.join(fitting)}). Save each as a file of its own.")
    if not fitting:
        raise ExgenError("\n".join([f"No sheet of {name} fits.", *notes]))
    return fitting.popitem()[1], notes


def parse_table(data: bytes, name: str) -> Table:
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise ExgenError(f"{name} is a document, not a table. Save it as CSV or as an Excel workbook.")
    marks = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    mark = next((mark for mark in marks if data.startswith(mark)), b"")
    lines = io.StringIO(decode(data, name), newline="").readlines()
    separator = max(SEPARATORS, key=lambda separator: _regularity(lines[:200], separator))
    return Table(name, _text_rows(lines, separator, name), separator, marks.get(mark) or encoding_of(data, name), mark)


def mangled(cell: str) -> str | None:
    """What a spreadsheet seems to have made of the text that was typed into this cell, if anything."""
    if DATE.fullmatch(cell):
        return "a date or a time"
    return "a rounded number" if ROUNDED.fullmatch(cell) else None


def safe_csv(rows: Iterable[Sequence[str | float | None]]) -> str:
    """CSV in which no text is a formula to a spreadsheet."""
    return _csv(
        [f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-=+@＝＋－＠]", cell) else cell for cell in row]
        for row in rows
    )


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _regularity(lines: list[str], separator: str) -> tuple[int, ...]:
    """By how much the rows that this separator splits alike outnumber the rest. Where none splits any, a comma wins."""
    try:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if row)
    except csv.Error:
        widths = Counter()
    splits = [(True, 2 * count - widths.total(), width) for width, count in widths.items() if width > 1]
    return max(splits, default=(False, separator == ","))


def _text_rows(lines: list[str], separator: str, name: str) -> tuple[Row, ...]:
    # The reader would take all that follows an unclosed quote as one cell. A last row of our own shows if it did.
    reader = csv.reader([*lines, "end"], delimiter=separator, skipinitialspace=True)
    rows, start = [], 0
    try:
        for cells in reader:
            raw = "".join(lines[start : reader.line_num])
            rows.append(Row(start + 1, () if NOT_A_ROW.fullmatch(raw) else tuple(map(_trimmed, cells)), raw))
            start = reader.line_num
    except csv.Error as error:
        raise FileError(name, start + 1, f"This row cannot be read ({error}). Is a quote left open?") from None
    if rows[-1].raw:
        raise FileError(name, rows[-1].line, 'A quote (") is opened here and never closed.')
    return tuple(rows[:-1])


def _trimmed(cell: str) -> str:
    """A cell without the space around it, or the ="007" that keeps a spreadsheet from dropping zeros."""
    cell = cell.strip().strip("\ufeff\u200b\x1a")
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _workbook(data: bytes, name: str) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [sheet for title in shown if (sheet := book.get_sheet_by_name(title, load_merged_cells=False)).height]
    except CalamineError:
        raise ExgenError(f"{name} is not a workbook that can be read. Save it as .xlsx or as CSV.") from None
    if sum((sheet.total_height + 1) * (sheet.total_width + 1) for sheet in sheets) > MAX_CELLS:
        raise ExgenError(f"{name} spans more than {MAX_CELLS:,} cells. Delete its unused rows and columns.")
    tables = []
    for sheet in sheets:
        values: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows = tuple(Row(line, tuple(map(_cell_text, row))) for line, row in enumerate(values, 1))
        tables.append(Table(name, rows, workbook=True, sheet=sheet.name if sheets[1:] else ""))
    return tables or [Table(name, (), workbook=True)]


def _cell_text(value: object) -> str:
    """A workbook's value as CSV would hold it, so that `mangled` knows it in both."""
    match value:
        case bool():
            return str(value).lower()
        case float() | int() if abs(value) >= 1e15:  # a spreadsheet keeps 15 digits
            return f"{value:.14E}"
        case float():
            return f"{value:.15g}"
        case date() | time() | timedelta():
            return str(value)
    return _trimmed(str(value))
