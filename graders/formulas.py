"""An author's formulas: the students' notation, with conditions, lists and named values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from flint import arb

from graders.arithmetic import TooLarge, TooMuchWork, Undefined, Work, magnitude
from graders.calculator import Calculator, settle
from graders.errors import BadKey, Undecided, Unreadable
from graders.limits import AUTHOR_WORK, MAX_BITS, MAX_DIGITS, STUDENT_WORK
from graders.printer import plain
from graders.reading import read_formula
from graders.real import Exact, Real, exact_value, fraction, lower, substitute
from graders.tree import Node, free_names, literal

T = TypeVar("T")


def complaint(error: ArithmeticError) -> str:
    """Why a formula has no value, as the end of a sentence."""
    return str(error) or f"numbers must lie between 10^-{MAX_DIGITS} and 10^{MAX_DIGITS} in size"


def refusal(error: ArithmeticError) -> Unreadable:
    """The same, for a student."""
    if isinstance(error, TooLarge):
        return Unreadable(f"This is past the limits: {complaint(error)}.", "too-large")
    return Unreadable(f"This has no value: {complaint(error)}.", "undefined")


def for_author(tree: Node, task: Callable[[], T]) -> T:
    """Do a task on an author's formula, with whatever goes wrong as `BadKey`."""
    try:
        return task()
    except (Undefined, TooLarge) as error:
        raise BadKey(f"{plain(tree)} has no value: {complaint(error)}.") from None
    except Undecided as error:
        raise BadKey(f"{plain(tree)} has no value that can be found. {error}") from None


def compute(tree: Node, values: Mapping[str, Any], units: int) -> Any:
    """A tree's exact value. What arithmetic cannot settle, such as a sum with no end, goes to SymPy."""
    if tree.op == "num":
        return fraction(literal(tree.label))
    if tree.op == "name" and type(values[tree.label]) in (int, bool, str):
        return values[tree.label]
    try:
        return settle(lambda on: lower(on, tree, on.value(tree)), values, Work(units))
    except TooMuchWork:
        raise TooLarge("it takes too much work to evaluate") from None
    except Undecided as error:
        from graders.symbolic import closed_form

        closed = closed_form(substitute(tree, values), None, error)
        return settle(lambda on: lower(on, closed, on.value(closed)), {}, Work(units))


def check_size(value: Exact) -> None:
    if isinstance(value, Real):
        ball = value.ball
        size = magnitude(ball) if isinstance(ball, arb) and ball != 0 else 0
    else:
        size = value.numerator.bit_length() - value.denominator.bit_length()
    if abs(size) > MAX_BITS:
        raise TooLarge


def value_of(tree: Node) -> Exact:
    """The value of a student's number, or `Unreadable`."""
    try:
        value: Exact = compute(tree, {}, STUDENT_WORK)
        check_size(value)
    except (Undefined, TooLarge) as error:
        raise refusal(error) from None
    return value


def check_constants(tree: Node) -> None:
    """Refuse a formula that holds a number past the limits."""
    if free_names(tree):
        for arg in tree.args:
            check_constants(arg)
    else:
        with suppress(Undecided, Undefined):
            check_size(exact_value(tree, {}, STUDENT_WORK // 10))


def evaluate(text: str, values: Mapping[str, Any] | None = None, log: str = "e") -> Any:
    """The value of a formula: an `Exact`, a truth value, a string or a tuple. Raises `BadKey`."""
    known = {} if values is None else values
    tree = read_formula(text, tuple(known), log)
    return for_author(tree, lambda: compute(tree, known, AUTHOR_WORK))


def names_in(text: str, names: Iterable[str]) -> frozenset[str]:
    """Which of the declared names a formula uses. Raises `BadKey` where it cannot be read."""
    return free_names(read_formula(text, tuple(names)))


def roundings(text: str, values: Mapping[str, Any], log: str = "e") -> tuple[Exact, ...]:
    """The value under each ceil and floor that is evaluated, apart from those in the terms of a sum."""
    tree = read_formula(text, tuple(values), log)

    def under(on: Calculator, node: Node) -> Iterator[Exact]:
        args = node.args[:2] if node.op in ("sum", "prod") else node.args
        if node.op == "if":
            args = (args[0], args[1] if on.truth(args[0]) else args[2])
        elif node.op in ("and", "or") and on.truth(args[0]) == (node.op == "or"):
            args = args[:1]
        elif node.op in ("ceil", "floor"):
            yield lower(on, args[0], on.number(args[0]))
        for arg in args:
            yield from under(on, arg)

    return for_author(tree, lambda: settle(lambda on: tuple(under(on, tree)), values, Work(AUTHOR_WORK)))
