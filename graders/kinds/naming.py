"""Entries that are typed with their names, as in `b = 13, a = 4`, and so may come in any order."""

import re
import unicodedata
from collections.abc import Sequence

from graders.errors import BadKey, Unreadable
from graders.kinds import splitting
from graders.kinds.entries import Entry, Labels, Row
from graders.kinds.spelling import matches, quoted, spelling, tidy
from graders.patterns import pattern

# These are matched where brackets are blanked, so the = of P(X=1) is not seen.
_NAME = r"((?:[^\W\d]|\\)[\w\\]*(?: ?\(\0*\))?)"
_BEFORE_VALUE = pattern(rf"(?:^|(?<=[,;\s])){_NAME} ?(?:[=:≈]|\\approx)")
_BEFORE_LABEL = pattern(rf"(?:^|(?<=[-+,;\s])){_NAME} ?(?:[=:]|(?=[-+]))")


def check_names(names: Sequence[str], count: int | None) -> None:
    if names and not count == len(names) == len(set(map(spelling, names))):
        raise BadKey(f"names must have a different name for each entry, and their number must be declared: {names}.")


def read_named(text: str, entry: Entry, names: Sequence[str], count: int | None) -> Row:
    """A run of entries: by name if the text uses any of the declared names, and otherwise by position."""
    spellings = [spelling(name) for name in names]
    typed = _named_cells(text, entry) if names else []
    places = [matches(name, spellings) for name, _ in typed]
    if not any(places):
        return entry.read(text, count)
    if sorted(places) != [[place] for place in range(len(names))]:
        listed = ", ".join(map(tidy, names))
        raise Unreadable(f"Name each of {listed} once, or give only the values, in that order.", "named-entries")
    return tuple(_one(entry, *cell) for _, cell in sorted(zip(places, typed, strict=True)))


def without_prefix(text: str, prefix: str) -> str:
    """`x2, x_{3}, x₄` as `2, 3, 4`."""
    numbered = rf"(?<![^\s,;(\[{{]){re.escape(prefix)}_?(?:\{{(\d+)\}}|([\d₀-₉]+))(?![^\s,;)\]}}])"
    return re.sub(
        numbered, lambda found: unicodedata.normalize("NFKC", found[1] or found[2]), text, flags=re.IGNORECASE
    )


def _one(entry: Entry, name: str, value: str) -> object:
    try:
        return entry.read(value, 1)[0]
    except Unreadable as error:
        raise Unreadable(f"For {quoted(name)}: {error}", error.code) from None


def _named_cells(text: str, entry: Entry) -> list[tuple[str, str]]:
    """Each name with the text of its value. What stands before the first name has an empty one."""
    if splitting.outside(text).count("=") == 1:  # (a, b) = (4, 13)
        at = splitting.outside(text).index("=")
        names, values = (splitting.between_commas(splitting.unwrap(side)) for side in (text[:at], text[at + 1 :]))
        if len(names) == len(values):
            return list(zip(names, values, strict=True))
    if re.fullmatch(r"\(\0*\)", splitting.outside(text)):
        text = text[1:-1].strip()
    heads = list((_BEFORE_LABEL if isinstance(entry, Labels) else _BEFORE_VALUE).finditer(splitting.outside(text)))
    starts = [head.start() for head in heads] + [len(text)]
    cells = [
        (text[slice(*head.span(1))], text[head.end() : end].strip().removesuffix(" and").rstrip(",; "))
        for head, end in zip(heads, starts[1:], strict=True)
    ]
    return [("", text[: starts[0]])] * bool(starts[0]) + cells
