"""The part of the parser that reads functions, roots and nCk, in each of the ways that they are written."""

import math
from collections.abc import Callable

from graders.cursor import CLOSERS, FACTORS, PRODUCT, SIGN, Cursor
from graders.lexer import unknown_name
from graders.tree import ONE, E, Node
from graders.vocabulary import AUTHOR_FUNCTIONS, FUNCTIONS, GREEK, SPREADSHEET_ROUNDING

_UNARY = frozenset(name for name, (_, most, _) in FUNCTIONS.items() if most == 1)
_BASES = {"log2": "2", "log10": "10"}
_MINUS_ONE = Node("neg", (ONE,))
_SHORTHANDS: dict[str, Callable[[Node], Node]] = {
    "cbrt": lambda x: Node("root", (x, Node("num", (), "3"))),
    "expm1": lambda x: Node("sub", (Node("exp", (x,)), ONE)),
    "log1p": lambda x: Node("ln", (Node("add", (ONE, x)),)),
    "lgamma": lambda x: Node("ln", (Node("gamma", (x,)),)),
}


def _size(node: Node) -> float:
    """Infinity, unless it is plain to see."""
    return math.e if node is E else float(node.label) if node.op == "num" else math.inf


def _root(radicand: Node, degree: Node) -> Node:
    return Node("sqrt", (radicand,)) if degree.label == "2" else Node("root", (radicand, degree))


