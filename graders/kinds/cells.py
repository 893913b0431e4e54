"""Marking entry by entry, as lists and tables do."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from graders.kinds.entries import Collection, Names, Numbers, Row
from graders.kinds.scoring import labelling_score, scored
from graders.verdict import Verdict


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
