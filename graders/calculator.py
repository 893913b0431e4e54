"""The value of a tree at one point, at whatever precision it takes."""

import math
import operator
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar

from flint import arb, ctx, fmpq

from graders.arithmetic import UNIT, ZERO, Arithmetic, TooLarge, Undefined, Unsure, Value, Work
from graders.errors import BadKey, Undecided
from graders.functions import RULES
from graders.limits import MAX_PRECISION, MAX_TERMS, PRECISION
from graders.printer import plain
from graders.tree import Node, literal

T = TypeVar("T")
Extended = fmpq | arb | float  # a float is always an infinity

_FLINT = threading.RLock()  # flint's precision belongs to the whole process
_AS_THEY_ARE = frozenset({fmpq, arb, bool, str, tuple, list, dict})
_ORDERS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_WITH_INFINITY: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "abs": abs,
    "floor": float,
    "ceil": float,
    "exp": math.exp,
    "ln": math.log,
    "sqrt": math.sqrt,
    "Phi": lambda x: x > 0,
}


class Series(Undecided):
    """A sum with no end, which only algebra can close."""


class Precision:
    """Hold flint at a precision, and keep other threads from changing it."""

    __slots__ = ("bits",)

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __enter__(self) -> None:
        _FLINT.acquire()
        self.bits, ctx.prec = ctx.prec, self.bits

    def __exit__(self, *_: object) -> None:
        ctx.prec = self.bits
        _FLINT.release()


def settle(
    task: Callable[["Calculator"], T],
    values: Mapping[str, Any],
    work: Work,
    bits: int = PRECISION,
    most: int = MAX_PRECISION,
) -> T:
    """Run a task at rising precision until it is sure, or raise `Undecided`."""
    while True:
        calculator = Calculator(bits, work, values)
        try:
            with Precision(bits):
                return task(calculator)
        except Unsure:
            if bits >= most:
                raise Undecided("These numbers are too close to tell apart.") from None
            bits = min(most, max(4 * bits, 1 << (768 + 2 * calculator.subtlety).bit_length()))


