r"""Markdown as LaTeX. It calls `\fitted` and `\foreign`, which templates/document.tex defines."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from exgen.rendering import mathml
from exgen.rendering.fonts import font_for
from exgen.rendering.markdown import Node, has_row_headers, parse, printable, run_in

if TYPE_CHECKING:
    from exgen.rendering.figures import Figure

_SYMBOLS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau
    upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega le ge ne approx equiv sim ll gg
    propto in notin subset subseteq supset supseteq cup cap setminus emptyset land lor lnot oplus forall exists infty
    pm times div cdot ast circ mid sum prod int partial nabla to gets mapsto Rightarrow Leftrightarrow top bot ell
    lceil rceil lfloor rfloor langle rangle cdots mathbb{R} mathbb{N} mathbb{Z} mathbb{Q} mathbb{E}
"""
_TEXT = str.maketrans(
    {c: "\\" + c for c in "#$%&_{}"}
    | {c: f"{{{c}}}" for c in "[]*"}  # which `\\` and `\item` would read as theirs
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\textasciigrave{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "\u200b": r"\allowbreak{}", "\n": " ", "\ufffd": "?"}
)
# What the main font lacks, and runs of it.
_OUTSIDE = "[^\x00-\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2020\u2022\u2026\u20ac]"
_FOREIGN = re.compile(f"{_OUTSIDE}+(?: +{_OUTSIDE}+)*")
_SCRIPT_TAGS = {"tami": "taml", "guja": "gujr", "gurm": "guru", "kann": "knda", "mala": "mlym", "oriy": "orya"}
_SCRIPT_TAGS |= {"khme": "khmr", "myan": "mymr", "tibe": "tibt", "syri": "syrc"}
_COMMANDS = {"emphasis": "emph", "strong": "textbf", "heading": "subsubsection*"}


@cache
def _symbols() -> dict[int, str]:
    """Mathematical characters as commands, which every engine has in its math fonts."""
    commands = {mathml.text_of(mathml.tree(f"\\{name}", False)): f"\\{name}" for name in _SYMBOLS.split()}
    commands |= {"−": "-", "√": r"\surd", "′": "'"}
    for sign, small in (("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"), ("_", "₀₁₂₃₄₅₆₇₈₉₊₋ₙ")):
        commands |= {c: f"{{}}{sign}{plain}" for c, plain in zip(small, "0123456789+-n", strict=True)}
    return {ord(c): rf"\ensuremath{{{command}}}" for c, command in commands.items() if len(c) == 1}


def _foreign(run: re.Match[str]) -> str:
    calls = []
    for font, words in groupby(run[0].split(), lambda word: font_for(word[0])):
        text = " ".join(words)
        direction = r"[\textdir TRT]" if unicodedata.bidirectional(text[0]) in ("R", "AL") else ""
        script = unicodedata.name(text[0], "dflt")[:4].lower()  # its OpenType tag, without which letters do not join
        calls.append(rf"\foreign{direction}{{{font}}}{{{_SCRIPT_TAGS.get(script, script).strip()}}}{{{text}}}")
    return " ".join(calls) or " "


def _portable(text: str) -> str:
    return text if text.isascii() else _FOREIGN.sub(_foreign, text.translate(_symbols()))


def escape(text: str) -> str:
    return _portable(unicodedata.normalize("NFC", printable(text)).translate(_TEXT).replace("--", "-{}-"))


def _formula(latex: str) -> str:
    # TeX takes an operator's name as a subscript only in braces, and no blank line inside a formula.
    braced = re.sub(r"(?<!\\)([_^])\s*(\\(?:max|min|sup|inf))(?![A-Za-z])", r"\1{\2}", mathml.nestable(latex))
    return _portable(" ".join(braced.split()))


def to_latex(markdown: str, attach: Callable[["Figure"], str], inline: bool = False) -> str:
    """`attach` stores a figure as a PDF and returns its path."""

    def write(node: Node) -> str:
        match node.tag:
            case "text":
                return re.sub(r'(^|(?<=[\s(]))"(?=\S)', "“", escape(node.info)).replace('"', "”")
            case "math":
                return f"${_formula(node.info) or '{}'}$"
            case "display":
                return f"\n\\[ \\fitted{{$\\displaystyle {_formula(node.info)}$}} \\]\n"
            case "code":
                return rf"\texttt{{{escape(node.info)}}}"
            case "listing":
                lines = (rf"\mbox{{{escape(line.replace(' ', chr(0xA0)))}}}" for line in node.info.split("\n"))
                return _environment("quote", r"\ttfamily " + "\\\\\n".join(lines))
            case "hardbreak":
                return "\\newline\n"
            case "rule":
                return r"\noindent\hrulefill"
            case "figure":
                caption = rf"\\* {{\small {escape(node.figure.caption)}}}" if node.figure.caption else ""
                return _environment("center", rf"\fitted{{\includegraphics{{{attach(node.figure)}}}}}{caption}")
            case "list":
                items = (
                    rf"\item{'' if node.info is None else f'[{number}.]'} {write(item)}"
                    for number, item in enumerate(node.children, node.info or 0)
                )
                return _environment("itemize", "\n".join(items))
            case "table":
                head, *body = (" & ".join(map(write, row.children)) + r" \\" for row in node.children)
                first, *rest = (side[0] for side in node.info)
                columns = "{" + first + "|" * has_row_headers(node) + "".join(rest) + "}"
                rows = "\n".join([r"\hline", head, r"\hline", *body, r"\hline"])
                return _environment("center", rf"\fitted{{{_environment('tabular', rows, columns)}}}")
        inner = ("\n\n" if node.tag in ("document", "item", "quote") else "").join(map(write, node.children))
        if node.tag == "link":
            return rf"{inner} (\texttt{{{escape(node.info)}}})"
        if node.tag == "quote":
            return _environment("quote", inner)
        return rf"\{_COMMANDS[node.tag]}{{{inner}}}" if node.tag in _COMMANDS else inner

    document = parse(markdown)
    return re.sub(r"\n (?=\S)", "\n", write(run_in(document) if inline else document)).replace("\\]\n\n\\[", "\\]\n\\[")


def _environment(name: str, body: str, argument: str = "") -> str:
    return f"\\begin{{{name}}}{argument}\n{body}\n\\end{{{name}}}"
