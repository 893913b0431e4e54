"""A place in a stream of tokens, and what to say when the next one does not fit."""

from abc import ABC, abstractmethod
from functools import cached_property

from graders.errors import Unreadable
from graders.lexer import Lexer, plain_tokens, unreadable
from graders.printer import plain
from graders.tree import COMPARISONS, Node

# How tightly each operator binds.
OR, AND, NOT, COMPARE, OVER, SUM, PRODUCT, SIGN, PICK, POWER, POSTFIX = range(1, 12)

CLOSERS = {"(": ")", "[": "]", "{": "}", "⌈": "⌉", "⌊": "⌋", "|": "|", "|(": "|)"}
FACTORS = {*CLOSERS, "num", "name", "constant", "function", "series", "pair", "radical", "scripted"}
_END = [("end", "")] * 4  # so that looking ahead needs no check


class Cursor(ABC):
    """A token is known by its number. Its place in the text is rarely needed, and is found only then."""

    def __init__(self, text: str, start: int, names: tuple[str, ...], log: str, author: bool, whole: bool) -> None:
        self.text, self.start, self.names = text, start, names
        self.log, self.author, self.whole = log, author, whole
        tokens = None if author else plain_tokens(text, start, names)
        self.is_plain = tokens is not None
        self.tokens = (tokens or self.lexer.tokens) + _END
        self.at = self.nesting = 0
        self.in_bars = False

    @cached_property
    def lexer(self) -> Lexer:
        return Lexer(self.text, self.start, self.names, self.author, self.whole)

    @abstractmethod
    def expression(self, floor: int) -> Node: ...

    @abstractmethod
    def operand(self) -> Node: ...

    def _script(self, digit: bool = False) -> Node:
        """One argument of a LaTeX command: a group, or a single token."""
        kind, value = self.tokens[self.at]
        if digit and kind == "num" and len(value) > 1 and value.isdigit():  # \frac12
            start, end = self._span(self.at)
            self.tokens[self.at], self.lexer.spans[self.at] = (kind, value[1:]), (start + 1, end)
            return Node("num", (), value[0])
        return self.expression(POSTFIX)

    def _span(self, at: int) -> tuple[int, int]:
        spans = self.lexer.spans
        return spans[at] if 0 <= at < len(spans) else (len(self.text), len(self.text))

    def _typed(self, at: int) -> str:
        return self.text[slice(*self._span(at))]

    def _refusal(self, message: str, at: int, code: str = "unreadable") -> Unreadable:
        return unreadable(message, self._span(at)[0], code)

    def _either(self, first: Node, second: Node, at: int) -> Unreadable:
        return self._refusal(f"this has two readings. Write {plain(first)} or {plain(second)}.", at, "ambiguous")

    def _loosen_choose(self) -> None:
        """`(n+1 choose 2)` fills its brackets, while `10 choose 3 * p` binds like 10C3."""
        groups: list[list[int]] = [[]]
        for at, (kind, _) in enumerate(self.tokens[:-3]):
            if kind in ("(", "[", "{"):
                groups.append([])
            elif kind in (")", "]", "}", "end") and groups:
                kinds = {at: self.tokens[at][0] for at in groups.pop()}
                chooses = [
                    at for at in kinds if kinds[at] == "choose" and self.tokens[at - 1][0] in ("num", "name", ")")
                ]
                if len(chooses) == 1 and not {"*", "/", "^", ","} & set(kinds.values()):
                    if kind != "end":
                        self.tokens[chooses[0]] = ("over", "binomial")
                    elif {"+", "-"} & set(kinds.values()):
                        advice = 'show what "choose" takes with brackets: (n+1 choose 2).'
                        raise self._refusal(advice, chooses[0], "ambiguous")
            elif groups:
                groups[-1].append(at)

    def _unexpected(self, at: int) -> Unreadable:
        kind, shown = self.tokens[at][0], self._typed(at)[:40]
        if kind == "end":
            return self._refusal("the answer stops too soon. Add what is missing.", at)
        if kind in COMPARISONS:
            return self._refusal(f'give one value, with no "{shown}" in it.', at)
        if kind in (",", ";"):
            return self._refusal("give one value, not a list.", at)
        if kind in (")", "]", "}", "⌉", "⌋", "|)") and not self.nesting:
            return self._refusal(f'"{shown}" closes nothing. Remove it, or add its opening bracket.', at)
        return self._refusal(f'"{shown}" cannot stand here. Is a number, a name or a sign missing before it?', at)

    def _take(self, *kinds: str) -> bool:
        found = self.tokens[self.at][0] in kinds
        self.at += found
        return found

    def _expect(self, *kinds: str) -> str:
        """The value of the next token, which must be of one of these kinds."""
        if not self._take(*kinds):
            raise self._unexpected(self.at)
        return self.tokens[self.at - 1][1]

    def _close(self, opener: int) -> None:
        kind, (opened, shown) = self.tokens[self.at][0], self.tokens[opener]
        if kind == CLOSERS[opened]:
            self.at += 1
        elif kind == "end" or kind in CLOSERS.values():
            advice = f'this "{shown}" is never closed. Add "{CLOSERS[opened][0]}".'
            raise self._refusal(advice, opener, "unclosed-bracket")
        else:
            raise self._unexpected(self.at)

    def _joined(self, at: int | None = None) -> bool:
        """Whether a token, by default the next, follows with no space. The space that ends a LaTeX command is none."""
        at = self.at if at is None else at
        start, end = self._span(at - 1)
        return self.text[start - 1 : start] == "\\" or not self.text[end : self._span(at)[0]].startswith(" ")

    def _after_group(self, at: int) -> int:
        """The token that follows this one, or follows the braces that it opens."""
        level = 0
        while (kind := self.tokens[at][0]) != "end":
            level, at = level + (kind == "{") - (kind == "}"), at + 1
            if level <= 0:
                break
        return at

    def _has_comma(self, opener: int) -> bool:
        level = 0
        for kind, _ in self.tokens[opener:]:
            level += (kind in ("(", "[", "{")) - (kind in (")", "]", "}"))
            if level <= 0 or (level == 1 and kind in (",", ";")):
                break
        return level > 0 and kind != "end"
