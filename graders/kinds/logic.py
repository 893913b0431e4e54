"""Boolean formulas: one reader for every usual notation, truth tables and normal forms."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

from graders.errors import Unreadable
from graders.kinds.spelling import latex_name, quoted, spelling, tidy
from graders.patterns import pattern

MOST_VARIABLES = 16
DEEPEST = 40

# Clauses or terms, each a set of (variable, whether it is positive).
NormalForm = tuple[frozenset[tuple[str, bool]], ...]


class Node(NamedTuple):
    op: str  # "var", "true", "false", "not", or a connective
    args: tuple["Node", ...] = ()
    name: str = ""


# Loosest first, with the plain and the LaTeX sign.
_CONNECTIVES = {
    "iff": ("<->", r"\leftrightarrow"),
    "implies": ("->", r"\to"),
    "or": ("|", r"\lor"),
    "xor": ("xor", r"\oplus"),
    "and": ("&", r"\land"),
}
_SIGNS = {
    "iff": r"<-> <=> ↔ ⇔ ⟺ ≡ iff xnor \iff \leftrightarrow \equiv",
    "implies": r"-> => → ⇒ ⟹ implies \implies \to \rightarrow",
    "or": r"| || + ∨ ⋁ \/ or v \lor \vee",
    "xor": r"⊕ ⊻ xor \oplus",
    "and": r"& && * . · ⋅ × ∧ ⋀ /\ and \land \wedge \cdot \times \&",
    "not": r"~ ∼ ! ¬ - not \neg \lnot \sim \bar \overline",
    "true": r"1 ⊤ t true \top",
    "false": r"0 ⊥ ∅ f false \bot \emptyset \varnothing",
    "(": "( [ {",
    ")": ") ] }",
    "'": "'",
    "=": "= ==",
    "^": "^",
    ",": ",",
}
_TOKENS = {sign: token for token, signs in _SIGNS.items() for sign in signs.split()}
_CONSTANTS = ("true", "false")
_HEAD = pattern(r"([^\W\d]\w*)\s*(?:\([^()]*\))?\s*:?=(?![>=])")


@dataclass(frozen=True)
class Formula:
    """A Boolean function as someone wrote it. Two are equal when their truth tables are."""

    variables: tuple[str, ...]
    table: int = field(repr=False)  # bit r is the value on row r, whose highest binary digit is the first variable
    tree: Node = field(compare=False)

    def __call__(self, row: Sequence[int] | Mapping[str, int]) -> bool:
        """The value on a row of bits, given in the order of the variables or by name."""
        bits = [row[name] for name in self.variables] if isinstance(row, Mapping) else row
        if len(bits) != len(self.variables):
            raise ValueError(f"A row needs {len(self.variables)} bits, not {len(bits)}.")
        return bool(self.table >> reduce(lambda number, bit: 2 * number + bool(bit), bits, 0) & 1)

    def __str__(self) -> str:
        return _show(self.tree, latex=False)

    @property
    def latex(self) -> str:
        return _show(self.tree, latex=True)

    @cached_property
    def cnf(self) -> NormalForm | None:
        """Its clauses, if it is written as an and of ors of literals."""
        return _normal_form(self.tree, "and", "or")

    @cached_property
    def dnf(self) -> NormalForm | None:
        """Its terms, if it is written as an or of ands of literals."""
        return _normal_form(self.tree, "or", "and")

    def differs(self, other: "Formula") -> dict[str, int] | None:
        """The first row on which the two disagree."""
        rows = self.table ^ other.table
        if not rows:
            return None
        row = (rows & -rows).bit_length() - 1
        return dict(zip(self.variables, map(int, f"{row:0{len(self.variables)}b}"), strict=True))


def read_formula(text: str, variables: tuple[str, ...], *, caret: bool = False, commas: bool = False) -> Formula:
    """The formula in `text`, or `Unreadable`. `caret` and `commas` let those signs mean "and"."""
    text = _join_subscripts(text)
    head = _HEAD.match(text)
    if head and spelling(head[1]).casefold() not in {spelling(name).casefold() for name in variables}:
        text = text[head.end() :]
    tokens = list(_tokens(text, variables))
    # Someone who types v for "or" types ^ for "and".
    caret = caret or any(token.op == "or" and token.name == "v" for token in tokens)
    if not caret and any(token.op == "^" for token in tokens):
        raise Unreadable('"^" can mean "and" or "exclusive or". Write & or xor.', "ambiguous")
    ands = ("^", ",") if commas else ("^",)
    tree = _Parser([token._replace(op="and") if token.op in ands else token for token in tokens]).whole()
    return Formula(variables, _table(tree, _columns(variables), (1 << 2 ** len(variables)) - 1), tree)


def _join_subscripts(text: str) -> str:
    text = unicodedata.normalize("NFKD", tidy(text))
    text = re.sub(r"_\{(\w+)\}", r"_\1", text)
    return re.sub(r"\{(\w+)\}_(\d+|\w)", r"{\1\2}", text).replace("_", "")  # \bar{x}_1 is \bar{x1}


@lru_cache(maxsize=64)
def _lexicon(variables: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for the longest next token, and the variable that each spelling means."""
    names = {form: name for name in variables for form in (spelling(name), name.replace("_", ""))}
    words = sorted({*names, *_TOKENS}, key=lambda word: (-len(word), word))
    # x12 is never x1 and then 2, and \top is never \to and then p.
    ends = {
        word: r"(?![a-z])" if word[0] == "\\" and word[-1].isalpha() else r"(?!\d)" * word[-1].isalnum()
        for word in words
    }
    either = "|".join(re.escape(word) + ends[word] for word in words)
    return re.compile(either, re.IGNORECASE), names


