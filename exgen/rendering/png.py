"""Figures as PNG files. Many are set on one page, which PDFium draws, in a third of the time of Typst's own PNGs."""

import re
import struct
import zlib
from collections.abc import Sequence
from contextlib import closing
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
        pixels, stride = memoryview(bitmap.buffer).cast("B"), bitmap.stride
        for width, height in ((SCALE * width, SCALE * height) for width, height in sizes):
            starts = range(top * stride, (top + height) * stride, stride)
            files.append(_png([pixels[at : at + bitmap.n_channels * width] for at in starts], width, coloured))
            top += height
    return files


def _png(rows: Sequence[memoryview], width: int, coloured: bool) -> bytes:
    header = struct.pack(">2I5B", width, len(rows), 8, 2 * coloured, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(b"\0".join([b"", *rows]), 1), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
