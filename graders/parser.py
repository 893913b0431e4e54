"""A Pratt parser for what students type and what authors write. Where two readings are ordinary, it asks."""

from collections.abc import Callable
from itertools import pairwise

from graders.cursor import AND, CLOSERS, COMPARE, NOT, OR, OVER, PICK, POSTFIX, POWER, PRODUCT, SIGN, SUM
from graders.errors import Unreadable
from graders.lexer import unknown_name
from graders.limits import MAX_DEPTH, MAX_NESTING
from graders.printer import plain
from graders.series import SeriesParser
from graders.tree import COMPARISONS, ONE, E, Node, depth, free_names
from graders.vocabulary import AUTHOR_FUNCTIONS, FUNCTIONS, GREEK, SPREADSHEET_ROUNDING, builtin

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
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
# What plainly ends a number or a name, and how tightly it binds.
_AFTER_LEAF = {kind: _BINDING.get(kind, 0) for kind in (*_ARITHMETIC, "^", ")", ",", "end")}
_DEEPEST = 3 * MAX_NESTING + 2  # a level such as 1 + 2*( takes three calls
_new = tuple.__new__  # quicker than Node(), for the commonest nodes
_UNARY = frozenset(name for name, (_, most, _) in FUNCTIONS.items() if most == 1)
_BASES = {"log2": "2", "log10": "10"}
_USUAL_BASES = (E, *(Node("num", (), base) for base in _BASES.values()))
_MINUS_ONE = Node("neg", (ONE,))
_SHORTHANDS: dict[str, Callable[[Node], Node]] = {
    "cbrt": lambda x: Node("root", (x, Node("num", (), "3"))),
    "expm1": lambda x: Node("sub", (Node("exp", (x,)), ONE)),
    "log1p": lambda x: Node("ln", (Node("add", (ONE, x)),)),
    "lgamma": lambda x: Node("ln", (Node("gamma", (x,)),)),
}


def _power(base: Node, exponent: Node) -> Node:
    return _new(Node, ("exp", (exponent,), "") if base is E else ("pow", (base, exponent), ""))


def _root(radicand: Node, degree: Node) -> Node:
    return Node("sqrt", (radicand,)) if degree.label == "2" else Node("root", (radicand, degree))


