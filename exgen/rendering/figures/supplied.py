"""A picture that the author drew."""

import re
from base64 import b64encode
from html import escape
from typing import Annotated
from xml.etree.ElementTree import ParseError, fromstring

from pydantic import AfterValidator, Field

from exgen.rendering.figures.base import Figure, Text

_NAMESPACE = "http://www.w3.org/2000/svg"


def _self_contained(source: str) -> str:
    source = source.strip().removeprefix("\ufeff")
    if "xmlns=" not in source:
        source = source.replace("<svg", f'<svg xmlns="{_NAMESPACE}"', 1)
    try:
        root = fromstring(source)
    except ParseError as error:
        raise ValueError(f"this is not well-formed SVG: {error}") from None
    if root.tag != f"{{{_NAMESPACE}}}svg" or not (root.get("viewBox") or (root.get("width") and root.get("height"))):
        raise ValueError("this must be an <svg> element with a viewBox, or a width and a height")
    for element in root.iter():
        if re.search("script$|foreignObject$", element.tag):
            raise ValueError("a script or a foreignObject cannot be printed")
        for name, value in element.items():
            if name.endswith("href") and not value.startswith(("#", "data:")):
                raise ValueError(f"a figure must be self-contained, but this one refers to {value}")
    return source


class Svg(Figure):
    coloured = True
    source: Annotated[str, Field(alias="svg", max_length=2_000_000), AfterValidator(_self_contained)]
    alt: Annotated[Text, Field(min_length=1)] = Field()

    def data(self) -> str:
        return self.alt

    def svg(self) -> str:
        return self.source

    def html(self) -> str:
        # As an image, its own styles apply, and nothing in it can touch the page.
        return (
            f'<img src="data:image/svg+xml;base64,{b64encode(self.source.encode()).decode()}" alt="{escape(self.alt)}">'
        )
