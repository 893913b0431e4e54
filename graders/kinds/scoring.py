"""Partial credit, arranged so that an answer which ignores the question earns nothing."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from graders.verdict import Verdict


def scored(score: Fraction, partial: bool, feedback: str, reading: str) -> Verdict:
    """The verdict on an answer of which this share is right."""
    if score == 1:
        return Verdict("correct", Fraction(1), "correct", "", reading, "exact")
    if partial and score > 0:
        return Verdict("partial", score, "partial", feedback, reading, "exact")
    return Verdict("incorrect", Fraction(0), "incorrect", feedback if partial else "", reading, "exact")


def selection_score(hits: int, strays: int, right: int, wrong: int) -> Fraction:
    """The share of right members chosen, less the share of wrong ones: choosing all, none or at random earns 0."""
    if not right or not wrong:
        return Fraction(hits == right and not strays)
    return max(Fraction(hits, right) - Fraction(strays, wrong), Fraction(0))


def labelling_score(answer: Sequence[Any], key: Sequence[Any]) -> Fraction:
    """How far a run of labels is above chance, with each label of the key given equal weight.

    One label everywhere earns 0, however common it is in the key. With two labels, this is `selection_score`.
    """
    places = Counter(key)
    found = sum(Fraction(1, places[wanted]) for given, wanted in zip(answer, key, strict=True) if given == wanted)
    return max((found - 1) / Fraction(len(places) - 1), Fraction(0)) if len(places) > 1 else Fraction(found == 1)
