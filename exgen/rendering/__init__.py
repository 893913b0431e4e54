"""An instance as terminal text, HTML, PDF, LaTeX or Markdown.

This module holds the conversions of one text. Whole sheets are in `documents`, and pictures in `figures`.
"""

from exgen.rendering.errors import RenderError
from exgen.rendering.labels import option_letter, part_label
from exgen.rendering.terminal import part_text, to_text
from exgen.rendering.validation import validate
from exgen.rendering.web import to_html, to_lms_html

__all__ = ["RenderError", "option_letter", "part_label", "part_text", "to_html", "to_lms_html", "to_text", "validate"]
