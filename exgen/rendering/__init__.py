"""An instance as terminal text, HTML, PDF, LaTeX or Markdown.

This module holds the conversions of one text, each loaded on first use. Whole sheets are in `documents`, and pictures
in `figures`.
"""

from typing import TYPE_CHECKING

from exgen.lazy import lazily
from exgen.rendering.errors import RenderError as RenderError
from exgen.rendering.labels import option_letter as option_letter
from exgen.rendering.labels import part_label as part_label

if TYPE_CHECKING:
    from exgen.rendering.terminal import part_text as part_text
    from exgen.rendering.terminal import to_text as to_text
    from exgen.rendering.validation import validate as validate
    from exgen.rendering.web import to_html as to_html
    from exgen.rendering.web import to_lms_html as to_lms_html
else:
    __getattr__ = lazily(
        __name__, terminal=("part_text", "to_text"), validation=("validate",), web=("to_html", "to_lms_html")
    )
