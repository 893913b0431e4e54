"""What a set, list, table or construction is made of: numbers, labels or names."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal

from graders.arithmetic import TooLarge, Undefined
from graders.doubts import refuse_doubtful
from graders.errors import BadKey, Unreadable
from graders.formulas import compute, evaluate, refusal
from graders.kind import Reading
from graders.kinds import splitting
from graders.kinds.numeric import Number
from graders.kinds.spelling import counted, latex_name, matches, quoted, spelling, tidy
from graders.patterns import pattern
from graders.printer import latex
from graders.reading import read_answer, read_formula
from graders.real import Exact, Real, is_infinite

EntryType = Literal["numbers", "integers", "labels", "bits"]
Row = tuple[Any, ...]
Tolerance = Fraction | float | str

_WORK = 100  # for each character of an entry, so that the length of an answer bounds the work of all its entries
_HUGE = 10**1000
_LONG_FORMULA = 40
_BOUND = pattern(r"[<>≤≥⩽⩾≦≧]|\\[gl]eq?(?:slant)?\b|(?i:at (?:least|most))")
_NUMBERED = pattern(r"[(\[]\d{1,2}[)\]] [\d.]")
_EXACT = Number(reference=1, rtol=0)


class Entry(ABC):
    """Reads and writes a run of entries of one type."""

    plural: str
    separator = ", "

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values

    @abstractmethod
    def split(self, text: str, count: int | None) -> Row:
        """The entries in a student's tidied text. `count`, how many are expected, only settles doubts."""

    @abstractmethod
    def resolve(self, reference: Any) -> Any:
        """One entry of an author's."""

    @abstractmethod
    def write(self, value: Any) -> str: ...

    def latex(self, value: Any) -> str:
        return self.write(value)

    def same(self, answer: Any, key: Any) -> bool:
        return bool(answer == key)

    def join(self, row: Iterable[Any]) -> str:
        return self.separator.join(map(self.write, row))

    def run_hint(self, amount: str, ordered: bool = True) -> str:
        commas = ", separated by commas" if "," in self.separator else ""
        return f"{amount} {self.plural}{', in order' * ordered}{commas}".strip()

    def read(self, text: str, count: int | None) -> Row:
        """Exactly `count` entries, if that is given."""
        row = self.split(text, count)
        splitting.check_size(len(row))
        if count is not None and len(row) != count:
            raise _wrong_count(count, len(row))
        return row

    def bound(self, text: str) -> bool:
        """Whether an author's text uses a bound name, which then wins: y is the author's labels, not "yes"."""
        return any(word in self.values for word in re.findall(r"\w+", text))

    def resolve_all(self, reference: Any) -> Row:
        """An author's run of entries: a collection, a formula that gives one, or text as a student would type it."""
        if not isinstance(reference, str):
            return tuple(map(self.resolve, members(reference)))
        if self.bound(reference) and (found := try_evaluate(reference, self.values)) not in (None, reference):
            return self.resolve_all(found)
        try:
            return self.split(tidy(reference), None)
        except Unreadable as error:
            fault = f"Cannot read {reference}. {error}"
        found = try_evaluate(reference, self.values)
        if found is None or found == reference:
            raise BadKey(fault)
        return self.resolve_all(found)


def _wrong_count(count: int, found: int) -> Unreadable:
    return Unreadable(f"Expected {counted(count, 'entry')}, but found {found}.", "size")


def members(reference: Any) -> Row:
    """The members of a collection, or a lone value as the only one."""
    if isinstance(reference, Mapping):
        raise BadKey("A mapping cannot be a reference. Give its values as a list.")
    return tuple(reference) if isinstance(reference, Iterable) and not isinstance(reference, str) else (reference,)


def try_evaluate(text: str, values: Mapping[str, Any]) -> Any:
    """The value of a bound name or an author's formula, or None if the text is neither."""
    if text.strip() in values:
        return values[text.strip()]
    with suppress(BadKey):
        return evaluate(text, values)
    return None


