"""Answers that are one number: a whole number, a number within a tolerance, and a probability."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from flint import fmpq

from graders import arithmetic
from graders.arithmetic import TooLarge, Work
from graders.calculator import Calculator, settle
from graders.decimals import briefly, is_rounding, ratio
from graders.diagnoses import FEEDBACK, diagnosed, slips_in
from graders.doubts import refuse_doubtful
from graders.errors import BadKey, Undecided, Unreadable
from graders.forms import Written
from graders.formulas import check_size, complaint, evaluate, value_of
from graders.kind import Reading, register
from graders.limits import STUDENT_WORK
from graders.printer import latex, plain
from graders.reading import read_answer, read_formula, steps_in
from graders.real import (
    Exact,
    Real,
    approximate,
    as_tree,
    bounds,
    decade,
    exact_value,
    is_infinite,
    significant,
)
from graders.verdict import Evidence, Verdict

_NONE, _ALL = Fraction(0), Fraction(1)
_KEY_DIGITS = 6


@lru_cache(maxsize=256)
def _tolerance(given: str) -> Fraction:
    value = evaluate(given)
    if not isinstance(value, int | Fraction) or isinstance(value, bool) or value < 0:
        raise BadKey(f"A tolerance is a number that is not negative, such as 0.005, not {given}.")
    return Fraction(value)


@dataclass(frozen=True, kw_only=True)
class Numeric(Written[Exact]):
    @property
    def tolerance(self) -> tuple[Fraction, Fraction]:
        """Relative and absolute. An answer within either one passes."""
        return _NONE, _NONE

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.allows(self.value):
            raise BadKey(f"The key is {self.write(self.value)[:60]}, which is not {self.hint.split(',')[0]}.")
        if self.form == "fraction" and isinstance(self.value, Real) and not is_infinite(self.value):
            raise BadKey(f"The key {self.value} is not a fraction, so no answer has the form that is asked for.")

    def allows(self, value: Exact) -> bool:
        """Whether a value is in this kind's range."""
        return True

    def resolve(self, reference: Any) -> Exact:
        if isinstance(reference, float | Decimal):
            reference = str(reference)
        value = evaluate(reference, self.values, self.log) if isinstance(reference, str) else reference
        if hasattr(value, "__index__") and not isinstance(value, int):  # NumPy's integers
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int | Fraction | Real):
            raise BadKey(f"{reference!r} is not a number.")
        try:
            check_size(value)
        except TooLarge as error:
            raise BadKey(f"The value is out of reach: {complaint(error)}.") from None
        return value

    def read(self, text: str) -> Reading[Exact]:
        whole = isinstance(self, Integer)
        try:
            tree = self.read_tree(text, whole=whole)
        except Unreadable:
            if worked := self._after_working(text, whole):
                return worked
            raise
        if tree.args:
            refuse_doubtful(text, whole)
        return Reading(value_of(tree), plain(tree))

    def _after_working(self, text: str, whole: bool) -> Reading[Exact] | None:
        """The end of `3/8 = 0.375`, if the steps before agree with it and so leave no doubt what is meant."""
        *working, result = steps_in(text)
        if not working:
            return None
        with suppress(Unreadable):
            last = self.read_tree(result, whole=whole)
            value = value_of(last)
            steps = [read_answer(step, (), self.log, whole) for step in working]
            if last not in steps and all(self._passes(value, value_of(step))[0] for step in steps):
                return Reading(value, plain(last))
        return None

    def _digits(self, value: Exact) -> int | None:
        """How many significant figures of a value are sure to pass, if any number is."""
        relative, absolute = self.tolerance
        if absolute and value:
            relative = max(relative, absolute / max(map(abs, bounds(value))))
        return max(_KEY_DIGITS, 2 - decade(relative)) if relative else None

    def write(self, value: Exact) -> str:
        if self.form == "fraction" and not isinstance(value, Real):
            return ratio(value)
        if brief := briefly(value):
            return brief
        if is_infinite(value):
            return str(value)
        if digits := self._digits(value):
            return significant(value, digits)
        return str(value) if isinstance(value, Real) else ratio(value)

    def latex(self, value: Exact) -> str:
        if is_infinite(value):
            return latex(as_tree(value))
        brief = briefly(value)
        shown = brief or significant(value, self._digits(value) or _KEY_DIGITS)
        if shown.lstrip("-").startswith("0.00000"):
            shown = latex(read_formula(f"{Decimal(shown):e}"))
        if isinstance(value, Real) or value.denominator == 1:
            return shown if brief else rf"\approx {shown}"
        # A fraction helps where it is small and is more than the decimal over a power of ten.
        if self.form == "fraction" or (
            value.denominator < 10**4 and (not brief or value.denominator**2 < 10 ** len(brief.partition(".")[2]) * 5)
        ):
            sign = "-" if value < 0 else ""
            relation = "=" if brief else r"\approx"
            return rf"{sign}\frac{{{ratio(abs(value.numerator))}}}{{{ratio(value.denominator)}}} {relation} {shown}"
        return shown if brief else rf"\approx {shown}"

    def _passes(self, answer: Exact, key: Exact, exactly: bool = False) -> tuple[bool, Evidence]:
        relative, absolute = (_NONE, _NONE) if exactly else self.tolerance
        if type(answer) is int and type(key) is int and (answer == key or not (relative or absolute)):
            return answer == key, "exact"
        # Floats settle all but the answers within a hair of the edge.
        near, middle = approximate(answer), approximate(key)
        excess = abs(near - middle) - max(float(relative) * abs(middle), approximate(absolute))
        if abs(excess) > 1e-9 * (abs(near) + abs(middle)) + 1e-300:
            return excess < 0, "exact"
        if not isinstance(answer, Real) and not isinstance(key, Real):
            return abs(Fraction(answer - key)) <= max(abs(relative * key), absolute), "exact"

        def within(on: Calculator) -> tuple[bool, Evidence]:
            given, wanted = on.lift(answer), on.lift(key)
            if isinstance(given, float) or isinstance(wanted, float):
                return on.order(given, wanted) == 0, "exact"
            if not relative and not absolute:
                passes = on.compare(given, wanted) == 0
            else:
                error = arithmetic.absolute(on.sub(given, wanted))
                margins = [abs(wanted) * on.lift(relative)] + ([fmpq(on.lift(absolute))] if absolute else [])
                passes = any(on.compare(error, margin) <= 0 for margin in margins)
            return passes, "sampled" if on.snapped else "exact"

        try:
            return settle(within, {}, Work(STUDENT_WORK))
        except Undecided:
            from graders.symbolic import is_within

            return is_within(as_tree(answer), as_tree(key), relative, absolute), "proved"

    def judge(self, answer: Reading[Exact], key: Exact) -> Verdict:
        passes, evidence = self._passes(answer.value, key)
        if passes:
            return Verdict("correct", _ALL, "correct", "", answer.text, evidence)
        return Verdict("incorrect", _NONE, "incorrect", "", answer.text, evidence)

    def commits(self, answer: Reading[Exact], mistake: Exact) -> bool:
        if self._passes(answer.value, mistake)[0]:
            return True
        # Where the key is exact, a mistake that is not whole is still typed to a few figures.
        return not any(self.tolerance) and not _is_whole(mistake) and is_rounding(answer.value, mistake, 3)

    def confirms(self, other: Any) -> bool:
        return self._passes(self.resolve(other), self.value, exactly=True)[0]

    def carries(self, value: Exact) -> bool:
        return self.allows(value) and not is_infinite(value) and value not in (0, 1)

    @cached_property
    def accepted(self) -> tuple[Fraction, Fraction]:
        """The least and greatest numbers that pass, rounded inward to decimals. `BadKey` if no decimal passes."""
        relative, absolute = self.tolerance
        if is_infinite(self.value):
            raise BadKey("No decimal is accepted, since the key is infinite.")
        below, above = bounds(self.value, 64 + 4 * (self._digits(self.value) or 0))
        margin = max(relative * min(abs(below), abs(above)), absolute)
        if not margin:
            if below != above or pow(10, below.denominator.bit_length(), below.denominator):
                raise BadKey("No decimal is accepted, since the key must be given exactly.")
            return below, above
        unit = Fraction(10) ** (decade(margin) - _KEY_DIGITS)
        return math.ceil((above - margin) / unit) * unit, math.floor((below + margin) / unit) * unit

    def _slips(self, near: float) -> Iterator[tuple[str, Exact]]:
        """General mistakes that could lead to about this value, each with the value that it does lead to."""
        if isinstance(self.reference, str):
            for code, slip in slips_in(read_formula(self.reference, tuple(self.values), self.log)):
                with suppress(ArithmeticError, Undecided):
                    yield code, exact_value(slip, self.values, STUDENT_WORK)
        if not near * approximate(self.value) > 0:
            yield "sign", -self.value

    def diagnose(self, answer: Reading[Exact], verdict: Verdict) -> Verdict:
        if is_infinite(answer.value) or is_infinite(self.value):
            return verdict
        with suppress(Undecided, ArithmeticError):
            slips = self._slips(approximate(answer.value))
            code = next((code for code, value in slips if self.commits(answer, value)), None)
            if code is None and any(self.tolerance) and is_rounding(answer.value, self.value, 1):
                code = "digits"
            if code:
                return diagnosed(verdict, code)
        return verdict


