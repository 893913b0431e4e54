"""An ordered list of numbers, labels or names."""

from collections.abc import Mapping
from collections.abc import Set as Unordered
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from graders.errors import BadKey, Unreadable
from graders.kind import Reading, register
from graders.kinds.collection import Collection, judge_cells, trivial
from graders.kinds.entries import Row
from graders.kinds.naming import check_names, read_named
from graders.kinds.spelling import tidy
from graders.kinds.splitting import MOST_ENTRIES, unwrap
from graders.patterns import pattern
from graders.verdict import Verdict

_THEN = pattern(r",? ?(?:-+>|→|\\(?:to|rightarrow)\b|\bthen\b) ?")
_RANK = pattern(r" ?[<>] ?")


@register("list")
@dataclass(frozen=True, kw_only=True)
class List(Collection[Row]):
    """Each number in its right place earns an equal share. Labels and names earn only what is above chance."""

    length: int | None = None
    names: tuple[str, ...] = ()  # what the question calls the entries
    order: Literal["increasing", "decreasing"] | None = None  # of a ranking, which can then be typed with < or >

    def __post_init__(self) -> None:
        check_names(self.names, self.length)
        if self.order not in (None, "increasing", "decreasing"):
            raise BadKey(f"order is increasing or decreasing, not {self.order}.")
        super().__post_init__()
        if not 1 <= len(self.value) <= MOST_ENTRIES:
            raise BadKey(f"A list has from 1 to {MOST_ENTRIES} entries.")

    @property
    def hint(self) -> str:
        return self.entry.run_hint(str(self.length or "")) + self.precision

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "labels", "count": n}` for n labels, submitted as `+ - +`; else `{"widget": "text"}`."""
        reads = self.declared("entries", "universe", "length", "names", "order")
        if self.length and self.entries == "labels" and not self.universe:
            return {"widget": "labels", "count": self.length, "reads": reads}
        return {"widget": "text", "reads": reads}

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(self.write((cell,) * self.length) for cell in trivial(self, self.length)) if self.length else ()

    def read(self, text: str) -> Reading[Row]:
        row = read_named(self._listed(tidy(text)), self.entry, self.names, self.length)
        if not row:
            raise Unreadable("The list has no entries.", "size")
        return Reading(row, self.write(row))

    def _listed(self, text: str) -> str:
        """`D -> C` and, in a ranking, `D < C` or `C > D`, as a plain list."""
        if any(_THEN.search(name) or _RANK.search(name) for name in self.universe):
            return text
        text = _THEN.sub(", ", text)
        signs = {sign.strip() for sign in _RANK.findall(text)}
        if not signs:
            return text
        if not self.order or len(signs) > 1:
            raise Unreadable("Give the entries in the order that is asked for, with commas between them.", "ambiguous")
        ranked = _RANK.split(unwrap(text))
        if any(len(self.entry.read(cell, None)) != 1 for cell in ranked):
            raise Unreadable(f"Put {min(signs)} between all the entries, or between none.", "ambiguous")
        return ", ".join(ranked if (signs == {"<"}) == (self.order == "increasing") else ranked[::-1])

    def resolve(self, reference: Any) -> Row:
        if isinstance(reference, Unordered):
            raise BadKey("A set has no order, so it cannot be the reference of a list.")
        row = self.entry.resolve_all(reference)
        if self.length not in (None, len(row)):
            raise BadKey(f"length is {self.length}, but the reference has {len(row)}.")
        return row

    def write(self, value: Row) -> str:
        return self.entry.join(value)

    def latex(self, value: Row) -> str:
        return rf"\left({', '.join(map(self.entry.latex, value))}\right)"

    def judge(self, answer: Reading[Row], key: Row) -> Verdict:
        if len(answer.value) != len(key):
            # Entries may have slipped out of place, so none earns a share.
            return Verdict("incorrect", Fraction(0), "length", "The list has the wrong length.", answer.text, "exact")
        return judge_cells(self, answer.value, key, [f"entry {n + 1}" for n in range(len(key))], answer.text)

    def diagnose(self, answer: Reading[Row], verdict: Verdict) -> Verdict:
        if len(answer.value) == len(self.value) and all(map(self.entry.same, answer.value[::-1], self.value)):
            return replace(verdict, code="reversed", feedback="The entries are in reverse order.", revealing=True)
        return verdict
