"""Figures as PNG files. Many are set on one page, which PDFium draws, in a third of the time of Typst's own PNGs."""

import re
from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from threading import Lock

from pypdfium2 import PdfDocument

from exgen.rendering.pdf import pictures

SCALE = 2  # pixels to an SVG unit, to stay sharp on a dense screen

_PDFIUM = Lock()  # it serves one thread at a time


def size_of(svg: str) -> tuple[int, int]:
    """In a page's pixels. An author's own SVG may be sized in other units, or only by its `viewBox`."""
    if stated := re.match(r'<svg[^>]* width="(\d+)" height="(\d+)"', svg):
        return int(stated[1]), int(stated[2])
    with _PDFIUM, PdfDocument(pictures([svg])) as document:
        width, height = (max(round(points * 96 / 72), 1) for points in document.get_page_size(0))
    return width, height


def pngs(svgs: Sequence[str], sizes: Sequence[tuple[int, int]], *, coloured: bool) -> list[bytes]:
    pdf, files, top = pictures(svgs, sizes), [], 0
    options = {"scale": SCALE, "grayscale": not coloured, "rev_byteorder": True}
    with _PDFIUM, PdfDocument(pdf) as document, closing(document[0].render(**options)) as bitmap:
        page = bitmap.to_pil().convert("RGB" if coloured else "P")  # greys are saved far faster as a palette
    for width, height in ((SCALE * width, SCALE * height) for width, height in sizes):
        page.crop((0, top, width, top + height)).save(file := BytesIO(), "png", compress_level=1)
        files.append(file.getvalue())
        top += height
    return files
