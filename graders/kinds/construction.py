"""An object that the student builds and the author's function checks."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, get_args

from graders.errors import BadKey, Undecided, Unreadable
from graders.kind import Kind, Reading, register
from graders.kinds.boolean import Boolean, Form
from graders.kinds.entries import Entry, EntryType, Labels, Row, entry_of
from graders.kinds.naming import check_names, read_named, without_prefix
from graders.kinds.rows import latex_matrix, read_rows, resolve_rows
from graders.kinds.spelling import counted, tidy
from graders.patterns import pattern
from graders.verdict import Verdict

Shape = Literal["points", "labels", "numbers", "rows", "boolean"]

MOST_POINTS = 10  # a shattering check tries every labelling
MOST_ITEMS = 32
MOST_COLUMNS = 16
MOST_DIGITS = 20

_NONE = pattern(
    r"no|none(?: exists?)?|nothing|impossible|(?:it is )?not (?:possible|reali[sz]able)|there is none"
    r"|no such \w+(?: exists)?|does not exist|dne",
    re.IGNORECASE,
)
_NOUNS = {"points": "point", "labels": "label", "numbers": "number", "rows": "row"}


@register("construction")
@dataclass(frozen=True, kw_only=True)
class Construction(Kind[Any]):
    """Any object that the verifier accepts is correct. The reference is a model answer.

    The verifier returns None to accept, or the reason to refuse as plain text. It is given a tuple of points or
    rows (tuples of int and Fraction), of bools or of numbers; a `Formula`; or None for "there is none".
    """

    shape: Shape
    verifier: Callable[[Any], str | None]
    count: int | None = None  # exactly this many points, labels, numbers or rows
    most: int | None = None  # or at most this many
    dimension: int = 2  # of points
    columns: int | None = None  # of rows
    entries: EntryType = "numbers"
    allow_none: bool = False
    names: tuple[str, ...] = ()  # what the question calls the labels or numbers
    prefix: str = ""  # with x, the number 2 may be typed as x2
    # As for `Boolean`:
    variables: tuple[str, ...] = ()
    form: Form | None = None
    width: int | None = None
    terms: int | None = None

    def __post_init__(self) -> None:
        if self.shape not in get_args(Shape):
            raise BadKey(f"shape is one of {', '.join(get_args(Shape))}.")
        if any(size is not None and size < 1 for size in (self.count, self.most, self.dimension, self.columns)):
            raise BadKey("count, most, dimension and columns are at least 1.")
        check_names(self.names, self.count)
        super().__post_init__()
        try:
            reason = self._refusal(self.read(self.key).value)
        except (Unreadable, Undecided) as error:
            cause = f" {error.__cause__!r}" if error.__cause__ else ""
            raise BadKey(f"The model answer {self.key} cannot be marked. {error}{cause}") from error
        if reason is not None:
            raise BadKey(f"The verifier refuses the model answer {self.key}. {reason}")

    @property
    def hint(self) -> str:
        return self._shape_hint + ('; or "none" if there is none' if self.allow_none else "")

    @property
    def layout(self) -> Mapping[str, Any]:
        """The widget that builds this shape, and `"none": bool`, whether `none` may be submitted.

        - `{"widget": "points", "count": n or null, "most": n, "dimension": n}`: submit `(0, 1), (2, 3)`.
        - `{"widget": "labels", "count": n}`: submit `+ - +`.
        - `{"widget": "table", ...}` for rows of a declared size: as for `Table`.
        - `{"widget": "text"}` otherwise.
        """
        layout: dict[str, Any] = {"widget": "text"}
        if self.shape == "points":
            layout = {"widget": "points", "count": self.count, "most": self._most, "dimension": self.dimension}
        elif self.shape == "labels" and self.count:
            layout = {"widget": "labels", "count": self.count}
        elif self.shape == "rows" and self.count and self.columns and not isinstance(self._entry, Labels):
            layout = {
                "widget": "table",
                "rows": self.count,
                "columns": self.columns,
                "row_names": [],
                "column_names": [],
            }
        sizes = self.declared("shape", "count", "most", "dimension", "columns", "entries", "allow_none")
        return layout | {
            "none": self.allow_none,
            "reads": sizes | self.declared("names", "prefix", "variables", "form", "width", "terms"),
        }

    @property
    def guesses(self) -> tuple[str, ...]:
        none = ("none",) * self.allow_none
        if self.shape == "boolean":
            return self._boolean.guesses + none
        count, width = self.count or min(3, self._most), self._columns or 2
        objects: list[Row]
        if self.shape == "points":
            objects = [((0,) * width,) * count] + [tuple((n,) * width for n in range(1, count + 1))] * (width > 1)
        elif self.shape == "rows":
            objects = [((cell,) * width,) * count for cell in (0, 1)]
        else:
            objects = [(cell,) * count for cell in (0, 1)]
        return (*map(self.write, objects), *none)

    def read(self, text: str) -> Reading[Any]:
        text = tidy(text)
        if _NONE.fullmatch(text.strip('"“”')) and text not in self.variables:
            if not self.allow_none:
                raise Unreadable(f"Give {self.hint}.", "none")
            return Reading(None, "none")
        if self.shape == "boolean":
            return self._boolean.read(text)
        if self.prefix:
            text = without_prefix(text, self.prefix)
        if self._nested:
            noun = _NOUNS[self.shape]
            value = read_rows(text, self._entry, self.count, self._columns, bits=True, noun=noun)
        else:
            value = read_named(text, self._entry, self.names, self.count)
        self._check_limits(value)
        return Reading(value, self.write(value))

    def resolve(self, reference: Any) -> Any:
        if isinstance(reference, str) and reference.strip() in self.values:
            reference = self.values[reference.strip()]
        if reference is None or (isinstance(reference, str) and _NONE.fullmatch(reference.strip())):
            if not self.allow_none:
                raise BadKey('The reference is "none", so set allow_none.')
            return None
        if self.shape == "boolean":
            return self._boolean.resolve(reference)
        return (
            resolve_rows(reference, self._entry, self._columns) if self._nested else self._entry.resolve_all(reference)
        )

    def write(self, value: Any) -> str:
        if value is None or self.shape == "boolean":
            return "none" if value is None else str(value)
        if not self._nested:
            return self._entry.join(value)
        if self._columns == 1:
            return self._entry.join(cell for (cell,) in value)
        if isinstance(self._entry, Labels):
            return "; ".join(map(self._entry.join, value))
        rows = ", ".join(f"({self._entry.join(row)})" for row in value)
        return rows if len(value) > 1 else f"[{rows}]"  # (10, 11) alone might be two bit strings

    def latex(self, value: Any) -> str:
        if value is None or self.shape == "boolean":
            return r"\text{none}" if value is None else str(value.latex)
        if self.shape == "rows":
            return latex_matrix(value, self._entry)
        rows = value if self._nested else (value,)
        return r",\ ".join(rf"\left({', '.join(map(self._entry.latex, row))}\right)" for row in rows)

    def judge(self, answer: Reading[Any], key: Any) -> Verdict:
        reason = self._refusal(answer.value)
        if reason is None:
            return Verdict("correct", Fraction(1), "correct", "", answer.text, "exact")
        # The reason why "none" is wrong is an object that works.
        revealing = answer.value is None
        return Verdict("incorrect", Fraction(0), "refused", reason, answer.text, "counterexample", revealing)

    def commits(self, answer: Reading[Any], mistake: Any) -> bool:
        return bool(answer.value == mistake)

    def confirms(self, other: Any) -> bool:
        with suppress(Unreadable):
            return self._refusal(self.read(self.write(self.resolve(other))).value) is None
        return False

    def _refusal(self, value: Any) -> str | None:
        try:
            reason = self.verifier(value)
        except Unreadable:
            raise
        except Exception as error:
            # The error's own words could hold the key, so only an author is shown them.
            raise Undecided("The automatic check failed on this answer, so a person will mark it.") from error
        if reason is not None and not (isinstance(reason, str) and reason):
            fault = TypeError(f"A verifier returns None or a reason, not {reason!r}")
            raise Undecided("The automatic check gave no clear result, so a person will mark this answer.") from fault
        return reason

    def _check_limits(self, value: Row) -> None:
        rows = value if self._nested else (value,)
        if not value or not rows[0]:
            raise Unreadable(f"Give {self.hint}.", "size")
        if len(value) > self._most:
            raise Unreadable(f"Give at most {counted(self._most, _NOUNS[self.shape])}.", "too-many")
        if self._nested and len(rows[0]) > (self._columns or MOST_COLUMNS):
            raise Unreadable(f"A row can have at most {MOST_COLUMNS} entries.", "too-many")
        for cell in (cell for row in rows for cell in row):
            if not isinstance(cell, int | Fraction):
                raise Unreadable(
                    "Use fractions or decimals only, so that the answer can be checked exactly.", "not-rational"
                )
            if max(abs(cell.numerator), cell.denominator) > 10**MOST_DIGITS:
                raise Unreadable(f"Use numbers of at most {MOST_DIGITS} digits.", "too-large")

    @property
    def _nested(self) -> bool:
        return self.shape in ("points", "rows")

    @property
    def _columns(self) -> int | None:
        return self.dimension if self.shape == "points" else self.columns

    @property
    def _most(self) -> int:
        return self.count or self.most or (MOST_POINTS if self.shape == "points" else MOST_ITEMS)

    @cached_property
    def _entry(self) -> Entry:
        return entry_of("labels" if self.shape == "labels" else self.entries, self.values)

    @cached_property
    def _boolean(self) -> Boolean:
        return Boolean(
            reference="true",
            values=self.values,
            variables=self.variables,
            form=self.form,
            width=self.width,
            terms=self.terms,
        )

    @property
    def _shape_hint(self) -> str:
        if self.shape == "boolean":
            return self._boolean.hint
        amount = str(self.count) if self.count else f"up to {self._most}"
        if not self._nested:
            return self._entry.run_hint(amount, ordered=bool(self.count))
        noun = _NOUNS[self.shape] + "s" * (self._most > 1)
        if self._columns == 1:
            return f"{amount} {noun}, separated by commas"
        width = self._columns or 3
        example = self.write(((0,) * width, (1,) + (0,) * (width - 1)))
        cells = "" if self.shape == "points" else f" of {self._columns or 'equally many'} {self._entry.plural}"
        return f"{amount} {noun}{cells}, written like {example}"
