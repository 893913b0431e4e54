"""What a problem's templates can call, and how each value that they insert is written."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from jinja2 import Undefined, pass_context
from jinja2.runtime import Context

from exgen.problems import numerals
from exgen.problems.numerals import Numeral, Rounded, figures, is_number, numeral
from exgen.problems.typeset import MATH, NUMBER, ROUNDED, TEXT, VALUE, marked
from exgen.problems.values import DECIMALS, decimal, decimal_text, to_json
from graders import evaluate


class Math(str):
    """LaTeX, which gains its dollars when it is inserted outside math."""


@pass_context
def written(context: Context, value: Any) -> str:
    if is_number(value):
        value = numeral(value, context.parent[DECIMALS])
    if isinstance(value, Numeral):
        return marked(ROUNDED if isinstance(value, Rounded) else NUMBER, value)
    if isinstance(value, str):
        return value if "\x02" in value else marked(MATH if isinstance(value, Math) else TEXT, value)
    if isinstance(value, bool):
        return marked(TEXT, str(value).lower())
    if isinstance(value, tuple | list):
        return f"({join(context, value, ', ')})"
    if isinstance(value, set | frozenset):
        return rf"\{{{join(context, sorted(value), ', ')}\}}"
    if isinstance(value, Undefined):
        return str(value)  # raises, or is the empty result of an `if` with no `else`
    if isinstance(value, Mapping) or value is None or callable(value):
        raise ValueError(f"a {type(value).__name__} cannot be shown. Name one of its fields, as in story.name")
    return marked(TEXT, str(value))


@pass_context
def join(context: Context, items: Iterable[Any], separator: str = "", attribute: str | int | None = None) -> str:
    if attribute is not None:
        items = (context.environment.getitem(item, attribute) for item in items)
    joined = separator.join(written(context, item) for item in items)
    return joined if separator else _bare(joined)  # 0110 is one word, not a product


def _bare(text: str) -> str:
    return VALUE.sub(r"\2", text)


def dec(value: Any) -> Numeral:
    exact = decimal_text(Fraction(value), 12) if isinstance(value, int | Fraction) else None
    return Numeral(exact) if exact else figures(value, numerals.FIGURES)


def percent(value: Any, digits: int | None = None) -> Numeral:
    hundredths = figures(value * 100, digits) if digits else dec(value * 100)
    return type(hundredths)(hundredths + "%")


def frac(value: int | Fraction) -> Numeral:
    return Numeral(Fraction(value))


def rounded(value: Any, count: int = 0, method: str = "common") -> Any:
    if method != "common":
        return evaluate(f"{method}(x * 10^n) / 10^n", {"x": value, "n": count})
    return decimal(Fraction(numerals.places(value, count)))


@pass_context
def equals(context: Context, value: Any, digits: int = 4) -> str:
    """The end of a calculation: `= 3/8 = 0.375`, or `≈ 0.1611`."""
    exact = numeral(value, context.parent[DECIMALS])
    ending = exact if _is(exact, value) and "/" not in exact else figures(value, digits)
    fraction = f"= {marked(NUMBER, exact)} " if "/" in exact else ""
    return fraction + ("= " if _is(ending, value) else r"\approx ") + written(context, ending)


def _is(text: Numeral, value: Any) -> bool:
    return "∞" in text or (isinstance(value, int | Fraction) and Fraction(text) == value)


@pass_context
def table(
    context: Context, rows: Sequence[Sequence[Any]], header: Sequence[Any], side: Sequence[Any] = (), corner: str = ""
) -> str:
    if side:
        header, rows = [corner, *header], [[name, *row] for name, row in zip(side, rows, strict=True)]
    if any(len(row) != len(header) for row in rows):
        raise ValueError("each row of a table needs as many cells as its header")
    lines = [f"| {join(context, row, ' | ')} |" for row in [header, *rows]]
    return "\n".join([lines[0], "|" + ":-:|" * len(header), *lines[1:]])


def figure(kind: str, **data: Any) -> str:
    fields = json.dumps({"kind": kind, **to_json(data)}, ensure_ascii=False)
    return f"\n```figure\n{fields}\n```\n"


@pass_context
def plain(context: Context, value: Any) -> str:
    """A value as bare text, for a label inside a figure."""
    return _bare(written(context, value))


FILTERS: dict[str, Callable[..., Any]] = {
    "dec": dec,
    "equals": equals,
    "frac": frac,
    "join": join,
    "percent": percent,
    "places": numerals.places,
    "round": rounded,
    "sig": figures,
    "string": plain,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "calc": evaluate,
    "figure": figure,
    "range": lambda *ends: range(*map(int, ends))[:100_000],
    "table": table,
    "zip": lambda *lists: list(zip(*lists, strict=True)),
}