class Parser(SeriesParser):
    def parse(self) -> Node:
        if not self.is_plain and ("choose", "binomial") in self.tokens:
            self._loosen_choose()
        tree = self.expression(0)
        if self.tokens[self.at][0] != "end":
            raise self._unexpected(self.at)
        self._check_depth(tree)
        if not self.is_plain and self.lexer.series and (stray := free_names(tree) - set(self.names)):
            at = max(at for at, (_, value) in enumerate(self.tokens) if value in stray)
            raise unknown_name(self.tokens[at][1], self._span(at)[0], self.names, self.author)
        return tree

    def _either(self, first: Node, second: Node, at: int) -> Unreadable:
        return self._refusal(f"this has two readings. Write {plain(first)} or {plain(second)}.", at, "ambiguous")

    def _check_depth(self, tree: Node) -> None:
        if len(self.tokens) > MAX_DEPTH // 2 and depth(tree) > MAX_DEPTH:
            raise Unreadable(f"This is too long: the limit is {MAX_DEPTH} operations in a row.", "too-long")

    def expression(self, floor: int) -> Node:
        """The longest expression whose operators all bind more tightly than `floor`."""
        tokens, at, last = self.tokens, self.at, ""
        kind, value = tokens[at]
        if leaf := kind == "num" or (kind == "name" and tokens[at + 1][0] in _AFTER_LEAF):
            left = _new(Node, (kind, (), value))
            self.at = at = at + 1
            if _BINDING.get(tokens[at][0], 0) <= floor:
                return left
        self.nesting += 1
        if self.nesting > _DEEPEST:
            raise Unreadable(f"This is nested too deeply: the limit is {MAX_NESTING} levels.", "too-deep")
        if not leaf:
            if kind == "(" and not self.in_bars:
                self.at = at + 1
                left = self.expression(0)
                self._close(at)
            elif kind == "function":
                self.at = at + 1
                left = self._call(value, at)
            else:
                left = self.operand()
        while (binding := _BINDING.get(kind := tokens[at := self.at][0], 0)) > floor:
            if kind in _ARITHMETIC:
                after, value = tokens[at + 1]
                if (after == "name" or after == "num") and _AFTER_LEAF.get(tokens[at + 2][0], POSTFIX) <= binding:
                    right = _new(Node, (after, (), value))
                    self.at = at + 2
                else:
                    self.at = at + 1
                    right = self.expression(binding)
                left = _new(Node, (_ARITHMETIC[kind], (left, right), ""))
            elif kind == "^":
                left = self._raised(left)
            elif kind == "|" and self.in_bars:
                break
            elif binding == PRODUCT:
                left = self._implied(left, last)
            else:
                left = self._rare(left, binding)
                kind = kind if self.at != at else last
            last = kind
        self.nesting -= 1
        return left

    def _implied(self, left: Node, last: str) -> Node:
        at = self.at
        before, (kind, value), after = self.tokens[at - 1 : at + 2]
        if kind == "//":
            self.at += 1
            quotient = Node("div", (left, self.expression(PRODUCT)))
            self._check_depth(quotient)
            # In 1//8 or n//p, the second stroke is as likely a slip.
            if not self.whole and not (free_names(left) and quotient.args[1].label.isdigit()):
                raise self._either(quotient, Node("floor", (quotient,)), at)
            return Node("floor", (quotient,))
        if kind == "function" and value == "mod" and (after[0] != "(" or not self._has_comma(self.at + 1)):
            self.at += 1
            return Node("mod", (left, self.expression(PRODUCT)))
        if kind == "num":
            bare = before[0] == "num" and self.tokens[self.at - 2][0] not in ("^", "pick", "_")
            stuck = self._joined() and (before[0] == "num" or (before[0] in ("name", "constant") and after[0] != "^"))
            if bare or stuck or before[0] == "%":
                raise self._refusal(f"a sign is missing before {value[:40]}. Write * to multiply or ^ for a power.", at)
        right = self.expression(PRODUCT)
        if last == "//":
            raise self._refusal("show with brackets what // divides by.", at, "ambiguous")
        if last == "/":
            self._check_depth(left)
            top, bottom = left.args
            raise self._either(Node("div", (top, Node("mul", (bottom, right)))), Node("mul", (left, right)), at)
        if before[0] == "num" and left.label.isdigit():
            if kind == "pair" and right.op == "div" and all(arg.label.isdigit() for arg in right.args):
                raise self._either(Node("add", (left, right)), Node("mul", (left, right)), at)
            if kind == "name" and after[0] in ("pick", "choose") and right.op == after[1]:
                joined = Node(right.op, (Node("mul", (left, right.args[0])), right.args[1]))
                if self._span(at + 1)[0] - self._span(at)[0] < 3:
                    raise self._either(joined, Node("mul", (left, right)), at)
        return Node("mul", (left, right))

    def _raised(self, base: Node) -> Node:
        self.at += 1
        signed = self.tokens[self.at][0] == "-"
        exponent = self.expression(PICK)
        if self.tokens[self.at][0] not in ("name", "constant"):
            return _power(base, exponent)
        at = self.at
        before, _, after = self.tokens[at - 1 : at + 2]
        # x^2y is x² times y to everyone, but 2^2n and e^-λt are as often meant as one exponent.
        runs_on = before[0] in ("num", "name", "constant") and after[0] != "^"
        scientific = base.label == "10" and before[0] == "num"
        if runs_on and (signed or base is E or base.op == "num") and not scientific and self._joined():
            rest = self.expression(PRODUCT)
            self._check_depth(base)
            raise self._either(
                _power(base, Node("mul", (exponent, rest))), Node("mul", (_power(base, exponent), rest)), at
            )
        return _power(base, exponent)

    def _rare(self, left: Node, binding: int) -> Node:
        kind, value = self.tokens[self.at]
        if binding == PICK and self.tokens[self.at + 1][0] == "(" and self._has_comma(self.at + 1):
            self.tokens[self.at] = ("function", value)  # the C of `p C(n, k)` is not the C of nCk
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
            raise self._unexpected(self.at - 1)
        if kind == ".":
            return Node("attr", (left,), self._expect("field"))
        right = self.expression(binding)
        tree = Node(kind, (left, right))
        while binding == COMPARE and (kind := self.tokens[self.at][0]) in COMPARISONS:
            self.at += 1
            left, right = right, self.expression(binding)
            tree = Node("and", (tree, Node(kind, (left, right))))
        return tree

    def operand(self) -> Node:
        at = self.at
        kind, value = self.tokens[at]
        self.at += 1
        if kind == "num":
            return Node("num", (), value)
        if kind == "name":
            word = self.tokens[self.at][0] == "(" and self._has_comma(self.at) and builtin(self._typed(at))
            if word and word[1] in FUNCTIONS:
                return self._call(word[1], at)
            return self._selected(Node("name", (), value)) if self.author else Node("name", (), value)
        if kind in CLOSERS:
            return self._bracket(at)
        if kind == "function" or (kind in ("pick", "choose") and self._has_comma(self.at)):
            return self._call(value, at)
        if kind == "-":
            return Node("neg", (self.expression(SIGN),))
        if kind == "+":
            return self.expression(SIGN)
        if kind == "constant":
            return E if value == "e" else Node(value)
        if kind == "pair":
            if self.tokens[self.at][0] == "(" and self._has_comma(self.at) and value in FUNCTIONS:
                return self._call(value, at)
            return Node(value, (self._script(digit=True), self._script(digit=True)))
        if kind == "radical":
            return self._radical(at)
        if kind == "series":
            return self._series(value)
        if kind in ("^", "_") and any(later[0] == "pick" for later in self.tokens[self.at + 1 : self.at + 8]):
            top = self._script()  # ⁿCₖ
            if self.tokens[self.at][0] != "pick":
                raise self._unexpected(self.at)
            return self._rare(top, PICK)
        if kind == "^" and any(a[0] + b[0] == "/_" for a, b in pairwise(self.tokens[self.at : self.at + 6])):  # ³⁄₈
            top, _, _ = self._script(), self._expect("/"), self._expect("_")
            return Node("div", (top, self._script()))
        if kind in ("text", "bool"):
            return Node(kind, (), value)
        if kind == "not":
            return Node("not", (self.expression(NOT),))
        if kind == "pick" and self.tokens[self.at][0] in ("^", "_"):
            return self._scripted(value, at)
        if kind == "pick":
            raise self._refusal(f"write {value}(n, k) or n{'P' if value == 'perm' else 'C'}k.", at)
        raise self._unexpected(at)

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

    def _selected(self, node: Node) -> Node:
        """An author's `story.rate` and `joint[i][j]`."""
        while True:
            if self._take("."):
                node = Node("attr", (node,), self._expect("field"))
            elif self.tokens[self.at][0] == "[" and self._joined():
                for index in self._arguments():
                    node = Node("index", (node, index))
            else:
                return node

    def _bracket(self, opener: int) -> Node:
        kind = self.tokens[opener][0]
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
        kind, value = self.tokens[self.at]
        if digit and kind == "num" and len(value) > 1 and value.isdigit():  # \frac12
            start, end = self._span(self.at)
            self.tokens[self.at], self.lexer.spans[self.at] = (kind, value[1:]), (start + 1, end)
            return Node("num", (), value[0])
        return self.expression(POSTFIX)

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
        while self.tokens[self.at][0] in (",", ";"):
            self.at += 1
            items.append(self.expression(0))
        self.in_bars = outer
        self._close(opener)
        return tuple(items)

    def _call(self, name: str, at: int) -> Node:
        base = power = None
        if name in _UNARY and self.tokens[self.at][0] == "(":
            args = self._arguments()
            return _new(Node, (name, args if len(args) == 1 else self._counted(name, args, at), ""))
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
            args += (E if self.log == "e" else Node("num", (), self.log),)
        call = Node("ln", args[:1]) if name == "log" and args[1] == E else Node(name, args)
        return Node("pow", (call, power)) if power else call

    def _base_last(self, args: tuple[Node, ...], at: int, opener: str) -> tuple[Node, ...]:
        """Python, R and Excel put a logarithm's base last, and Mathematica puts it first."""
        if opener == "[" and self._typed(at) == "Log":
            return args[::-1]
        if not self.author and args[0] in _USUAL_BASES and args[1] not in _USUAL_BASES:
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
        if kind not in _FACTORS and kind != "-":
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
        if argument == ONE and self.tokens[self.at][0] == "/":
            raise self._refusal(f"put the argument of {name} in brackets, as in {name}(1/2).", at, "ambiguous")
        return argument
