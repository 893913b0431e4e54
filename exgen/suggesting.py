"""The name that somebody meant."""

from collections.abc import Iterable

# What other tools, and habit, call our fields and kinds.
SYNONYMS = {
    **dict.fromkeys(("question", "text", "body"), ("statement", "prompt")),
    **dict.fromkeys(("answer", "key", "correct"), ("reference",)),
    **dict.fromkeys(("tolerance", "tol"), ("rtol",)),
    **dict.fromkeys(("float", "real", "numeric"), ("number", "decimal")),
    **dict.fromkeys(("choices", "distractors"), ("options",)),
    "variables": ("params",),
    "type": ("kind",),
    "marks": ("points",),
    "formula": ("expression",),
    "matrix": ("table",),
}


def suggest(name: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown name"."""
    names = list(known)
    if meant := likeliest(name, names):
        return f"Did you mean `{meant}`?"
    return f"Use one of: {', '.join(names)}." if 0 < len(names) <= 30 else ""


def likeliest(name: str, names: list[str]) -> str | None:
    from difflib import get_close_matches

    synonyms = [other for other in SYNONYMS.get(name, ()) if other in names]
    longer = [other for other in names if len(name) > 2 and other.startswith(name)]
    capitalised = [other for other in names if other.lower() == name.lower()]
    likely = capitalised or synonyms or (longer if len(longer) == 1 else get_close_matches(name, names, 1))
    return likely[0] if likely else None
