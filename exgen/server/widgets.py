"""Between an answer's text and the controls of its form. Only text is marked and stored, whatever built it."""

from collections import defaultdict
from contextlib import suppress
from itertools import chain

from starlette.datastructures import FormData

from exgen.problems.shown import Prompt
from exgen.rendering.errors import RenderError
from exgen.rendering.figures import NumberLine, Points, figures_in
from exgen.rendering.mathml import mathml
from graders.errors import Unreadable
from graders.kinds.splitting import between_commas, row_texts
from graders.printer import latex
from graders.reading import read_answer

_FORMULAS = ("integer", "number", "probability", "expression")


def typed_in(fields: FormData, label: str) -> tuple[str, str]:
    """The answer that a form holds for a part, and what stops it from being sent, if anything does.

    The fields alone decide this, so a page from before an edit of the assignment still means what it showed.
    """

    def each(name: str) -> list[str]:
        return [str(value) for value in fields.getlist(name)]

    # The first cell of a row is named apart, and each label's buttons follow an empty field of their name.
    own = [(name.partition(":")[2], str(value)) for name, value in fields.multi_items() if name.startswith(f"{label}:")]
    cells = [(name, " ".join(value.split())) for name, value in own if name in ("row", "cell")]
    signs = {name: value for name, value in own if name.startswith("sign-")}
    pieces = [*(value for _, value in cells), *signs.values()]
    if cells:
        text = "".join(("\n" if name == "row" else "\t") + value for name, value in cells)[1:]
    else:
        text = " ".join(sign or "?" for sign in signs.values()) or ", ".join(each(label)).replace("\r\n", "\n")
    if pieces and not any(pieces):
        text = ""
    if none := each(f"{label}:none"):
        return (text, "Give an answer or say that there is none, but not both.") if text.strip() else (none[0], "")
    if text and not all(pieces):
        return text, "Fill in every cell." if cells else "Give every one a label."
    return text, ""


def draft_in(fields: FormData, draft: str, label: str) -> str:
    """What the form held for the part that `draft` names, whose label may have changed since."""
    labels = fields.getlist(f"draft-{draft}")
    return typed_in(fields, label if label in labels else str(labels[0]))[0] if labels else ""


def texts_in(fields: FormData | None) -> dict[str, str]:
    """All that a person typed into a form: a student's answers by label, and the staff's own words."""
    if not fields:
        return {}
    controls = defaultdict(list)  # by label, so that a stranger's huge form takes one pass
    for name, value in fields.multi_items():
        controls[name.partition(":")[0]].append((name, value))
    labels = dict.fromkeys(str(label) for name, label in fields.multi_items() if name.startswith("draft-"))
    texts = {label: typed_in(FormData(controls[label]), label)[0] for label in labels}
    texts |= {name.title(): str(fields.get(name, "")) for name in ("points", "text", "feedback", "note")}
    return {name: text for name, text in texts.items() if text.strip()}


def cells_of(text: str, rows: int, columns: int) -> list[list[str]]:
    """A table as it was typed into the grid, or as it reads back. Any other spelling leaves the grid empty."""
    cells = [row.split("\t") for row in text.split("\n")]
    if [len(row) for row in cells] != [columns] * rows:
        with suppress(Unreadable):
            cells = [between_commas(row) for row in row_texts(text)]
    return cells if [len(row) for row in cells] == [columns] * rows else [[""] * columns] * rows


def labelled_figure(prompt: Prompt, statement: str) -> Points | NumberLine | None:
    """The picture of just as many bare points as the part asks labels for."""
    figures = chain(figures_in(prompt.text), figures_in(statement))
    bare = (each for each in figures if isinstance(each, Points | NumberLine) and not each.labels)
    return next((each for each in bare if len(each.points) == prompt.layout["count"]), None)


def typeset_reading(reading: str, prompt: Prompt) -> str:
    """How a formula was read, as MathML. It is empty where that would add nothing to the text."""
    if prompt.kind not in _FORMULAS:
        return ""
    reads = prompt.layout.get("reads", {})
    try:
        formula = latex(read_answer(reading, tuple(reads.get("variables", ())), reads.get("log", "e")))
        return "" if formula == reading else mathml(rf"\displaystyle {formula}", False)
    except (Unreadable, RenderError):
        return ""
