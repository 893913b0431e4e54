"""What every figure shares: its fields' types, its caption and its text alternative."""

import math
import re
from abc import abstractmethod
from collections.abc import Sequence, Sized
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainValidator

from exgen.rendering.markdown import printable

if TYPE_CHECKING:
    from exgen.rendering.figures.canvas import Canvas

INK, DARK, GREY, LIGHT = "#111", "#555", "#999", "#ccc"
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LABELS = {
    "true": True,
    "+": True,
    "1": True,
    "+1": True,
    "false": False,
    "-": False,
    "−": False,
    "0": False,
    "-1": False,
}


class Written(float):
    """A number that prints as it was written: 3/8 stays 3/8."""

    text: str

    def __str__(self) -> str:
        return self.text


def _number(value: Any) -> Written:
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    top, _, bottom = text.replace("−", "-").partition("/")
    try:
        number = Written(value if isinstance(value, float) else Fraction(int(top), int(bottom)) if bottom else top)
    except (ValueError, ArithmeticError):
        raise ValueError(f"{text} is not a number such as 2, 0.25 or 3/8") from None
    if not abs(number) < 1e15:
        raise ValueError(f"{text} is too large to draw")
    number.text = text.replace("-", "−")
    return number


def _label(value: Any) -> bool | None:
    if value is not None and str(value).lower() not in _LABELS:
        raise ValueError(f"{value} is not a label. Use true and false, + and -, 1 and 0, or null for none")
    return _LABELS.get(str(value).lower())


def _text(value: Any) -> str:
    if isinstance(value, list | dict) or value is None:
        raise ValueError("this must be text or a number")
    text = str(value)
    if re.search(r"\\[A-Za-z]|\$\S(.*\S)?\$(?!\d)", text):
        raise ValueError(f"text in a figure is not LaTeX. Write {text} in plain characters, such as θ, ¬A or x_1")
    return printable(text).replace("\n", " ")


def _span(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1] or math.isclose(*ends):
        raise ValueError("a range runs from a smaller number to a larger one")
    return ends


Number = Annotated[float, PlainValidator(_number)]
Label = Annotated[bool | None, PlainValidator(_label)]
Text = Annotated[str, PlainValidator(_text)]
Point = tuple[Number, Number]
Span = Annotated[tuple[Number, Number], AfterValidator(_span)]


class Fields(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Figure(Fields):
    caption: Text = ""
    alt: Text = ""
    coloured: ClassVar[bool] = False

    @abstractmethod
    def data(self) -> str:
        """In words, all that the picture shows."""

    @abstractmethod
    def svg(self) -> str:
        """A whole SVG document."""

    def describe(self) -> str:
        """The text alternative, which also stands for the picture in a terminal."""
        return re.sub(r"(?<=\b[^\W\d])_(\d+)", lambda digits: digits[1].translate(_LOWERED), self.alt or self.data())

    def html(self) -> str:
        return self.svg()

    def canvas(self, width: float, height: float) -> "Canvas":
        from exgen.rendering.figures.canvas import Canvas  # which imports this module

        return Canvas(width, height, self.describe())


def one_each(items: Sized, of: str, **fields: Sized) -> None:
    """Insist that each field given has an entry for each item."""
    for name, entries in fields.items():
        if entries and len(entries) != len(items):
            raise ValueError(f"there are {len(items)} {of} but {len(entries)} {name}")


def all_inside(values: Sequence[float], span: tuple[float, float] | None) -> None:
    for value in values:
        if span and not span[0] <= value <= span[1]:
            raise ValueError(f"a point at {value} is outside the range {span[0]} to {span[1]}, so it would be hidden")


def brief(number: float) -> str:
    """As written where that is short, and otherwise to three figures."""
    return str(number) if isinstance(number, Written) and len(str(number)) <= 7 else f"{number:.3g}".replace("-", "−")


def text_width(text: str) -> float:
    """A generous guess, since the reader's browser picks the font."""
    return sum(13 if ord(c) > 0x2E7F else 9.5 if c.isupper() else 7.4 for c in text)