def _tokens(text: str, variables: tuple[str, ...]) -> Iterator[Node]:
    token, names = _lexicon(variables)
    folded = {form.casefold(): name for form, name in names.items()}
    if re.search("\\W[\u0304\u0305]", text):
        raise Unreadable("It is unclear what a bar covers. Write ~x for not x, and ~(x & y) for more.", "ambiguous")
    text = re.sub("(\\w)[\u0304\u0305](\\d*)", r"\1\2'", text).replace("\u0304", "").replace("\u0305", "")
    at = 0
    while rest := text[at:].lstrip():
        at = len(text) - len(rest)
        found = token.match(text, at)
        word = found[0].casefold() if found else ""
        if found and (name := names.get(found[0]) or folded.get(word)):
            yield Node("var", name=name)
        # A lone v, T or F stands apart from other letters, so that a misspelt word is not read as a formula.
        elif (
            found
            and word in _TOKENS
            and not (word in "vtf" and text[max(at - 1, 0) : at + 2].isalpha() and len(text) > 1)
        ):
            yield Node(_TOKENS[word], name=word)
        else:
            unknown = re.match(r"\\?\w+|.", rest, re.DOTALL)
            shown = quoted(unknown[0] if unknown else rest)
            raise Unreadable(f"{shown} is no operator, and the variables are {', '.join(variables)}.", "unknown-name")
        at = found.end()


