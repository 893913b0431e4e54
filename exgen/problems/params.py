"""The ways to draw a parameter, and to read one that is given instead."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from math import ceil, floor, prod
from typing import Any

from exgen.errors import ExgenError
from exgen.problems.rules import Code, Rule, Values, constant, formula, listed
from exgen.problems.spec import ParamSpec
from exgen.problems.stream import Rejected, Stream
from exgen.problems.values import decimal, from_yaml, leaves, settled, to_yaml
from exgen.problems.yamlfile import Place, suggest
from graders import BadKey, evaluate

MOST_ENTRIES = 10_000


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    spec: ParamSpec
    kind: str
    place: Place
    inputs: Rule  # the arguments of its kind's function below, or the author's own function
    count: Rule | None

    def draw(self, rng: Stream, earlier: Values) -> Any:
        try:
            if self.count:
                return tuple(self._one(rng, earlier) for _ in range(_size(self.count(earlier))))
            return self._one(rng, earlier)
        except (ValueError, OverflowError) as error:
            raise self.place.error(f"`{self.name}`: {error}") from None

    def _one(self, rng: Stream, earlier: Values) -> Any:
        if self.kind == "python":
            return settled(self.inputs(earlier, rng=rng))
        return settled(DRAWS[self.kind](rng, self.spec, *self.inputs(earlier)))

    @property
    def options(self) -> tuple[Any, ...]:
        """What a choice or a convention lists."""
        written = self.spec.choice or self.spec.convention
        return from_yaml(written) if isinstance(written, list) else ()

    def read(self, data: Any) -> Any:
        """A value given by `--set` or pinned by a course. It may lie outside the range that is drawn from."""
        value = from_yaml(data)
        try:
            return tuple(map(self._read, _list(value))) if self.count else self._read(value)
        except ValueError as error:
            raise ExgenError(f"`{self.name}` cannot be {to_yaml(value)}: {error}") from None

    def _read(self, value: Any) -> Any:
        options = self.options
        if value in options:
            return value if isinstance(value, Fraction) else options[options.index(value)]
        numeric = options and all(_is_number(option) for option in options) and self.kind == "choice"
        if numeric or self.kind in ("integer", "decimal", "fraction"):
            return _read_number(value, whole=self.kind == "integer")
        if options and (self.kind == "convention" or not isinstance(value, tuple | dict)):
            names = {label(option): option for option in options}
            if str(value) not in names:
                raise ValueError(f"it is not one of the options. {suggest(str(value), names)}")
            return names[str(value)]
        if self.kind in ("sample", "pmf", "joint", "bits", "points"):
            entries = list(leaves(_list(value)))
            if self.kind != "sample" and not all(map(_is_number, entries)):
                raise ValueError("its entries should be numbers.")
            if self.kind in ("pmf", "joint") and (sum(entries) != 1 or min(entries) < 0):
                raise ValueError("probabilities are at least 0 and sum to 1.")
            if self.kind == "bits" and not set(entries) <= {0, 1}:
                raise ValueError("bits are 0 or 1, as in [0, 1, 1].")
        return value


def label(value: Any) -> str:
    """The short way to give a value: a record goes by its `name`."""
    if isinstance(value, dict) and "name" in value:
        value = value["name"]
    return value if isinstance(value, str) else to_yaml(value)


def param(name: str, spec: ParamSpec, earlier: Collection[str], code: Code, place: Place) -> Param:
    def rule(text: str) -> Rule:
        value = from_yaml(str(text))
        return constant(value, place) if _is_number(value) else formula(text, earlier, place)

    def source(data: Sequence[Any] | str) -> Rule:
        if not isinstance(data, str):
            return constant(from_yaml(data), place)
        if ".." not in data or "(" in data.partition("..")[0]:
            return formula(data, earlier, place)
        ends = listed(map(rule, data.split("..", 1)), place)
        return Rule(place, ends.names, lambda values: range(_whole(ends(values)[0]), _whole(ends(values)[1]) + 1))

    kind = spec.kind
    main = getattr(spec, kind)
    if kind == "python":
        inputs = code.function(main, earlier, place, given={"rng"})
    elif kind in ("choice", "convention", "sample"):
        inputs = listed([source(main), *map(rule, filter(None, [spec.size]))], place)
    else:
        further = {
            "fraction": spec.denominators,
            "bits": (),
            "points": (spec.dimension, *spec.within),
            "integer": (spec.step or "1",),
        }.get(kind, (spec.step or "0.05",))
        inputs = listed(map(rule, [*([main] if isinstance(main, str) else main), *further]), place)
    return Param(name, spec, kind, place, inputs, rule(spec.count) if spec.count else None)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def _read_number(value: Any, whole: bool) -> Any:
    try:
        number = evaluate(value, {}) if isinstance(value, str) else value
    except BadKey:
        number = None
    if not _is_number(number) or (whole and number.denominator != 1):
        raise ValueError(f"it should be a {'whole number' if whole else 'decimal or a fraction'}.")
    return settled(number)


def _list(value: Any) -> Sequence[Any]:
    if not isinstance(value, tuple | range):
        raise ValueError("it should be a list, such as [1, 2, 3].")
    return value


def _rational(value: Any) -> Any:
    if not _is_number(value):
        raise ValueError(f"{value} should be a whole number, a decimal or a fraction.")
    return value


def _whole(value: Any) -> int:
    if _rational(value).denominator != 1:
        raise ValueError(f"{value} should be a whole number.")
    return int(value)


def _size(value: Any) -> int:
    if not 0 <= _whole(value) <= MOST_ENTRIES:
        raise ValueError(f"a size should be from 0 to {MOST_ENTRIES:,}, not {value}.")
    return int(value)


def _on_a_step(rng: Stream, low: Any, high: Any, step: Any) -> Any:
    if _rational(step) <= 0:
        raise ValueError("the step should be above 0.")
    if _rational(high) < _rational(low):
        raise Rejected(f"the range from {low} to {high} is empty")
    return low + step * rng.below((high - low) // step + 1)


def _integer(rng: Stream, _: ParamSpec, low: Any, high: Any, step: Any) -> Any:
    return _on_a_step(rng, _whole(low), _whole(high), _whole(step))


def _decimal(rng: Stream, _: ParamSpec, low: Any, high: Any, step: Any) -> Any:
    return decimal(_on_a_step(rng, low, high, step))


def _fraction(rng: Stream, _: ParamSpec, low: Any, high: Any, *denominators: Any) -> Fraction:
    _size(ceil((_rational(high) - _rational(low)) * max(map(_size, denominators))))
    values = {Fraction(n, d) for d in denominators if d for n in range(ceil(low * d), floor(high * d) + 1)}
    return rng.choice(sorted(value for value in values if value.denominator > 1))


def _choice(rng: Stream, _: ParamSpec, options: Any) -> Any:
    return rng.choice(_list(options))


def _sample(rng: Stream, spec: ParamSpec, options: Any, size: Any) -> tuple[Any, ...]:
    chosen = rng.sample(range(len(_list(options))), _size(size))
    return tuple(options[i] for i in (sorted(chosen) if spec.sorted else chosen))


def _probabilities(rng: Stream, spec: ParamSpec, *shape_and_step: Any) -> Any:
    *shape, step = shape_and_step
    if _rational(step).numerator != 1:
        raise ValueError("the step should divide 1, as 0.05 and 1/12 do.")
    cells, units = _size(prod(map(_size, shape))), step.denominator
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
    if len(shape) not in (1, 2) or _size(shape[-1]) > 60:
        raise ValueError("give a length of at most 60, or [rows, columns].")
    rows, patterns = _size(shape[0]) if shape[1:] else 1, range(2 ** shape[-1])
    numbers = rng.sample(patterns, rows) if spec.distinct else [rng.choice(patterns) for _ in range(rows)]
    table = [_digits(number, 2, shape[-1]) for number in numbers]
    return table if shape[1:] else table[0]


def _points(rng: Stream, spec: ParamSpec, size: Any, dimension: Any, low: Any, high: Any) -> Any:
    side = max(0, _whole(high) - _whole(low) + 1)
    cells = rng.sample(range(side ** _size(dimension)), _size(size))
    points = [[low + digit for digit in _digits(cell, side, dimension)] for cell in cells]
    if spec.general and any(_collinear(*three) for three in combinations(points, 3)):
        raise Rejected("three points lie on a line")
    return points


def _collinear(a: list[int], b: list[int], c: list[int]) -> bool:
    pairs = combinations(range(len(a)), 2)
    return all((b[i] - a[i]) * (c[j] - a[j]) == (b[j] - a[j]) * (c[i] - a[i]) for i, j in pairs)


DRAWS: dict[str, Callable[..., Any]] = {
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