class CallParser(Cursor):
    def _radical(self, at: int) -> Node:
        degree = Node("num", (), self.tokens[at][1])
        if self.tokens[self.at][0] == "[" and self._typed(at)[0] == "\\":
            degree = self._arguments()[0]
        if self.tokens[self.at][0] in CLOSERS:
            return _root(self._script(), degree)
        radicand = self.expression(SIGN)
        if self.tokens[self.at][0] in ("name", "constant", "(") and self._joined():
            at, rest = self.at, self.expression(PRODUCT)
            raise self._either(
                _root(Node("mul", (radicand, rest)), degree), Node("mul", (_root(radicand, degree), rest)), at
            )
        return _root(radicand, degree)

    def _arguments(self) -> tuple[Node, ...]:
        """From the opening bracket, which is the next token."""
        opener = self.at
        kind = self.tokens[opener][0]
        self.at += 1
        if self.author and kind == "[" and self._take("]"):
            return ()
        outer, self.in_bars = self.in_bars, False
        wrapped = kind == "{" and self.tokens[self.at][0] == "(" and self._has_comma(self.at)  # \max{(a, b)}
        items = list(self._arguments()) if wrapped else [self.expression(0)]
        separator = self.tokens[self.at][0]
        while (sign := self.tokens[self.at][0]) in (",", ";"):
            if sign != separator:  # max(0,5; 0,3)
                raise self._refusal("write decimals with a point, and commas between arguments.", self.at, "ambiguous")
            self.at += 1
            items.append(self.expression(0))
        self.in_bars = outer
        self._close(opener)
        return tuple(items)

    def _call(self, name: str, at: int) -> Node:
        base = power = None
        if name in _UNARY and self.tokens[self.at][0] == "(":
            args = self._arguments()
            return Node(name, args if len(args) == 1 else self._counted(name, args, at))
        if name in _BASES:
            name, base = "log", Node("num", (), _BASES[name])
        elif (
            name == "log" and self.tokens[self.at][0] == "num" and self.tokens[self.at + 1][0] == "(" and self._joined()
        ):
            base = self.operand()  # log3(x)
        while self.tokens[self.at][0] in ("_", "^"):
            if name == "log" and base is None and self._take("_"):
                base = self._script()
            elif power is None and self._take("^"):
                power = Node("neg", (self._script(),)) if self._take("-") else self._script()
            else:
                raise self._unexpected(self.at)
        if power == _MINUS_ONE:
            name, power = "invPhi" if name == "Phi" else f"a{name}", None
            if name not in FUNCTIONS:
                raise self._refusal("a power of -1 on this function has two readings. Write 1/f(x).", at, "ambiguous")
        opener = self.tokens[self.at][0]
        args = self._arguments() if opener in ("(", "[", "{") else (self._bare(name, at),)
        if name == "log" and len(args) == 2 and not base:
            args = self._base_last(args, at, opener)
        if name == "binomial" and len(args) == 1 and self.tokens[self.at][0] == "{":
            args += self._arguments()
        if name in SPREADSHEET_ROUNDING:
            if power or [arg.label for arg in args[1:]] != ["0"]:
                raise self._refusal(f"write {name}(x, 0), or use ceil and floor.", at)
            return Node("mul", (Node("sign", args[:1]), Node(SPREADSHEET_ROUNDING[name], (Node("abs", args[:1]),))))
        if name in _SHORTHANDS:
            call = _SHORTHANDS[name](*self._counted(name, args, at))
            return Node("pow", (call, power)) if power else call
        args = self._counted(name, (*args, base) if base else args, at)
        if name in ("min", "max") and len(args) == 1 and args[0].op not in ("name", "list", "attr", "index", "if"):
            raise self._refusal(f"{name} takes a list, or two or more numbers.", at)
        if name == "log" and len(args) == 1:
            args += (E if self.log == "e" or self._is_natural(at, opener) else Node("num", (), self.log),)
        call = Node("ln", args[:1]) if name == "log" and args[1] == E else Node(name, args)
        return Node("pow", (call, power)) if power else call

    def _is_natural(self, at: int, opener: str) -> bool:
        """np.log(x) and Log[x] are to base e, whatever a bare log is."""
        return self.text.endswith(".", 0, self._span(at)[0]) or (opener == "[" and self._typed(at) == "Log")

    def _base_last(self, args: tuple[Node, ...], at: int, opener: str) -> tuple[Node, ...]:
        """Python, R and Excel put a logarithm's base last, and Mathematica puts it first."""
        if opener == "[" and self._typed(at) == "Log":
            return args[::-1]
        first, second = args
        if not self.author and (first is E or first.label.isdigit()) and _size(first) < min(11, _size(second)):
            raise self._either(Node("log", args[::-1]), Node("log", args), at)
        return args

    def _counted(self, name: str, args: tuple[Node, ...], at: int) -> tuple[Node, ...]:
        least, most, _ = FUNCTIONS.get(name) or AUTHOR_FUNCTIONS.get(name, (1, 1, ""))
        if name in ("min", "max") and not self.author:
            least = 2
        if not least <= len(args) <= most:
            wanted = ("one argument", "two arguments", "three arguments")[least - 1]
            raise self._refusal(f"{name} takes {wanted}, in brackets, but has {len(args)} here.", at)
        return args

    def _bare(self, name: str, at: int) -> Node:
        """The argument of a function with no brackets, as in `ln 2H`."""
        kind = self.tokens[self.at][0]
        if (kind not in FACTORS and kind != "-") or (kind == "function" and name in GREEK):  # gammaln
            if name in GREEK:
                raise unknown_name(name, self._span(at)[0], self.names, self.author)
            raise self._refusal(f"{name} needs an argument, as in {name}(2).", at)
        if kind in CLOSERS:
            return self._script()
        argument = self.expression(SIGN)
        while kind != "function" and (after := self.tokens[self.at][0]) in ("name", "constant", "("):
            if after == "(" or not self._joined() or name in ("sqrt", "cbrt") or kind == "pair":
                raise self._refusal(f"show with brackets where the argument of {name} ends.", self.at, "ambiguous")
            argument = Node("mul", (argument, self.expression(SIGN)))
        # In this field, delta under a stroke belongs inside the logarithm.
        if self.tokens[self.at][0] == "/" and (argument == ONE or self.tokens[self.at + 1][1] in ("delta", "δ")):
            raise self._refusal(f"put the argument of {name} in brackets, as in {name}(1/2).", at, "ambiguous")
        return argument

    def _picked(self, op: str, top: Node) -> Node:
        return Node(op, (top, self._script() if self._take("_") else self.operand()))

    def _stands_alone(self, left: Node) -> bool:
        """Whether the C that comes next has both its numbers as scripts, as in 2C_5^2, and so is not the C of nCk."""
        at, script = self.at, self.tokens[self.at + 1][0]
        raised = script == "_" and self.tokens[self._after_group(at + 2)][0] == "^"
        below = self.tokens[at + 2 + (self.tokens[at + 2][0] == "{")][1]
        stacked = left.op in ("pow", "binomial", "perm") and self.tokens[at - 1][0] != ")"
        if raised and not stacked and not (left.label.isdigit() and below.isdigit() and _size(left) < float(below)):
            raise self._refusal("these scripts have two readings. Write binomial(n, k).", at, "ambiguous")
        alone = raised or script == "^" or (script == "_" and self._has_comma(at + 2))
        if stacked and not alone:
            raise self._refusal("show what is chosen from, as in binomial(n, k).", at, "ambiguous")
        return alone

    def _scripted(self, op: str, at: int) -> Node:
        """C_{n,k}, and C_n^k. Countries differ on which script is n, so only their sizes or names can tell."""
        scripts: dict[str, Node] = {}
        while (script := self.tokens[self.at][0]) in ("^", "_") and script not in scripts:
            self.at += 1
            if not scripts and self._has_comma(self.at):
                return self._call(op, at)
            scripts[script] = self._script()
        pair = sorted(scripts.values(), key=lambda node: (len(node.label), node.label), reverse=True)
        labels = [node.label for node in pair]
        if len(pair) == 2 and (all(map(str.isdigit, labels)) or labels == ["n", "k"]):
            return Node(op, tuple(pair))
        if labels == ["r", "n"]:
            return Node(op, tuple(pair[::-1]))
        raise self._refusal(f"these scripts have two readings. Write {op}(n, k).", at, "ambiguous")
