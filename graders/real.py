"""Exact numbers: integers, fractions, and reals held as the formula that gives them."""

import math
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from flint import arb, fmpq, fmpz

from graders.arithmetic import TooLarge, Undefined, Unsure, Work, magnitude
from graders.calculator import Calculator, Extended, settle
from graders.errors import BadKey, Undecided
from graders.limits import AUTHOR_WORK, MAX_BITS
from graders.printer import plain
from graders.tree import INFINITY, STRUCTURE, Node, free_names, rational, walk

T = TypeVar("T")

_SNAP_SUBTLETY = 1024  # past this, a value next to an integer is not worth the look
_A, _B = Node("name", (), "a"), Node("name", (), "b")


def _operator(op: str, reflected: bool = False) -> Callable[["Real", "Exact"], "Exact"]:
    tree = Node(op, (_B, _A) if reflected else (_A, _B))

    def method(self: "Real", other: "Exact") -> "Exact":
        if not isinstance(other, int | Fraction | Real):
            return NotImplemented
        return exact_value(tree, {"a": self, "b": other})

    return method


def _comparison(*orders: int) -> Callable[["Real", Any], bool]:
    def method(self: "Real", other: Any) -> bool:
        if not isinstance(other, int | Fraction | float | Real):
            return NotImplemented  # type: ignore[no-any-return]
        # Floats settle nearly every comparison, since each is good to far better than this margin.
        mine, theirs = approximate(self), approximate(other)
        if abs(mine - theirs) > 1e-9 * abs(mine) + 1e-300:
            return (1 if mine > theirs else -1) in orders
        return (0 if self is other else _sure(lambda on: on.order(self.enclose(on), on.lift(other)))) in orders

    return method


def approximate(value: "Exact | float") -> float:
    """The nearest float, or NaN where there is none."""
    try:
        near = float(value)
    except (OverflowError, Undecided):
        return math.nan
    return near if math.isfinite(near) else math.nan


def _sure(task: Callable[[Calculator], T]) -> T:
    return settle(task, {}, Work(AUTHOR_WORK))


def exact_value(tree: Node, values: Mapping[str, Any], units: int = AUTHOR_WORK) -> "Exact":
    result: Exact = settle(lambda on: lower(on, tree, on.number(tree)), values, Work(units))
    return result


