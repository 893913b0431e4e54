"""Calculator, Unicode and LaTeX text as one stream of tokens."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from graders.errors import Unreadable
from graders.limits import MAX_DIGITS, MAX_TOKENS
from graders.patterns import pattern
from graders.signs import COMMANDS, LAYOUT, LOWERED, RAISED, SIGNS, VULGAR, normalise
from graders.vocabulary import (
    AUTHOR_WORDS,
    FUNCTIONS,
    GREEK,
    SPREADSHEET_ROUNDING,
    WHOLE_WORDS,
    Word,
    builtin,
    vocabulary,
)

_LETTER = "A-Za-zΑ-Ωα-ω"
_TOKEN = pattern(
    rf"""(?P<space>(?:[\s$`~]|\\(?=[{{}}])
        |(?:[Mm]ath|np|numpy|(?:scipy\.)?(?:special|stats))\.(?=[A-Za-z]{{2}}|e\b)
        |(?:float|int)64(?=\()|\\(?:hspace|(?:text)?color)\{{[^{{}}]*\}}|\\math(?:open|close)(?:\{{\}})?
        |\\(?:begin|end)\{{(?:equation|align(?:ed)?|gather(?:ed)?|split|eqnarray|(?:display)?math)\*?\}})++)
    | (?P<wolfram>\\\[(?:Capital)?[A-Z][a-z]+\])
    | (?P<word>norm\.(?:cdf|ppf)\b
        |[{_LETTER}][{_LETTER}0-9{LOWERED}]*+(?:_(?:[{_LETTER}0-9]++|\{{[{_LETTER}0-9]++\}})[{_LETTER}0-9]*+)*+)
    | (?P<number>(?:[0-9]++(?:\.(?!\.)[0-9]*+)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)
    | (?P<font>\\(?:text(?:rm|it|bf)?|math(?:rm|cal|it|bf|sf|scr)|operatorname)\s*\{{(?P<inner>[^{{}}]*)\}})
    | (?P<command>\\(?:(?:left|[bB]igg?l)\s*\||(?:right|[bB]igg?r)\s*\|
        |(?:begin|end)\{{(?:pmatrix|matrix|array)\}}(?:\{{c\}})?|[A-Za-z]+|.))
    | (?P<raised>[{RAISED}]+) | (?P<lowered>[{LOWERED}]+) | (?P<vulgar>[{VULGAR}])
    | (?P<text>"[^"]*"|'[^']*')
    | (?P<other>\*\*|//|\.[*/^]|\.\.\.?|[<>=]=|!=(?!=)|.)""",
    re.VERBOSE | re.DOTALL,
)
# Text falls into pieces. Most are a sign, a small number or a known word, which a table turns into its token at once.
_PIECE = pattern(r"[A-Za-z][\w.]*+|[0-9](?:[\w.'{\\]|,(?=\d)| ++(?=[\deE\\]))*+|[*/]++|.", re.DOTALL)
_SIGNS_AND_DIGITS: dict[str, Word | None] = {
    " ": None,
    **{sign: SIGNS[sign] for sign in "+-*/^,()[]{}"},
    **{str(number): ("num", str(number)) for number in range(101)},
}
_GAP = r"(?:[ '_]|\\[, ;] ?)"
_COMMA = r"(?:,|\{,\})"
_SPACED = pattern(
    rf"[1-9]\d{{0,2}}(?:{_GAP}\d{{3}})+(?:\.\d+)?(?!\d)|\d+\.\d{{3}}(?:{_GAP}\d{{3}})*{_GAP}\d{{1,3}}(?![\d.^!])"
)
_GROUPED = pattern(rf"[1-9]\d{{0,2}}(?:(?:{_COMMA}\d{{3}})+|(?:,\d\d)+,\d{{3}})(?:\.\d+)?(?!\d|{_COMMA}\d)")
_DECIMAL_COMMA = pattern(rf"(\d+|[1-9]\d{{0,2}}(?:(?:\.|{_GAP})\d{{3}})+){_COMMA}(\d+(?:[eE][-+]?\d+)?)(?![,.]?\d)")
_DOTTED = pattern(r"[1-9]\d{0,2}(?:\.\d{3}){2,}(?!\.?\d)")
_RECURRING = pattern(r"(\d*)\.(\d{0,50})\\(?:overline|bar)\{(\d{1,50})\}")
_LOOSE_EXPONENT = pattern(r" +[eE][-+]?\d|\\(?:mathrm|text)\{[eE]\}\{?[-+]?\d")
_LOOP = pattern(r"for +([A-Za-z]\w{0,20}) +in +range(?= ?\()")
_INDEX = pattern(
    rf"[({{_]\s*\\?([{_LETTER}][{_LETTER}0-9]{{0,20}})\s*=(?!=)"  # sum(k=0..n, f)
    rf"|,\s*[({{]?\s*([{_LETTER}])\s*[,=]"  # sum(f, k, 0, n)
    rf"|(?:<=|≤|\\leq?)\s*([{_LETTER}])\s*(?:<=|≤|\\le)"  # 0 <= k <= n
    r"|[ΣΠ]([ᵢⱼₖₘₙ])₌|for +([A-Za-z]\w{0,20}) +in "
)
_INFIX_LETTERS: dict[str, Word] = {"x": ("*", "*"), "X": ("*", "*"), "c": ("pick", "binomial")}
_SERIES = pattern("[Ss]um|SUM|[Pp]rod|Sigma|[ΣΠ]")
_CALL = pattern(r"\s*\((?:[^(),;]|\([^()]*+\))*+[,;]")
_LATE_SUBSCRIPT = pattern(r"\^(?:\w|\{[^{}]{0,40}\})(_(?:\w|\{\w+\}))")  # p^2_1
_BASE = pattern(r"base ?=")  # log(x, base = 2)
_WOLFRAM = pattern(r"[A-Z][a-z]+\d*\[")
_LONGEST_WORD = 80


@lru_cache(maxsize=1024)
def _plain_words(names: tuple[str, ...]) -> dict[str, Word | None]:
    """The pieces that are one token wherever they stand, and the space, which is none."""
    words = {word: token for word, token in vocabulary(names).items() if word.isalnum() and word.isascii()}
    return {word: token for word, token in words.items() if token[0] not in ("series", "choose")} | _SIGNS_AND_DIGITS


def plain_tokens(text: str, start: int, names: tuple[str, ...]) -> list[Word] | None:
    """The tokens that a `Lexer` would find in a student's text, if every piece of it is plain."""
    try:
        tokens = [*filter(None, map(_plain_words(names).__getitem__, _PIECE.findall(text, start)))]
    except KeyError:
        return None
    return tokens if len(tokens) <= MAX_TOKENS else None


def unreadable(message: str, position: int, code: str = "unreadable") -> Unreadable:
    return Unreadable(f"At character {position + 1}: {message}", code, position)


def unknown_name(word: str, position: int, names: tuple[str, ...], author: bool) -> Unreadable:
    from difflib import get_close_matches

    known = {name.lower(): name for name in (*FUNCTIONS, "log2", "log10", "sum", "pi", "infinity", *names)}
    close = [
        known[match] for match in get_close_matches(word[:_LONGEST_WORD].lower(), known, 1, 0.7) if known[match] != word
    ]
    if close:
        advice = f' Did you mean "{close[0]}"?'
    elif names:
        advice = f" The names you can use are {', '.join(names)}."
    else:
        advice = "" if author else " Give a number, with no words or units."
    return unreadable(f'"{word[:40]}" is not a known name.{advice}', position, "unknown-name")


class Lexer:
    """`whole` says that the answer is a whole number, where 1,234 has one reading. An author's comma separates."""

    def __init__(self, text: str, start: int, names: tuple[str, ...], author: bool, whole: bool) -> None:
        self.text, self.names, self.author, self.whole = text, names, author, whole
        # An index must be known before its sum is read, since it decides how joined letters split.
        self.words: Mapping[str, Word] = vocabulary(names)
        self.series = bool(_SERIES.search(text))
        if self.series:
            found = (unicodedata.normalize("NFKC", "".join(groups)) for groups in _INDEX.findall(text))
            indices = {
                index: None for index in found if self.words.get(index, ("pick",))[0] not in ("name", "constant")
            }
            self.words = vocabulary(names + tuple(indices)[:20])
        self.tokens: list[Word] = []
        self.spans: list[tuple[int, int]] = []  # where each token starts and ends
        self.plain = _SIGNS_AND_DIGITS if author or self.series else _plain_words(names)
        self.lists, self.listed = [author], 0  # see _in_list
        self._scan(text, start)

    def _add(self, token: Word, start: int, end: int) -> int:
        self.tokens.append(token)
        self.spans.append((start, end))
        return end

    def _scan(self, text: str, at: int) -> None:
        tokens, plain, end = self.tokens, self.plain, at
        for piece in _PIECE.findall(text, at):
            start, end = end, end + len(piece)
            if at == start and piece in plain:
                at = self._add(token, start, end) if (token := plain[piece]) else end
            else:
                while at < end and len(tokens) <= MAX_TOKENS:
                    at = self._token(text, at)
        if len(tokens) > MAX_TOKENS:
            raise Unreadable(f"This is too long: the limit is {MAX_TOKENS} numbers, names and signs.", "too-long")

    def _token(self, text: str, start: int) -> int:
        """Read what starts here, which may span several pieces, and say where it ends."""
        found = _TOKEN.match(text, start)
        assert found
        group, end = found.lastgroup, found.end()
        if group == "word":
            return self._word(text, found[0], start, end)
        if group == "number":
            return self._number(text, found[0], start, end)
        return end if group == "space" else self._rare(text, found, group or "", start, end)

    def _in_list(self) -> bool:
        """Whether a comma would separate arguments here. `lists` has that for each open bracket, up to `listed`."""
        tokens, lists = self.tokens, self.lists
        for at in range(self.listed, len(tokens)):
            if tokens[at][0] in ("(", "[", "{"):
                lists.append(self.author or (at > 0 and self._takes_list(at - 1)))
            elif tokens[at][0] in (")", "]", "}") and len(lists) > 1:
                lists.pop()
        self.listed = len(tokens)
        return lists[-1]

    def _takes_list(self, at: int) -> bool:
        kind, value = self.tokens[at]
        if kind == "name":
            kind, value = builtin(self.text[slice(*self.spans[at])]) or ("", "")
        if kind == "function":
            return value in SPREADSHEET_ROUNDING or (value in FUNCTIONS and FUNCTIONS[value][1] > 1)
        return (
            kind in ("series", "pick", "choose", "pair")
            or (at > 0 and self.tokens[at - 1][0] == ("pick" if kind == "_" else "for"))
            or (kind == "," and self.series)
            or (kind == "{" and self.lists[-1])
        )

    def _rare(self, text: str, found: re.Match[str], group: str, start: int, end: int) -> int:
        value, tokens = text[start:end], self.tokens
        if group == "command":
            return self._command(text, start, end)
        if group == "font":
            self._scan(text[: found.end("inner")], found.start("inner"))
        elif group == "wolfram":
            self._insert(value[9:-1] if value.startswith("\\[Capital") else value[2:-1].lower(), start, end)
        elif group in ("raised", "lowered"):
            script = "^" if group == "raised" else "_"
            self._insert(f"{script}{{{normalise(unicodedata.normalize('NFKC', value))}}}", start, end)
        elif group == "vulgar":
            whole = ""
            if tokens and tokens[-1][0] == "num" and tokens[-1][1].isdigit():
                whole, _ = f"{tokens.pop()[1]}+", self.spans.pop()
            self._insert(f"({whole}{normalise(unicodedata.normalize('NFKC', value))})", start, end)
        elif group == "text" and self.author:
            self._add(("text", value[1:-1]), start, end)
        elif value in SIGNS:
            self._add(SIGNS[value], start, end)
        else:
            shown = value[0] if value[0].isprintable() else ascii(value[0])[1:-1]
            raise unreadable(f'"{shown}" has no meaning here. Remove it.', start)
        return end

    def _insert(self, text: str, start: int, end: int) -> None:
        """Read text that stands for the characters from start to end."""
        first = len(self.tokens)
        try:
            self._scan(text, 0)
        except Unreadable as error:
            raise unreadable(str(error).split(": ", 1)[-1], start, error.code) from None
        self.spans[first:] = [(start, end)] * (len(self.tokens) - first)

    def _command(self, text: str, start: int, end: int) -> int:
        name = text[start + 1 : end]
        if name == "\\" and "matrix}" not in text and "array}" not in text:  # in those, it stacks n over k
            raise unreadable("write the answer on one line, with no \\\\.", start)
        if word := COMMANDS.get(name.replace(" ", "")):
            self._add(word, start, end)
        elif not LAYOUT.fullmatch(name):
            if not name.isalpha() or (len(name) == 1 and name in self.names):
                raise unreadable("this backslash starts no LaTeX command. To divide, write /.", start)
            return start + 1  # \ln and \alpha are the words ln and alpha
        return end

    def _word(self, text: str, word: str, start: int, end: int) -> int:
        tokens = self.tokens
        if self.author and tokens and tokens[-1][0] == ".":
            return self._add(("field", word), start, end)
        known = self.words.get(word)
        if not known and (late := _LATE_SUBSCRIPT.match(text, end)) and word + late[1] in self.words:
            self._add(self.words[word + late[1]], start, end)
            self._scan(text[: late.start(1)], end)
            return late.end()
        if not self.author and tokens and tokens[-1][0] == "," and (keyword := _BASE.match(text, start)):
            return keyword.end()
        if self.series and (loop := _LOOP.match(text, start)):
            self._add(("for", "for"), start, end)
            self._insert(loop[1], *loop.span(1))
            return loop.end()
        if known is None and word in (alone := AUTHOR_WORDS if self.author else WHOLE_WORDS):
            # nCr and "to" give way to declared letters, except in nCr(n, k) and in a sum.
            reserved = self.series if word == "to" else alone[word][0] != "pick" or _CALL.match(text, end)
            if reserved or not self._split(word):
                known = alone[word]
        if known:
            return self._add(known, start, end)
        after_number = tokens and tokens[-1][0] in ("num", ")", "}", "!", "%")
        if after_number and word[0] in _INFIX_LETTERS and not word[1:2].isalpha() and not self._split(word):
            return self._add(_INFIX_LETTERS[word[0]], start, start + 1)
        pieces = None if word in GREEK else self._split(word)
        # An author's misspelt `sizes` must not be read as size times s.
        if self.author and any(len(piece) > 2 and piece in self.names and piece not in GREEK for piece in pieces or ()):
            pieces = None
        if not pieces:
            if spelled := self._respelled(text, word, end):
                return self._add(spelled, start, end)
            raise unknown_name(word, start, self.names, self.author)
        for piece in pieces:
            start = self._add(self.words[piece], start, start + len(piece))
        return start

    def _respelled(self, text: str, word: str, end: int) -> Word | None:
        """What an unknown word of a student's can only be: c(n, k), pmax, E^x, or Epsilon with a phone's capital."""
        if word == "c" and _CALL.match(text, end):
            return self.words["choose"]
        if word in ("pmin", "pmax") and _CALL.match(text, end):
            return self.words[word[1:]]
        lowered = self.words.get(word.lower())
        euler = word == "E" and (text.startswith(("^", "**"), end) or _WOLFRAM.search(text, 0, _LONGEST_WORD))
        meant = euler or (word.isascii() and word.lower() in GREEK)
        return lowered if meant and not self.author else None

    def _split(self, word: str) -> list[str] | None:
        """Joined letters as known words, longest first, up to a digit or subscript that is part of none."""
        word = word[:_LONGEST_WORD]
        rest: dict[int, list[str]] = {len(word): []}
        for start in reversed(range(len(word))):
            if not word[start].isalpha() or word[start] in LOWERED:
                rest[start] = []
                continue
            for end, pieces in rest.items():
                piece = word[start:end]
                if piece in self.words and not (piece[-1].isdigit() and word[end : end + 1].isdigit()):
                    rest[start] = [piece, *pieces]
                    break
        return rest.get(0)

    def _number(self, text: str, digits: str, start: int, end: int) -> int:
        if end < len(text) and text[end] in " ,.'_{\\":
            if recurring := _RECURRING.match(text, start):
                whole, fixed, period = recurring.groups()
                self._insert(
                    f"({whole or 0}.{fixed}0+{period.lstrip('0') or 0}/{'9' * len(period)}{'0' * len(fixed)})",
                    start,
                    recurring.end(),
                )
                return recurring.end()
            digits, end = self._punctuated(text, start) or (digits, end)
            if _LOOSE_EXPONENT.match(text, end):
                raise unreadable(
                    "write a power of ten with no space, as in 2e-3, or a product as 2*e - 3.", end, "ambiguous"
                )
        if not digits.isdigit():
            if not self.tokens and text[end:] in ("e", "E") and text[end:] not in self.names:
                raise unreadable("add the power of ten, as in 1.5e-3, or write a product as 1.5*e.", end, "ambiguous")
            mantissa, marker, exponent = digits.lower().partition("e")
            if marker and self.words.get(digits[len(mantissa)], ("",))[0] == "name":
                raise unreadable(f"{digits[:40]} has two readings. Write 2*10^3 or 2*e + 3.", start, "ambiguous")
            if marker and (len(exponent) > 10 or abs(int(exponent)) > MAX_DIGITS):
                raise unreadable(f"a power of ten may be at most {MAX_DIGITS}.", start, "too-large")
            digits = ("0" if mantissa[0] == "." else "") + mantissa.rstrip(".") + marker + exponent
        elif digits[0] == "0" and len(digits) > 1 and self.tokens and self.tokens[-1][0] == ",":
            raise unreadable("a comma separates arguments here. Write numbers as 1000 or 0.05.", start, "ambiguous")
        if digits[0] == "0" and digits[1:2].isdigit():
            digits = re.sub(r"^0+(?=\d)", "", digits)
        return self._add(("num", digits), start, end)

    def _refuse_pair(self, decimal: re.Match[str]) -> None:
        """(1,2) is as likely a pair as a decimal, though the 0,05 of ln(0,05) is not."""
        rest = decimal.string[decimal.end() :].strip()
        enclosed = self.tokens and self.tokens[-1][0] in ("(", "[", "{") and rest[:1] in (")", "]", "}")
        if enclosed and "{" not in decimal[0] and (decimal[1] != "0" or len(self.tokens) == len(rest) == 1):
            advice = f"({decimal[0][:40]}) reads as two numbers. Write a decimal with a point, as in 1.5."
            raise unreadable(advice, decimal.start(), "ambiguous")

    def _punctuated(self, text: str, start: int) -> tuple[str, int] | None:
        """A number with grouped digits or a decimal comma, as a plain one, and where it ends."""
        before = self.tokens[-1][0] if self.tokens else ""
        if before in ("_", "pair", "pick") or (
            before == "^" and (self._in_list() or not _DECIMAL_COMMA.match(text, start))
        ):
            return None
        if not self._in_list():
            grouped, decimal = _GROUPED.match(text, start), _DECIMAL_COMMA.match(text, start)
            if grouped and decimal and not self.whole and "{" not in grouped[0]:
                big, small = decimal[1] + decimal[2], f"{decimal[1]}.{decimal[2]}"
                raise unreadable(f"{grouped[0]} has two readings. Write {big} or {small}.", start, "ambiguous")
            if grouped:
                return re.sub(r"[^\d.]", "", grouped[0]), grouped.end()
            if decimal:
                self._refuse_pair(decimal)
                return re.sub(r"\D", "", decimal[1]) + "." + decimal[2], decimal.end()
            if dotted := _DOTTED.match(text, start):
                return dotted[0].replace(".", ""), dotted.end()
        spaced = _SPACED.match(text, start)
        return (re.sub(r"[^\d.]", "", spaced[0]), spaced.end()) if spaced else None