def _is_whole(value: Exact) -> bool:
    return is_infinite(value) if isinstance(value, Real) else value.denominator == 1


@register("integer")
@dataclass(frozen=True, kw_only=True)
class Integer(Numeric):
    """A whole number, exact at any size."""

    infinite: bool = False  # the hint offers infinity, whatever the key is

    @property
    def hint(self) -> str:
        return "a whole number" + (" or infinity" if self.infinite else "") + self.demands

    @property
    def guesses(self) -> tuple[str, ...]:
        return ("0", "1", "infinity") if self.infinite else ("0", "1")

    def allows(self, value: Exact) -> bool:
        return _is_whole(value)

    def write(self, value: Exact) -> str:
        return super().write(value) if _is_whole(value) else briefly(value) or significant(value, _KEY_DIGITS + 3)


@register("number")
@dataclass(frozen=True, kw_only=True)
class Number(Numeric):
    """A real number, within a tolerance that includes its edge. A demanded fraction must be exact."""

    rtol: Fraction | float | str = Fraction(1, 200)
    atol: Fraction | float | str = Fraction(0)

    def __post_init__(self) -> None:
        if self.tolerance[0] >= 1:
            raise BadKey(f"rtol is a share of the key, so 0.01 is 1%. At {self.rtol}, an answer of 0 would pass.")
        super().__post_init__()
        if self.form == "decimal" and not any(self.tolerance):
            self.accepted  # noqa: B018

    @cached_property
    def tolerance(self) -> tuple[Fraction, Fraction]:
        given = _tolerance(str(self.rtol)), _tolerance(str(self.atol))
        return (_NONE, _NONE) if self.form == "fraction" else given

    @property
    def accuracy(self) -> str:
        relative, absolute = self.tolerance
        if relative:
            digits = -decade(relative / 5)
            exact = "" if self.form == "decimal" else "exact or "
            return f", {exact}to at least {digits} significant figure{'s' if digits > 1 else ''}"
        return (
            f", to within {briefly(absolute) or ratio(absolute)}"
            if absolute
            else ""
            if self.form == "fraction"
            else ", exact"
        )

    @property
    def hint(self) -> str:
        return f"a number{self.demands}{self.accuracy}"

    @property
    def guesses(self) -> tuple[str, ...]:
        return ("0", "1", "0.5" if self.form == "decimal" else "1/2")

    def _slips(self, near: float) -> Iterator[tuple[str, Exact]]:
        key = approximate(self.value)
        if 0 < key < 1:
            if 0 < near <= 1:
                yield "complement", 1 - self.value
            if near > 10 * key:
                yield "percent", 100 * self.value
            elif 0 < near < key / 10:
                yield "percent-sign", self.value / Fraction(100)
        yield from super()._slips(near)


@register("probability")
@dataclass(frozen=True, kw_only=True)
class Probability(Number):
    """A number from 0 to 1."""

    counts: ClassVar[bool] = False

    @property
    def hint(self) -> str:
        return f"a probability{self.demands}{self.accuracy}"

    def allows(self, value: Exact) -> bool:
        try:
            return 0 <= value <= 1
        except Undecided:  # within thousands of digits of an end
            return True

    def judge(self, answer: Reading[Exact], key: Exact) -> Verdict:
        if not self.allows(answer.value) and self.allows(key):
            return Verdict("incorrect", _NONE, "incorrect", FEEDBACK["range"], answer.text, "exact")
        return super().judge(answer, key)

    @cached_property
    def accepted(self) -> tuple[Fraction, Fraction]:
        low, high = super().accepted
        return max(low, _NONE), min(high, _ALL)
