"""The part of the parser that reads sums and products, in each of the ways that they are written."""

from graders.cursor import COMPARE, SUM, Cursor
from graders.tree import ONE, Node


class SeriesParser(Cursor):
    def _series(self, op: str) -> Node:
        if self.tokens[self.at][0] in ("_", "^"):
            last = self._script() if self._take("^") else None
            self._expect("_")
            opener, _ = self.at, self._expect("{", "(")
            if self.tokens[self.at + 1][0] == "=":
                index, first = self._index(), self.expression(COMPARE)
            else:  # 0 <= k <= n
                first, _, index = self.expression(COMPARE), self._expect("<="), self._expect("name")
            if last is None and self._take("..", "<="):
                last = self.expression(COMPARE)
            self._close(opener)
            if last is None:
                self._expect("^")
                last = self._script()
            return Node(op, (first, last, self.expression(SUM)), index)
        opener, _ = self.at, self._expect("(", "[", "{")
        outer, self.in_bars = self.in_bars, False
        if self.tokens[self.at + 1][0] == "=":
            index, first, last = self._range()
            term = self.expression(0) if self._take(",", ";") else None
        else:
            term = self.expression(0)
            if self._take("for"):
                index, (first, last) = self._expect("name"), self._python_range()
                self.in_bars = outer
                self._close(opener)
                return Node(op, (first, last, term), index)
            if self.author and self._take(")"):
                self.in_bars = outer
                return Node("total" if op == "sum" else "product", (term,))
            if not self._take(",", ";"):
                raise self._refusal(f"write {op}(k=1..n, term).", opener)
            bracketed = self._take("(", "{")
            index, first, last = self._range()
            if bracketed:
                self._expect(")", "}")
        self.in_bars = outer
        self._close(opener)
        return Node(op, (first, last, term or self.expression(SUM)), index)

    def _python_range(self) -> tuple[Node, Node]:
        """The first and last index of `range(n)` or `range(a, b)`."""
        opener, _ = self.at, self._expect("(")
        first, stop = Node("num", (), "0"), self.expression(0)
        if self._take(","):
            first, stop = stop, self.expression(0)
        self._close(opener)
        return first, stop.args[0] if stop.op == "add" and stop.args[1] == ONE else Node("sub", (stop, ONE))

    def _index(self) -> str:
        name = self._expect("name")
        self._expect("=", ",")
        return name

    def _range(self) -> tuple[str, Node, Node]:
        index, first = self._index(), self.expression(COMPARE)
        self._expect("..", ",")
        return index, first, self.expression(COMPARE)
