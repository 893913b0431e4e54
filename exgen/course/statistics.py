"""The report's statistics, on plain numbers: item analysis, unusually hard instances and evidence of copying."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from statistics import StatisticsError, correlation

import numpy as np
from numpy.typing import NDArray

from graders import Number, Real, Undecided, Unreadable

FALSE_ALARM = 0.05  # for a whole report
LEAST_GROUP = 5
TOLERANCE = 0.005  # a copied decimal may be rounded to three figures
NUMBER = Number(reference="1")  # used for its reader

Part = tuple[str, str]  # a problem and the name of one of its parts


@dataclass(frozen=True, slots=True)
class HardGroup:
    part: Part
    group: str
    right: int
    size: int
    others_right: int
    others: int
    chance: float


@dataclass(frozen=True, slots=True)
class Match:
    student: str
    classmate: str
    parts: tuple[Part, ...]  # where the student's wrong answer is the classmate's key
    wrong: int  # how many unexplained wrong answers the student has in all
    chance: float  # at most this is the chance that a class with no copying has any pair so alike


def discrimination(shares: Sequence[float], rest: Sequence[float]) -> float | None:
    """The correlation of marks on a part with marks on all the other parts, where it is defined."""
    if len(shares) < LEAST_GROUP or len(set(shares)) == 1 or len(set(rest)) == 1:
        return None
    with suppress(StatisticsError):
        return correlation(shares, rest)
    return None


def at_most(right: int, size: int, all_right: int, everyone: int) -> float:
    """The chance that `size` students picked at random hold no more than `right` of the right answers."""

    def ways(n: int, k: int) -> float:
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    wrong = everyone - all_right
    return sum(
        math.exp(ways(all_right, k) + ways(wrong, size - k) - ways(everyone, size))
        for k in range(max(0, size - wrong), right + 1)
    )


def hard_groups(results: Mapping[Part, Sequence[tuple[Sequence[str], bool]]]) -> list[HardGroup]:
    """Groups that got a part right less often than chance allows: Fisher's exact test, with Bonferroni's correction.

    Each result is the groups that a student's instance belongs to, and whether the student was right.
    """
    tested = []
    for part, answers in results.items():
        members = defaultdict(list)
        for student, (groups, _) in enumerate(answers):
            for group in dict.fromkeys(groups):  # with one parameter, its value is also the whole instance
                members[group].append(student)
        all_right = sum(right for _, right in answers)
        # Several names for the same students are one test.
        for students, group in {tuple(students): group for group, students in members.items()}.items():
            size, right = len(students), sum(answers[student][1] for student in students)
            if LEAST_GROUP <= size <= len(answers) - LEAST_GROUP:
                chance = at_most(right, size, all_right, len(answers))
                tested.append((chance, (part, group, right, size, all_right - right, len(answers) - size)))
    return [
        HardGroup(*counts, chance * len(tested))
        for chance, counts in sorted(tested)
        if chance * len(tested) <= FALSE_ALARM
    ]


def copying(keys: Mapping[str, Mapping[Part, str]], wrong: Mapping[str, Mapping[Part, str]]) -> list[Match]:
    """Students whose wrong answers are one classmate's keys.

    Each problem's instances are dealt at random, independently of the other problems'. So without copying, a given
    classmate's instance is as likely to fit a student's wrong answers as anybody else's, and the share of the class
    whose instance fits them is the chance of that. Parts of one problem are not independent, and count as one event.
    """
    students = list(keys)
    position = {student: index for index, student in enumerate(students)}
    suspects = {student: parts for student, parts in wrong.items() if len({problem for problem, _ in parts}) > 1}
    pairs = len(suspects) * (len(students) - 1)
    if not pairs:
        return []
    columns = {
        part: _Keys([keys[student].get(part) for student in students])
        for part in {part for parts in suspects.values() for part in parts}
    }
    found = []
    for student, answers in suspects.items():
        fits = {part: columns[part].equal_to(text) for part, text in answers.items()}
        counts: dict[str, NDArray[np.intp]] = {}
        for (problem, _), fit in fits.items():
            fit[position[student]] = False
            counts[problem] = counts.get(problem, np.zeros(len(students), np.intp)) + fit
        scores, laws = zip(*(_surprise(count) for count in counts.values()), strict=True)
        total = np.sum(scores, axis=0)
        best = int(total.argmax())
        parts = tuple(part for part, fit in fits.items() if fit[best])
        if len({problem for problem, _ in parts}) < 2:
            continue
        law = np.ones(1)
        for other in laws:
            law = np.convolve(law, other)
        chance = float(law[total[best] :].sum()) * pairs
        # In a small class even a whole sheet of another's keys cannot reach 5%, and is still worth a look.
        if chance <= FALSE_ALARM or (chance < 0.5 and len(parts) == len(answers)):
            found += [
                Match(student, students[index], parts, len(answers), chance)
                for index in np.flatnonzero(total == total[best])
                if all(fits[part][index] for part in parts)
            ]
    return sorted(found, key=lambda match: (match.chance, match.student))


def _surprise(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Each classmate's score on one problem, and that score's law for a classmate picked at random.

    The score is how rare it is to fit so many parts, in half bits. Whole numbers keep the law of a sum exact.
    """
    tally = np.bincount(counts)
    tally[0] -= 1  # the student is not their own classmate
    share = tally / tally.sum()
    score = np.rint(-2 * np.log2(np.cumsum(share[::-1])[::-1])).astype(np.intp)
    return score[counts], np.bincount(score, share).astype(np.float64)


class _Keys:
    """Every student's key for one part, in a form that is quick to compare with an answer."""

    def __init__(self, keys: Sequence[str | None]) -> None:
        self.codes: dict[Hashable, int] = {}
        values = [key and canonical(key) for key in keys]
        self.texts = np.array([self.codes.setdefault(value, len(self.codes)) for value in values])
        self.numbers = np.array(
            [_near(value) if isinstance(value, Fraction) and value.denominator > 1 else np.nan for value in values]
        )
        self.slack = TOLERANCE * np.abs(self.numbers)

    def equal_to(self, text: str) -> NDArray[np.bool_]:
        answer = canonical(text)
        same: NDArray[np.bool_] = self.texts == self.codes.get(answer, -1)
        if isinstance(answer, Fraction):
            same |= np.abs(self.numbers - _near(answer)) <= self.slack
        return same


def _near(value: Fraction) -> float:
    with suppress(OverflowError):
        return near if abs(near := value.numerator / value.denominator) < 1e300 else np.nan
    return np.nan


@lru_cache(maxsize=4096)
def canonical(text: str) -> Fraction | str:
    """A number's value however it is written, or else the text without its spaces."""
    if re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,15})?", text):  # as most keys are, which need no parser
        return Fraction(text)
    with suppress(Unreadable, Undecided, OverflowError):
        value = NUMBER.read(text).value
        return Fraction(float(value) if isinstance(value, Real) else value)
    return "".join(text.split())
