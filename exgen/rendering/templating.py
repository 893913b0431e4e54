"""Jinja environments in which a course's own templates come first and every value is escaped for its format."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from exgen.problems.files import read_text
from exgen.rendering.labels import option_letter, show_points
from exgen.rendering.web import to_html

BUILT_IN = Path(str(files("exgen.templates")))


def environment(
    templates: Path | None = None, convert: Callable[..., str] = to_html, escape: Callable[[str], str] | None = None
) -> Environment:
    """For HTML and XML, unless `convert` (from Markdown) and `escape` (from plain text) are another format's."""
    made = Environment(
        loader=ChoiceLoader([FunctionLoader(partial(_courses_own, templates)), FileSystemLoader(BUILT_IN)]),
        autoescape=bool(escape) or select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    if escape:
        made.finalize = lambda value: value if isinstance(value, Markup) else Markup(escape(str(value)))
    made.filters |= {
        "md": lambda text: Markup(convert(text)),
        "md_inline": lambda text: Markup(convert(text, inline=True)),
        "letter": option_letter,
        "points": show_points,
    }
    return made


def _courses_own(folder: Path | None, name: str) -> tuple[str, str, None] | None:
    if folder is None or not (path := folder / name).is_file():
        return None
    return read_text(path), str(path), None


def page_bytes(html: str) -> bytes:
    """A self-contained page: the styles of its fragments in place of `/*<fonts>*/`, with the math font if need be."""
    # The font is most of a page, and as text it would be copied at every step. No escaped value can hold the `<`.
    return html.encode(errors="replace").replace(b"/*<fonts>*/", _math_css("<math" in html), 1)


@cache
def _math_css(with_font: bool) -> bytes:
    folder = BUILT_IN / "fonts"
    _, face, rules = (folder / "math.css").read_text(encoding="utf-8").split("\n", 2)
    if not with_font:
        return rules.encode()
    font = b64encode((folder / "math.woff2").read_bytes()).decode()
    licence = " ".join((folder / "OFL.txt").read_text(encoding="utf-8").split()).replace("--", "")
    face = face.replace("math.woff2", f"data:font/woff2;base64,{font}")
    return f"{rules}/* A subset of STIX Two Math. {licence} */\n{face}".encode()
