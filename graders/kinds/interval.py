"""An interval of real or whole numbers, or a union of them."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any

from graders.errors import BadKey, Unreadable
from graders.kind import Kind, Reading, register
from graders.kinds import splitting
from graders.kinds.entries import Numbers, Tolerance, members, precision
from graders.kinds.scoring import scored
from graders.kinds.spans import NOTHING, Region, Span, bracketed, overlap, spans_of, united
from graders.kinds.spelling import EMPTY, spelling, tidy
from graders.patterns import pattern
from graders.real import Exact, is_infinite
from graders.verdict import Verdict

_SIGNS = [
    (pattern(rf"\s?(?:{spelled})\s?", re.IGNORECASE), sign)
    for spelled, sign in {
        r"<=|=<|[≦⩽≤]|\\le(?:q|qslant)?(?![a-z])|(?:\bis )?\bat most\b": "≤",
        r">=|=>|[≧⩾≥]|\\ge(?:q|qslant)?(?![a-z])|(?:\bis )?\bat least\b": "≥",
        r"<|\\lt(?![a-z])|(?:\bis )?\b(?:less|fewer) than\b": "<",
        r">|\\gt(?![a-z])|(?:\bis )?\b(?:greater|more) than\b": ">",
        r"==?|(?:\bis )?\bexactly\b": "=",
        r"∈|\\in(?![a-z])|(?:\bis )?\bin\b": "∈",
    }.items()
]
_RELATION = pattern("[≤≥<>=]")
_INFINITY = pattern(r"([-+]?) ?(?:∞|inf|infty|infinity|\\infty|oo)", re.IGNORECASE)
_EVERYTHING = pattern(
    r"any(?:thing| value)?|all(?: reals| real numbers| values| integers)?|[Rℝ]|\\mathbb ?\{?R\}?", re.IGNORECASE
)
_BOTH = pattern(r"\s?(?:&&?|∧|\\land|\\wedge|;|(?<!\d),|,(?!\d))\s?(?:and )?| and ")
_EITHER = pattern(r"[∪⋃∨]|\|\||\\(?:cup|lor|vee)(?![a-z])|,? or |(?<=[\[\])}]) ?[Uu] ?(?=[\[\]({])")
_UNEQUAL = pattern(r"(.+?) ?(?:≠|!=|\\neq?(?![a-z])) ?(.+)")
_OR_MORE = pattern(r"([-\d./%]+) or (?:(?P<more>more|greater|above)|less|fewer|below)")
_MOST_SPANS = 32
_TO = pattern(r" ?\.\.\.? ?| to ")
_DASHED = pattern(r"[(\[]?-?[\d./]+ ?%? ?- ?[\d./]+ ?%?[)\]]?")
_HOW = "Write an interval such as [0, 1) or (2, inf), or inequalities such as 0 <= {0} < 1."


@register("interval")
@dataclass(frozen=True, kw_only=True)
class Interval(Kind[Region]):
    """Two intervals agree when they hold the same values of the variable. Its stated range fills in an open end."""

    variable: str = "x"
    integers: bool = False  # so that d < 4 is d <= 3
    least: int | Fraction | str | None = None  # with a least of 0, d <= 3 is 0 <= d <= 3
    most: int | Fraction | str | None = None
    rtol: Tolerance = Fraction(1, 200)
    atol: Tolerance = Fraction(0)

    def __post_init__(self) -> None:
        if self._fitted(Span()) == NOTHING:
            raise BadKey("No value lies between least and most.")
        super().__post_init__()
        if any(overlap(span, self._fitted(Span())) != span for span in spans_of(self.value)):
            raise BadKey(f"The key {self.key} has an end outside least and most.")

    @property
    def hint(self) -> str:
        name, what = self.variable, "whole numbers" if self.integers else "numbers"
        digits = "" if self.integers else precision(self._numbers)
        return f"a range of {what}, such as [a, b), a <= {name} < b or {name} >= a, with U for a union{digits}"

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "text", "reads": {...}}`, with the options that reading an answer needs."""
        ends = {"least": self.least, "most": self.most}
        stated = {
            name: self._numbers.write(self._numbers.resolve(end)) for name, end in ends.items() if end is not None
        }
        return {"widget": "text", "reads": self.declared("variable", "integers") | stated}

    @property
    def guesses(self) -> tuple[str, ...]:
        return ("(-inf, inf)", "[0, 1]", "[0, inf)", "{}")

    def read(self, text: str) -> Reading[Region]:
        region = self._region(tidy(text), self._numbers.one, self._numbers_in)
        return Reading(region, self.write(region))

    def resolve(self, reference: Any) -> Region:
        if isinstance(reference, str) and reference.strip() in self.values:
            reference = self.values[reference.strip()]
        if isinstance(reference, Span):
            reference = (reference,)
        if isinstance(reference, tuple) and reference and all(isinstance(span, Span) for span in reference):
            return united(map(self._fitted, reference), self.integers)
        try:
            if isinstance(reference, str):
                return self._region(tidy(reference), self._numbers.resolve, splitting.between_commas)
            ends = members(reference)
            if len(ends) != 2:
                raise BadKey('An interval is text such as "[a, b)" or "d >= k", or a pair of ends.')
            return self._fitted(_between(ends[0], ends[1], True, True, self._numbers.resolve))
        except Unreadable as error:
            raise BadKey(f"Cannot read the interval {reference}. {error}") from None

    def write(self, value: Region) -> str:
        return " U ".join(bracketed(span, self._numbers.write, "inf", "", "") for span in spans_of(value)) or "{}"

    def latex(self, value: Region) -> str:
        shown = (bracketed(span, self._numbers.latex, r"\infty", r"\left", r"\right") for span in spans_of(value))
        return r" \cup ".join(shown) or r"\emptyset"

    def judge(self, answer: Reading[Region], key: Region) -> Verdict:
        if len(spans_of(answer.value)) != len(spans_of(key)):
            return scored(Fraction(0), False, "", answer.text)
        pairs = list(zip(spans_of(answer.value), spans_of(key), strict=True))
        low = all(self._same(given.low, wanted.low) for given, wanted in pairs)
        high = all(self._same(given.high, wanted.high) for given, wanted in pairs)
        closed = all(given[2:] == wanted[2:] for given, wanted in pairs)
        verdict = scored(Fraction(low and high and closed), False, "", answer.text)
        if low and high and verdict.status != "correct":
            feedback = "The ends are right. Check which of them belong to the interval."
            return replace(verdict, code="endpoints", feedback=feedback, revealing=True)
        if low != high and len(pairs) == 1:
            return replace(verdict, code="one-end", feedback=f"Check the {'upper' if low else 'lower'} end.")
        return verdict

    @cached_property
    def _numbers(self) -> Numbers:
        return Numbers(self.values, False, self.rtol, self.atol)

    def _same(self, given: Exact | None, wanted: Exact | None) -> bool:
        return given is wanted if given is None or wanted is None else self._numbers.same(given, wanted)

    def _numbers_in(self, inner: str) -> list[str]:
        """A student's two ends, which may have decimal commas."""
        splits = splitting.number_splits(inner)
        return next((cells for cells in splits if len(cells) == 2), splits[0])

    def _region(self, text: str, number: Callable[[Any], Exact], split: Callable[[str], list[str]]) -> Region:
        if worded := _OR_MORE.fullmatch(text):
            text = ("≥" if worded["more"] else "≤") + worded[1]
        elif self.integers and re.fullmatch(r"(?:-?\d+, ?){2,}(?:\.\.\.|…)", text):
            text = f"{{{text}}}"
        pieces = _replace_outside(text, _EITHER, "\0").split("\0")
        if len(pieces) > _MOST_SPANS:
            raise Unreadable(f"A union can have at most {_MOST_SPANS} parts.", "too-many")
        spans = (span for piece in pieces for span in self._spans(piece.strip(), number, split))
        return united(map(self._fitted, spans), self.integers)

    def _spans(self, text: str, number: Callable[[Any], Exact], split: Callable[[str], list[str]]) -> Iterator[Span]:
        """One part of a union, which is itself several spans if it is `x != 2` or `{1, 3}`."""
        if (unequal := _UNEQUAL.fullmatch(text)) and self._is_variable(unequal[1]):
            yield from (_bound(sign, unequal[2], number) for sign in "<>")
        elif self.integers and re.fullmatch(r"\{[-\d, ]*\d ?\}", text):
            yield from (_bound("=", cell, number) for cell in splitting.between_commas(text[1:-1].strip()))
        else:
            yield self._parse(text, number, split)

    def _parse(self, text: str, number: Callable[[Any], Exact], split: Callable[[str], list[str]]) -> Span:
        if EMPTY.fullmatch(text) or _EVERYTHING.fullmatch(text):
            return NOTHING if EMPTY.fullmatch(text) else Span()
        for spelled, sign in _SIGNS:
            text = _replace_outside(text, spelled, sign)
        named = re.fullmatch(r"([^≤≥<>=∈]+)[∈=]([\[\]({][^≤≥<>=∈]*[,;.][^≤≥<>=∈]*[\[\])}])", text)
        if named and self._is_variable(named[1]):
            text = named[2]
        ends = self._bracket_ends(text, split)
        if ends:
            return _between(ends[0], ends[1], text[0] == "[", text[-1] == "]", number)
        if re.fullmatch(r"\(\0*\)", splitting.outside(text)) and text[0] == "{":
            return self._listed(text[1:-1].strip(), number)
        if _RELATION.search(splitting.outside(text)):
            parts = [self._chain(part, number) for part in splitting.cut(text, _BOTH)]
            if len(parts) > 1 and self._fitted(reduce(overlap, parts)) == NOTHING:
                raise Unreadable('No value meets all of these. Write "or" for a union, or {} for none.', "ambiguous")
            return reduce(overlap, parts, Span())
        worded = re.fullmatch(r"between (.+) and (.+)", text, re.IGNORECASE)
        ends = list(worded.groups()) if worded else splitting.cut(text.removeprefix("from "), _TO)
        if len(ends) == 2:
            return _between(ends[0], ends[1], True, True, number)
        if len(ends) != 1 or re.search("[,;]", splitting.outside(text)):  # 2,5 may be a pair
            raise Unreadable(_HOW.format(self.variable))
        return _bound("=", text, number)

    def _bracket_ends(self, text: str, split: Callable[[str], list[str]]) -> list[str]:
        if len(text) > 2 and text[0] in "[](" and text[-1] in "[])":
            try:
                ends = split(text[1:-1].strip())
                ends = splitting.cut(ends[0], _TO) if len(ends) == 1 else ends
            except Unreadable:
                return []  # the two brackets are not a pair: (a) < x < (b)
            return ends if len(ends) == 2 else []
        return []

    def _listed(self, inner: str, number: Callable[[Any], Exact]) -> Span:
        """`{3}`, or consecutive whole numbers: `{3, 4, 5}`, `{3, 4, ...}`, `{3, ..., 9}`."""
        cells = splitting.between_commas(inner)
        dots = [cell in ("...", "…", r"\dots", r"\ldots") for cell in cells]
        values = [None if dotted else number(cell) for cell, dotted in zip(cells, dots, strict=True)]
        steps = [b - a for a, b in pairwise(values) if a is not None and b is not None]
        whole = self.integers and all(step == 1 for step in steps) and all(isinstance(v, int | None) for v in values)
        if not cells or all(dots) or (len(cells) > 1 and not whole):
            raise Unreadable(_HOW.format(self.variable))
        return _between(None if dots[0] else cells[0], None if dots[-1] else cells[-1], True, True, number)

    def _chain(self, text: str, number: Callable[[Any], Exact]) -> Span:
        """`a <= x < b`, `x > a` or just `> a`."""
        signs = _RELATION.findall(splitting.outside(text))
        terms = splitting.cut(f"{self.variable}{text}" if _RELATION.match(text) else text, _RELATION)
        if len(terms) == len(signs) + 1 == 2 and self._is_variable(terms[0]) and terms[1] != self.variable:
            return _bound(signs[0], terms[1], number)
        one_way = set(signs) <= set("<≤") or set(signs) <= set(">≥") or len(signs) == 1
        if len(terms) != len(signs) + 1 or len(terms) not in (2, 3) or not one_way or not self._is_variable(terms[1]):
            raise Unreadable(_HOW.format(self.variable))
        span = _bound(signs[0].translate(str.maketrans("<≤>≥", ">≥<≤")), terms[0], number)
        if len(terms) == 2:
            return span
        other = _bound(signs[1], terms[2], number)
        lower, upper = (span, other) if signs[0] in "<≤" else (other, span)
        return _checked(Span(lower.low, upper.high, lower.low_closed, upper.high_closed))

    def _is_variable(self, text: str) -> bool:
        """Its declared name, x, or a long name for it such as P(A and B) or VC(H)."""
        if spelling(text).casefold() in (spelling(self.variable).casefold(), "x"):
            return True
        named = re.fullmatch(r"(?:[Pp]r?|\\Pr|VC(?:dim)?|d_?\{?VC\}?) ?(?:\(\0*\))?", splitting.outside(text.strip()))
        return bool(named)

    def _fitted(self, span: Span) -> Span:
        """The one way to write a span. An end that is given stays, since a probability of 1.45 is a mistake."""
        low, high, low_closed, high_closed = span
        if low is None and self.least is not None:
            low, low_closed = self._numbers.resolve(self.least), True
        if high is None and self.most is not None:
            high, high_closed = self._numbers.resolve(self.most), True
        if self.integers:
            low = None if low is None else math.ceil(low) if low_closed else math.floor(low) + 1
            high = None if high is None else math.floor(high) if high_closed else math.ceil(high) - 1
            low_closed, high_closed = low is not None, high is not None
        if low is not None and high is not None and (low > high or (low == high and not (low_closed and high_closed))):
            return NOTHING
        return Span(low, high, low_closed, high_closed)


