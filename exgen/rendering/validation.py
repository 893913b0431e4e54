"""Whether a text comes out right in every format."""

import re
from functools import lru_cache

from exgen.rendering.errors import RenderError
from exgen.rendering.markdown import FIGURE, PIECES, Node, lift, parse, printable, restore
from exgen.rendering.typst_math import typst_math
from exgen.rendering.unicode_math import unicode_math

_FIGURES = re.compile(FIGURE, re.DOTALL)
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_TABLE = re.compile(r"^.*\|.*\n(?=.*\|)[ |:]*-[ |:-]*$(?:\n.*\S.*)*", re.MULTILINE)
_ROW = re.compile(r"^ *\|[ :-].*\| *$", re.MULTILINE)
_LONG_NUMBER = re.compile(b"111+")

# Commands that the converter knows and LaTeX, with the packages that document.tex loads, does not.
_WEB_ONLY = """
    Alpha Beta Bra Braket Chi Complex Dagger Darr Epsilon Eta Harr Iota Kappa Ket Larr Lrarr Mu Nu Omicron
    Overrightarrow Rarr Reals Rho Set Tau Uarr VDash Yleft Yright Zeta alef alefsym angl angln approxcoloncolon arcctg
    arceq arctg ascnode awint bcancel bigcupdot bigdoublevee bigdoublewedge bigsqcap botdoteq bra braket bull ch
    cirfnint clubs cnums coloncolon coloncolonapprox coloncolonequals coloncolonminus coloncolonsim colonequals
    colonminus cosec cotg ctg cth dArr darr degree diamonds dotsminusdots eqdef equalscolon equalscoloncolon erf erfc
    exist fcmp fint hArr harr hearts iddots image imageof infin intBar intbar intclockwise isin kernelcontraction ket
    lAngle lArr lBrace lang larr lightning llangle llbracket llparenthesis lrArr lrarr measeq minuscolon
    minuscoloncolon minuso natnums nequiv ngtrless ngtrsim nlessgt nlesssim notni nsubset nsupset oiiint oiint
    ointctrclockwise omicron origof overgroup overleftharpoon overparen overrightharpoon phase plim plusmn questeq
    rAngle rArr rBrace rang rarr reals rrangle rrbracket rrparenthesis rupee sect set sh simcoloncolon slashed spades
    stareq sub sube sumint supe symbf tg thetasym uArr uarr undergroup underparen utilde varointclockwise veeeq
    vertoverlay wedgeq weierp widecheck xcancel xlongequal xtofrom xtwoheadleftarrow xtwoheadrightarrow
"""
_NOT_IN_TEX = frozenset(_WEB_ONLY.split())

# LaTeX that is accepted but prints something other than its author meant, or that a TeX engine refuses.
_MATH_SLIPS = [
    (re.compile(pattern, re.DOTALL), message)
    for pattern, message in (
        (r"(?<!\\)%", r"In a formula, % hides the rest of the line. Write \%."),
        (r"(?<!\\)#", r"In a formula, write \# for #."),
        (r"(?<!\\)[\^_]\s*(\d\.?\d|[-−]\s*[\w\\]|\()", "Only one character follows ^ or _. Put the rest in braces."),
        (r"\\sqrt\s*(\d\.?\d|\()", r"Only one character follows \sqrt. Put the rest in braces."),
        (r"^(?!.*\\begin).*\\\\", r"\\ breaks a line only inside an environment, such as aligned."),
        (r"\\text\w*\{[^{}]*(?<!\\)[_^&]", r"Inside \text, write \_ and \&, and keep ^ outside."),
        (r"\\(tag|label|ref|eqref)\b", "Equations are not numbered. Name one in the text."),
        (r"\\(def|gdef|let|(re)?newcommand)\b", "A formula cannot define a command."),
    )
]
_TEXT_SLIPS = [
    (re.compile(pattern), message)
    for pattern, message in (
        (r"```figure", "This figure has no closing ```."),
        (r"\$(?!\d)", r"This $ has no partner. Math has no space just inside its $ signs; a dollar sign is \$."),
        (r"\\[A-Za-z]+|[\^_]\{", "This LaTeX is outside math. Put it between $ signs."),
        (r"\\\(.*\\\)", r"Write math between $ signs, not \( and \)."),
        (r"^[^*]*[\w)]\*[\w(].*\*", "These * would start italics. Put the product between $ signs."),
    )
]