class _Parser:
    def __init__(self, tokens: list[Node]) -> None:
        self.tokens = [Node("end"), *reversed(tokens)]
        self.depth = 0

    def take(self, op: str) -> bool:
        return self.tokens[-1].op == op and bool(self.tokens.pop())

    def unexpected(self, expected: str) -> Unreadable:
        token = self.tokens[-1]
        where = "at the end" if token.op == "end" else f"before {quoted(token.name)}"
        return Unreadable(f"Expected {expected} {where}.")

    def whole(self) -> Node:
        tree = self.formula()
        if self.tokens[-1].op == ")":
            raise Unreadable("A closing bracket has no opening one.", "brackets")
        if self.tokens[-1].op != "end":
            raise self.unexpected("an operator such as & or |")
        return tree

    def formula(self) -> Node:
        return self.pair("iff", lambda: self.pair("implies", self.disjunction))

    def pair(self, op: str, operand: Callable[[], Node]) -> Node:
        left = operand()
        if not self.take(op):
            return left
        node = Node(op, (left, operand()))
        if self.tokens[-1].op == op:
            sign = _CONNECTIVES[op][0]
            raise Unreadable(f"Add brackets to show which {sign} comes first: a {sign} (b {sign} c).", "ambiguous")
        return node

    def disjunction(self) -> Node:
        operands = [self.conjunction()]
        op = "xor" if self.tokens[-1].op == "xor" else "or"
        while self.take(op):
            operands.append(self.conjunction())
        if self.tokens[-1].op in ("or", "xor"):
            raise Unreadable('Add brackets to show whether "or" or "xor" comes first.', "ambiguous")
        return _join(op, operands)

    def conjunction(self) -> Node:
        operands = [self.factor()]
        # Nothing runs on from a constant, since 1-x is not "true and not x".
        while self.take("and") or (self.tokens[-1].op in ("var", "not", "(") and operands[-1].op not in _CONSTANTS):
            operands.append(self.factor())
        return _join("and", operands)

    def factor(self) -> Node:
        depth = self.depth
        self.deeper()
        node = Node("not", (self.factor(),)) if self.take("not") else self.atom()
        while self.take("'"):
            self.deeper()
            node = Node("not", (node,))
        self.depth = depth
        return node

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Unreadable(f"The formula is nested more than {DEEPEST} deep.", "too-deep")

    def atom(self) -> Node:
        if self.take("("):
            node = self.formula()
            if not self.take(")"):
                raise self.unexpected("a closing bracket")
            return node
        if self.tokens[-1].op in _CONSTANTS:
            return Node(self.tokens.pop().op)
        if self.tokens[-1].op != "var":
            raise self.unexpected("a variable")
        node = self.tokens.pop()
        if not self.take("=") or self.take("true"):
            return node
        if self.take("false"):
            return Node("not", (node,))
        raise self.unexpected("0 or 1")


def _join(op: str, operands: list[Node]) -> Node:
    """Brackets that only regroup one connective are dropped."""
    flat = tuple(arg for node in operands for arg in (node.args if node.op == op else (node,)))
    return operands[0] if len(operands) == 1 else Node(op, flat)


@lru_cache(maxsize=64)
def _columns(variables: tuple[str, ...]) -> dict[str, int]:
    """Each variable's own truth table."""
    size = len(variables)
    runs = {name: 2 ** (size - 1 - index) for index, name in enumerate(variables)}
    return {name: int(("1" * run + "0" * run) * (2 ** (size - 1) // run), 2) for name, run in runs.items()}


def _table(node: Node, columns: Mapping[str, int], every: int) -> int:
    args = [_table(arg, columns, every) for arg in node.args]
    match node.op:
        case "var":
            return columns[node.name]
        case "true" | "false":
            return every if node.op == "true" else 0
        case "not":
            return every ^ args[0]
        case "implies":
            return (every ^ args[0]) | args[1]
        case "iff":
            return every ^ args[0] ^ args[1]
    return int(reduce({"and": operator.and_, "or": operator.or_, "xor": operator.xor}[node.op], args))


def _normal_form(tree: Node, outer: str, inner: str) -> NormalForm | None:
    if tree.op in _CONSTANTS:
        return () if (tree.op == "true") == (outer == "and") else (frozenset(),)
    groups = []
    for group in tree.args if tree.op == outer else (tree,):
        literals = [
            (n.args[0], False) if n.op == "not" else (n, True) for n in (group.args if group.op == inner else (group,))
        ]
        if any(node.op != "var" for node, _ in literals):
            return None
        groups.append(frozenset((node.name, positive) for node, positive in literals))
    return tuple(dict.fromkeys(groups))


def _show(node: Node, latex: bool) -> str:
    if node.op == "var":
        return latex_name(node.name) if latex else node.name
    if not node.args:
        return rf"\text{{{node.op}}}" if latex else node.op
    args = [f"({_show(arg, latex)})" if arg.op in _CONNECTIVES else _show(arg, latex) for arg in node.args]
    if node.op == "not":
        return (r"\neg " if latex else "~") + args[0]
    return f" {_CONNECTIVES[node.op][latex]} ".join(args)
