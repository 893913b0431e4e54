"""Rows of entries: what a table, a set of points and a stream of examples have in common."""

from collections.abc import Iterable, Sequence
from typing import Any

from graders.errors import BadKey, Unreadable
from graders.kinds import splitting
from graders.kinds.entries import Entry, Names, Row, members, try_evaluate
from graders.kinds.spelling import counted, tidy


def read_rows(
    text: str, entry: Entry, rows: int | None, columns: int | None, *, bits: bool, noun: str = "row"
) -> tuple[Row, ...]:
    """Equally long rows, of the declared size if there is one. `bits` allows `0110, 1010`."""
    lines = (bits and _bit_rows(text, rows, columns)) or splitting.row_texts(text)
    cells = rows * columns if rows and columns else None
    if columns and len(lines) != rows and (len(lines) == cells or (len(lines) == 1 and (cells or columns == 1))):
        # One run of entries fills the rows from left to right.
        try:
            flat = entry.read("; ".join(lines), cells)
        except Unreadable as error:
            if error.code != "size" or not rows or columns == 1:
                raise
            raise Unreadable(f"Expected {counted(rows, noun)} of {counted(columns, 'entry')}.", "size") from None
        return tuple(flat[start : start + columns] for start in range(0, len(flat), columns))
    if rows is not None and len(lines) != rows:
        raise Unreadable(f"Expected {counted(rows, noun)}, but found {len(lines)}.", "size")
    table: list[Row] = []
    for number, line in enumerate(lines, 1):
        try:
            table.append(entry.read(line, len(table[0]) if table else columns))
        except Unreadable as error:
            raise Unreadable(f"{noun.capitalize()} {number}: {error}", error.code) from None
        splitting.check_size(len(table) * len(table[0]))
    return tuple(table)


def _bit_rows(text: str, rows: int | None, columns: int | None) -> list[str] | None:
    words = splitting.bit_strings(text)
    if words and rows in (None, len(words)) and columns in (None, len(words[0])):
        return [", ".join(word) for word in words]
    return None


def resolve_rows(reference: Any, entry: Entry, columns: int | None) -> tuple[Row, ...]:
    """An author's rows: nested collections, a formula that gives them, or text as a student would type it."""
    if isinstance(reference, str):
        literal = isinstance(entry, Names) and not entry.bound(reference)
        found = None if literal else try_evaluate(reference, entry.values)
        if isinstance(found, Iterable) and not isinstance(found, str):
            return resolve_rows(found, entry, columns)
        try:
            text = tidy(found if isinstance(found, str) else reference)
            reference = _bit_rows(text, None, columns) or splitting.row_texts(text)
        except Unreadable as error:
            raise BadKey(f"Cannot read {reference}. {error}") from None
    if isinstance(reference, Sequence) and len(reference) == 1 and columns == 1:
        return tuple((cell,) for cell in entry.resolve_all(reference[0]))
    return tuple(entry.resolve_all(row) for row in members(reference))


def latex_matrix(table: Iterable[Row], entry: Entry) -> str:
    body = r" \\ ".join(" & ".join(map(entry.latex, row)) for row in table)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"
