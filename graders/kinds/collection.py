"""The options that sets, lists and tables share, and marking entry by entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from graders.kind import Kind
from graders.kinds.entries import Entry, EntryType, Names, Numbers, Row, Tolerance, entry_of, precision
from graders.kinds.scoring import labelling_score, scored
from graders.verdict import Verdict

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Collection(Kind[T]):
    entries: EntryType = "numbers"
    universe: tuple[str, ...] = ()  # if given, the entries are these names
    rtol: Tolerance = Fraction(1, 200)
    atol: Tolerance = Fraction(0)
    partial: bool = True

    @cached_property
    def entry(self) -> Entry:
        if self.universe:
            return Names(self.values, [str(name) for name in self.universe])
        return entry_of(self.entries, self.values, self.rtol, self.atol)

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "text", "reads": {...}}`, with the options that reading an answer needs."""
        return {"widget": "text", "reads": self.declared("entries", "universe")}

    @property
    def precision(self) -> str:
        """The end of a hint."""
        return precision(self.entry)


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
