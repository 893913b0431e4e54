"""A place in a stream of tokens, and what to say when the next one does not fit."""

from graders.errors import Unreadable
from graders.lexer import Token, unreadable
from graders.tree import COMPARISONS

# How tightly each operator binds.
OR, AND, NOT, COMPARE, OVER, SUM, PRODUCT, SIGN, PICK, POWER, POSTFIX = range(1, 12)

CLOSERS = {"(": ")", "[": "]", "{": "}", "⌈": "⌉", "⌊": "⌋", "|": "|", "|(": "|)"}


class Cursor:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens + [("end", "", len(text), len(text))] * 4  # so that looking ahead needs no check
        self.at = self.nesting = 0

    def _loosen_choose(self) -> None:
        """`(n+1 choose 2)` fills its brackets, while `10 choose 3 * p` binds like 10C3."""
        groups: list[list[int]] = [[]]
        for at, (kind, _, _, _) in enumerate(self.tokens[:-3]):
            if kind in ("(", "[", "{"):
                groups.append([])
            elif kind in (")", "]", "}", "end") and groups:
                kinds = {at: self.tokens[at][0] for at in groups.pop()}
                chooses = [
                    at for at in kinds if kinds[at] == "choose" and self.tokens[at - 1][0] in ("num", "name", ")")
                ]
                if len(chooses) == 1 and not {"*", "/", "^", ","} & set(kinds.values()):
                    _, value, start, end = self.tokens[chooses[0]]
                    if kind != "end":
                        self.tokens[chooses[0]] = ("over", value, start, end)
                    elif {"+", "-"} & set(kinds.values()):
                        raise unreadable('show what "choose" takes with brackets: (n+1 choose 2).', start, "ambiguous")
            elif groups:
                groups[-1].append(at)

    def _unexpected(self, token: Token) -> Unreadable:
        kind, _, start, end = token
        if kind == "end":
            return unreadable("the answer stops too soon. Add what is missing.", start)
        shown = self.text[start:end][:40]
        if kind in COMPARISONS:
            return unreadable(f'give one value, with no "{shown}" in it.', start)
        if kind in (",", ";"):
            return unreadable("give one value, not a list.", start)
        if kind in (")", "]", "}", "⌉", "⌋", "|)") and not self.nesting:
            return unreadable(f'"{shown}" closes nothing. Remove it, or add its opening bracket.', start)
        return unreadable(f'"{shown}" cannot stand here. Is a number, a name or a sign missing before it?', start)

    def _take(self, *kinds: str) -> bool:
        found = self.tokens[self.at][0] in kinds
        self.at += found
        return found

    def _expect(self, *kinds: str) -> Token:
        if not self._take(*kinds):
            raise self._unexpected(self.tokens[self.at])
        return self.tokens[self.at - 1]

    def _close(self, opener: Token) -> None:
        kind = self.tokens[self.at][0]
        if kind == CLOSERS[opener[0]]:
            self.at += 1
        elif kind == "end" or kind in CLOSERS.values():
            missing = CLOSERS[opener[0]][0]
            raise unreadable(f'this "{opener[1]}" is never closed. Add "{missing}".', opener[2], "unclosed-bracket")
        else:
            raise self._unexpected(self.tokens[self.at])

    def _joined(self) -> bool:
        """Whether the next token follows with no space. The space that ends a LaTeX command is none."""
        _, _, start, end = self.tokens[self.at - 1]
        return self.text[start - 1 : start] == "\\" or not self.text[end : self.tokens[self.at][2]].startswith(" ")

    def _has_comma(self, opener: int) -> bool:
        level = 0
        for kind, _, _, _ in self.tokens[opener:]:
            level += (kind in ("(", "[", "{")) - (kind in (")", "]", "}"))
            if level <= 0 or (level == 1 and kind in (",", ";")):
                break
        return level > 0 and kind != "end"

    def _peek(self, kind: str) -> Token:
        token = self._expect(kind)
        self.at -= 1
        return token
