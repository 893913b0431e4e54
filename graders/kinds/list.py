"""An ordered list of numbers, labels or names."""

from collections.abc import Mapping, Sequence
from collections.abc import Set as Unordered
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from graders.errors import BadKey, Unreadable
from graders.kind import Reading, register
from graders.kinds.entries import Collection, Names, Numbers, Row, declared
from graders.kinds.scoring import labelling_score, scored
from graders.kinds.spelling import tidy
from graders.kinds.splitting import MOST_ENTRIES
from graders.verdict import Verdict


@register("list")
@dataclass(frozen=True, kw_only=True)
class List(Collection[Row]):
    """Each number in its right place earns an equal share. Labels and names earn only what is above chance."""

    length: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= len(self.value) <= MOST_ENTRIES:
            raise BadKey(f"A list has from 1 to {MOST_ENTRIES} entries.")

    @property
    def hint(self) -> str:
        return self.entry.run_hint(str(self.length or "")) + self.precision

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "labels", "count": n}` for n labels, submitted as `+ - +`; else `{"widget": "text"}`."""
        reads = declared(self, "entries", "universe", "length")
        if self.length and self.entries == "labels" and not self.universe:
            return {"widget": "labels", "count": self.length, "reads": reads}
        return {"widget": "text", "reads": reads}

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(self.write((cell,) * self.length) for cell in trivial(self, self.length)) if self.length else ()

    def read(self, text: str) -> Reading[Row]:
        row = self.entry.read(tidy(text), self.length)
        if not row:
            raise Unreadable("The list has no entries.", "size")
        return Reading(row, self.write(row))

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


def trivial(kind: Collection[Any], cells: int) -> Row:
    """Values with which a guesser would fill every cell."""
    if isinstance(kind.entry, Names):
        return kind.entry.universe[:4]
    return (0, 1, Fraction(1, cells)) if kind.entries == "numbers" and cells > 1 else (0, 1)


def judge_cells(kind: Collection[Any], answer: Row, key: Row, places: Sequence[str], reading: str) -> Verdict:
    wrong = [
        place for place, given, wanted in zip(places, answer, key, strict=True) if not kind.entry.same(given, wanted)
    ]
    right = len(key) - len(wrong)
    feedback = f"{right} of {len(key)} entries {'is' if right == 1 else 'are'} right."
    # Where an entry has few possible values, saying that it is wrong says what it is.
    located = bool(right and wrong) and kind.partial and isinstance(kind.entry, Numbers) and not kind.entry.whole
    score = Fraction(right, len(key)) if isinstance(kind.entry, Numbers) else labelling_score(answer, key)
    verdict = scored(score, kind.partial, feedback, reading)
    if not located:
        return verdict
    verdict = replace(verdict, feedback=f"{feedback} Check {'; '.join(wrong[:4])}{' and others' * (len(wrong) > 4)}.")
    return replace(verdict, revealing=True, discreet=feedback) if all(cell in (-1, 0, 1) for cell in key) else verdict
