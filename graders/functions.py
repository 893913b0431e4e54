"""The functions of the notation, on exact numbers and on balls. Each checks its own domain and size."""

from collections.abc import Callable
from functools import reduce

from flint import arb, fmpq, fmpz

from graders.arithmetic import HALF, UNIT, ZERO, Arithmetic, TooLarge, Undefined, Value, absolute, magnitude

_EXPONENT_BITS = 128  # an argument of exp or gamma may have this many bits before the point
_ANGLE_BITS = 2048
_TWO = fmpq(2)


def _argument(on: Arithmetic, value: Value, bits: int = _EXPONENT_BITS) -> arb:
    ball = on.ball(value)
    size = magnitude(ball) if ball != 0 else 0
    if size > bits:
        raise TooLarge
    on.hide(-2 * size)  # near zero, a function differs very little from its first term
    return ball


def _special(on: Arithmetic) -> None:
    on.spend(10 * (on.precision / 256) ** 2.2)


def exp(on: Arithmetic, x: Value) -> Value:
    return UNIT if x == 0 else on.finite(_argument(on, x).exp(), 3)


def ln(on: Arithmetic, x: Value) -> Value:
    if on.sign(x) <= 0:
        raise Undefined("it takes the logarithm of zero or of a negative number")
    return ZERO if x == 1 else on.finite(on.ball(x).log(), 3)


def log(on: Arithmetic, x: Value, base: Value) -> Value:
    result = on.div(ln(on, x), ln(on, base))
    if isinstance(result, arb) and isinstance(x, fmpq) and isinstance(base, fmpq):
        near = result.unique_fmpz() if abs(result) < x.height_bits() + 1 else None
        if near is not None and on.fits(abs(int(near)) * base.height_bits()) and base ** int(near) == x:
            return fmpq(near)
    return result


def power(on: Arithmetic, base: Value, exponent: Value) -> Value:
    if isinstance(exponent, fmpq) and exponent.q == 1 and isinstance(base, fmpq) and base:
        if base.height_bits() == 1:
            return base if exponent.p % 2 else UNIT
        count = int(exponent.p)
        if count.bit_length() < 32 and on.fits(abs(count) * base.height_bits()):
            return base**count
    sign = on.sign(base)
    if not sign:
        if (above := on.sign(exponent)) < 0:
            raise Undefined("it divides by zero")
        return ZERO if above else UNIT
    if sign < 0:
        whole = on.whole(exponent)
        ratio = exponent if whole is None else fmpq(whole)
        if isinstance(ratio, arb) or ratio.q % 2 == 0:
            raise Undefined("it takes a root of a negative number")
        result = power(on, -base, ratio)
        return -result if ratio.p % 2 else result
    if base == 1 or exponent == 0:
        return UNIT
    if isinstance(base, fmpq) and isinstance(exponent, fmpq):
        degree, bits = int(exponent.q), base.height_bits()
        if 1 < degree <= bits and on.fits(bits):
            rooted = fmpq(base.p.root(degree), base.q.root(degree))
            if rooted**degree == base:
                return power(on, rooted, fmpq(exponent.p))
    ball, times = on.ball(base), _argument(on, exponent)
    if magnitude(ball).bit_length() > _EXPONENT_BITS:
        raise TooLarge
    return on.finite(ball**times, 6)


def gamma(on: Arithmetic, x: Value) -> Value:
    if not x > 0 and (whole := on.whole(x)) is not None and whole <= 0:
        raise Undefined("it takes the factorial of a negative whole number")
    if isinstance(x, fmpq) and x.q == 1 and x < 2**20 and on.fits(int(x.p) * x.p.bit_length()):
        return fmpq(fmpz.fac_ui(int(x.p) - 1))  # type: ignore[arg-type]
    _special(on)
    return on.finite(_argument(on, x).gamma())


def factorial(on: Arithmetic, n: Value) -> Value:
    return gamma(on, on.add(n, UNIT))


def _integer(on: Arithmetic, value: Value, use: str) -> fmpz:
    whole = on.whole(value)
    if whole is None:
        raise Undefined(f"{use} needs whole numbers")
    return whole


