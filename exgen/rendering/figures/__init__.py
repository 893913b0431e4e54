"""Pictures drawn from data. Each has a text alternative and reads in greyscale."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from exgen.rendering.errors import RenderError
from exgen.rendering.figures.base import Figure
from exgen.rendering.figures.charts import Bars, Histogram, Logo, Pmf
from exgen.rendering.figures.diagrams import Galton, Tree, Venn
from exgen.rendering.figures.line import NumberLine
from exgen.rendering.figures.plane import Fit, Points
from exgen.rendering.figures.supplied import Svg
from exgen.rendering.markdown import parse

__all__ = ["KINDS", "Figure", "NumberLine", "Points", "figure", "figures_in", "read_figure"]

KINDS: dict[str, type[Figure]] = {
    kind.__name__.lower(): kind
    for kind in (Points, NumberLine, Venn, Tree, Pmf, Galton, Logo, Fit, Histogram, Bars, Svg)
}


def figure(data: Mapping[str, Any]) -> Figure:
    """The figure that `{"kind": NAME, ...}` describes."""
    fields = dict(data)
    name = str(fields.pop("kind", ""))
    if name not in KINDS:
        raise RenderError(f"There is no figure of this kind. The kinds are {', '.join(KINDS)}.", f'figure("{name}"')
    try:
        return KINDS[name].model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1:
            reason = f"there is no such field. The fields are {', '.join(KINDS[name].model_fields)}"
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
        raise RenderError(f"Figure {name}{place}: {reason}.", f'figure("{name}"') from None


@lru_cache(maxsize=256)
def read_figure(block: str) -> Figure:
    try:
        data = json.loads(block)
    except ValueError as error:
        raise RenderError(f"This figure is not valid JSON: {error}.", block) from None
    if not isinstance(data, dict):
        raise RenderError('A figure is one JSON object, such as {"kind": "galton", "rows": 4}.', block)
    return figure(data)


def figures_in(markdown: str) -> list[Figure]:
    return [node.figure for node in parse(markdown).walk() if node.tag == "figure"]
