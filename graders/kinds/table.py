"""A matrix, or a joint pmf."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

from graders.errors import BadKey
from graders.kind import Reading, register
from graders.kinds.collection import Collection, judge_cells, trivial
from graders.kinds.entries import Labels, Row
from graders.kinds.rows import latex_matrix, read_rows, resolve_rows
from graders.kinds.spelling import counted, tidy
from graders.kinds.splitting import MOST_ENTRIES
from graders.verdict import Verdict

Grid = tuple[Row, ...]


@register("table")
@dataclass(frozen=True, kw_only=True)
class Table(Collection[Grid]):
    """Cells earn shares as the entries of a list do."""

    rows: int | tuple[str, ...]  # how many, or their names
    columns: int | tuple[str, ...]

    def __post_init__(self) -> None:
        if min(self.size) < 1 or self.size[0] * self.size[1] > MOST_ENTRIES:
            raise BadKey(f"A table has from 1 to {MOST_ENTRIES} cells.")
        super().__post_init__()

    @cached_property
    def size(self) -> tuple[int, int]:
        rows, columns = (axis if isinstance(axis, int) else len(axis) for axis in (self.rows, self.columns))
        return rows, columns

    @property
    def hint(self) -> str:
        rows, columns = (
            counted(size, noun) + (f" ({', '.join(map(tidy, names))})" if (names := _names(axis)) else "")
            for size, noun, axis in zip(self.size, ("row", "column"), (self.rows, self.columns), strict=True)
        )
        separators = "commas between entries and semicolons between rows"
        return f"{rows} and {columns} of {self.entry.plural}, with {separators}{self.precision}"

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "table", "rows": n, "columns": n, "row_names": [...], "column_names": [...]}`.

        The names are Markdown, and empty if there are none. Submit cells joined by tabs, and rows by line breaks.
        """
        names = {"row_names": _names(self.rows), "column_names": _names(self.columns)}
        size = {"rows": self.size[0], "columns": self.size[1]}
        return {"widget": "table", **size, **names, "reads": size | self.declared("entries", "universe")}

    @property
    def guesses(self) -> tuple[str, ...]:
        rows, columns = self.size
        return tuple(self.write(((cell,) * columns,) * rows) for cell in trivial(self, rows * columns))

    def read(self, text: str) -> Reading[Grid]:
        table = read_rows(tidy(text), self.entry, *self.size, bits=isinstance(self.entry, Labels))
        return Reading(table, self.write(table))

    def resolve(self, reference: Any) -> Grid:
        rows, columns = self.size
        table = resolve_rows(reference, self.entry, columns)
        if rows == 1 and all(len(row) == 1 for row in table):
            table = (_cells(table),)
        if len(table) != rows or any(len(row) != columns for row in table):
            raise BadKey(f"The reference must have {counted(rows, 'row')} of {counted(columns, 'entry')}.")
        return table

    def write(self, value: Grid) -> str:
        return "; ".join(map(self.entry.join, value))

    def latex(self, value: Grid) -> str:
        return latex_matrix(value, self.entry)

    def judge(self, answer: Reading[Grid], key: Grid) -> Verdict:
        rows, columns = (
            [tidy(name) for name in _names(axis)] or range(1, size + 1)
            for axis, size in zip((self.rows, self.columns), self.size, strict=True)
        )
        places = [f"row {row}, column {column}" for row in rows for column in columns]
        return judge_cells(self, _cells(answer.value), _cells(key), places, answer.text)

    def diagnose(self, answer: Reading[Grid], verdict: Verdict) -> Verdict:
        transposed = chain.from_iterable(zip(*self.value, strict=True))
        if all(map(self.entry.same, _cells(answer.value), transposed)):
            return replace(verdict, code="transposed", feedback="Rows and columns are swapped.", revealing=True)
        return verdict


def _names(axis: int | tuple[str, ...]) -> list[str]:
    return [] if isinstance(axis, int) else [str(name) for name in axis]


def _cells(table: Grid) -> Row:
    return tuple(chain.from_iterable(table))