def factorial2(on: Arithmetic, n: Value) -> Value:
    whole = _integer(on, n, "a double factorial")
    half = fmpq((whole + 1) // 2)
    even = on.mul(power(on, _TWO, half), factorial(on, half))
    return on.div(factorial(on, 2 * half), even) if whole % 2 else even


def binomial(on: Arithmetic, n: Value, k: Value) -> Value:
    top, count = on.whole(n), on.whole(k)
    if count is not None and (count < 0 or (top is not None and 0 <= top < count)):
        return ZERO
    if count is not None and top is not None:
        if top < 0:
            return on.mul(fmpq(-1 if count % 2 else 1), binomial(on, fmpq(count - top - 1), k))
        count = min(count, top - count)
        if top < 2**31 and on.fits(int(min(top, count * top.bit_length()))):
            return fmpq(fmpz.bin_uiui(int(top), int(count)))
    if count is not None and count <= 64:
        on.spend(2 * int(count))
        return reduce(on.mul, (on.div(on.sub(n, fmpq(i)), fmpq(i + 1)) for i in range(int(count))), UNIT)  # type: ignore[arg-type]
    return on.div(factorial(on, n), on.mul(factorial(on, k), factorial(on, on.sub(n, k))))


def rounded(on: Arithmetic, x: Value, places: Value = ZERO) -> Value:
    """Ties go away from zero."""
    scale = power(on, fmpq(10), fmpq(_integer(on, places, "the number of places")))
    size = on.div(on.floor(on.add(on.mul(absolute(x), scale), HALF)), scale)
    return -size if x < 0 else size


def _extreme(direction: int) -> Callable[..., Value]:
    def better(on: Arithmetic, a: Value, b: Value) -> Value:
        if isinstance(a, fmpq) and isinstance(b, fmpq):
            return max(a, b) if direction > 0 else min(a, b)
        x, y = on.ball(a), on.ball(b)
        if x.overlaps(y):
            return x.max(y) if direction > 0 else x.min(y)
        return a if (x > y) == (direction > 0) else b

    return lambda on, *values: reduce(lambda a, b: better(on, a, b), values)


def _smooth(name: str, at_zero: fmpq, bits: int) -> Callable[[Arithmetic, Value], Value]:
    method = getattr(arb, name)
    return lambda on, x: at_zero if x == 0 else on.finite(method(_argument(on, x, bits)), 5)


def _saturating(name: str, at_zero: fmpq, order: int) -> Callable[[Arithmetic, Value], Value]:
    """A function that comes within about exp(-x^order) of a constant."""
    method = getattr(arb, name)

    def function(on: Arithmetic, x: Value) -> Value:
        if x == 0:
            return at_zero
        ball = _argument(on, x, _EXPONENT_BITS // order)
        _special(on)
        if name != "erfc" or ball < 0:
            on.hide(int(3 * abs(float(ball)) ** order / order))
        return on.finite(method(ball))

    return function


sin, cos = _smooth("sin", ZERO, _ANGLE_BITS), _smooth("cos", UNIT, _ANGLE_BITS)
sinh, cosh = _smooth("sinh", ZERO, _EXPONENT_BITS), _smooth("cosh", UNIT, _EXPONENT_BITS)
tanh, erfc = _saturating("tanh", ZERO, 1), _saturating("erfc", UNIT, 2)


def _slow(name: str) -> Callable[[Arithmetic, Value], Value]:
    """A function that for large x is within about 1/x of something simpler."""
    smooth = _smooth(name, ZERO, 2**30)

    def function(on: Arithmetic, x: Value) -> Value:
        on.hide(2 * magnitude(arb(x)))
        return smooth(on, x)

    return function


atan, asinh = _slow("atan"), _slow("asinh")


def asin(on: Arithmetic, x: Value) -> Value:
    side = on.compare(absolute(x), UNIT)
    if side > 0:
        raise Undefined("it takes the inverse sine or cosine of a number beyond 1")
    return on.sign(x) * arb.pi() / 2 if side == 0 else _smooth("asin", ZERO, 2)(on, x)


def acos(on: Arithmetic, x: Value) -> Value:
    return ZERO if x == 1 else on.sub(arb.pi() / 2, asin(on, x))


def acosh(on: Arithmetic, x: Value) -> Value:
    side = on.compare(x, UNIT)
    if side < 0:
        raise Undefined("it takes acosh of a number below 1")
    return _slow("acosh")(on, x) if side else ZERO


def atanh(on: Arithmetic, x: Value) -> Value:
    return on.mul(HALF, ln(on, on.div(on.add(UNIT, x), on.sub(UNIT, x))))


def inverse_normal(on: Arithmetic, p: Value) -> Value:
    if on.sign(p) <= 0 or on.compare(p, UNIT) >= 0:
        raise Undefined("invPhi needs a number between 0 and 1")
    if p == HALF:
        return ZERO
    on.spend(300 * (on.precision / 256) ** 2)
    ball = on.ball(p)
    if magnitude(ball) < -_ANGLE_BITS:
        raise TooLarge
    return on.finite(-arb(2).sqrt() * (2 * ball).erfcinv())


def _divisors(name: str) -> Callable[[Arithmetic, Value, Value], Value]:
    def function(on: Arithmetic, a: Value, b: Value) -> Value:
        x, y = _integer(on, a, name), _integer(on, b, name)
        if not on.fits(x.bit_length() + y.bit_length()):
            raise TooLarge
        return fmpq(getattr(x, name)(y))

    return function


RULES: dict[str, Callable[..., Value]] = {
    "add": Arithmetic.add,
    "sub": Arithmetic.sub,
    "mul": Arithmetic.mul,
    "div": Arithmetic.div,
    "floor": Arithmetic.floor,
    "ceil": Arithmetic.ceil,
    "pow": power,
    "neg": lambda on, x: -x,
    "percent": lambda on, x: x / 100,
    "pi": lambda on: arb.pi(),
    "exp": exp,
    "ln": ln,
    "log": log,
    "sqrt": lambda on, x: power(on, x, HALF),
    "root": lambda on, x, degree: power(on, x, on.div(UNIT, degree)),
    "abs": lambda on, x: abs(x),
    "sign": lambda on, x: fmpq(on.sign(x)),
    "round": rounded,
    "min": _extreme(-1),
    "max": _extreme(1),
    "mod": lambda on, a, b: on.sub(a, on.mul(b, on.floor(on.div(a, b)))),
    "gcd": _divisors("gcd"),
    "lcm": _divisors("lcm"),
    "factorial": factorial,
    "factorial2": factorial2,
    "binomial": binomial,
    "perm": lambda on, n, k: on.mul(binomial(on, n, k), factorial(on, k)),
    "gamma": gamma,
    "beta": lambda on, a, b: on.div(on.mul(gamma(on, a), gamma(on, b)), gamma(on, on.add(a, b))),
    "erf": _saturating("erf", ZERO, 2),
    "erfc": erfc,
    "Phi": lambda on, x: erfc(on, on.div(-x, arb(2).sqrt())) / 2,
    "invPhi": inverse_normal,
    "sin": sin,
    "cos": cos,
    "tan": lambda on, x: on.div(sin(on, x), cos(on, x)),
    "cot": lambda on, x: on.div(cos(on, x), sin(on, x)),
    "sec": lambda on, x: on.div(UNIT, cos(on, x)),
    "csc": lambda on, x: on.div(UNIT, sin(on, x)),
    "asin": asin,
    "acos": acos,
    "atan": atan,
    "acot": lambda on, x: atan(on, on.div(UNIT, x)) if on.sign(x) else arb.pi() / 2,
    "asec": lambda on, x: acos(on, on.div(UNIT, x)),
    "acsc": lambda on, x: asin(on, on.div(UNIT, x)),
    "sinh": sinh,
    "cosh": cosh,
    "tanh": tanh,
    "coth": lambda on, x: on.div(UNIT, tanh(on, x)),
    "sech": lambda on, x: on.div(UNIT, cosh(on, x)),
    "csch": lambda on, x: on.div(UNIT, sinh(on, x)),
    "asinh": asinh,
    "acosh": acosh,
    "atanh": atanh,
}
