"""The files that the server gives out."""

from typing import Literal
from urllib.parse import quote

from fastapi import Response

from exgen.course.sheets import Sheet
from exgen.rendering.labels import show_points
from exgen.server.access import Refusal
from exgen.server.coursework import work_on
from exgen.server.site import Site
from exgen.server.tokens import Who

Format = Literal["pdf", "html", "markdown", "text"]
_TYPES = {"pdf": "application/pdf", "html": "text/html", "markdown": "text/markdown", "text": "text/plain"}


def attachment(content: bytes | str, media_type: str, name: str, **headers: str) -> Response:
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, media_type=media_type, headers=disposition | headers)


def sheet_file(site: Site, who: Who, name: str, format: Format) -> Response:
    from exgen.course.printing import printable, printer_for
    from exgen.rendering.fonts import MissingGlyph

    sheet = work_on(site, who, name).sheet
    if format == "text":
        content, suffix = _as_text(sheet).encode(), ".txt"
    else:
        printer = printer_for(site.course, format)
        try:
            content, suffix = printer.render("sheet", printable(site.course, sheet, who.name)), printer.suffix
        except MissingGlyph as error:
            site.warn(str(error))
            raise Refusal(422, "no-font", "The server lacks a font that this PDF needs. Use the HTML sheet.") from None
    return attachment(content, _TYPES[format], sheet.assignment + suffix, **{"Exgen-Sheet": sheet.code})


def answers_file(site: Site, who: Who, name: str) -> Response:
    from exgen.course.printing import answers_text

    sheet = work_on(site, who, name).sheet
    return attachment(
        answers_text(sheet), "text/plain", f"{sheet.assignment}.answers.txt", **{"Exgen-Sheet": sheet.code}
    )


def _as_text(sheet: Sheet) -> str:
    from exgen.rendering import part_text, to_text

    blocks = [f"{sheet.title} (sheet {sheet.code})", to_text(sheet.instructions, 100)]
    for problem in sheet.problems:
        question = problem.question
        blocks += [
            f"{problem.number}. {question.title} [{show_points(problem.points)}]",
            to_text(question.statement, 100),
        ]
        for label, part in zip(problem.labels, question.parts, strict=True):
            blocks.append(part_text(label, part.text, part.options, f"({part.expects})"))
    return "\n\n".join(filter(None, blocks)) + "\n"
