"""Moodle XML: a cloze question for the parts that Moodle can mark, and an essay question for each of the rest."""

import math
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import Any

from exgen.lms.exports import stack
from exgen.lms.exports.forms import Box, Field, Form, Menu, Options, Words, digits, form_of
from exgen.lms.exports.pages import Pages
from exgen.lms.exports.quiz import Asked, Item, make_quiz
from exgen.lms.exports.request import Export, Request
from graders import Kind

_NOTES = (
    "Add one random question from each category to a quiz, and give it the points in the category's name.",
    "Set attempts, dates and review options on the quiz. Its general feedback is the solution: hide it until the end.",
    "Moodle reads only the start of a fraction or a formula, so 3/4 counts as 3. Each question asks for a decimal.",
)
_FOLDER = "@@PLUGINFILE@@/"
_GAP = re.compile(r"\{(?=#\d|\d*:[A-Z])")
_SPECIAL = {ord(sign): f"&#{ord(sign)};" for sign in "{}~#\\"}
_MOST_MARKS = 10_000  # Moodle stores a question's mark with five digits before the point
_ANY = "\0"  # stands for Moodle's wildcard, *


def export(request: Request) -> Export:
    quiz = make_quiz(request, "Moodle", _form)
    pages = Pages(quiz, _FOLDER, guard=lambda html: _GAP.sub("&#123;", html))
    content = pages.render("moodle.xml", groups=quiz.groups, cloze=lambda item: _cloze(item, pages), encode=b64encode)
    made = quiz.exported(content.encode(), _NOTES)
    if not (formulas := stack.formula_groups(quiz)):
        return made
    stack_pages = Pages(quiz, _FOLDER, guard=stack.guard)
    beside = stack_pages.render("stack.xml", groups=formulas, checks=stack.checks, encode=b64encode)
    covered = {(item.instance.problem.id, item.asked[0].prompt.name) for group in formulas for item in group.items}
    parts = tuple(
        replace(fate, marked_by="STACK", notes=("by hand without the STACK file", *fate.notes[1:]))
        if (fate.problem, fate.part) in covered
        else fate
        for fate in quiz.parts
    )
    note = "If Moodle has STACK, import the .stack file too, and draw from its categories in place of their namesakes."
    return replace(made, parts=parts, notes=(*made.notes, note), beside=((".stack", beside.encode()),))


def _form(key: Kind[Any]) -> Form:
    """Moodle's numerical gap ignores whatever follows a number, and takes 1/2 or 1-p for 1.

    Fractions and powers that students type mostly start with one digit, so such a whole key is matched as text.
    """
    form = form_of(key)
    fields = tuple(
        _as_text(each) if isinstance(each, Box) and each.whole and abs(each.key) < 10 else each for each in form.fields
    )
    if any(isinstance(each, Box) and each.low <= 1 <= each.high for each in fields):
        return replace(
            form, fields=fields, notes=(*form.notes, "1/2 counts as 1, which is near enough to pass"), lax=True
        )
    return replace(form, fields=fields)


def _as_text(box: Box) -> Words:
    key = int(box.key)
    accepted = dict.fromkeys((str(key), f"{key:+}", *(f"{key}.{'0' * zeros}" for zeros in range(4))))
    return Words(tuple(accepted), box.label, tuple(((_start(wrong),), feedback) for wrong, feedback in box.mistakes))


def _start(mistake: Box) -> str:
    """A whole number in full, and of any other the digits by which it is known."""
    if mistake.low == mistake.high:
        return str(mistake.key)
    whole, _, places = digits(mistake.key).partition(".")
    return f"{whole}.{(places or '0')[0] * (mistake.high - mistake.low < 1)}{_ANY}"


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
        kind = {Box: "NUMERICAL", Menu: "MULTICHOICE", Words: "SHORTANSWER"}[type(field)]
        label = f"{pages.html(field.label, True)}: " if field.label else ""
        return f"<p>{label}{{{weight}:{kind}:{'~'.join(_answers(field))}}}</p>"
    texts = [pages.html(option, True) for option in field.options]
    listed = ""
    if any("<img" in text for text in texts):  # a gap cannot hold a file
        listed = "".join(f"<div>{text}</div>" for text in texts)
        texts = [option[:3] if option[0] == "(" else option for option in field.options]
    answers = (
        _answer(share, _quoted(text), field.mistakes.get(at, ""))
        for at, (text, share) in enumerate(zip(texts, field.shares, strict=True))
    )
    kind = "MULTIRESPONSE" if field.multiple else "MULTICHOICE_V"
    return f"{listed}<div>{{{weight}:{kind}:{'~'.join(answers)}}}</div>"


def _answers(field: Box | Menu | Words) -> Iterator[str]:
    """Moodle takes the first that matches, and shows the first right one as the key."""
    if isinstance(field, Menu):
        yield from (_answer(at == field.right, _quoted(escape(text))) for at, text in enumerate(field.options))
    elif isinstance(field, Box):
        if field.key * 2 != field.low + field.high:
            yield f"={digits(field.key)}:0"
        for box, feedback in ((field, ""), *field.mistakes):
            middle, margin = (box.high + box.low) / 2, (box.high - box.low) / 2
            yield _answer(box is field, f"{digits(middle)}:{digits(margin)}", feedback)
    else:
        for spellings, feedback in ((field.accepted, ""), *field.mistakes):
            for text in spellings:
                pattern = text.replace("*", r"\*").replace(_ANY, "*")
                yield _answer(spellings is field.accepted, _quoted(pattern), feedback)


def _answer(share: Fraction | int, text: str, feedback: str = "") -> str:
    weight = "=" if share == 1 else f"%{float(100 * share):.9g}%"
    return weight + text + (f"#{_quoted(escape(feedback, quote=False))}" if feedback else "")


@lru_cache(maxsize=256)  # feedback comes again in every variant
def _quoted(text: str) -> str:
    r"""Moodle looks for a gap's signs, then decodes entities once, and then takes a backslash from \} and \#."""
    return escape(re.sub(r"\\[}#]", r"\\\g<0>", text), quote=False).translate(_SPECIAL)