class Calculator(Arithmetic):
    def __init__(self, precision: int, work: Work, values: Mapping[str, Any]) -> None:
        super().__init__(precision, work)
        self.values = values
        self.bound: dict[str, Any] = {}

    def lift(self, value: Any) -> Any:
        """A Python number as one of ours. Anything else is left as it is."""
        if type(value) is int:
            return fmpq(value)
        if type(value) in _AS_THEY_ARE:  # asking whether something is a Fraction is slow
            return value
        if isinstance(value, int | Fraction):
            return value if isinstance(value, bool) else fmpq(value.numerator, value.denominator)
        if isinstance(value, float | Decimal):
            if math.isnan(value):
                raise Undefined("a value is not a number")
            return float(value) if math.isinf(value) else self.lift(Fraction(str(value)))
        return value.enclose(self) if hasattr(value, "enclose") else value

    def value(self, node: Node) -> Any:
        op, args, label = node
        if op == "name":
            if label not in self.bound:
                self.bound[label] = self.lift(self.values[label])
            return self.bound[label]
        if op == "num":
            return literal(label)
        rule = RULES.get(op)
        if rule is None:
            return self._structure(node)
        self.work.left -= 1
        operands = list(map(self.value, args))
        if len(operands) == 1 and op in ("min", "max"):
            return self._unusual(node, operands)
        for operand in operands:
            if type(operand) is not fmpq and type(operand) is not arb:
                return self._unusual(node, operands)
        return rule(self, *operands)

    def number(self, node: Node) -> Extended:
        return self._number(self.value(node), node)

    def _number(self, value: Any, source: Node) -> Extended:
        if isinstance(value, bool):
            return fmpq(int(value))  # so that a sum can count cases
        if not isinstance(value, fmpq | arb | float):
            raise BadKey(f"{plain(source)} is not a number")
        return value

    def _unusual(self, node: Node, operands: list[Any]) -> Extended:
        """An operation on a list, a truth value or an infinity."""
        if node.op in ("min", "max"):
            numbers = self._items(node.args[0]) if len(operands) == 1 else list(map(self._number, operands, node.args))
            if not numbers:
                raise Undefined(f"it takes the {node.op} of an empty list")
            wanted = 1 if node.op == "max" else -1
            return reduce(lambda a, b: b if self.order(b, a) == wanted else a, numbers)
        return self.apply(node.op, *map(self._number, operands, node.args))

    def apply(self, op: str, *numbers: Extended) -> Extended:
        if not any(isinstance(number, float) for number in numbers):
            return RULES[op](self, *numbers)
        signs = [number if isinstance(number, float) else self.sign(number) for number in numbers]
        if op == "pow" and signs[0] > 0 and self.order(numbers[0], UNIT) and signs[1]:
            return math.inf if self.order(numbers[0], UNIT) * signs[1] > 0 else ZERO
        if op == "log" and not isinstance(numbers[1], float) and self.compare(numbers[1], UNIT) > 0:
            op, signs = "ln", signs[:1]
        try:
            result = _WITH_INFINITY[op](*signs)
            return result if math.isinf(result) else fmpq(int(result))
        except (KeyError, ValueError, ZeroDivisionError):
            raise Undefined("this use of infinity has no value") from None

    def order(self, a: Extended, b: Extended) -> int:
        if isinstance(a, float) or isinstance(b, float):
            x, y = (value if isinstance(value, float) else 0.0 for value in (a, b))
            return (x > y) - (x < y)
        return self.compare(a, b)

    def truth(self, node: Node) -> bool:
        value = self.value(node)
        if not isinstance(value, bool):
            raise BadKey(f"{plain(node)} is not true or false")
        return value

    def _sequence(self, node: Node) -> Sequence[Any]:
        value = self.value(node)
        if isinstance(value, set | frozenset):
            return tuple(value)
        if not isinstance(value, Sequence):
            raise BadKey(f"{plain(node)} is not a list")
        return value

    def _items(self, node: Node) -> list[Extended]:
        return [
            self._number(self.lift(item), Node("name", (), f"an item of {plain(node)}"))
            for item in self._sequence(node)
        ]

    def _equal(self, a: Any, b: Any) -> bool:
        if isinstance(a, fmpq | arb | float) and isinstance(b, fmpq | arb | float):
            return self.order(a, b) == 0
        if isinstance(a, tuple | list) and isinstance(b, tuple | list):
            return len(a) == len(b) and all(map(self._equal, map(self.lift, a), map(self.lift, b)))
        return bool(a == b)

    def _structure(self, node: Node) -> Any:
        op, args, label = node
        match op:
            case "sum" | "prod":
                return self._fold(op, (self.number(args[2]) for _ in self.indices(node)))
            case "total" | "product":
                return self._fold("sum" if op == "total" else "prod", iter(self._items(args[0])))
            case "=" | "!=":
                return self._equal(self.value(args[0]), self.value(args[1])) == (op == "=")
            case "<" | "<=" | ">" | ">=":
                return self.order(self.number(args[0]), self.number(args[1])) in _ORDERS[op]
            case "and":
                return self.truth(args[0]) and self.truth(args[1])
            case "or":
                return self.truth(args[0]) or self.truth(args[1])
            case "not":
                return not self.truth(args[0])
            case "if":
                return self.value(args[1] if self.truth(args[0]) else args[2])
            case "attr" | "index":
                return self.lift(self.select(node))
            case "list":
                return tuple(map(self.value, args))
            case "len":
                sized = self.value(args[0])
                return fmpq(len(sized if isinstance(sized, Mapping) else self._sequence(args[0])))
            case "inf":
                return math.inf
        return label == "true" if op == "bool" else label

    def select(self, node: Node) -> Any:
        """The field or item that a node names, as it was bound."""
        owner = self.value(node.args[0])
        key = node.label or self.value(node.args[1])
        if isinstance(key, fmpq | arb) and (whole := self.whole(key)) is not None:
            key = int(whole)
        if isinstance(owner, Mapping):
            if isinstance(key, str | int) and key in owner:
                return owner[key]
            raise BadKey(f"{plain(node.args[0])} has no {key}; it has {', '.join(map(str, owner))}")
        if node.op == "attr":
            if isinstance(owner, fmpq | arb | str) or not hasattr(owner, key):
                raise BadKey(f"{plain(node.args[0])} has no {key}")
            return getattr(owner, key)
        items = self._sequence(node.args[0])
        if not isinstance(key, int) or not 0 <= key < len(items):
            raise BadKey(f"{plain(node.args[0])} has {len(items)} items, counted from 0, so none is number {key}")
        return items[key]

    def indices(self, node: Node) -> Iterator[int]:
        """Bind a sum's index to each of its values in turn."""
        low, high = self.number(node.args[0]), self.number(node.args[1])
        if isinstance(low, float) or isinstance(high, float):
            raise Series("A sum with no end could not be evaluated.")
        first, last = int(self.ceil(low).p), int(self.floor(high).p)
        if last - first >= MAX_TERMS:
            raise TooLarge(f"a sum or product may have at most {MAX_TERMS} terms")
        with self._shadow(node.label):
            for index in range(first, last + 1):
                self.spend(2)
                self.bound[node.label] = fmpq(index)
                yield index

    @contextmanager
    def _shadow(self, name: str) -> Iterator[None]:
        outer = self.bound.pop(name, None)
        try:
            yield
        finally:
            self.bound.pop(name, None)
            if outer is not None:
                self.bound[name] = outer

    def _fold(self, op: str, terms: Iterator[Extended]) -> Extended:
        total: Extended = ZERO if op == "sum" else UNIT
        rule = "add" if op == "sum" else "mul"
        before = widest = self.gaps, self.plain_gaps
        for term in terms:
            finite = type(total) is not float and type(term) is not float
            total = RULES[rule](self, total, term) if finite else self.apply(rule, total, term)
            # Terms stand side by side, so their gaps do not add up.
            widest = max(widest[0], self.gaps), max(widest[1], self.plain_gaps)
            self.gaps, self.plain_gaps = before
        self.gaps, self.plain_gaps = widest
        return total

    def finite_value(self, node: Node) -> Value:
        value = self.number(node)
        if isinstance(value, float):
            raise Undefined("it is infinite")
        return value
