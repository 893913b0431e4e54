"""The expression tree that every reader builds and every evaluator and printer walks."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq, fmpz


class Node(NamedTuple):
    """An operation and its operands.

    Leaves are `num` (the label is an unsigned decimal, such as "0.25" or "8.5e-18"), `name`, `pi` and `inf`.
    Operators are `add`, `sub`, `mul`, `div`, `pow`, `neg` and `percent`. Functions are the keys of
    `vocabulary.FUNCTIONS`; `log` has its base second, and e is `exp(1)`. `sum` and `prod` have the index as label
    and (first, last, term) as operands. Only an author's formula has the operations in `STRUCTURE`.
    """

    op: str
    args: tuple["Node", ...] = ()
    label: str = ""


COMPARISONS = frozenset({"=", "!=", "<", "<=", ">", ">="})
STRUCTURE = COMPARISONS | {"and", "or", "not", "if", "bool", "text", "list", "attr", "index", "len", "total", "product"}

ONE = Node("num", (), "1")
E = Node("exp", (ONE,))
INFINITY = Node("inf")


def rational(value: int | Fraction | fmpq) -> Node:
    """A number as a tree, as a decimal where that is short."""
    top, bottom = fmpz(value.numerator), fmpz(value.denominator)  # Python refuses to print very long integers
    if top < 0:
        return Node("neg", (rational(fmpq(-top, bottom)),))
    if bottom == 1:
        return Node("num", (), str(top))
    if 10**6 % bottom == 0:
        digits = str(top * 10**6 // bottom).zfill(7)
        return Node("num", (), f"{digits[:-6]}.{digits[-6:].rstrip('0')}")
    return Node("div", (Node("num", (), str(top)), Node("num", (), str(bottom))))


@lru_cache(maxsize=512)
def literal(label: str) -> fmpq:
    """The exact value of a `num` leaf."""
    mantissa, _, exponent = label.partition("e")
    whole, _, decimals = mantissa.partition(".")
    return fmpq(fmpz(whole + decimals)) * fmpq(10) ** (int(exponent or 0) - len(decimals))


def walk(tree: Node) -> list[Node]:
    """Every node, from the top down."""
    nodes = [tree]
    for node in nodes:
        nodes += node.args
    return nodes


def free_names(tree: Node) -> frozenset[str]:
    """The names that a tree uses, apart from the index of a sum inside that sum."""
    if tree.op == "name":
        return frozenset({tree.label})
    found = list(map(free_names, tree.args))
    if tree.op in ("sum", "prod"):
        found[2] -= {tree.label}
    return frozenset[str]().union(*found)


def depth(tree: Node) -> int:
    level, count = [tree], 0
    while level:
        level, count = [arg for node in level for arg in node.args], count + 1
    return count
