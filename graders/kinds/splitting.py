"""Cutting one line of tidied text into entries and rows."""

import re

from graders.errors import Unreadable
from graders.patterns import pattern

MOST_ENTRIES = 256

_HEAD = pattern(r"(?:[^\W\d]|\\)[^=,;]*(?<![<>!])=\s?")
_ENVIRONMENT = pattern(r"\\begin\{(?:array|tabular)\}\s?\{[^{}]*\}|\\(?:begin|end)\{\w+\*?\}")
_TRANSPOSE = pattern(r"(?<=[)\]])(?:\^(?:T|\\top|\{(?:T|\\top)\})|ᵀ)$")
_VECTOR = pattern(r"(c|(?:np\.)?array)\(\0*\)")  # as R and NumPy write one
_GROUP = pattern(r"(?:[^\W\d]\w* ?[=:]? ?)?(\(\0*\))(?:\s?[,;]?\s?(?:and )?)")
_SPACE = pattern(r"(?<=[\d%)!.½⅓⅔¼¾]) (?=[-+]?(?:[\d.½⅓⅔¼¾]|\\[dt]?frac))")
_SEPARATOR = r"\s?(?:(?:[;&]|\\\\|{comma})\s?(?:and |or )?|[\t\n]| and | or )"
_ANY_COMMA = pattern(_SEPARATOR.format(comma=","))
_LOOSE_COMMA = pattern(_SEPARATOR.format(comma=r"(?<!\d),|,(?!\d)"))


def outside(text: str) -> str:
    """The text with every outermost bracket made round and its contents blanked, so that patterns skip them."""
    depth, mask = 0, []
    for character in text:
        if character in "([{⟨":
            mask.append("\0" if depth else "(")
            depth += 1
        elif character in ")]}⟩":
            depth -= 1
            mask.append("\0" if depth else ")")
            if depth < 0:
                raise Unreadable("A closing bracket has no opening one.", "brackets")
        else:
            mask.append("\0" if depth else character)
    if depth:
        raise Unreadable("A bracket is not closed.", "brackets")
    return "".join(mask)


def cut(text: str, separator: re.Pattern[str]) -> list[str]:
    """The pieces between separators that stand outside all brackets. A last separator is harmless."""
    edges = [0, *(edge for found in separator.finditer(outside(text)) for edge in found.span()), len(text)]
    pieces = [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if not pieces[-1]:
        pieces.pop()
    if not all(pieces):
        raise Unreadable("An entry is missing between two separators.", "missing-entry")
    check_size(len(pieces))
    return pieces


def check_size(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Unreadable(f"An answer can have at most {MOST_ENTRIES} entries.", "too-many")


def unwrap(text: str) -> str:
    """The inside of `w = (1, 2)^T`, or of a LaTeX matrix."""
    text = _ENVIRONMENT.sub("", text).replace("\\langle", "(").replace("\\rangle", ")").strip()
    text = text.removeprefix("[1] ") if text.count("[") == 1 else text  # as R prints a vector
    if "\n" in text and all(line.startswith("- ") for line in text.split("\n")):
        raise Unreadable("These dashes may be bullets or minus signs. Write the entries on one line.", "ambiguous")
    mask = outside(text)
    if mask.count("=") == 1 and (head := _HEAD.match(mask)):
        text = text[head.end() :]
    text = _TRANSPOSE.sub("", text)
    if vector := _VECTOR.fullmatch(outside(text)):
        text = text[vector.end(1) :] if vector[1] == "c" else text[vector.end(1) + 1 : -1].strip()
    return text[1:-1].strip() if re.fullmatch(r"\(\0*\)", outside(text)) else text


def between_commas(text: str) -> list[str]:
    return cut(text, _ANY_COMMA)


def number_splits(text: str) -> list[list[str]]:
    """The ways to cut a run of numbers: at every comma, and then with a comma between digits kept in its number."""
    text = text.rstrip(",; ")
    every, loose = cut(text, _ANY_COMMA), cut(text, _LOOSE_COMMA)
    if every != loose and re.search(r"[;\t\n]|\\\\", outside(text)):
        return [loose]  # whoever separates with a semicolon or a tab has other uses for the comma
    splits = [cut(text, _SPACE) if len(pieces) == 1 else pieces for pieces in (every, loose)]
    return splits[:1] if every == loose else splits


def row_texts(text: str) -> list[str]:
    """The rows of `(1, 2), (3, 4)` or `1, 2; 3, 4`, with or without brackets round the whole."""
    rows = _row_texts(unwrap(text))
    if _TRANSPOSE.search(text) and len(rows) > 1 and len(number_splits(rows[0])[0]) > 1:
        raise Unreadable("Write the rows out as they are after transposing.", "ambiguous")
    return rows


def _row_texts(text: str) -> list[str]:
    mask, groups, at = outside(text), [], 0
    while group := _GROUP.match(mask, at):
        # Only a name such as A or x1 may stand before a bracket: ln(2) is a number.
        if re.match(r"[^\W\d]{2}\w* ?\(|log", group[0]):
            break
        groups.append(text[group.start(1) + 1 : group.end(1) - 1].strip())
        at = group.end()
    if groups and at == len(mask):
        check_size(len(groups))
        return groups
    separator = next((sign for sign in ("\\\\", "\n") if sign in mask), ";")
    return cut(text, re.compile(re.escape(separator)))


def bit_strings(text: str) -> list[str] | None:
    """The words of `0110, 1010`: equally long, and all separated in one way."""
    text = unwrap(text)
    words, separators = re.findall(r"[^,;\s]+", text), {sign.strip() for sign in re.findall(r"[,;\s]+", text)}
    if not words or len(separators) > 1 or len(set(map(len, words))) > 1:
        return None
    return words if all(re.fullmatch(r"[01]{2,}|[-+]{2,}", word) for word in words) else None
