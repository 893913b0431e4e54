"""Sheets, keys, feedback sheets and galleries, through the templates of those names."""

import re
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from jinja2 import Environment, TemplateError
from markupsafe import Markup

from exgen.errors import FileError
from exgen.problems.shown import Key, Prompt, Question, Solution
from exgen.rendering import latex, portable, typst_text
from exgen.rendering.fonts import MissingGlyph
from exgen.rendering.labels import part_label, total
from exgen.rendering.markdown import printable
from exgen.rendering.quoting import quoted, spelled_out
from exgen.rendering.templating import environment, page_bytes
from exgen.rendering.typst_math import string

if TYPE_CHECKING:
    from exgen.rendering.figures import Figure

Document = Literal["sheet", "key", "feedback", "gallery"]
SUFFIXES = {"pdf": ".pdf", "html": ".html", "latex": ".tex", "markdown": ".md"}
PAPERS = ("a4", "letter")

_VERDICTS = {
    "correct": "Correct",
    "partial": "Partly correct",
    "incorrect": "Incorrect",
    "invalid": "Could not be read",
    "review": "Waiting for review",
}


@dataclass(frozen=True, slots=True)
class Mark:
    """What became of one part. All its text is plain."""

    typed: str = ""
    reading: str = ""
    status: str = ""  # a verdict's, or nothing where there is none
    feedback: str = ""
    score: Fraction | None = None  # points earned
    note: str = ""

    @property
    def verdict(self) -> str:
        if not self.typed.strip():
            return "Marked by hand" if self.score else "No answer"
        return _VERDICTS.get(self.status, "Received")


@dataclass(frozen=True, slots=True)
class Item:
    question: Question
    solution: Solution | None = None
    marks: Mapping[str, Mark] = field(default_factory=dict)  # by the part's name

    @property
    def points(self) -> Fraction:
        return total(part.points for part in self.question.parts)

    def parts(self, number: int) -> Iterator[tuple[str, Prompt, Key | None, Mark]]:
        """Each part's label, prompt, key and mark, where this is the problem of that number."""
        keys = {key.name: key for key in self.solution.keys} if self.solution else {}
        for index, part in enumerate(self.question.parts):
            yield part_label(number, index), part, keys.get(part.name), self.marks.get(part.name, Mark())


@dataclass(frozen=True, slots=True)
class Sheet:
    """All that goes on one document. `instructions` is Markdown, and the rest is plain text."""

    title: str
    items: tuple[Item, ...]
    course: str = ""
    name: str = ""
    student: str = ""
    version: str = ""
    code: str = ""
    due: str = ""
    instructions: str = ""
    score: Fraction | None = None  # the total, where a penalty or an override makes it other than the marks' sum
    note: str = ""  # why

    @property
    def points(self) -> Fraction:
        return total(item.points for item in self.items)

    @property
    def earned(self) -> Fraction:
        marks = (mark.score or Fraction(0) for item in self.items for mark in item.marks.values())
        return total(marks) if self.score is None else self.score


class Printer:
    """Makes documents in one format. Keep one for a batch, since it keeps its compiled templates."""

    def __init__(
        self, format: str = "pdf", paper: str = "a4", large: bool = False, templates: Path | None = None
    ) -> None:
        self.format, self.suffix, self.paper, self.large = format, SUFFIXES[format], paper, large
        self._figures: dict[str, Figure] = {}
        self._environment = self._configured(templates)
        self._environment.globals |= {"paper": paper, "large": large, "needs_typing": _needs_typing}
        self._environment.filters |= {
            "quoted": quoted,
            "string": lambda text: Markup(string(printable(text))),
            "css_string": _css_string,
        }

    def _configured(self, templates: Path | None) -> Environment:
        match self.format:
            case "pdf":
                return environment(templates, typst_text.to_typst, typst_text.escape)
            case "markdown":
                return environment(templates, partial(portable.to_markdown, attach=self._attach), portable.escape)
            case "latex":  # whose own braces would clash with Jinja's
                made = environment(templates, partial(latex.to_latex, attach=self._attach), latex.escape)
                return made.overlay("<%", "%>", "<<", ">>", "<#", "#>")
        return environment(templates)

    def _attach(self, figure: "Figure") -> str:
        digest = sha256(figure.svg().encode()).hexdigest()[:16]
        path = f"figures/{digest}.{'pdf' if self.format == 'latex' else 'svg'}"
        self._figures[path] = figure
        return path

    def source(self, document: Document, sheet: Sheet) -> str:
        """The filled-in template, which for a PDF is Typst."""
        if document == "sheet":  # so that no template can give a key away
            sheet = replace(sheet, items=tuple(Item(item.question) for item in sheet.items))
        self._figures = {}
        name = document + (".typ" if self.format == "pdf" else self.suffix)
        try:
            text = self._environment.get_template(name).render(sheet=sheet)
        except (TemplateError, TypeError, ArithmeticError) as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.endswith(".py")]
            if not frames:
                raise
            raise FileError(frames[-1].filename, frames[-1].lineno or 1, str(error)) from None
        return re.sub(r"\n\n\n+", "\n\n", text) if self.format in ("markdown", "latex") else text

    def render(self, document: Document, sheet: Sheet) -> bytes:
        """One file. A PDF or a page holds its figures; for LaTeX and Markdown, `files` has them."""
        if self.format == "html":
            return page_bytes(self.source(document, sheet))
        if self.format != "pdf":
            return self.source(document, sheet).encode(errors="replace")
        from exgen.rendering.pdf import typeset

        try:
            return typeset(self.source(document, sheet))
        except MissingGlyph:
            # An odd character in an answer must not hold up its feedback. One in a name is an error, to be fixed.
            if not any(item.marks for item in sheet.items):
                raise
            return typeset(self.source(document, replace(sheet, items=tuple(map(_printable_marks, sheet.items)))))

    def files(self, document: Document, sheet: Sheet, stem: str) -> dict[str, bytes]:
        """The document and the figure files that it links to, by their paths. The document is last."""
        content = self.render(document, sheet)
        linked = {path: _figure_file(figure, path) for path, figure in self._figures.items()}
        return linked | {stem + self.suffix: content}


def _css_string(text: str) -> Markup:
    return Markup('"' + "".join(c if c.isalnum() else f"\\{ord(c):06x}" for c in text) + '"')


def _figure_file(figure: "Figure", path: str) -> bytes:
    if path.endswith(".svg"):
        return figure.svg().encode()
    from exgen.rendering.pdf import pictures

    return pictures([figure.svg()])


def _needs_typing(part: Prompt, key: Key) -> bool:
    """Whether the key as typed adds anything to the key as shown."""
    shown = re.sub(r"\\left|\\right|\\(?=[{}])|\\[ ,]|[$\s]", "", key.shown)
    return part.kind != "manual" and key.typed.replace(" ", "") not in re.split(r"\\approx|=", shown)


def _printable_marks(item: Item) -> Item:
    marks = {
        name: replace(
            mark, typed=spelled_out(mark.typed), reading=spelled_out(mark.reading), feedback=spelled_out(mark.feedback)
        )
        for name, mark in item.marks.items()
    }
    return replace(item, marks=marks)
