"""Typst, which makes PDFs of documents and figures."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import local

import typst

from exgen.errors import ExgenError
from exgen.rendering.fonts import MissingGlyph
from exgen.rendering.typst_math import string

_THREAD = local()  # a compiler is worth reusing, but serves one thread at a time
_ROOT = Path(__file__).parent  # the only folder that a document could read


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


def _compile(source: str, system_fonts: bool) -> bytes:
    compilers = vars(_THREAD).setdefault("compilers", {})
    if system_fonts not in compilers:
        compilers[system_fonts] = typst.Compiler(root=_ROOT, font_paths=_fonts(system_fonts))
    try:
        # Only under an archival standard is a character that no font has an error, and not an empty box.
        result = compilers[system_fonts].compile(source.encode(), format="pdf", pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        if missing := re.search(r'the text `?"(.+?)"`? (could not be displayed|contains)', error.message):
            raise MissingGlyph(re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), missing[1])) from None
        raise ExgenError(f"Typst could not set this document:\n{error.diagnostic}") from None
    assert isinstance(result, bytes)
    return result


def typeset(source: str) -> bytes:
    """The same bytes for the same source, and on every machine if Typst's own fonts have all its characters."""
    if not re.search("[^\x00-\u052f\u1e00-\u22ff\u2308-\u230b\U0001d400-\U0001d7ff]", source):
        with suppress(MissingGlyph):
            return _compile(source, system_fonts=False)
    return _compile(source, system_fonts=True)


def pictures(svgs: Sequence[str], sizes: Sequence[tuple[int, int]] = ()) -> bytes:
    """One below another, on a page that just holds them: at their own sizes, or at these in points."""
    scaled = [f", width: {width}pt, height: {height}pt" for width, height in sizes] or [""] * len(svgs)
    images = (f'image(bytes({string(svg)}), format: "svg"{size})' for svg, size in zip(svgs, scaled, strict=True))
    return typeset(f"#set page(width: auto, height: auto, margin: 0pt)\n#stack({', '.join(images)})")


def can_print(text: str) -> bool:
    try:
        typeset(f"#{string(text)}")
    except (MissingGlyph, UnicodeEncodeError):
        return False
    return True
