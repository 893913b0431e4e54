"""A key as the inputs that a quiz engine has: boxes for decimals, options, menus, and text that must match."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any

from exgen.rendering.labels import option_letter
from graders import (
    BadKey,
    Boolean,
    Choice,
    Integer,
    Interval,
    Kind,
    List,
    Manual,
    Number,
    Probability,
    Set,
    Table,
)
from graders.kinds.collection import Collection
from graders.kinds.entries import Labels, Names, Numbers
from graders.kinds.numeric import Numeric
from graders.kinds.spans import Region, spans_of
from graders.real import Exact, approximate, bounds, decimal, is_infinite, significant

# Quiz engines compare doubles, and Moodle allows them a relative slack of 1e-14.
_LARGEST_EXACT, _FINEST, _RANGE = 10**12, Fraction(1, 10**11), 1e200
_LONGEST_TYPED = 15  # digits that a student can be asked to write out


@dataclass(frozen=True, slots=True)
class Box:
    """Takes the decimals from `low` to `high`."""

    key: Fraction
    low: Fraction
    high: Fraction
    whole: bool = False
    label: str = ""
    mistakes: tuple[tuple["Box", str], ...] = ()


@dataclass(frozen=True, slots=True)
class Options:
    options: tuple[str, ...]  # Markdown
    right: frozenset[int]
    multiple: bool = False
    mistakes: Mapping[int, str] = field(default_factory=dict)
    label: str = ""

    @property
    def shares(self) -> list[Fraction]:
        """What ticking each option adds to the score, as exgen counts it. With `multiple`, the last one is "none"."""
        last = len(self.options) - 1
        if not self.multiple:
            return [Fraction(at in self.right) for at in range(last + 1)]
        if last in self.right:
            return [Fraction(-1)] * last + [Fraction(1)]
        gain, loss = Fraction(1, len(self.right)), Fraction(-1, last - len(self.right))
        return [gain if at in self.right else loss for at in range(last)] + [Fraction(-1)]


@dataclass(frozen=True, slots=True)
class Menu:
    options: tuple[str, ...]  # plain text
    right: int
    label: str = ""


@dataclass(frozen=True, slots=True)
class Words:
    """Takes these spellings, in any case."""

    accepted: tuple[str, ...]
    label: str = ""
    mistakes: tuple[tuple[tuple[str, ...], str], ...] = ()


Field = Box | Options | Menu | Words


@dataclass(frozen=True, slots=True)
class Form:
    """One part's inputs, which share its points equally. With none, a person marks it."""

    fields: tuple[Field, ...]
    expects: str  # plain text: what to type
    notes: tuple[str, ...] = ()  # for staff
    listed: tuple[str, ...] = ()  # options to show, where the answer is their letters

    @property
    def names_mistakes(self) -> bool:
        return any(not isinstance(each, Menu) and each.mistakes for each in self.fields)


class ByHand(Exception):
    """Why a quiz engine cannot mark this kind of part."""


class UnfitKey(ByHand):
    """Why it cannot mark this key, though it might another draw's."""