def _replace_outside(text: str, spelled: re.Pattern[str], sign: str) -> str:
    """A sign inside a call, as in if(a <= b, a, b), is not the interval's."""
    calls = [found.span() for found in re.finditer(r"(?<=\w)\((?:[^()]|\([^()]*\))*\)", text)]
    return spelled.sub(lambda found: found[0] if any(a < found.start() < b for a, b in calls) else sign, text)


def _end(end: Any, side: int, number: Callable[[Any], Exact]) -> Exact | None:
    """A lower (-1) or upper (+1) end."""
    if end is None:
        return None
    infinity = _INFINITY.fullmatch(str(end).strip()) if isinstance(end, str | float) else None
    value = (-math.inf if infinity[1] == "-" else math.inf) if infinity else number(end)
    if not isinstance(value, float) and not is_infinite(value):
        return value
    if (value > 0) != (side > 0):
        raise Unreadable("Only the lower end can be -inf, and only the upper end inf.", "reversed")
    return None


def _between(low: Any, high: Any, low_closed: bool, high_closed: bool, number: Callable[[Any], Exact]) -> Span:
    low, high = _end(low, -1, number), _end(high, 1, number)
    return _checked(Span(low, high, low_closed and low is not None, high_closed and high is not None))


def _checked(span: Span) -> Span:
    if span.low is not None and span.high is not None and span.low > span.high:
        raise Unreadable("The lower end is above the upper end. Write {} if no value fits.", "reversed")
    return span


def _bound(sign: str, end: str, number: Callable[[Any], Exact]) -> Span:
    """The values x for which `x sign end` holds."""
    if sign == "=" and _DASHED.fullmatch(end):
        raise Unreadable("A dash may be a range or a difference. Write an interval such as [0.2, 0.5].", "ambiguous")
    closed = sign in "≤≥="
    return _between(None if sign in "<≤" else end, None if sign in ">≥" else end, closed, closed, number)
