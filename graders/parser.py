"""A Pratt parser for what students type and what authors write. Where two readings are ordinary, it asks."""

from collections.abc import Callable
from itertools import pairwise

from graders.cursor import AND, CLOSERS, COMPARE, NOT, OR, OVER, PICK, POSTFIX, POWER, PRODUCT, SIGN, SUM
from graders.errors import Unreadable
from graders.lexer import Lexer, Token, unknown_name, unreadable
from graders.limits import MAX_DEPTH, MAX_NESTING
from graders.printer import plain
from graders.series import SeriesParser
from graders.tree import COMPARISONS, ONE, E, Node, depth, free_names
from graders.vocabulary import AUTHOR_FUNCTIONS, FUNCTIONS, GREEK, builtin

_ENCLOSING = {"⌈": "ceil", "⌊": "floor", "|": "abs", "|(": "abs"}
_FACTORS = {*CLOSERS, "num", "name", "constant", "function", "series", "pair", "radical"}
_BINDING = {
    **dict.fromkeys((*_FACTORS, "*", "/", "//"), PRODUCT),
    **dict.fromkeys(COMPARISONS, COMPARE),
    **dict.fromkeys(("+", "-"), SUM),
    **dict.fromkeys(("pick", "choose"), PICK),
    **dict.fromkeys(("!", "%", "."), POSTFIX),
    "or": OR,
    "and": AND,
    "over": OVER,
    "^": POWER,
}
_DEEPEST = 2 * MAX_NESTING + 2
_new = tuple.__new__  # quicker than Node(), for the commonest nodes
_UNARY = frozenset(name for name, (_, most, _) in FUNCTIONS.items() if most == 1)
_BASES = {"log2": "2", "log10": "10"}
_MINUS_ONE = Node("neg", (ONE,))
_SHORTHANDS: dict[str, Callable[[Node], Node]] = {
    "cbrt": lambda x: Node("root", (x, Node("num", (), "3"))),
    "expm1": lambda x: Node("sub", (Node("exp", (x,)), ONE)),
    "log1p": lambda x: Node("ln", (Node("add", (ONE, x)),)),
    "lgamma": lambda x: Node("ln", (Node("gamma", (x,)),)),
}


def _either(first: Node, second: Node, position: int) -> Unreadable:
    return unreadable(f"this has two readings. Write {plain(first)} or {plain(second)}.", position, "ambiguous")


def _power(base: Node, exponent: Node) -> Node:
    return _new(Node, ("exp", (exponent,), "") if base is E else ("pow", (base, exponent), ""))


def _root(radicand: Node, degree: Node) -> Node:
    return Node("sqrt", (radicand,)) if degree.label == "2" else Node("root", (radicand, degree))


