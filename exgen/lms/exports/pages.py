"""A quiz's text as HTML, through templates that a course may replace, and the pictures that it needs."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from traceback import extract_tb
from typing import TYPE_CHECKING, Any

from jinja2 import TemplateError
from markupsafe import Markup

from exgen.errors import FileError
from exgen.lms.exports.forms import digits
from exgen.lms.exports.quiz import Asked, Item, Quiz
from exgen.rendering.templating import environment
from exgen.rendering.web import to_lms_html

if TYPE_CHECKING:
    from exgen.rendering.figures import Figure

Image = Callable[["Figure"], tuple[str, int]]

_CONTROL = bytes(set(range(32)) - set(b"\t\n\r"))


class Pages:
    def __init__(
        self,
        quiz: Quiz,
        folder: str,
        convert: Callable[[str, Image, bool], str] = to_lms_html,
        guard: Callable[[str], str] = str,
    ) -> None:
        """`folder` starts a picture's address. `guard` disarms what the target would take for its own syntax."""
        self.quiz, self.folder, self.guard = quiz, folder, guard
        self._used: set[str] = set()
        self.html = cache(lambda markdown, inline=False: guard(convert(markdown, self._keep, inline)))
        self._templates = environment(quiz.source.templates, self.html)
        self._templates.filters |= {
            "base64": lambda data: Markup(b64encode(data).decode()),
            "digits": digits,
            "double": lambda number: f"{float(number):.12g}",
            "plain": self.plain,
            "lettered": _lettered,
        }

    def _keep(self, figure: "Figure") -> tuple[str, int]:
        picture = self.quiz.pictures.of(figure)
        self._used.add(picture.name)
        return self.folder + picture.name, picture.size[0]

    @property
    def images(self) -> dict[str, bytes]:
        return {name: self.quiz.pictures.png(name) for name in sorted(self._used)}

    def images_in(self, html: str) -> dict[str, bytes]:
        names = re.findall(rf'src="{re.escape(self.folder)}(figure-\w+\.png)"', html)
        return {name: self.quiz.pictures.png(name) for name in names}

    def plain(self, text: str) -> Markup:
        return Markup(self.guard(str(Markup.escape(text))))

    def xml(self, template: str, **values: Any) -> bytes:
        """A whole file, less any control character, which XML cannot hold even as an entity."""
        return self._render(template, **values).encode().translate(None, _CONTROL)

    def _render(self, template: str, **values: Any) -> str:
        values |= {"quiz": self.quiz, "assignment": self.quiz.source.assignment, "pages": self}
        try:
            return self._templates.get_template(f"exports/{template}").render(values)
        except TemplateError as error:
            *_, last = (frame for frame in extract_tb(error.__traceback__) if not frame.filename.endswith(".py"))
            raise FileError(last.filename, last.lineno or 1, str(error)) from None

    def question(self, item: Item, inputs: Callable[[Asked], str] = lambda _: "") -> str:
        """`inputs` gives the markup that follows a part's prompt."""
        return self._render("question.html", item=item, inputs=inputs)

    def solution(self, item: Item) -> str:
        return self._render("solution.html", item=item)


def _lettered(html: str, letter: str) -> Markup:
    label = f"<strong>({letter})</strong>"
    return Markup(f"<p>{label} {html[3:]}" if html.startswith("<p>") else f"<p>{label}</p>{html}")
