"""A QTI 2.1 package: a file for each question, and a test that draws one from each section."""

import re
from fractions import Fraction
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from exgen.errors import ExgenError
from exgen.lms.exports.forms import Field
from exgen.lms.exports.pages import Image, Pages
from exgen.lms.exports.quiz import Asked, Group, Item, make_quiz
from exgen.lms.exports.request import Export, Request
from exgen.lms.exports.zipping import zipped
from exgen.rendering.mathml import mathml
from exgen.rendering.web import to_lms_html

_NOTES = (
    "Set attempts and dates in the LMS. The test asks it to hide feedback, which holds the solution: check that.",
    "Systems import different parts of QTI 2.1. Preview the questions, and check that the LMS draws one a section.",
)
_STYLES: tuple[str, ...] = ("displaystyle", "scriptlevel")
# QTI 2.1 takes a subset of XHTML 1.1.
_XHTML = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<(br|hr|img [^>]*)>", r"<\1/>"),
        (r"<(/?)figure>", r"<\1div>"),
        (r"<(/?)figcaption>", r"<\1p>"),
        (r"<(table|ol) [^>]*>", r"<\1>"),
        (r'(<t[hd][^>]*) align="\w+"', r"\1"),
        (r"<math(?: aria-label=\"[^\"]*\")?", '<math xmlns="http://www.w3.org/1998/Math/MathML"'),
    )
]


def export(request: Request) -> Export:
    quiz = make_quiz(request, "the LMS")
    pages = Pages(quiz, "images/", _xhtml)
    files = {
        f"{item.id}.xml": pages.xml("qti21_item.xml", item=item, group=group, responses=_responses(item, group))
        for group in quiz.groups
        for item in group.items
    }
    try:
        for group in quiz.groups:  # a course's own template may be HTML that is not XML
            fromstring(files[f"{group.items[0].id}.xml"])
    except ParseError as error:
        raise ExgenError(f"QTI 2.1 needs XHTML from templates/exports, with <br/> and no &nbsp; ({error}).") from None
    files["test.xml"] = pages.xml("qti21_test.xml")
    files["imsmanifest.xml"] = pages.xml("qti21_manifest.xml", files=files)
    return quiz.exported(zipped({**files, **{f"images/{name}": png for name, png in pages.images.items()}}), _NOTES)


def _responses(item: Item, group: Group) -> dict[Asked, list[tuple[str, str, Field, Fraction]]]:
    """Each input's identifier, type, field and points."""
    scale = group.points / sum(asked.prompt.points for asked in item.asked)
    return {
        asked: [
            (f"R{asked.letter}{number}", type(field).__name__, field, scale * asked.prompt.points / len(fields))
            for number, field in enumerate(fields, 1)
        ]
        for asked in item.asked
        for fields in [asked.form.fields]
    }


def _xhtml(markdown: str, image: Image, inline: bool) -> str:
    html = to_lms_html(markdown, image, inline, math=_mathml2)
    for pattern, replacement in _XHTML:
        html = pattern.sub(replacement, html)
    return html


def _mathml2(latex: str, display: bool) -> str:
    """In MathML 2, which QTI 2.1 takes, these attributes belong on an `mstyle`."""
    markup = mathml(latex, display)
    if not any(name in markup for name in _STYLES):
        return markup
    root = fromstring(markup)
    for parent in list(root.iter()):
        for at, child in enumerate(parent):
            style = {name: child.attrib.pop(name) for name in _STYLES if name in child.attrib}
            if style:
                if child.tag == "mtable" and "displaystyle" in style:  # a table does not inherit it
                    child.set("displaystyle", style["displaystyle"])
                parent[at] = Element("mstyle", style)
                parent[at].append(child)
    return tostring(root, "unicode")
