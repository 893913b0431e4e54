"""Which font has a character that the usual ones lack."""

import unicodedata

from exgen.errors import ExgenError

_EAST_ASIAN = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")
_PACKAGES = {"Noto Sans CJK SC": "fonts-noto-cjk", "Noto Color Emoji": "fonts-noto-color-emoji"}


def font_for(character: str) -> str:
    script, category = unicodedata.name(character, "").partition(" ")[0], unicodedata.category(character)
    if script.startswith(_EAST_ASIAN):
        return "Noto Sans CJK SC"
    if category in ("So", "Sk"):
        return "Noto Color Emoji"
    if category == "Sm" or script == "MATHEMATICAL":
        return "Noto Sans Math"
    if category[0] in "LM" and script not in ("LATIN", "GREEK", "CYRILLIC", "MODIFIER", "COMBINING"):
        return f"Noto Sans {script.title()}"
    return "Noto Sans"


class MissingGlyph(ExgenError):
    """No installed font can print `text`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        first = self.text[0]
        if not unicodedata.name(first, ""):
            return f"U+{ord(first):04X} is not a standard character, so it cannot be printed. Remove it."
        font = font_for(first)
        return (
            f'No installed font can print "{self.text}" ({unicodedata.name(first)}). Install the font {font} '
            f"(on Debian or Ubuntu: apt install {_PACKAGES.get(font, 'fonts-noto-core')}) and run this again."
        )
