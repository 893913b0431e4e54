"""A parameter, ready to be drawn or to be given instead."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exgen.errors import ExgenError
from exgen.problems.rules import Code, Rule, Values, constant, formula, listed
from exgen.problems.spec import ParamSpec
from exgen.problems.stream import Stream
from exgen.problems.values import from_yaml, leaves, settled, to_yaml
from exgen.problems.ways import WAYS, as_list, as_size, as_whole, is_rational
from exgen.problems.yamlfile import Place
from exgen.suggesting import suggest
from graders import BadKey, evaluate


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    spec: ParamSpec
    kind: str
    place: Place
    inputs: Rule  # the arguments of its kind's function in `WAYS`, or the author's own function
    count: Rule | None

    def draw(self, rng: Stream, earlier: Values) -> Any:
        try:
            if self.count:
                return tuple(self._one(rng, earlier) for _ in range(as_size(self.count(earlier))))
            return self._one(rng, earlier)
        except (ValueError, OverflowError) as error:
            raise self.place.error(f"`{self.name}`: {error}") from None

    def _one(self, rng: Stream, earlier: Values) -> Any:
        if self.kind == "python":
            return settled(self.inputs(earlier, rng=rng))
        return settled(WAYS[self.kind](rng, self.spec, *self.inputs(earlier)))

    @property
    def options(self) -> tuple[Any, ...]:
        """What a choice or a convention lists."""
        written = self.spec.choice or self.spec.convention
        return from_yaml(written) if isinstance(written, list) else ()

    def read(self, data: Any) -> Any:
        """A value given by `--set` or pinned by a course. It may lie outside the range that is drawn from."""
        value = from_yaml(data)
        try:
            return tuple(map(self._read, as_list(value))) if self.count else self._read(value)
        except ValueError as error:
            raise ExgenError(f"`{self.name}` cannot be {to_yaml(value)}: {error}") from None

    def _read(self, value: Any) -> Any:
        options = self.options
        if value in options:
            return value if isinstance(value, Fraction) else options[options.index(value)]
        numeric = options and all(is_rational(option) for option in options) and self.kind == "choice"
        if numeric or self.kind in ("integer", "decimal", "fraction"):
            return _read_number(value, whole=self.kind == "integer")
        if options and (self.kind == "convention" or not isinstance(value, tuple | dict)):
            names = {label(option): option for option in options}
            if str(value) not in names:
                raise ValueError(f"it is not one of the options. {suggest(str(value), names)}")
            return names[str(value)]
        if self.kind in ("sample", "pmf", "joint", "bits", "points"):
            entries = list(leaves(as_list(value)))
            if self.kind != "sample" and not all(map(is_rational, entries)):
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
        return constant(value, place) if is_rational(value) else formula(text, earlier, place)

    def source(data: Sequence[Any] | str) -> Rule:
        if not isinstance(data, str):
            return constant(from_yaml(data), place)
        if ".." not in data or "(" in data.partition("..")[0]:
            return formula(data, earlier, place)
        ends = listed(map(rule, data.split("..", 1)), place)
        return Rule(place, ends.names, lambda values: range(as_whole(ends(values)[0]), as_whole(ends(values)[1]) + 1))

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


def _read_number(value: Any, whole: bool) -> Any:
    try:
        number = evaluate(value, {}) if isinstance(value, str) else value
    except BadKey:
        number = None
    if not is_rational(number) or (whole and number.denominator != 1):
        raise ValueError(f"it should be a {'whole number' if whole else 'decimal or a fraction'}.")
    return settled(number)
