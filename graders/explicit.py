"""A quick reader for formulas in which every sign and bracket is written, such as `2*exp(-2*m*epsilon^2)`.

Nothing in them has two readings. It builds the tree that the parser would, and leaves all else to the parser.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from graders.limits import MAX_DEPTH
from graders.patterns import pattern
from graders.tree import E, Node
from graders.vocabulary import FUNCTIONS, vocabulary

_NUMERAL = pattern(r"(?:0|[1-9][0-9]{0,30})(?:\.[0-9]{1,30})?")
_LONGEST = 400
_MOST_PIECES = MAX_DEPTH // 2  # too few to be past any limit
_DIGITS = {digit: Node("num", (), digit) for digit in "0123456789"}
_new = tuple.__new__  # quicker than Node()

Call = tuple[str, int, tuple[Node, ...]]  # an operation, how many operands are typed, and those that are implied
_BRACKET: Call = ("", 1, ())


@lru_cache(maxsize=1024)
def _words(names: tuple[str, ...], log: str) -> tuple[Mapping[str, Node], Mapping[str, Call]]:
    """What each word stands for: the leaves, and then the functions."""
    calls: dict[str, Call] = {op: (op, least, ()) for op, (least, _, _) in FUNCTIONS.items()}
    calls |= {f"log{base}": ("log", 1, (Node("num", (), base),)) for base in ("2", "10")}
    calls |= {"log": calls["ln" if log == "e" else f"log{log}"], "min": ("min", 2, ()), "max": ("max", 2, ())}
    words = vocabulary(names).items()
    leaves = {word: Node("name", (), value) for word, (kind, value) in words if kind == "name"}
    leaves |= {word: E if value == "e" else Node(value) for word, (kind, value) in words if kind == "constant"}
    functions = {word: calls[value] for word, (kind, value) in words if kind in ("function", "pick") and value in calls}
    return _DIGITS | leaves, functions


def read_explicit(text: str, names: tuple[str, ...], log: str) -> Node | None:
    if len(text) > _LONGEST:
        return None
    text = text.replace("**", "^").replace("(", " ( ").replace(")", " ) ").replace(",", " , ").replace("!", " ! ")
    text = text.replace("+", " + ").replace("-", " - ").replace("*", " * ").replace("/", " / ").replace("^", " ^ ")
    pieces = text.split()
    if len(pieces) > _MOST_PIECES:
        return None
    leaves, functions = _words(names, log)
    # Within one bracket: the terms so far, the factors of this term, and the bases and minus signs of this factor.
    value: Any = None
    terms = factors = waiting = outer = value
    plus = times = ""
    call = _BRACKET
    operands: tuple[Node, ...] = ()
    pieces.append(")")
    stream = iter(pieces)
    for piece in stream:
        if value is None:
            if piece in leaves:
                value = leaves[piece]
            elif piece == "(" or (piece in functions and next(stream) == "("):
                outer = (terms, plus, factors, times, waiting, call, operands, outer)
                terms = factors = waiting = None
                call, operands = functions.get(piece, _BRACKET), ()
            elif piece == "-":
                waiting = (None, waiting)
            elif _NUMERAL.fullmatch(piece):
                value = _new(Node, ("num", (), piece))
            else:
                return None
            continue
        if piece == "^":
            waiting, value = (value, waiting), None
            continue
        if piece == "!" and value.op != "factorial":
            value = _new(Node, ("factorial", (value,), ""))
            continue
        while waiting:
            base, waiting = waiting
            if base is None or base is E:
                value = _new(Node, ("exp" if base else "neg", (value,), ""))
            else:
                value = _new(Node, ("pow", (base, value), ""))
        if factors:
            value = _new(Node, (times, (factors, value), ""))
        if piece == "*" or piece == "/":
            factors, times, value = value, "mul" if piece == "*" else "div", None
            continue
        if terms:
            value = _new(Node, (plus, (terms, value), ""))
        if piece == ")":
            if len(operands) + 1 != call[1]:
                return None
            if call is not _BRACKET:
                value = _new(Node, (call[0], (*operands, value, *call[2]), ""))
            if outer is None:
                return None if next(stream, None) else value
            terms, plus, factors, times, waiting, call, operands, outer = outer
        elif piece == "+" or piece == "-":
            terms, plus, factors, value = value, "add" if piece == "+" else "sub", None, None
        elif piece == ",":
            operands, terms, factors, value = (*operands, value), None, None, None
        else:
            return None
    return None