def validate(markdown: str) -> None:
    """Raise `RenderError` if the text would fail, or come out wrong, in any format."""
    if "```figure" in markdown:
        from exgen.rendering.figures import read_figure

        for block in _FIGURES.findall(markdown):
            read_figure(block)
        markdown = _FIGURES.sub("\n\nfigure\n\n", markdown)
    # Instances of a problem differ mostly in their digits, on which nothing below depends.
    shape = _LONG_NUMBER.sub(b"11", markdown.encode(errors="replace").translate(_ONES))
    if not _is_sound(shape):
        _check(markdown)


@lru_cache(maxsize=8192)
def _is_sound(shape: bytes) -> bool:
    try:
        _check(shape.decode())
    except RenderError:
        return False
    return True


@lru_cache(maxsize=8192)
def _check_math(latex: str, display: bool) -> None:
    for pattern, message in _MATH_SLIPS:
        if pattern.search(latex):
            raise RenderError(message, latex)
    for command in re.findall(r"\\(\\|[A-Za-z]+)", latex):
        if command in _NOT_IN_TEX:
            raise RenderError(rf"\{command} is not standard LaTeX. Use the usual name, or \operatorname.", latex)
    typst_math(latex, display)
    unicode_math(latex)


def _check(markdown: str) -> None:
    for line in markdown.replace("\r\n", "\n").split("\n"):
        if printable(line) != line:
            raise RenderError(
                r'This text has a control character. In "double quotes", YAML makes one of \f or \b.', line
            )
    text, pieces = lift(markdown)
    prose = PIECES.sub(lambda match: match[0] if re.fullmatch(r"\\[A-Za-z()]", match[0]) else " ", text)
    for pattern, message in _TEXT_SLIPS:
        for line in prose.split("\n"):
            if pattern.search(line):
                raise RenderError(message, restore(line, pieces).strip())
    for piece in pieces:
        _check_math(piece.info, piece.tag == "display")
    if re.search(r"\||\]\(|\]:|    |\t", text):
        _check_structure(markdown, text, pieces)


def _check_structure(markdown: str, text: str, pieces: list[Node]) -> None:
    nodes = list(parse(markdown).walk())
    for node in nodes:
        if node.tag == "unlinked":
            raise RenderError("A link must begin with https://, and a picture must be a figure.", node.info)
        if node.tag == "listing" and "$" in node.info and not re.search("```|~~~", text):
            raise RenderError("Text indented by four spaces is printed as code. Indent it less.", node.info)
    # The parser drops a row's extra cells, and prints a table whose header does not fit as a paragraph.
    tables = _TABLE.findall(text)
    for table in tables:
        rows = table.strip().split("\n")
        widths = [len(re.findall(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))) for row in rows]
        for row, width in zip(rows, widths, strict=True):
            if width != widths[0]:
                message = f"This row has {width + 1} cells, and its table's header has {widths[0] + 1}."
                raise RenderError(message + " A blank line ends a table.", restore(row, pieces).strip())
    if re.search("```|~~~", text):
        return
    if len(tables) > sum(node.tag == "table" for node in nodes):
        raise RenderError("This table needs a blank line before it.", restore(tables[0], pieces))
    if stray := _ROW.search(_TABLE.sub("", text)):
        message = "This row is in no table. A table has a header, a line such as |-|-| and no blank lines."
        raise RenderError(message, restore(stray[0], pieces).strip())