class Real:
    """A number that is not known to be rational, such as ln 3 or infinity. It compares exactly."""

    __slots__ = ("_enclosure", "_source", "_tree", "_values")

    def __init__(self, tree: Node, values: Mapping[str, Any] | None = None) -> None:
        self._source, self._values = tree, dict(values or {})
        self._tree = None if values else tree
        self._enclosure: tuple[int, Extended, int, int] | None = None

    @property
    def tree(self) -> Node:
        """The formula, with no names left in it."""
        if self._tree is None:
            self._tree = substitute(self._source, self._values)
        return self._tree

    def remember(self, on: Calculator, value: Extended) -> "Real":
        self._enclosure = (on.precision, value, on.subtlety - on.height, on.height)
        return self

    def enclose(self, on: Calculator) -> Extended:
        """The value at a calculator's precision."""
        if self._enclosure is None or self._enclosure[0] < on.precision:
            inner = Calculator(on.precision, on.work, self._values)
            # The first precision is the one asked for most, so it is the one kept.
            enclosure = (on.precision, inner.number(self._source), inner.subtlety - inner.height, inner.height)
            self._enclosure = self._enclosure or enclosure
        else:
            enclosure = self._enclosure
        on.gaps, on.height = on.gaps + enclosure[2], max(on.height, enclosure[3])
        return enclosure[1]

    @property
    def ball(self) -> Extended:
        """The first enclosure that was found."""
        return self._enclosure[1] if self._enclosure else _sure(self.enclose)

    def _accurate(self, on: Calculator) -> float:
        value = self.enclose(on)
        if isinstance(value, arb) and value.rel_accuracy_bits() < 100:
            if on.sign(value):
                raise Unsure
            return 0.0
        return float(value if isinstance(value, float) else arb(value))

    def __float__(self) -> float:
        ball = self.ball
        return float(ball) if isinstance(ball, arb) and ball.rel_accuracy_bits() > 100 else _sure(self._accurate)

    def __hash__(self) -> int:
        return hash(float(self))

    def __bool__(self) -> bool:
        return self != 0

    def __str__(self) -> str:
        return plain(self.tree)

    def __repr__(self) -> str:
        return f"Real({self})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Real, (self.tree,)

    def __neg__(self) -> "Exact":
        return exact_value(Node("neg", (_A,)), {"a": self})

    def __pos__(self) -> "Real":
        return self

    def __abs__(self) -> "Exact":
        return -self if self < 0 else self

    def __floor__(self) -> int:
        if is_infinite(self):
            raise OverflowError("cannot round infinity")
        return math.floor(exact_value(Node("floor", (_A,)), {"a": self}))

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __int__(self) -> int:
        return math.ceil(self) if self < 0 else math.floor(self)

    def __round__(self, places: int = 0) -> "Exact":
        return exact_value(Node("round", (_A, _B)), {"a": self, "b": places})

    __eq__, __ne__ = _comparison(0), _comparison(-1, 1)
    __lt__, __le__ = _comparison(-1), _comparison(-1, 0)
    __gt__, __ge__ = _comparison(1), _comparison(0, 1)
    __add__, __radd__ = _operator("add"), _operator("add", True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", True)
    __pow__, __rpow__ = _operator("pow"), _operator("pow", True)


Exact = int | Fraction | Real


def is_infinite(value: Exact) -> bool:
    return isinstance(value, Real) and isinstance(value.ball, float)


def fraction(value: fmpq) -> int | Fraction:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


def lower(on: Calculator, node: Node, value: Any) -> Any:
    """A calculator's value for a node, as a Python one."""
    if isinstance(value, fmpq):
        return fraction(value)
    if isinstance(value, arb):
        near = on.subtlety < _SNAP_SUBTLETY and value.contains_integer() and magnitude(value) < _SNAP_SUBTLETY
        if near and (whole := on.whole(value)) is not None:
            return int(whole)
        return Real(node, on.values).remember(on, value)
    if isinstance(value, float):
        return Real(INFINITY if value > 0 else Node("neg", (INFINITY,)))
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        items = [Node("index", (node, rational(at))) for at in range(len(value))]
        return tuple(lower(on, item, on.lift(found)) for item, found in zip(items, value, strict=True))
    return value


def as_tree(value: Any) -> Node:
    """A bound value as a tree."""
    if isinstance(value, int | Fraction | fmpq):
        return rational(value)
    if isinstance(value, float | Decimal):
        return as_tree(_sure(lambda on: lower(on, _A, on.lift(value))))
    if isinstance(tree := getattr(value, "tree", None), Node):
        return tree
    raise BadKey(f"{value!r} is not a number")


def substitute(tree: Node, values: Mapping[str, Any], variables: frozenset[str] = frozenset()) -> Node:
    """The tree in a student's notation: numbers in place of names, and lists and conditions worked out."""
    op, args, label = tree

    def work_out(task: Callable[[Calculator], T], *needed: Node) -> T:
        if stray := variables & frozenset[str]().union(*map(free_names, needed)):
            raise BadKey(f"{plain(tree)} depends on {min(stray)}, and a student could not type it; use min, max or abs")
        return settle(task, values, Work(AUTHOR_WORK))

    def each(node: Node) -> list[Node]:
        count = int(work_out(lambda on: on.value(Node("len", (node,))), node).p)
        return [substitute(Node("index", (node, rational(at))), values, variables) for at in range(count)]

    if op == "name":
        return tree if label in variables else as_tree(values[label])
    if op == "if":
        return substitute(args[1] if work_out(lambda on: on.truth(args[0]), args[0]) else args[2], values, variables)
    if op == "index" and args[0].op == "if":
        branches = (Node("index", (branch, args[1])) for branch in args[0].args[1:])
        return substitute(Node("if", (args[0].args[0], *branches)), values, variables)
    if op == "index" and args[0].op == "index" and (inner := _literal_item(args[0], values)):
        return substitute(Node("index", (inner, args[1])), values, variables)
    if op == "index" and (item := _literal_item(tree, values)):
        return substitute(item, values, variables)
    if op in ("attr", "index"):
        return as_tree(work_out(lambda on: on.select(tree), tree))
    if op in ("total", "product"):
        return _joined(op == "total", each(args[0]))
    if op in ("min", "max") and len(args) == 1:
        items = each(args[0])
        return Node(op, tuple(items)) if len(items) > 1 else items[0]
    if op in STRUCTURE:
        return as_tree(work_out(lambda on: on.finite_value(tree), tree))
    if op in ("sum", "prod"):
        if any(node.op in STRUCTURE and label in free_names(node) for node in walk(args[2])):
            indices = work_out(lambda on: list(on.indices(tree)), *args[:2])
            return _joined(
                op == "sum", [substitute(args[2], {**values, label: at}, variables - {label}) for at in indices]
            )
        limits = (substitute(arg, values, variables) for arg in args[:2])
        return Node(op, (*limits, substitute(args[2], values, variables | {label})), label)
    return Node(op, tuple([substitute(arg, values, variables) for arg in args]), label)


def _literal_item(index: Node, values: Mapping[str, Any]) -> Node | None:
    """The b of [a, b][1]."""
    owner, at = index.args
    return owner.args[int(exact_value(at, values))] if owner.op == "list" else None


def _joined(adding: bool, terms: list[Node]) -> Node:
    """A sum or product as a balanced tree, so that a long one is not deep."""
    if len(terms) <= 1:
        return terms[0] if terms else rational(0 if adding else 1)
    cut = len(terms) - 1 if len(terms) <= 32 else len(terms) // 2
    return Node("add" if adding else "mul", (_joined(adding, terms[:cut]), _joined(adding, terms[cut:])))


def bounds(value: Exact, bits: int = 128) -> tuple[Fraction, Fraction]:
    """Fractions on either side of a finite value, which agree to this many bits."""
    if not isinstance(value, Real):
        return Fraction(value), Fraction(value)

    def tight(on: Calculator) -> fmpq | arb:
        ball = value.enclose(on)
        if isinstance(ball, float):
            raise Undefined("it is infinite")
        if not on.sign(ball):
            return fmpq(0)
        if isinstance(ball, arb) and ball.rel_accuracy_bits() < bits + 4:
            raise Unsure
        return ball

    ball = value.ball
    if not isinstance(ball, arb) or ball.rel_accuracy_bits() < bits + 4 or ball.is_zero():
        ball = _sure(tight)
    if isinstance(ball, fmpq):
        return bounds(fraction(ball))
    mantissa, exponent = map(int, ball.mid().man_exp())
    if abs(exponent + mantissa.bit_length()) > 10 * MAX_BITS:
        raise TooLarge
    spare = bits + 2 - mantissa.bit_length()
    middle = mantissa << spare if spare > 0 else mantissa >> -spare
    top, bottom = 1 << max(exponent - spare, 0), 1 << max(spare - exponent, 0)
    return Fraction((middle - 2) * top, bottom), Fraction((middle + 2) * top, bottom)


def decade(size: Fraction) -> int:
    """The power of ten of a positive number's first digit."""
    top, bottom = size.numerator, size.denominator
    power = math.floor(math.log10(top) - math.log10(bottom) + 1e-9)
    return power - bool(top < bottom * 10**power if power >= 0 else top * 10**-power < bottom)


def significant(value: Exact, digits: int) -> str:
    """A plain decimal to this many significant figures, with ties away from zero and no exponent."""
    if is_infinite(value):
        return str(value)
    # The end further from zero, so that a tie which a ball straddles still rounds away.
    low, high = bounds(value, 128 + 4 * digits)
    size = -low if low.numerator < 0 else high
    if not size:
        return "0"
    places = digits - 1 - decade(size)
    top, bottom = size.numerator * 10 ** max(places, 0), size.denominator * 10 ** max(-places, 0)
    scaled = (2 * top + bottom) // (2 * bottom)
    if scaled == 10**digits:
        scaled, places = scaled // 10, places - 1
    return ("-" if low.numerator < 0 else "") + decimal(scaled, places)


def decimal(scaled: int, places: int) -> str:
    """The digits of a whole number with the point moved left."""
    digits = str(fmpz(scaled)).zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:]}" if places > 0 else digits + "0" * -places
