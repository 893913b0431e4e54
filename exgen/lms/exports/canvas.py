"""A Canvas quiz in QTI 1.2. A question there takes one answer, so each part is a question of its own."""

from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from exgen.lms.exports.forms import Box, ByHand, Form, Menu, Options, Words, digits, form_of
from exgen.lms.exports.pages import Pages
from exgen.lms.exports.quiz import Asked, make_quiz
from exgen.lms.exports.request import Export, Request
from exgen.lms.exports.zipping import zipped
from graders import Kind
from graders.real import decade

_NOTES = (
    "Canvas rounds what is typed to four decimal places, which can move an answer at the very edge of a tolerance.",
    "Attempts count for the whole quiz, and each brings new numbers. Late penalties and extensions are not exported.",
    "Responses are hidden, since the solution is shown with them. Let students see them once the quiz has closed.",
    "Figures become files of the course, those of solutions too. Check that students cannot browse their folder.",
)
_STEP = Fraction(1, 10**4)  # Canvas keeps no more of what a student types


def export(request: Request) -> Export:
    quiz = make_quiz(request, "Canvas", _form, several_parts=False)
    pages = Pages(quiz, "%24IMS-CC-FILEBASE%24/images/")

    def blanks(asked: Asked) -> str:
        if len(asked.form.fields) < 2 and question_type(asked.form) != "multiple_dropdowns_question":
            return ""
        labels = (pages.html(field.label, True) for field in asked.form.fields)
        return "".join(f"<p>{label}: [entry{number}]</p>" for number, label in enumerate(labels, 1))

    files = {
        f"{quiz.id}/{quiz.id}.xml": pages.xml("canvas.xml", blanks=blanks, question_type=question_type),
        f"{quiz.id}/assessment_meta.xml": pages.xml("canvas_meta.xml", utc=_utc),
    }
    files["imsmanifest.xml"] = pages.xml("canvas_manifest.xml")
    files |= {f"images/{name}": png for name, png in pages.images.items()}
    return quiz.exported(zipped(files), _NOTES)


def question_type(form: Form) -> str:
    match form.fields:
        case [Box()]:
            return "numerical_question"
        case [Options(multiple=multiple)]:
            return "multiple_answers_question" if multiple else "multiple_choice_question"
        case [Menu(), *_]:
            return "multiple_dropdowns_question"
        case [Words()]:
            return "short_answer_question"
    return "fill_in_multiple_blanks_question" if form.fields else "essay_question"


def _form(key: Kind[Any]) -> Form:
    """Canvas imports every listed number or text as a right answer, so none of its mistakes is listed."""
    form = form_of(key)
    match form.fields:
        case [Box() as box]:
            return _rescaled(form, box)
        case [Words() as words]:
            return replace(form, fields=(replace(words, mistakes=()),))
        case [Options(multiple=True)]:
            return replace(form, notes=("Canvas's own partial credit: each wrong tick cancels a right one",))
        case [Box(whole=False), *_]:
            raise ByHand("Canvas takes one decimal a question")
        case [Box(), *_]:
            keys = ((digits(box.key), box.label) for box in form.fields if isinstance(box, Box))
            blanks = tuple(Words((text, f"{text}.0"), label) for text, label in keys)
            return replace(form, fields=blanks, notes=("each whole number is matched as text",))
    return form


def _rescaled(form: Form, box: Box) -> Form:
    """In a unit small enough for four decimal places to show the key and its tolerance."""
    if box.low == box.high:
        short = len(digits(box.key).partition(".")[2]) - 4
    else:
        short = -decade(min((box.high - box.low) / 2, abs(box.key) or Fraction(1)) / _STEP)
    if short <= 0:
        return replace(form, fields=(replace(box, mistakes=()),))
    scale = 1000 ** -(-short // 3)  # in thousands, which says less about the key's size
    times = f"{scale:,}" if scale <= 10**6 else f"10^{decade(Fraction(scale))}"
    return Form(
        (Box(box.key * scale, box.low * scale, box.high * scale),),
        f"your result multiplied by {times}, as {form.expects}",
        ("where four decimal places are too few, the question asks for the result times a power of 1,000",),
    )


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
