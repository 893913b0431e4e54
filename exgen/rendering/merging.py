"""Many sheets as one file for a printer."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDF_INCREMENTAL

BATCH = 400  # sheets in memory at once; those already saved stay on disk


def merge_pdfs(sheets: Sequence[Path], target: Path) -> None:
    """Each sheet starts on an odd page, so that in two-sided printing no two students share a leaf."""
    with TemporaryDirectory() as scratch:
        so_far = None
        for start in range(0, len(sheets), BATCH):
            with closing(PdfDocument(so_far) if so_far else PdfDocument.new()) as pile:
                for path in sheets[start : start + BATCH]:
                    with closing(PdfDocument(path.read_bytes())) as sheet:
                        pile.import_pages(sheet)
                        if len(sheet) % 2:
                            pile.new_page(*sheet.get_page_size(0)).close()
                flags = FPDF_INCREMENTAL if so_far else 0  # a full save would load every earlier page again
                so_far = target if start + BATCH >= len(sheets) else Path(scratch, str(start // BATCH % 2))
                pile.save(so_far, flags=flags)
