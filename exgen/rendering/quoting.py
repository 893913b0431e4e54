"""What a student typed, made fit to print however long or odd it is."""

import re

from exgen.rendering.markdown import printable

_LONGEST = 2000  # characters
_MOST_LINES = 40


def quoted(typed: str) -> str:
    """An answer cut to a length that fits a page, with places for a long one to break, and no change of direction."""
    text = printable(typed if len(typed) <= _LONGEST else typed[:_LONGEST] + "…").replace("\t", "  ")
    text = "\n".join(line.replace("\n", " ") for line in text.split("\n", _MOST_LINES))
    text = re.sub("[\u202a-\u202e\u2066-\u2069\ud800-\udfff]", lambda odd: _code_point(odd[0]), text)
    return re.sub(r"\S{40}(?=\S)", "\\g<0>\u200b", text)


def spelled_out(typed: str) -> str:
    """With each character that no font has as its number."""
    from exgen.rendering.pdf import can_print

    text = typed[: _LONGEST + 1]
    odd = sorted(set(re.findall("[^\x00-\x7f]", text)))
    printed = {character for character in odd[:50] if can_print(character)}  # each trial is a compilation
    return text.translate({ord(character): _code_point(character) for character in set(odd) - printed})


def _code_point(character: str) -> str:
    return f"[U+{ord(character):04X}]"
