"""A Pratt parser for what students type and what authors write. Where two readings are ordinary, it asks."""

from itertools import pairwise

from graders.calls import CallParser
from graders.cursor import AND, CLOSERS, COMPARE, FACTORS, NOT, OR, OVER, PICK, POSTFIX, POWER, PRODUCT, SIGN, SUM
from graders.errors import Unreadable
from graders.lexer import unknown_name
from graders.limits import MAX_DEPTH, MAX_NESTING
from graders.series import SeriesParser
from graders.tree import COMPARISONS, E, Node, depth, free_names
from graders.vocabulary import FUNCTIONS, builtin

_ENCLOSING = {"⌈": "ceil", "⌊": "floor", "|": "abs", "|(": "abs"}
_BINDING = {
    **dict.fromkeys((*FACTORS, "*", "/", "//"), PRODUCT),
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


def _power(base: Node, exponent: Node) -> Node:
    return _new(Node, ("exp", (exponent,), "") if base is E else ("pow", (base, exponent), ""))


class Parser(CallParser, SeriesParser):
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
        if before[0] == "%" and (kind == "num" or self.tokens[at - 2][0] != "num" or not self._joined(at - 1)):
            raise self._refusal("% means per cent. Write * to multiply, or mod(n, k) for a remainder.", at, "ambiguous")
        if kind == "num":
            bare = before[0] == "num" and self.tokens[self.at - 2][0] not in ("^", "pick", "_")
            stuck = self._joined() and (before[0] == "num" or (before[0] in ("name", "constant") and after[0] != "^"))
            if bare or stuck:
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
        self._check_depth(base)
        if runs_on and (signed or (base.op != "pi" and not free_names(base))) and not scientific and self._joined():
            rest = self.expression(PRODUCT)
            raise self._either(
                _power(base, Node("mul", (exponent, rest))), Node("mul", (_power(base, exponent), rest)), at
            )
        return _power(base, exponent)

    def _rare(self, left: Node, binding: int) -> Node:
        kind, value = self.tokens[self.at]
        if binding == PICK and self.tokens[self.at + 1][0] == "(" and self._has_comma(self.at + 1):
            self.tokens[self.at] = ("function", value)  # the C of `p C(n, k)` is not the C of nCk
            return left
        if kind == "pick" and self._stands_alone(left):
            self.tokens[self.at] = ("scripted", value)
            return left
        self.at += 1
        if kind == "!":
            return Node("factorial2" if self._take("!") else "factorial", (left,))
        if kind == "%" and left.op != "percent":
            return Node("percent", (left,))
        if binding == PICK:
            return self._picked(value, left)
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
            return self._picked(self._expect("pick"), top)
        if kind == "^" and any(a[0] + b[0] == "/_" for a, b in pairwise(self.tokens[self.at : self.at + 6])):  # ³⁄₈
            top, _, _ = self._script(), self._expect("/"), self._expect("_")
            return Node("div", (top, self._script()))
        if kind in ("text", "bool"):
            return Node(kind, (), value)
        if kind == "not":
            return Node("not", (self.expression(NOT),))
        if kind in ("pick", "scripted") and self.tokens[self.at][0] in ("^", "_"):
            return self._scripted(value, at)
        if kind == "pick":
            raise self._refusal(f"write {value}(n, k) or n{'P' if value == 'perm' else 'C'}k.", at)
        raise self._unexpected(at)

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
