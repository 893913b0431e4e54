"""The characters and LaTeX commands of the notation, and what each stands for."""

import unicodedata
from functools import lru_cache

from graders.patterns import pattern
from graders.vocabulary import Word

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴺᵀᵝᵞᵟᶿ"
LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_LOOKALIKES = {
    **dict.fromkeys("−‐‑‒–—―➖", "-"),
    **dict.fromkeys("×·⋅∙•∗✕✖⨯⁎・\u2062", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\u2061\ufeff\ufe0f\xad▒", " "),
    **dict(zip("〖〗ᴇ", "()E", strict=True)),  # from Word's equations, and a calculator's display
    **dict(zip("ˆ∣│’‘“”ɛ∊∆∑∏⩾⩽≧≦。٫≃≅∼", "^||''\"\"εεΔΣΠ≥≤≥≤..≈≈~", strict=True)),
    **dict(zip("аеорсухАВЕНКМРСТХ", "aeopcyxABEHKMPCTX", strict=True)),  # from a Cyrillic keyboard
}
SIGNS: dict[str, Word] = {
    **{sign: (sign, sign) for sign in "+-*/^,;_%|⌈⌉⌊⌋()[]{}"},
    **{sign: (sign, sign) for sign in ("=", "!=", "<", "<=", ">", ">=", "..", ".", "!", "//")},
    **{
        sign: (kind, kind)
        for sign, kind in {"**": "^", "==": "=", "≠": "!=", "≤": "<=", "≥": ">=", "...": ".."}.items()
    },
    **{f".{sign}": (sign, sign) for sign in "*/^"},  # as in MATLAB
    "√": ("radical", "2"),
    "∛": ("radical", "3"),
    "∜": ("radical", "4"),
    "∞": ("constant", "inf"),
}
COMMANDS: dict[str, Word] = {
    name: (kind, value)
    for names, kind, value in (
        ("cdot times ast cdotp", "*", "*"),
        ("div", "/", "/"),
        ("frac dfrac tfrac cfrac nicefrac sfrac", "pair", "div"),
        ("binom dbinom tbinom", "pair", "binomial"),
        ("over", "over", "div"),
        ("choose \\", "over", "binomial"),
        ("sqrt surd", "radical", "2"),
        ("lceil", "⌈", "⌈"),
        ("rceil", "⌉", "⌉"),
        ("lfloor", "⌊", "⌊"),
        ("rfloor", "⌋", "⌋"),
        ("lvert left| bigl| Bigl| biggl| Biggl|", "|(", "|"),
        ("rvert right| bigr| Bigr| biggr| Biggr|", "|)", "|"),
        ("vert mid", "|", "|"),
        ("lbrace", "{", "{"),
        ("rbrace", "}", "}"),
        ("lbrack", "[", "["),
        ("rbrack", "]", "]"),
        ("begin{pmatrix} begin{matrix} begin{array}{c}", "(", "("),
        ("end{pmatrix} end{matrix} end{array}", ")", ")"),
        ("%", "%", "%"),
        ("le leq leqslant", "<=", "<="),
        ("ge geq geqslant", ">=", ">="),
        ("ne neq", "!=", "!="),
    )
    for name in names.split()
}
LAYOUT = pattern(
    r"m?left|m?right|[bB]igg?[lr]?|(?:display|text)style|(?:no)?limits|q?quad|(?:thin|en)space|boxed|math(?:rm|cal)"
    r"|rm|bf|it|cal|boldsymbol|[\s,;:!>()\[\]$]"
)


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    if character in RAISED + LOWERED + VULGAR:
        return character
    if character.isdecimal():
        return str(int(character))
    folded = unicodedata.normalize("NFKC", character)
    return _LOOKALIKES.get(folded, folded if len(folded) == 1 else character)


def normalise(text: str) -> str:
    """Text with each look-alike character replaced by the plain one. Positions stay the same."""
    return text if text.isascii() else "".join(map(_plain, text))
