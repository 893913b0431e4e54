"""The ways to draw a parameter. Each takes its spec and the values of its arguments; bad ones are a `ValueError`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from math import ceil, floor, prod
from typing import Any

from exgen.problems.spec import ParamSpec
from exgen.problems.stream import Rejected, Stream
from exgen.problems.values import decimal

MOST_ENTRIES = 10_000


def is_rational(value: Any) -> bool:
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def as_list(value: Any) -> Sequence[Any]:
    if not isinstance(value, tuple | range):
        raise ValueError("it should be a list, such as [1, 2, 3].")
    return value


def as_rational(value: Any) -> Any:
    if not is_rational(value):
        raise ValueError(f"{value} should be a whole number, a decimal or a fraction.")
    return value


def as_whole(value: Any) -> int:
    if as_rational(value).denominator != 1:
        raise ValueError(f"{value} should be a whole number.")
    return int(value)


def as_size(value: Any) -> int:
    if not 0 <= as_whole(value) <= MOST_ENTRIES:
        raise ValueError(f"a size should be from 0 to {MOST_ENTRIES:,}, not {value}.")
    return int(value)


def _on_a_step(rng: Stream, low: Any, high: Any, step: Any) -> Any:
    if as_rational(step) <= 0:
        raise ValueError("the step should be above 0.")
    if as_rational(high) < as_rational(low):
        raise Rejected(f"the range from {low} to {high} is empty")
    return low + step * rng.below((high - low) // step + 1)


def _integer(rng: Stream, _: ParamSpec, low: Any, high: Any, step: Any) -> Any:
    return _on_a_step(rng, as_whole(low), as_whole(high), as_whole(step))


def _decimal(rng: Stream, _: ParamSpec, low: Any, high: Any, step: Any) -> Any:
    return decimal(_on_a_step(rng, low, high, step))


def _fraction(rng: Stream, _: ParamSpec, low: Any, high: Any, *denominators: Any) -> Fraction:
    as_size(ceil((as_rational(high) - as_rational(low)) * max(map(as_size, denominators))))
    values = {Fraction(n, d) for d in denominators if d for n in range(ceil(low * d), floor(high * d) + 1)}
    return rng.choice(sorted(value for value in values if value.denominator > 1))


def _choice(rng: Stream, _: ParamSpec, options: Any) -> Any:
    return rng.choice(as_list(options))


def _sample(rng: Stream, spec: ParamSpec, options: Any, size: Any) -> tuple[Any, ...]:
    chosen = rng.sample(range(len(as_list(options))), as_size(size))
    return tuple(options[i] for i in (sorted(chosen) if spec.sorted else chosen))


def _probabilities(rng: Stream, spec: ParamSpec, *shape_and_step: Any) -> Any:
    *shape, step = shape_and_step
    if as_rational(step).numerator != 1:
        raise ValueError("the step should divide 1, as 0.05 and 1/12 do.")
    cells, units = as_size(prod(map(as_size, shape))), step.denominator
    # Cutting a row of units at random gaps makes every table equally likely. A spare unit a cell allows zeros.
    total = units + cells * spec.zeros
    if not 0 < cells <= total:
        raise Rejected(f"{cells} positive multiples of {step} cannot sum to 1")
    cuts = [0, *sorted(rng.sample(range(1, total), cells - 1)), total]
    entries: list[Any] = [Fraction(end - start - spec.zeros, units) for start, end in pairwise(cuts)]
    if "/" not in (spec.step or ""):
        entries = [decimal(entry) for entry in entries]
    for width in reversed(shape[1:]):
        entries = [entries[i : i + width] for i in range(0, len(entries), width)]
    return entries


def _digits(number: int, base: int, length: int) -> list[int]:
    return [number // base**place % base for place in reversed(range(length))]


def _bits(rng: Stream, spec: ParamSpec, *shape: Any) -> Any:
    if len(shape) not in (1, 2) or as_size(shape[-1]) > 60:
        raise ValueError("give a length of at most 60, or [rows, columns].")
    rows, patterns = as_size(shape[0]) if shape[1:] else 1, range(2 ** shape[-1])
    numbers = rng.sample(patterns, rows) if spec.distinct else [rng.choice(patterns) for _ in range(rows)]
    table = [_digits(number, 2, shape[-1]) for number in numbers]
    return table if shape[1:] else table[0]


def _points(rng: Stream, spec: ParamSpec, size: Any, dimension: Any, low: Any, high: Any) -> Any:
    side = max(0, as_whole(high) - as_whole(low) + 1)
    cells = rng.sample(range(side ** as_size(dimension)), as_size(size))
    points = [[low + digit for digit in _digits(cell, side, dimension)] for cell in cells]
    if spec.general and any(_collinear(*three) for three in combinations(points, 3)):
        raise Rejected("three points lie on a line")
    return points


def _collinear(a: list[int], b: list[int], c: list[int]) -> bool:
    pairs = combinations(range(len(a)), 2)
    return all((b[i] - a[i]) * (c[j] - a[j]) == (b[j] - a[j]) * (c[i] - a[i]) for i, j in pairs)


WAYS: dict[str, Callable[..., Any]] = {
    "integer": _integer,
    "decimal": _decimal,
    "fraction": _fraction,
    "choice": _choice,
    "convention": _choice,
    "sample": _sample,
    "pmf": _probabilities,
    "joint": _probabilities,
    "bits": _bits,
    "points": _points,
}
