"""One or several of the options that a problem lists."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from string import ascii_uppercase
from typing import Any, ClassVar

from graders.errors import BadKey, Undecided, Unreadable
from graders.kind import Kind, Reading, register
from graders.kinds.entries import Numbers, members, try_evaluate
from graders.kinds.scoring import scored, selection_score
from graders.kinds.spelling import EMPTY, latex_text, quoted, spelling, tidy
from graders.patterns import pattern
from graders.real import Exact
from graders.verdict import Verdict

Chosen = str | frozenset[str]

_NUMBERS = Numbers({})
_MARKED = pattern(r"(?:\(([a-z])\)|\[([a-z])\]|([a-z])\)|option ([a-z])\b)", re.IGNORECASE)
_CAPTIONED = pattern(r"[(\[]?([a-z])[)\].:]\s?(.+)", re.IGNORECASE | re.DOTALL)
_BETWEEN = pattern(r"\s?[,;&+]\s?(?:and )?| and |[\n\t]", re.IGNORECASE)
# How each of these pairs of options is abbreviated.
_SHORT: dict[tuple[str, ...], dict[str, str]] = {
    ("false", "true"): {"t": "true", "f": "false"},
    ("no", "yes"): {"y": "yes", "n": "no"},
    ("negative", "positive"): {
        **dict.fromkeys(("+", "+1", "pos"), "positive"),
        **dict.fromkeys(("-", "-1", "neg"), "negative"),
    },
}


class Indistinct(BadKey):
    """Two options say the same. That may be true of one draw only, which can then be skipped."""


@register("choice")
@dataclass(frozen=True, kw_only=True)
class Choice(Kind[Chosen]):
    """Options are lettered A, B, ... in the order given. A value is an option's text, or a set of them."""

    attempts: ClassVar[int | None] = 1

    options: tuple[str, ...]
    multiple: bool = False
    partial: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", tuple(map(str, self.options)))
        if not 2 <= len(self.options) <= len(ascii_uppercase) or not all(self._texts):
            raise BadKey(f"A choice has from 2 to {len(ascii_uppercase)} options, none of them blank.")
        for one, other in combinations(range(len(self.options)), 2):
            if self._texts[one] == self._texts[other] or _equal(self._numbers[one], self._numbers[other]):
                raise Indistinct(f"The options {self.options[one]} and {self.options[other]} are the same.")
        super().__post_init__()
        if len(self._indices(self.value)) == len(self.options):
            raise BadKey("Every option is right, but choosing them all must earn nothing. Add a wrong one.")

    @property
    def hint(self) -> str:
        letters = f"from A to {ascii_uppercase[len(self.options) - 1]}"
        if len(self.options) == 2 and not self.multiple:
            return f"one letter, {' or '.join(self._letters)}"
        if any(len(letter) > 1 for letter in self._letters):
            letters += ", in brackets"
        return f"every letter that applies, {letters}, or {self._none}" if self.multiple else f"one letter {letters}"

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "choice", "multiple": bool, "letters": [...], "none": text}`.

        Submit the ticked options' `letters`, joined by commas, or `none` for no ticks.
        """
        return {"widget": "choice", "multiple": self.multiple, "letters": list(self._letters), "none": self._none}

    @property
    def guesses(self) -> tuple[str, ...]:
        # With one answer, any letter is right by chance and that is no fault of the problem.
        return (", ".join(self._letters),) if self.multiple else ()

    def read(self, text: str) -> Reading[Chosen]:
        text = tidy(text)
        chosen = self._read_one(text)
        if chosen is None:
            inner = text[1:-1].strip() if text[:1] + text[-1:] in ("{}", "[]", "()") else text
            pieces = [self._read_one(piece) for piece in _BETWEEN.split(inner) if piece]
            if not pieces or None in pieces:
                raise Unreadable(f"{quoted(text)} is not one of the options. Give {self.hint}.", "unknown-option")
            chosen = frozenset().union(*filter(None, pieces))
        if not self.multiple and len(chosen) != 1:
            raise Unreadable("Choose exactly one option.", "one-option")
        value = self._value(chosen)
        return Reading(value, self.write(value))

    def resolve(self, reference: Any) -> Chosen:
        if isinstance(reference, str) and reference not in self.options:
            found = try_evaluate(reference, self.values)
            reference = reference if found is None else found
        chosen = frozenset(map(self._option, members(reference)))
        if not self.multiple and len(chosen) != 1:
            raise BadKey("The reference must be one option, unless multiple is true.")
        return self._value(chosen)

    def write(self, value: Chosen) -> str:
        return ", ".join(self._letters[index] for index in self._indices(value)) or self._none

    def latex(self, value: Chosen) -> str:
        return latex_text(self.write(value))

    def judge(self, answer: Reading[Chosen], key: Chosen) -> Verdict:
        given, right = set(self._indices(answer.value)), set(self._indices(key))
        score = selection_score(len(given & right), len(given - right), len(right), len(self.options) - len(right))
        return scored(score, self.partial, "", answer.text)

    @cached_property
    def _texts(self) -> tuple[str, ...]:
        try:
            return tuple(_bare(tidy(option)) for option in self.options)
        except Unreadable:
            raise BadKey("An option is too long.") from None

    @cached_property
    def _numbers(self) -> tuple[Exact | None, ...]:
        return tuple(map(_number, self.options))

    @cached_property
    def _letters(self) -> tuple[str, ...]:
        """What to type for each option: its letter, in brackets if some other option reads as a letter."""
        letters = ascii_uppercase[: len(self.options)]
        clash = any(
            re.fullmatch("[A-Z](?:,[A-Z])*", text) and text[0] in letters and text != letter
            for text, letter in zip(self._texts, letters, strict=True)
        )
        return tuple(f"({letter})" if clash else letter for letter in letters)

    @cached_property
    def _none(self) -> str:
        return "none" if self._by_text("none") is None else "{}"

    def _indices(self, value: Chosen) -> list[int]:
        return sorted(map(self.options.index, members(value)))

    def _value(self, chosen: frozenset[int]) -> Chosen:
        texts = frozenset(self.options[index] for index in chosen)
        return texts if self.multiple else min(texts)

    def _read_one(self, text: str) -> frozenset[int] | None:
        """What the text means as a whole: as letters, or as the words of an option."""
        lettered, worded = self._by_letters(text), self._by_text(text)
        if worded is None or lettered == frozenset({worded}):
            return lettered
        if lettered is None or (len(lettered) != 1 and not self.multiple):
            return frozenset({worded})
        # The letters as `write` gives them always mean those options, whatever the options say.
        if text in (", ".join(self._letters[index] for index in sorted(lettered)), "{}") or _MARKED.match(text):
            return lettered
        letters = ", ".join(f"({ascii_uppercase[index]})" for index in sorted(lettered))
        other = f"{letters} for the {'letters' if len(lettered) > 1 else 'letter'}" if lettered else "{} for no option"
        advice = f"Write ({ascii_uppercase[worded]}) for the option that says so, or {other}."
        raise Unreadable(f"{quoted(text)} can be read in two ways. {advice}", "ambiguous")

    def _by_letters(self, text: str) -> frozenset[int] | None:
        if EMPTY.fullmatch(text):
            return frozenset()
        captioned = _CAPTIONED.fullmatch(text)
        if captioned and self._by_text(captioned[2]) == (index := ord(captioned[1].upper()[0]) - ord("A")):
            return frozenset({index})
        letters = _MARKED.sub(lambda found: f" {found[found.lastindex or 0]} ", text)
        letters = "".join(_BETWEEN.sub(" ", letters).upper().split())
        allowed = ascii_uppercase[: len(self.options)]
        # A word such as "bad" or "face" is not a run of letters: those come in order.
        worded = len(text) > 2 and text.isalpha() and list(letters) != sorted(set(letters)) and not text.isupper()
        if not letters or worded or not set(letters) <= set(allowed):
            return None
        return frozenset(map(allowed.index, letters))

    def _by_text(self, text: str) -> int | None:
        bare = _bare(text)
        found = [index for index, option in enumerate(self._texts) if option == bare] or [
            index for index, option in enumerate(self._texts) if option.casefold() == bare.casefold()
        ]
        if not found and (short := _SHORT.get(tuple(sorted(option.casefold() for option in self._texts)))):
            meant = short.get(bare.casefold())
            found = [index for index, option in enumerate(self._texts) if option.casefold() == meant]
        if not found and re.fullmatch(r"[^\W\d]\d+", bare):  # H2 for H_2
            found = [index for index, option in enumerate(self._texts) if spelling(option) == spelling(bare)]
        if not found and any(number is not None for number in self._numbers):
            typed = _number(text)
            found = [index for index, number in enumerate(self._numbers) if _equal(number, typed)]
        return found[0] if len(found) == 1 else None

    def _option(self, reference: Any) -> int:
        if isinstance(reference, bool):
            words = ("yes", "true") if reference else ("no", "false")
            found = [index for index, text in enumerate(self._texts) if text.casefold() in words]
        elif reference in self.options:
            found = [self.options.index(reference)]
        else:
            found = []
            with suppress(Unreadable):
                found = [index for index in [self._by_text(tidy(str(reference)))] if index is not None]
        if len(found) != 1:
            raise BadKey(f"{reference} is not the text of an option: {'; '.join(self.options)}.")
        return found[0]


def _bare(text: str) -> str:
    """An option without its Markdown emphasis and spacing. A space between two words or digits stays."""
    text = re.sub(r"^([*`]{1,3})(.+?)\1$", r"\2", " ".join(text.split()))
    return re.sub(r"(?<!\w) | (?!\w)", "", text)


@lru_cache(maxsize=1024)  # the same options come with every instance of a problem
def _number(text: str) -> Exact | None:
    """The value of an option that is a number and nothing else."""
    if len(text) > 80 or not re.search(r"\d|inf|∞", text) or re.search(r"[=<>≤≥≈~:]|\\(?:[lg]eq?|approx)\b", text):
        return None
    with suppress(Unreadable, Undecided):
        if not re.fullmatch(r"[\d.%]+ ?-+ ?[\d.%]+", text := tidy(text)):  # 10-20 and 20-30 are ranges, not -10 twice
            return _NUMBERS.one(text)
    return None


def _equal(one: Exact | None, other: Exact | None) -> bool:
    with suppress(Undecided):
        return one is not None and other is not None and bool(one == other)
    return True  # too close to tell apart
