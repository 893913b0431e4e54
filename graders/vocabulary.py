"""The words of the notation, and the ways in which a declared name may be spelled."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from graders.patterns import pattern

Word = tuple[str, str]  # a token's kind and value

MANY = 1000

# Each function's least and greatest number of arguments, and its other spellings.
FUNCTIONS: dict[str, tuple[int, int, str]] = {
    "exp": (1, 1, ""),
    "ln": (1, 1, "loge"),
    "log": (1, 2, "logBASE"),
    "sqrt": (1, 1, ""),
    "root": (2, 2, "nthroot"),
    "pow": (2, 2, "power"),
    "abs": (1, 1, "fabs"),
    "sign": (1, 1, "sgn"),
    "floor": (1, 1, ""),
    "ceil": (1, 1, "ceiling"),
    "round": (1, 2, ""),
    "min": (1, MANY, "minimum"),
    "max": (1, MANY, "maximum"),
    "mod": (2, 2, "bmod"),
    "gcd": (2, 2, ""),
    "lcm": (2, 2, ""),
    "factorial": (1, 1, "fact"),
    "factorial2": (1, 1, ""),
    "binomial": (2, 2, "binom comb combin combination combinations nchoosek"),
    "perm": (2, 2, "permut permutation permutations"),
    "gamma": (1, 1, "Γ"),
    "beta": (2, 2, "B"),
    "erf": (1, 1, ""),
    "erfc": (1, 1, ""),
    "Phi": (1, 1, "Φ normcdf normalcdf pnorm norm.cdf normsdist"),
    "invPhi": (1, 1, "probit qnorm norminv invNorm norm.ppf normsinv"),
    **dict.fromkeys(("sin", "cos", "tan", "cot", "sec", "sinh", "cosh", "tanh", "coth", "sech", "csch"), (1, 1, "")),
    "csc": (1, 1, "cosec"),
    **{f"a{name}": (1, 1, f"arc{name}") for name in ("sin", "cos", "tan", "cot", "sec", "csc")},
    **{f"a{name}": (1, 1, f"arc{name} ar{name}") for name in ("sinh", "cosh", "tanh")},
}
SHORTHANDS = ("cbrt", "expm1", "log1p", "lgamma")  # each is read as the formula that it stands for
SPREADSHEET_ROUNDING = {"ROUNDUP": "ceil", "ROUNDDOWN": "floor"}  # of the size, so away from zero or toward it
AUTHOR_FUNCTIONS = {"if": (3, 3, ""), "len": (1, 1, "")}

_LETTERS = "αβγδεζηθικλμνξπρστυφχψω"
_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi"
GREEK = dict(zip([*_NAMES.split(), "omega"], _LETTERS, strict=True))
GREEK |= {name.title(): letter.upper() for name, letter in GREEK.items() if letter in "γδθλξπσφψω"}

_WORDS: dict[str, Word] = {
    **{
        spelling: ("function", name)
        for name, (_, _, others) in FUNCTIONS.items()
        for word in (name, *others.split())
        for spelling in (word, word.title(), word.upper())
    },
    **dict.fromkeys(("log2", "Log2", "LOG2", "lg", "lb", "ld"), ("function", "log2")),
    **dict.fromkeys(("log10", "Log10", "LOG10"), ("function", "log10")),
    **{name: ("function", name) for name in (*SHORTHANDS, *SPREADSHEET_ROUNDING)},
    **dict.fromkeys(("sum", "Sum", "SUM", "symsum", "Σ", "Sigma"), ("series", "sum")),
    **dict.fromkeys(("prod", "Prod", "product", "Product", "Π"), ("series", "prod")),
    **dict.fromkeys(("pi", "Pi", "PI", "π"), ("constant", "pi")),
    "e": ("constant", "e"),
    **dict.fromkeys(("inf", "Inf", "oo", "infty", "infinity", "Infinity", "infinite", "Infinite"), ("constant", "inf")),
    **dict.fromkeys(("choose", "Choose"), ("choose", "binomial")),
    "C": ("pick", "binomial"),
    "P": ("pick", "perm"),
    "percent": ("%", "%"),
}
# Words that are never part of a longer one, so that `nCr` can still be n C r, and `to` can be t times o.
WHOLE_WORDS: dict[str, Word] = {
    **dict.fromkeys(("nCr", "ncr", "NCR", "nCk", "nck"), ("pick", "binomial")),
    **dict.fromkeys(("nPr", "npr", "NPR", "nPk"), ("pick", "perm")),
    "to": ("..", ".."),
}
AUTHOR_WORDS: dict[str, Word] = {
    **WHOLE_WORDS,
    **{word: (word, word) for word in ("and", "or", "not")},
    **{word: ("bool", word.lower()) for word in ("true", "false", "True", "False")},
    **{word: ("function", word) for word in AUTHOR_FUNCTIONS},
}

_LOWERED = str.maketrans("0123456789aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
_SUBSCRIPTED = pattern(r"([^\W\d_]+)(?:_(\w+)|(\d+))")


def split_name(name: str) -> tuple[str, str]:
    """A name's stem and subscript: `p1` and `p_1` are both p and 1."""
    found = _SUBSCRIPTED.fullmatch(name)
    return (found[1], found[2] or found[3]) if found else (name, "")


def _spellings(name: str) -> Iterator[str]:
    stem, subscript = split_name(name.strip("|"))
    stem = next((word for word, letter in GREEK.items() if stem == letter), "epsilon" if stem == "eps" else stem)
    stems = [stem]
    if stem in GREEK:
        stems += [GREEK[stem], f"var{stem}", *(["eps"] if stem == "epsilon" else [])]
    for stem in stems:
        if subscript:
            yield from (f"{stem}_{subscript}", f"{stem}_{{{subscript}}}", stem + subscript.translate(_LOWERED))
        if not subscript or subscript.isdigit():
            yield stem + subscript


def builtin(spelling: str) -> Word | None:
    return _WORDS.get(spelling)


@lru_cache(maxsize=1024)
def vocabulary(names: tuple[str, ...]) -> Mapping[str, Word]:
    """Every word that can be read where these names are declared. They beat the built-in ones."""
    spelled = {spelling: ("name", name) for name in names for spelling in _spellings(name)}
    return _WORDS | spelled | {name: ("name", name) for name in names}