class Parser(SeriesParser):
    def __init__(self, text: str, start: int, names: tuple[str, ...], log: str, author: bool, whole: bool) -> None:
        self.lexer = Lexer(text, names, author, whole)
        self.lexer.scan(text, start)
        super().__init__(text, self.lexer.tokens)
        self.log, self.author = log, author
        self.in_bars = False

    def parse(self) -> Node:
        if "choose" in self.text or "Choose" in self.text:
            self._loosen_choose()
        tree = self.expression(0)
        if self.tokens[self.at][0] != "end":
            raise self._unexpected(self.tokens[self.at])
        self._check_depth(tree)
        if self.lexer.series and (stray := free_names(tree) - set(self.lexer.names)):
            _, name, start, _ = next(token for token in reversed(self.tokens) if token[1] in stray)
            raise unknown_name(name, start, self.lexer.names)
        return tree

    def _check_depth(self, tree: Node) -> None:
        if len(self.tokens) > MAX_DEPTH // 2 and depth(tree) > MAX_DEPTH:
            raise Unreadable(f"This is too long: the limit is {MAX_DEPTH} operations in a row.", "too-long")

    def expression(self, floor: int) -> Node:
        """The longest expression whose operators all bind more tightly than `floor`."""
        tokens, at = self.tokens, self.at
        token, after, last = tokens[at], tokens[at + 1][0], ""
        kind = token[0]
        if leaf := kind == "num" or (kind == "name" and after not in "([."):
            left = _new(Node, (kind, (), token[1]))
            self.at = at + 1
            if _BINDING.get(after, 0) <= floor:
                return left
        self.nesting += 1
        if self.nesting > _DEEPEST:
            raise Unreadable(f"This is nested too deeply: the limit is {MAX_NESTING} levels.", "too-deep")
        if not leaf:
            if kind == "(" and not self.in_bars:
                self.at = at + 1
                left = self.expression(0)
                self._close(token)
            elif kind == "function":
                self.at = at + 1
                left = self._call(token[1], token[2])
            else:
                left = self.operand()
        while True:
            token = tokens[self.at]
            kind = token[0]
            binding = _BINDING.get(kind, 0)
            if binding <= floor or (kind == "|" and self.in_bars):
                break
            if kind == "*" or kind == "/":
                self.at += 1
                left = _new(Node, ("mul" if kind == "*" else "div", (left, self.expression(PRODUCT)), ""))
            elif binding == SUM:
                self.at += 1
                left = _new(Node, ("add" if kind == "+" else "sub", (left, self.expression(SUM)), ""))
            elif kind == "^":
                left = self._raised(left)
            elif binding == PRODUCT:
                left = self._implied(left, last)
            else:
                left = self._rare(left, token, binding)
                kind = kind if tokens[self.at][2] != token[2] else last
            last = kind
        self.nesting -= 1
        return left

    def _implied(self, left: Node, last: str) -> Node:
        before, (kind, value, start, _), after = self.tokens[self.at - 1 : self.at + 2]
        if kind == "//":
            self.at += 1
            quotient = Node("div", (left, self.expression(PRODUCT)))
            self._check_depth(quotient)
            # In 1//8 or n//p, the second stroke is as likely a slip.
            if not self.lexer.whole and not (free_names(left) and quotient.args[1].label.isdigit()):
                raise _either(quotient, Node("floor", (quotient,)), start)
            return Node("floor", (quotient,))
        if kind == "function" and value == "mod" and (after[0] != "(" or not self._has_comma(self.at + 1)):
            self.at += 1
            return Node("mod", (left, self.expression(PRODUCT)))
        if kind == "num":
            bare = before[0] == "num" and self.tokens[self.at - 2][0] not in ("^", "pick", "_")
            stuck = self._joined() and (before[0] == "num" or (before[0] in ("name", "constant") and after[0] != "^"))
            if bare or stuck or before[0] == "%":
                raise unreadable(f"a sign is missing before {value[:40]}. Write * to multiply or ^ for a power.", start)
        right = self.expression(PRODUCT)
        if last == "//":
            raise unreadable("show with brackets what // divides by.", start, "ambiguous")
        if last == "/":
            self._check_depth(left)
            top, bottom = left.args
            raise _either(Node("div", (top, Node("mul", (bottom, right)))), Node("mul", (left, right)), start)
        if before[0] == "num" and left.label.isdigit():
            if kind == "pair" and right.op == "div" and all(arg.label.isdigit() for arg in right.args):
                raise _either(Node("add", (left, right)), Node("mul", (left, right)), start)
            if kind == "name" and after[0] in ("pick", "choose") and right.op == after[1] and after[2] - start < 3:
                joined = Node(right.op, (Node("mul", (left, right.args[0])), right.args[1]))
                raise _either(joined, Node("mul", (left, right)), start)
        return Node("mul", (left, right))

    def _raised(self, base: Node) -> Node:
        self.at += 1
        signed = self.tokens[self.at][0] == "-"
        exponent = self.expression(PICK)
        if self.tokens[self.at][0] not in ("name", "constant"):
            return _power(base, exponent)
        before, token, after = self.tokens[self.at - 1 : self.at + 2]
        # x^2y is x² times y to everyone, but 2^2n and e^-λt are as often meant as one exponent.
        runs_on = before[0] in ("num", "name", "constant") and after[0] != "^"
        scientific = base.label == "10" and before[0] == "num"
        if runs_on and self._joined() and (signed or base is E or base.op == "num") and not scientific:
            rest = self.expression(PRODUCT)
            self._check_depth(base)
            raise _either(
                _power(base, Node("mul", (exponent, rest))), Node("mul", (_power(base, exponent), rest)), token[2]
            )
        return _power(base, exponent)

    def _rare(self, left: Node, token: Token, binding: int) -> Node:
        kind, value, _, _ = token
        if binding == PICK and self.tokens[self.at + 1][0] == "(" and self._has_comma(self.at + 1):
            self.tokens[self.at] = ("function", *token[1:])  # the C of `p C(n, k)` is not the C of nCk
            return left
        self.at += 1
        if kind == "!":
            return Node("factorial2" if self._take("!") else "factorial", (left,))
        if kind == "%" and left.op != "percent":
            return Node("percent", (left,))
        if binding == PICK:
            return Node(value, (left, self._script() if self._take("_") else self.operand()))
        if kind == "over":
            return Node(value, (left, self.expression(OVER)))
        if not self.author:
            raise self._unexpected(token)
        if kind == ".":
            return Node("attr", (left,), self._expect("field")[1])
        right = self.expression(binding)
        tree = Node(kind, (left, right))
        while binding == COMPARE and (kind := self.tokens[self.at][0]) in COMPARISONS:
            self.at += 1
            left, right = right, self.expression(binding)
            tree = Node("and", (tree, Node(kind, (left, right))))
        return tree

    def operand(self) -> Node:
        token = self.tokens[self.at]
        kind, value, start, end = token
        self.at += 1
        if kind == "num":
            return Node("num", (), value)
        if kind == "name":
            word = self.tokens[self.at][0] == "(" and builtin(self.text[start:end])
            if word and word[1] in FUNCTIONS and self._has_comma(self.at):
                return self._call(word[1], start)
            return self._selected(Node("name", (), value)) if self.author else Node("name", (), value)
        if kind in CLOSERS:
            return self._bracket(token)
        if kind == "function" or (kind in ("pick", "choose") and self._has_comma(self.at)):
            return self._call(value, start)
        if kind == "-":
            return Node("neg", (self.expression(SIGN),))
        if kind == "+":
            return self.expression(SIGN)
        if kind == "constant":
            return E if value == "e" else Node(value)
        if kind == "pair":
            if self.tokens[self.at][0] == "(" and self._has_comma(self.at) and value in FUNCTIONS:
                return self._call(value, start)
            return Node(value, (self._script(digit=True), self._script(digit=True)))
        if kind == "radical":
            return self._radical(token)
        if kind == "series":
            return self._series(value)
        if kind in ("^", "_") and any(later[0] == "pick" for later in self.tokens[self.at + 1 : self.at + 8]):
            return self._rare(self._script(), self._peek("pick"), PICK)  # ⁿCₖ
        if kind == "^" and any(a[0] + b[0] == "/_" for a, b in pairwise(self.tokens[self.at : self.at + 6])):  # ³⁄₈
            top, _, _ = self._script(), self._expect("/"), self._expect("_")
            return Node("div", (top, self._script()))
        if kind in ("text", "bool"):
            return Node(kind, (), value)
        if kind == "not":
            return Node("not", (self.expression(NOT),))
        if kind == "pick" and self.tokens[self.at][0] in ("^", "_"):
            return self._scripted(value, start)
        if kind == "pick":
            raise unreadable(f"write {value}(n, k) or n{self.text[start:end][:1]}k.", start)
        raise self._unexpected(token)

    def _scripted(self, op: str, start: int) -> Node:
        """C_{n,k}, and C_n^k. Countries differ on which script is n, so only their sizes or names can tell."""
        scripts: dict[str, Node] = {}
        while (script := self.tokens[self.at][0]) in ("^", "_") and script not in scripts:
            self.at += 1
            if not scripts and self._has_comma(self.at):
                return self._call(op, start)
            scripts[script] = self._script()
        pair = sorted(scripts.values(), key=lambda node: (len(node.label), node.label), reverse=True)
        labels = [node.label for node in pair]
        if len(pair) == 2 and (all(map(str.isdigit, labels)) or labels == ["n", "k"]):
            return Node(op, tuple(pair))
        if labels == ["r", "n"]:
            return Node(op, tuple(pair[::-1]))
        raise unreadable(f"these scripts have two readings. Write {op}(n, k).", start, "ambiguous")

    def _selected(self, node: Node) -> Node:
        """An author's `story.rate` and `joint[i][j]`."""
        while True:
            if self._take("."):
                node = Node("attr", (node,), self._expect("field")[1])
            elif self.tokens[self.at][0] == "[" and self._joined():
                for index in self._arguments():
                    node = Node("index", (node, index))
            else:
                return node

    def _bracket(self, opener: Token) -> Node:
        kind = opener[0]
        if kind == "[" and self.author:
            before = self.tokens[self.at - 2][0]
            self.at -= 1
            items = self._arguments()
            around = {before, self.tokens[self.at][0]}
            grouping = len(items) == 1 and around & {"+", "-", "*", "/", "^", "!", "num", "name", ")"}
            return items[0] if grouping else self._selected(Node("list", items))
        if kind == "{" and self.tokens[self.at][0] == "}" and self.tokens[self.at + 1][0] in ("^", "_"):
            self.at += 1
            return self.expression(PICK)  # {}^nC_k
        outer, self.in_bars = self.in_bars, kind == "|"
        inner = self.expression(0)
        self.in_bars = outer
        self._close(opener)
        if kind not in _ENCLOSING or (kind[0] == "|" and inner.label.startswith("|")):
            return inner
        return Node(_ENCLOSING[kind], (inner,))

    def _script(self, digit: bool = False) -> Node:
        """One argument of a LaTeX command: a group, or a single token."""
        kind, value, start, end = self.tokens[self.at]
        if digit and kind == "num" and len(value) > 1 and value.isdigit():  # \frac12
            self.tokens[self.at] = (kind, value[1:], start + 1, end)
            return Node("num", (), value[0])
        return self.expression(POSTFIX)

    def _radical(self, token: Token) -> Node:
        degree = Node("num", (), token[1])
        if self.tokens[self.at][0] == "[" and self.text[token[2]] == "\\":
            degree = self._arguments()[0]
        if self.tokens[self.at][0] in CLOSERS:
            return _root(self._script(), degree)
        radicand = self.expression(SIGN)
        if self.tokens[self.at][0] in ("name", "constant", "(") and self._joined():
            start, rest = self.tokens[self.at][2], self.expression(PRODUCT)
            raise _either(
                _root(Node("mul", (radicand, rest)), degree), Node("mul", (_root(radicand, degree), rest)), start
            )
        return _root(radicand, degree)

    def _arguments(self) -> tuple[Node, ...]:
        """From the opening bracket, which is the next token."""
        opener = self.tokens[self.at]
        self.at += 1
        if self.author and opener[0] == "[" and self._take("]"):
            return ()
        outer, self.in_bars = self.in_bars, False
        wrapped = opener[0] == "{" and self.tokens[self.at][0] == "(" and self._has_comma(self.at)  # \max{(a, b)}
        items = list(self._arguments()) if wrapped else [self.expression(0)]
        while self.tokens[self.at][0] in (",", ";"):
            self.at += 1
            items.append(self.expression(0))
        self.in_bars = outer
        self._close(opener)
        return tuple(items)

    def _call(self, name: str, start: int) -> Node:
        base = power = None
        if name in _UNARY and self.tokens[self.at][0] == "(":
            args = self._arguments()
            return _new(Node, (name, args if len(args) == 1 else self._counted(name, args, start), ""))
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
                raise self._unexpected(self.tokens[self.at])
        if power == _MINUS_ONE:
            name, power = "invPhi" if name == "Phi" else f"a{name}", None
            if name not in FUNCTIONS:
                raise unreadable("a power of -1 on this function has two readings. Write 1/f(x).", start, "ambiguous")
        args = self._arguments() if self.tokens[self.at][0] in ("(", "[", "{") else (self._bare(name, start),)
        if name == "binomial" and len(args) == 1 and self.tokens[self.at][0] == "{":
            args += self._arguments()
        if name in _SHORTHANDS:
            call = _SHORTHANDS[name](*self._counted(name, args, start))
            return Node("pow", (call, power)) if power else call
        args = self._counted(name, (*args, base) if base else args, start)
        if name in ("min", "max") and len(args) == 1 and args[0].op not in ("name", "list", "attr", "index", "if"):
            raise unreadable(f"{name} takes a list, or two or more numbers.", start)
        if name == "log" and len(args) == 1:
            args += (E if self.log == "e" else Node("num", (), self.log),)
        call = Node("ln", args[:1]) if name == "log" and args[1] == E else Node(name, args)
        return Node("pow", (call, power)) if power else call

    def _counted(self, name: str, args: tuple[Node, ...], start: int) -> tuple[Node, ...]:
        least, most, _ = FUNCTIONS.get(name) or AUTHOR_FUNCTIONS.get(name, (1, 1, ""))
        if name in ("min", "max") and not self.author:
            least = 2
        if not least <= len(args) <= most:
            wanted = ("one argument", "two arguments", "three arguments")[least - 1]
            raise unreadable(f"{name} takes {wanted}, in brackets, but has {len(args)} here.", start)
        return args

    def _bare(self, name: str, start: int) -> Node:
        """The argument of a function with no brackets, as in `ln 2H`."""
        kind = self.tokens[self.at][0]
        if kind not in _FACTORS and kind != "-":
            if name in GREEK:
                raise unknown_name(name, start, self.lexer.names)
            raise unreadable(f"{name} needs an argument, as in {name}(2).", start)
        if kind in CLOSERS:
            return self._script()
        argument = self.expression(SIGN)
        while kind != "function" and (token := self.tokens[self.at])[0] in ("name", "constant", "("):
            if token[0] == "(" or not self._joined() or name in ("sqrt", "cbrt") or kind == "pair":
                raise unreadable(f"show with brackets where the argument of {name} ends.", token[2], "ambiguous")
            argument = Node("mul", (argument, self.expression(SIGN)))
        if argument == ONE and self.tokens[self.at][0] == "/":
            raise unreadable(f"put the argument of {name} in brackets, as in {name}(1/2).", start, "ambiguous")
        return argument
