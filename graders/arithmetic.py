"""Arithmetic that is exact where it can be and otherwise on balls, with every step counted.

A ball that straddles a boundary raises `Unsure`, and the caller tries again with more precision. A ball that still
straddles it when far narrower than anything in the formula could explain is taken to lie on it: ln(125)/ln(5) is 3.
"""

from typing import cast

from flint import arb, fmpq, fmpz

from graders.errors import Undecided
from graders.limits import MAX_BITS

Value = fmpq | arb

ZERO, UNIT, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
_EXACT_BITS = 2 * MAX_BITS
_TIE_BITS = 512
_PLAIN_GAP = 24  # a gap or a constant of fewer bits hides nothing by itself
_PLAIN_GAPS = 96  # nor do such gaps together, up to this many bits


class Undefined(ArithmeticError):
    """The formula has no real value here."""


class TooLarge(ArithmeticError):
    """A number is past the limits."""


class TooMuchWork(Undecided):
    """The counted work is used up."""


class Unsure(Exception):
    """This precision cannot tell."""


class Work:
    """What one answer may still spend."""

    __slots__ = ("left", "thrift")

    def __init__(self, units: float) -> None:
        self.left = units
        self.thrift = units * 0.7  # below this, long fractions give way to balls

    def spend(self, units: float) -> None:
        self.left -= units
        if self.left < 0:
            raise TooMuchWork("This takes too much work to evaluate.")


def absolute(value: Value) -> Value:
    """`abs`, with the type that flint's stubs lose."""
    return cast(Value, abs(value))


def magnitude(ball: arb) -> int:
    """About log2 of the size of a finite ball's midpoint."""
    mantissa, exponent = ball.mid().man_exp()
    return int(exponent) + mantissa.bit_length()


class Arithmetic:
    """Operations at the precision that flint has now.

    `subtlety` counts the bits below which the steps so far could hide a difference, as in 1 + exp(-1000).
    """

    def __init__(self, precision: int, work: Work) -> None:
        self.precision, self.work, self.spend = precision, work, work.spend
        self.step = (precision / 256) ** 1.5
        self.gaps = self.plain_gaps = self.height = 0
        self.snapped = False  # a tie was taken as one, without proof

    @property
    def subtlety(self) -> int:
        return self.gaps + max(0, self.plain_gaps - _PLAIN_GAPS) + self.height

    def hide(self, bits: int) -> None:
        if bits > _PLAIN_GAP:
            self.gaps += bits
        elif bits > 0:
            self.plain_gaps += bits

    def ball(self, value: Value) -> arb:
        if isinstance(value, arb):
            return value
        self.height = max(self.height, value.height_bits())
        return arb(value)

    def fits(self, bits: int) -> bool:
        """Whether an exact result of this size is affordable. If so, it is paid for."""
        if bits < 512:
            return True
        cost = (bits / 512) ** 1.4
        if bits > _EXACT_BITS or self.work.left - cost < self.work.thrift:
            return False
        self.spend(cost)
        return True

    def finite(self, ball: arb, cost: float = 1) -> arb:
        self.spend(cost * self.step)
        if not ball.is_finite():
            raise Unsure
        return ball

    def add(self, a: Value, b: Value) -> Value:
        if isinstance(a, fmpq) and isinstance(b, fmpq) and self.fits(a.height_bits() + b.height_bits()):
            return a + b
        a, b = self.ball(a), self.ball(b)
        if a != 0 and b != 0:  # of a ball, this says that it holds no zero
            self.hide(abs(magnitude(a) - magnitude(b)))
        return self.finite(a + b, 2)

    def sub(self, a: Value, b: Value) -> Value:
        return self.add(a, -b)

    def mul(self, a: Value, b: Value) -> Value:
        if isinstance(a, fmpq) and isinstance(b, fmpq) and self.fits(a.height_bits() + b.height_bits()):
            return a * b
        a, b = self.ball(a), self.ball(b)
        if a.is_zero() or b.is_zero():
            self.hide(abs(magnitude(a + b)))  # the other factor may show at another point
            return ZERO
        return self.finite(a * b)

    def div(self, a: Value, b: Value) -> Value:
        if not self.sign(b):
            raise Undefined("it divides by zero")
        return self.mul(a, 1 / b)

    def compare(self, a: Value, b: Value) -> int:
        """-1, 0 or 1, as a is below, at or above b."""
        if isinstance(a, fmpq) and isinstance(b, fmpq):
            return (a > b) - (a < b)
        x, y = arb(a), arb(b)
        if not x.overlaps(y):
            return 1 if x > y else -1
        gap = self.ball(a) - self.ball(b)
        if not gap.is_zero():
            scale = magnitude(x) if x != 0 else magnitude(y) if y != 0 else 0
            needed = _TIE_BITS + 2 * self.subtlety
            if self.precision < needed or magnitude(gap.rad()) > scale - needed:
                raise Unsure
            self.snapped = True
        return 0

    def sign(self, value: Value) -> int:
        return 1 if value > 0 else -1 if value < 0 else self.compare(value, ZERO)

    def whole(self, value: Value) -> fmpz | None:
        """The value as an integer, if it is one."""
        if isinstance(value, fmpq):
            return value.p if value.q == 1 else None
        if not value.contains_integer():
            return None
        size = magnitude(value)
        if size > MAX_BITS:
            raise TooLarge
        nearest = value.unique_fmpz()
        if nearest is None:
            self.height = max(self.height, size // 2)
            raise Unsure
        return None if self.compare(value, fmpq(nearest)) else nearest

    def floor(self, value: Value) -> fmpq:
        if isinstance(value, fmpq):
            return fmpq(value.floor())
        whole = self.whole(value)
        if whole is None and (whole := value.floor().unique_fmpz()) is None:
            raise Unsure
        return fmpq(whole)

    def ceil(self, value: Value) -> fmpq:
        return -self.floor(-value)