def digits(number: Fraction) -> str:
    """A terminating decimal in full, with no exponent.

    >>> digits(Fraction(-4, 100000))
    '-0.00004'
    """
    places = number.denominator.bit_length()
    written = decimal(abs(number.numerator) * 10**places // number.denominator, places)
    return "-" * (number < 0) + written.rstrip("0").rstrip(".")


def lettered(options: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"({option_letter(at)}) {text}" for at, text in enumerate(options))


def form_of(key: Kind[Any]) -> Form:
    """Or `ByHand`. The shape of a form never depends on the key's value, which it would give away."""
    if convert := _CONVERSIONS.get(type(key)):  # not a course's own subclass, which may judge in another way
        return convert(key)
    raise ByHand("it is always marked by a person" if isinstance(key, Manual) else "only exgen can check such answers")


def _number(key: Numeric) -> Form:
    if isinstance(key, Integer) and key.infinite:
        return _words(key, _whole_or_infinite, "a whole number in digits, or infinity")
    if key.form == "fraction" and not isinstance(key, Integer):
        return _words(key, partial(_fraction, key), "a whole number or a fraction in lowest terms, with / for the bar")
    mistakes = tuple((box, mistake.feedback) for mistake, value in key.wrong if (box := _around(value, key)))
    return Form((replace(_box(key), mistakes=mistakes),), _decimals(key))


def _decimals(key: Numeric, each: str = "") -> str:
    if not isinstance(key, Number):
        return f"{each}a whole number in digits, with no separators and no formula"
    accuracy = key.accuracy.replace("exact or ", "")
    return f"{each}a decimal number{accuracy}, with no fraction, formula, unit or % sign"


def _box(key: Numeric) -> Box:
    try:
        low, high = key.accepted
    except BadKey:
        raise UnfitKey("its key is not a decimal") from None
    size = max(abs(low), abs(high))
    if low == high:
        fits = abs(low) * 10 ** len(digits(low).partition(".")[2]) < _LARGEST_EXACT
    else:
        fits = high - low > size * _FINEST and 1 / _RANGE < size < _RANGE
    if not fits:
        raise UnfitKey("its key has more digits than a quiz keeps")
    shown = (Fraction(significant(key.value, figures)) for figures in (6, 13))
    return Box(next((each for each in shown if low <= each <= high), low), low, high, isinstance(key, Integer))


def _around(value: Exact | None, key: Numeric) -> Box | None:
    """Where a named mistake is recognised. It earns nothing, so its edges need not be exact."""
    near = math.nan if value is None else approximate(value)
    if not (1 / _RANGE < abs(near) < _RANGE or (type(value) in (int, Fraction) and not value)):
        return None
    relative, absolute = map(float, key.tolerance)
    if not (relative or absolute or near.is_integer()):
        relative = 0.005
    margin = max(relative * abs(near), absolute)
    scale = 10 ** max(2 - math.floor(math.log10(margin)), 0) if margin else 1
    middle, low, high = (Fraction(round((near + side * margin) * scale), scale) for side in (0, -1, 1))
    return Box(middle, low, high)


def _choice(key: Choice) -> Form:
    options = lettered(key.options)
    if not key.multiple:
        feedback = {key.options.index(str(wrong)): each.feedback for each, wrong in reversed(key.wrong) if wrong}
        return Form((Options(options, frozenset({key.options.index(str(key.value))}), False, feedback),), "one option")
    if key.partial:
        return _ticks(options, [text in key.value for text in key.options])

    def spell(value: frozenset[str]) -> Iterable[str]:
        letters = [option_letter(at) for at, text in enumerate(key.options) if text in value]
        return _joined(letters, "") if letters else ["none"]

    expects = "the letters of all that apply, in alphabetical order and separated by commas, or none"
    return replace(_words(key, spell, expects), listed=options)


def _ticks(options: Sequence[str], chosen: Sequence[bool]) -> Form:
    right = frozenset(at for at, is_right in enumerate([*chosen, not any(chosen)]) if is_right)
    return Form((Options((*options, "None of these"), right, multiple=True),), "every option that applies")


def _set(key: Set) -> Form:
    entry = key.entry
    if isinstance(entry, Names) and key.partial:
        if len(key.value) == len(entry.universe):
            raise UnfitKey("its key is every option, which a quiz would reward in part")
        return _ticks([f"${entry.latex(name)}$" for name in entry.universe], [n in key.value for n in entry.universe])
    order = f"in the order {entry.join(entry.universe)}" if isinstance(entry, Names) else "in increasing order"

    def spell(value: frozenset[Any]) -> Iterable[str]:
        members = sorted(value, key=entry.universe.index if isinstance(entry, Names) else None)
        return _joined(_written(key, members), brackets="{}") if members else ["none", "{}", "∅"]

    return _words(key, spell, f"the members {order}, separated by commas, or none", key.partial)


def _list(key: List) -> Form:
    if key.partial and key.length:
        return _cells(key, key.value, [f"Entry {number}" for number in range(1, key.length + 1)])

    def spell(value: tuple[Any, ...]) -> Iterable[str]:
        return _joined(_written(key, value), *[""] * isinstance(key.entry, Labels), brackets="()[]")

    return _words(key, spell, f"{key.entry.plural}, in order, separated by commas", key.partial)


def _table(key: Table) -> Form:
    if not key.partial:
        raise ByHand("a quiz would give partial credit for its cells")
    rows, columns = (range(1, axis + 1) if isinstance(axis, int) else axis for axis in (key.rows, key.columns))
    places = [f"Row {row}, column {column}" for row in rows for column in columns]
    return _cells(key, [cell for row in key.value for cell in row], places)


def _cells(key: Collection[Any], cells: Sequence[Any], places: Sequence[str]) -> Form:
    entry = key.entry
    if not isinstance(entry, Numbers):
        values = entry.universe if isinstance(entry, Names) else (entry.resolve(1), entry.resolve(0))
        options = tuple(map(entry.write, values))
        menus = (Menu(options, values.index(cell), place) for cell, place in zip(cells, places, strict=True))
        note = "each right entry earns its share, so a guess earns something"
        return Form(tuple(menus), "one option for each entry", (note,))
    kind = Integer(reference=1) if entry.whole else entry.kind
    boxes = [replace(_box(replace(kind, reference=c)), label=p) for c, p in zip(cells, places, strict=True)]
    if any(isinstance(cell, int) and box.high - cell >= 1 for cell, box in zip(cells, boxes, strict=True)):
        raise UnfitKey("a tolerance would admit other whole numbers than its key")
    return Form(tuple(boxes), _decimals(kind, "in each box "))


def _interval(key: Interval) -> Form:
    if not key.integers:
        raise ByHand("a quiz would give partial credit for one end of the interval")

    def spell(region: Region) -> Iterator[str]:
        if not (spans := spans_of(region)):
            yield "none"
            return
        if len(spans) > 1:
            raise UnfitKey("its key is a union of intervals")
        [span] = spans
        lows, highs = (
            [sign + word for word in _INFINITY] if end is None else _whole_or_infinite(end)
            for sign, end in (("-", span.low), ("", span.high))
        )
        yield from (f"{low}{to}{high}" for low in lows for high in highs for to in (" to ", "..", " .. "))

    expects = "the least and the greatest whole number, as LEAST to GREATEST, with infinity for no bound; or none"
    return _words(key, spell, expects)


def _boolean(key: Boolean) -> Form:
    if key.form not in ("conjunction", "disjunction"):
        raise ByHand("equivalent formulas cannot be listed")
    sign = "&" if key.form == "conjunction" else "|"
    _require_distinct(key.variables)

    def spell(value: Any) -> Iterable[str]:
        if value.table in (0, 2**2 ** len(key.variables) - 1):
            return ["true" if value.table else "false"]
        groups = (value.dnf if sign == "&" else value.cnf) or []
        if len(groups) != 1:
            return []
        truth = dict(groups[0])
        literals = [(name, truth[name]) for name in key.variables if name in truth]
        return [
            joint.join(name if positive else negation + name for name, positive in literals)
            for negation in "~¬!"
            for joint in (f" {sign} ", sign)
        ]

    order = f"the literals in the order {', '.join(key.variables)}"
    return _words(key, spell, f"{order}, joined by {sign}, with ~ for not and no brackets; or true or false")


_INFINITY = ("infinity", "inf", "∞")


def _whole_or_infinite(value: Exact) -> list[str]:
    if is_infinite(value):
        return ["-" * (value < 0) + word for word in _INFINITY]
    if abs(value) >= 10**_LONGEST_TYPED:
        raise UnfitKey("its key is too long to write out")
    return [str(value), f"{value}.0"] if value == bounds(value)[0] // 1 else []


def _fraction(key: Numeric, value: Exact) -> list[str]:
    return [key.write(value), key.write(value).replace("/", " / ")]


def _written(key: Collection[Any], entries: Iterable[Any]) -> list[str]:
    if isinstance(key.entry, Numbers) and not key.entry.whole:
        raise ByHand("a quiz cannot apply a tolerance to several numbers in one answer")
    _require_distinct(key.universe)
    return [key.entry.write(each) for each in entries]


def _require_distinct(names: Sequence[str]) -> None:
    if len({str(name).casefold() for name in names}) < len(names):
        raise ByHand("its names differ only in capitals, which a quiz ignores")


def _joined(entries: Sequence[str], *joints: str, brackets: str = "") -> list[str]:
    bare = [joint.join(entries) for joint in (", ", ",", " ", *joints)]
    pairs = zip(brackets[::2], brackets[1::2], strict=True)
    return bare + [left + text + right for left, right in pairs for text in bare[:2]]


def _words(key: Kind[Any], spell: Callable[[Any], Iterable[str]], expects: str, has_shares: bool = False) -> Form:
    """`spell` lists ways to type a value. Only those that exgen itself marks right are kept."""
    accepted = tuple(text for text in dict.fromkeys(spell(key.value)) if key.grade(text).status == "correct")
    if not accepted:
        raise UnfitKey("its key has no plain spelling")
    mistakes = []
    for mistake, value in key.wrong:
        with suppress(ByHand):
            if value is not None and (spellings := tuple(dict.fromkeys(spell(value)))):
                mistakes.append((spellings, mistake.feedback))
    note = "matched as text, in the form that the question states" + ", with no partial credit" * has_shares
    return Form((Words(accepted, mistakes=tuple(mistakes)),), expects, (note,))


_CONVERSIONS: Mapping[type, Callable[[Any], Form]] = {
    **dict.fromkeys((Integer, Number, Probability), _number),
    Choice: _choice,
    Set: _set,
    List: _list,
    Table: _table,
    Interval: _interval,
    Boolean: _boolean,
}
