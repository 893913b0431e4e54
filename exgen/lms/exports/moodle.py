"""Moodle XML: a cloze question for the parts that Moodle can mark, and an essay question for each of the rest."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import Any

from exgen.lms.exports import stack, wildcards
from exgen.lms.exports.forms import Box, Field, Form, Menu, Options, Words, digits, form_of
from exgen.lms.exports.pages import Pages
from exgen.lms.exports.quiz import Asked, Item, make_quiz
from exgen.lms.exports.request import Export, Request
from graders import Kind

_NOTES = (
    "Add one random question from each category to a quiz, and give it the points in the category's name.",
    "Set attempts, dates and review options on the quiz. Its general feedback is the solution: hide it until the end.",
    "Where a question asks for a decimal, a fraction or a formula earns nothing, even if its value is right.",
)
_WIDE = f"where right answers span over {wildcards.WIDEST}, a formula passes if the number that it starts with would"
_FOLDER = "@@PLUGINFILE@@/"
_GAP = re.compile(r"\{(?=#\d|\d*:[A-Z])")
_SPECIAL = {ord(sign): f"&#{ord(sign)};" for sign in "{}~#\\"}
_MOST_MARKS = 10_000  # Moodle stores a question's mark with five digits before the point
_MOST_NAMED = 8  # mistakes of a box; at about 2,000 patterns Moodle leaves a gap in the text, with its answer
_FILLER = "%0%" + "_" * 24  # Moodle makes a box as wide as its longest answer, which would hint at the key


def export(request: Request) -> Export:
    quiz = make_quiz(request, "Moodle", _form)
    pages = Pages(quiz, _FOLDER, guard=lambda html: _GAP.sub("&#123;", html))
    content = pages.xml("moodle.xml", groups=quiz.groups, cloze=lambda item: _cloze(item, pages))
    made = quiz.exported(content, _NOTES)
    if not (formulas := stack.formula_groups(quiz)):
        return made
    stack_pages = Pages(quiz, _FOLDER, guard=stack.guard)
    beside = stack_pages.xml("stack.xml", groups=formulas, checks=stack.checks)
    covered = {(item.instance.problem.id, item.asked[0].prompt.name) for group in formulas for item in group.items}
    parts = tuple(
        replace(fate, marked_by="STACK", notes=("by hand without the STACK file", *fate.notes[1:]))
        if (fate.problem, fate.part) in covered
        else fate
        for fate in quiz.parts
    )
    note = "If Moodle has STACK, import the .stack file too, and draw from its categories in place of their namesakes."
    return replace(made, parts=parts, notes=(*made.notes, note), beside=((".stack", beside),))


def _form(key: Kind[Any]) -> Form:
    form = form_of(key)
    if any(isinstance(field, Box) and not field.whole for field in form.fields):
        form = replace(form, expects=f"{form.expects}; write a power of ten as in 1.2e-5")
    return replace(form, notes=(*form.notes, _WIDE)) if any(map(_is_wide, form.fields)) else form


def _is_wide(field: Field) -> bool:
    """Only then is a box left to Moodle's numerical gap, which ignores whatever follows a number."""
    return isinstance(field, Box) and field.high - field.low > wildcards.WIDEST


def _cloze(item: Item, pages: Pages) -> str:
    shares = [asked.prompt.points / len(asked.form.fields) for asked in item.asked]
    unit = Fraction(math.gcd(*(s.numerator for s in shares)), math.lcm(*(s.denominator for s in shares)))
    unit = max(unit, Fraction(sum(asked.prompt.points for asked in item.asked), _MOST_MARKS))
    # A gap whose weight is not a whole number is left in the text, with its answer.
    weights = {asked: max(round(share / unit), 1) for asked, share in zip(item.asked, shares, strict=True)}

    def inputs(asked: Asked) -> str:
        return "".join(_input(field, weights[asked], pages) for field in asked.form.fields)

    return pages.question(item, inputs)


def _input(field: Field, weight: int, pages: Pages) -> str:
    if not isinstance(field, Options):
        kind = "MULTICHOICE" if isinstance(field, Menu) else "NUMERICAL" if _is_wide(field) else "SHORTANSWER"
        label = f"{pages.html(field.label, True)}: " if field.label else ""
        return f"<p>{label}{{{weight}:{kind}:{'~'.join(_answers(field))}}}</p>"
    texts = [pages.html(option, True) for option in field.options]
    listed = ""
    if any("<img" in text for text in texts):  # a gap cannot hold a file
        listed = "".join(f"<div>{text}</div>" for text in texts)
        texts = [option[:3] if option[0] == "(" else option for option in field.options]
    answers = (
        _alike(share, [_quoted(text)], field.mistakes.get(at, ""))
        for at, (text, share) in enumerate(zip(texts, field.shares, strict=True))
    )
    kind = "MULTIRESPONSE" if field.multiple else "MULTICHOICE_V"
    return f"{listed}<div>{{{weight}:{kind}:{'~'.join(answers)}}}</div>"


def _answers(field: Box | Menu | Words) -> Iterator[str]:
    """Moodle takes the first that matches, and shows the first right one as the key."""
    if isinstance(field, Menu):
        yield from (_alike(at == field.right, [_quoted(escape(text))]) for at, text in enumerate(field.options))
    elif isinstance(field, Words):
        for spellings, feedback in ((field.accepted, ""), *field.mistakes):
            yield _alike(spellings is field.accepted, [_quoted(s.replace("*", r"\*")) for s in spellings], feedback)
        yield _FILLER
    elif _is_wide(field):
        if field.key * 2 != field.low + field.high:
            yield f"={digits(field.key)}:0"
        for box, feedback in ((field, ""), *field.mistakes):
            middle, margin = (box.high + box.low) / 2, (box.high - box.low) / 2
            yield _alike(box is field, [f"{digits(middle)}:{digits(margin)}"], feedback)
    else:
        yield from (escape(_alike(right, run), quote=False) for run, right in wildcards.patterns(field) if run)
        for box, feedback in field.mistakes[:_MOST_NAMED]:
            yield _alike(0, wildcards.roughly(box), feedback)
        yield _FILLER


def _alike(share: Fraction | int, texts: Sequence[str], feedback: str = "") -> str:
    """Answers with one mark and one feedback."""
    weight = "=" if share == 1 else f"%{float(100 * share):.9g}%"
    remark = f"#{_quoted(escape(feedback, quote=False))}" if feedback else ""
    return weight + f"{remark}~{weight}".join(texts) + remark


@lru_cache(maxsize=256)  # feedback comes again in every variant
def _quoted(text: str) -> str:
    r"""Moodle looks for a gap's signs, then decodes entities once, and then takes a backslash from \} and \#."""
    return escape(re.sub(r"\\[}#]", r"\\\g<0>", text), quote=False).translate(_SPECIAL)
