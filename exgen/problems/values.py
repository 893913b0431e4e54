"""Parameter values: exact, and remembering whether they were written as decimals or as fractions."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from exgen.problems.yamlfile import Quoted
from graders import significant

NUMBER = re.compile(r"[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?|[+-]?\d+/[1-9]\d*")
# Among an instance's values, whether any parameter is a decimal. No formula or template can write this name.
DECIMALS = "has decimals"


class Ratio(Fraction):
    """A parameter that is shown as a fraction."""

    __slots__ = ()


class Decimal(Fraction):
    """A parameter that is shown as a decimal."""

    __slots__ = ()

    def __str__(self) -> str:
        return decimal_text(self) or super().__str__()

    def __format__(self, spec: str) -> str:
        """From Python 3.13, a fraction in an f-string no longer goes through `__str__`."""
        return super().__format__(spec) if spec else str(self)


def decimal(value: Fraction | int) -> Decimal | int:
    """Mark a number drawn in Python as one to show as a decimal."""
    return value.numerator if value.denominator == 1 else Decimal(value)


def decimal_text(value: Fraction, most_digits: int = 60) -> str | None:
    """The exact decimal, if there is one of so few significant digits."""
    numerator, denominator = value.as_integer_ratio()
    places = denominator.bit_length()
    if places > 2000 or 10**places % denominator:
        return None
    digits = abs(numerator) * 10**places // denominator
    if digits.bit_length() > 10_000 or len(str(digits).strip("0")) > most_digits:
        return None
    text = str(digits).rjust(places + 1, "0")
    return "-" * (numerator < 0) + f"{text[:-places]}.{text[-places:]}".rstrip("0").rstrip(".")


def from_yaml(data: Any) -> Any:
    """YAML's text as the numbers and truth values that it spells."""
    if isinstance(data, Quoted):
        return str(data)
    if isinstance(data, str):
        if NUMBER.fullmatch(data):
            return settled(Fraction(data)) if "/" in data else decimal(Fraction(data))
        return {"true": True, "false": False}.get(data, data)
    if isinstance(data, Mapping):
        return {name: from_yaml(item) for name, item in data.items()}
    if isinstance(data, list | tuple):
        return tuple(map(from_yaml, data))
    return decimal(Fraction(repr(data))) if isinstance(data, float) else settled(data)


def settled(value: Any) -> Any:
    """A drawn value as plain data, which is what can be stored and given to `--set`."""
    if isinstance(value, (int, str)) or type(value) is Decimal or value is None:
        return value
    if isinstance(value, (list, tuple)):
        return tuple(map(settled, value))
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else Ratio(value)
    if isinstance(value, Mapping) and all(isinstance(name, str) for name in value):
        return {name: settled(item) for name, item in value.items()}
    raise ValueError(
        f"a parameter cannot hold a {type(value).__name__}. "
        "Use integers, Fractions, text, truth values, and tuples or dictionaries of these."
    )


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def to_json(value: Any) -> Any:
    """For people and programs to read: a number that is not whole becomes exact text."""
    if isinstance(value, int | str) or value is None:
        return value
    if isinstance(value, Mapping):
        return {str(name): to_json(item) for name, item in value.items()}
    if isinstance(value, tuple | list | range):
        return [to_json(item) for item in value]
    if isinstance(value, set | frozenset):
        return to_json(sorted(value))
    return str(value) if isinstance(value, Fraction) else significant(Fraction(float(value)), 12)


def to_yaml(value: Any) -> str:
    """The text that `--set` reads back as this value."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{to_yaml(name)}: {to_yaml(item)}" for name, item in value.items()) + "}"
    if isinstance(value, tuple):
        return "[" + ",".join(map(to_yaml, value)) + "]"
    if isinstance(value, str):
        bare = re.fullmatch(r"[A-Za-z]([\w -]*\w)?", value) and from_yaml(value) == value
        return value if bare else "'" + value.replace("'", "''") + "'"
    return str(value).lower()


def to_stored(value: Any) -> Any:
    """JSON from which `from_stored` gives the very same value: "1/2" the text differs from 1/2 the number."""
    if isinstance(value, Fraction):
        return {"=": [value.numerator, value.denominator, isinstance(value, Decimal)]}
    if isinstance(value, dict):
        record = {name: to_stored(item) for name, item in value.items()}
        return {"=": record} if "=" in record else record
    return [to_stored(item) for item in value] if isinstance(value, tuple) else value


def from_stored(data: Any) -> Any:
    if isinstance(data, dict):
        if isinstance(data.get("="), list):
            numerator, denominator, is_decimal = data["="]
            return (Decimal if is_decimal else Ratio)(numerator, denominator)
        return {name: from_stored(item) for name, item in data.get("=", data).items()}
    return tuple(map(from_stored, data)) if isinstance(data, list) else data