class Numbers(Entry):
    def __init__(
        self, values: Mapping[str, Any], whole: bool = False, rtol: Tolerance = 0, atol: Tolerance = 0
    ) -> None:
        super().__init__(values)
        self.whole = whole
        self.plural = "whole numbers" if whole else "numbers"
        self.kind = Number(reference=1, values=values, rtol=0 if whole else rtol, atol=0 if whole else atol)

    def one(self, text: str) -> Exact:
        if re.match(r"[-+]?0\d", text):
            raise Unreadable(f"{quoted(text)} starts with a stray 0. Write decimals with a point, as in 0.05.")
        if _BOUND.search(text):
            raise Unreadable(f"{quoted(text)} is a bound. Give the number itself.")
        if _NUMBERED.match(text):
            raise Unreadable(f"{quoted(text)} has two readings. Give the entries with no numbering.", "ambiguous")
        try:
            tree = read_answer(text, whole=self.whole)
            if tree.args:
                refuse_doubtful(text, self.whole)
            return self._checked(compute(tree, {}, _WORK * len(text)))
        except (Undefined, TooLarge) as error:
            fault = refusal(error)
        except Unreadable as error:
            fault = error
        raise Unreadable(f"In {quoted(text)}: {fault}", fault.code)

    def _checked(self, value: Exact) -> Exact:
        """The value, with a whole number as an int."""
        if is_infinite(value):
            return value
        if self.whole and (isinstance(value, Real) or value.denominator != 1):
            raise Unreadable("A whole number is needed.", "not-whole")
        if isinstance(value, Real):
            fits = 1e-300 < abs(float(value)) < 1e300 or not value
        else:
            fits = max(abs(value.numerator), value.denominator) < _HUGE
        if not fits:
            raise Unreadable("The number has too many digits.", "too-large")
        return value.numerator if not isinstance(value, Real) and value.denominator == 1 else value

    def split(self, text: str, count: int | None) -> Row:
        text = splitting.unwrap(text)
        if len(re.findall("[=:≈]", splitting.outside(text))) > 1:
            raise Unreadable("Give only the values, without their names.", "named-entries")
        splits = splitting.number_splits(text)
        fitting = [cells for cells in splits if count in (None, len(cells))]
        if count is not None and not fitting:
            raise _wrong_count(count, len(splits[0]))
        rows, faults = [], []
        for cells in fitting:
            try:
                rows.append(tuple(map(self.one, cells)))
            except Unreadable as error:
                faults.append(error)
        if not rows:
            raise faults[0]
        # 3,4 and 0,1 are two numbers to nearly everyone, whereas 0,5 and 12 500 may well be one.
        doubtful = r"\d\d?[, ]\d{3}" if self.whole else r"\d\d?[, ]\d{3}|-?0,(?!1$)\d+"
        lone = re.fullmatch(doubtful, text) and len(rows[0]) > 1
        if (lone and count is None) or (len(rows) > 1 and len(rows[1]) > 1):
            raise Unreadable(
                "It is unclear where one number ends. Write decimals with a point, do not group digits, "
                f"and put a comma and a space between entries, as in {self.join(rows[0][:4])}.",
                "ambiguous",
            )
        return rows[0]

    def resolve(self, reference: Any) -> Exact:
        try:
            return self._checked(self.kind.resolve(reference))
        except Unreadable as error:
            raise BadKey(f"An entry of the reference cannot be used. {error}") from None

    def resolve_all(self, reference: Any) -> Row:
        if isinstance(reference, str):
            found = try_evaluate(reference, self.values)
            # Bare digits such as 1 -2 are two entries, though they also have a value as one formula.
            if isinstance(found, str):
                reference = found
            elif isinstance(found, Iterable) or (found is not None and re.search("[A-Za-z]", reference)):
                return super().resolve_all(found)
            try:
                reference = splitting.number_splits(splitting.unwrap(tidy(reference)))[0]
            except Unreadable as error:
                raise BadKey(f"Cannot read {reference}. {error}") from None
        return super().resolve_all(reference)

    def write(self, value: Any) -> str:
        if isinstance(value, Real):
            return str(value) if len(str(value)) <= _LONG_FORMULA else self.kind.write(value)
        return _EXACT.write(value)

    def latex(self, value: Any) -> str:
        text = self.kind.write(value) if isinstance(value, Real) else self.write(value)
        return "-" + latex(read_formula(text[1:])) if re.fullmatch(r"-[\d/]+", text) else latex(read_formula(text))

    def same(self, answer: Any, key: Any) -> bool:
        if isinstance(answer, int) and isinstance(key, int):
            return answer == key  # no rounding makes one whole number of another
        return self.kind.judge(Reading(answer, ""), key).status == "correct"


class Labels(Entry):
    """Two-valued entries, as bools."""

    plural = "labels (+ or -)"
    separator = " "
    _LABEL = pattern(
        r"(?:(?P<yes>true|yes|pos(?:itive)?|plus|\+1?|[1⊕ty])|(?P<no>false|no|neg(?:ative)?|minus|-1?|[0⊖fn]))"
        r"(?:[\s,;&]|\\\\)*",
        re.IGNORECASE,
    )

    def split(self, text: str, count: int | None) -> Row:
        text, labels, at = splitting.unwrap(text), [], 0
        while at < len(text):
            label = self._LABEL.match(text, at)
            if not label:
                raise Unreadable(f"Cannot read a label at {quoted(text[at:])}. Write + and -, or 1 and 0.")
            labels.append(bool(label["yes"]))
            at = label.end()
        if "-" in text and re.search("[0A-Za-z]", text):
            raise Unreadable("There are only two labels. Write + and -, or 1 and 0.", "ambiguous")
        return tuple(labels)

    def resolve(self, reference: Any) -> int:
        if isinstance(reference, str) and len(row := self.resolve_all(reference)) == 1:
            return bool(row[0])
        if reference not in (1, 0, -1):
            raise BadKey(f"{reference!r} is not a label. Use true and false, + and -, or 1 and 0.")
        return bool(reference == 1)

    def write(self, value: Any) -> str:
        return "+" if value else "-"

    def latex(self, value: Any) -> str:
        return f"{{{self.write(value)}}}"


class Bits(Labels):
    """Labels that are written, and held, as 1 and 0."""

    plural = "bits (0 or 1)"
    separator = ""

    def split(self, text: str, count: int | None) -> Row:
        return tuple(map(int, super().split(text, count)))

    def resolve(self, reference: Any) -> int:
        return int(super().resolve(reference))

    def write(self, value: Any) -> str:
        return str(int(value))


class Names(Entry):
    """Members of a declared universe, held as they were declared."""

    _WORDS = pattern(r"\s?(?:∧|\\land|\\wedge)\s?| ")

    def __init__(self, values: Mapping[str, Any], universe: Sequence[str]) -> None:
        super().__init__(values)
        self.universe = tuple(universe)
        try:
            self.spellings = [spelling(name) for name in self.universe]
            self.widest = max(name.count(" ") for name in self.universe) + 3
            unfit = [name for name in self.universe if self.split(f"{self.write(name)},", None) != (name,)]
        except Unreadable as error:
            raise BadKey(f"The universe has a name that cannot be typed in a list. {error}") from None
        if unfit or len(set(self.spellings)) < len(self.universe):
            raise BadKey("The names of a universe must differ in more than spacing and subscripts.")
        shown = [self.write(name) for name in self.universe]
        self.plural = "names from " + ", ".join(shown if len(shown) <= 12 else [*shown[:10], "...", shown[-1]])

    def bound(self, text: str) -> bool:
        return any(word in self.values and not self.find(word) for word in re.findall(r"\w+", text))

    def find(self, text: str) -> str | None:
        found = matches(text.strip('"'), self.spellings)
        return self.universe[found[0]] if len(found) == 1 else None

    def split(self, text: str, count: int | None) -> Row:
        try:
            return self._names(splitting.unwrap(text))
        except Unreadable:
            if name := self.find(text):  # the brackets were the name's own
                return (name,)
            raise

    def _names(self, text: str) -> Row:
        names: list[str] = []
        for piece in splitting.cut(text, re.compile(r"\s?[,;]\s?|[\t\n]")):
            words = splitting.cut(piece, self._WORDS)
            while words:
                size, name = self._longest(words)
                names += [name] if name else self._letters(words[0])
                del words[:size]
        return tuple(names)

    def _longest(self, words: list[str]) -> tuple[int, str | None]:
        """The name that takes the most of these words, such as "not x1". "A B" is not AB if A is a name."""
        first = self.find(words[0])
        for size in range(min(len(words), self.widest), 1, -1):
            name = self.find(" ".join(words[:size]))
            if name and (" " in name or not first):
                return size, name
        return 1, first

    def _letters(self, word: str) -> list[str]:
        """A word that is no name: "and", or one-letter names run together, as in ACGT."""
        if word in ("and", "&"):
            return []
        letters = [self.find(letter) for letter in word[: splitting.MOST_ENTRIES + 1]]
        if all(letters) and all(len(name) == 1 for name in self.spellings):
            return [letter for letter in letters if letter]
        raise Unreadable(f"{quoted(word)} is not one of the names in the question.", "unknown-name")

    def resolve(self, reference: Any) -> str:
        with suppress(Unreadable):
            if name := self.find(str(reference)) or self.find(str(try_evaluate(str(reference), self.values) or "")):
                return name
        raise BadKey(f"{reference} is not in the universe: {', '.join(self.universe)}.")

    def write(self, value: Any) -> str:
        return tidy(value)

    def latex(self, value: Any) -> str:
        return latex_name(value)


def entry_of(entries: EntryType, values: Mapping[str, Any], rtol: Tolerance = 0, atol: Tolerance = 0) -> Entry:
    if entries in ("numbers", "integers"):
        return Numbers(values, entries == "integers", rtol, atol)
    if entries in ("labels", "bits"):
        return Labels(values) if entries == "labels" else Bits(values)
    raise BadKey(f"entries is numbers, integers, labels or bits, not {entries}.")


def precision(entry: Entry) -> str:
    return f"; each{entry.kind.accuracy.removeprefix(',')}" if isinstance(entry, Numbers) and not entry.whole else ""
