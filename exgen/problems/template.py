"""A problem's text: sandboxed Jinja that computes exactly and lives with LaTeX's braces."""

import operator
import re
import traceback
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from exgen.errors import FileError
from exgen.problems.filters import FILTERS, FUNCTIONS, written
from exgen.problems.rules import Values, pick
from exgen.problems.typeset import Style, typeset
from exgen.problems.values import DECIMALS, decimal
from exgen.problems.yamlfile import Place
from exgen.suggesting import suggest
from graders import BadKey, evaluate, names_in

BRACE = "\x04"  # stands in for a LaTeX brace that touches one of Jinja's
TAG_LINE = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*?)(-?%\})[ \t]*\n", re.MULTILINE)
CALC = 'For a formula in the students\' notation write {{ calc("...") }}.'
CLASH = "If these braces are LaTeX's, put a space between them: `{ {` or `{ %`."


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"/", "**"})

    def call_binop(self, context: Context, symbol: str, left: Any, right: Any) -> Any:
        if symbol == "**":
            return evaluate("a^b", {"a": left, "b": right})
        return operator.truediv(Fraction(left) if isinstance(left, int) else left, right)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A record's field may be called `items` or `values`.
        return obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)


SANDBOX = Sandbox(
    undefined=jinja2.StrictUndefined,
    finalize=written,
    optimized=False,
    comment_start_string="\x05",  # `{#A}` is a set's size, not a comment
)
SANDBOX.filters |= FILTERS | {"exact": lambda text: decimal(Fraction(text))}
SANDBOX.globals = {**FUNCTIONS, "namespace": jinja2.utils.Namespace, "dict": dict}


class Exact(NodeTransformer):
    """Make 0.1 exact, and hand `calc` the values that its formula names."""

    def __init__(self, known: Collection[str], place: Place) -> None:
        self.known, self.place = known, place

    def visit_Const(self, node: nodes.Const) -> nodes.Node:
        if not isinstance(node.value, float):
            return node
        return nodes.Filter(nodes.Const(repr(node.value)), "exact", [], [], None, None, lineno=node.lineno)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        self.generic_visit(node)
        if isinstance(node.node, nodes.Name) and node.node.name == "calc":
            if len(node.args) != 1 or not isinstance(node.args[0], nodes.Const):
                raise self.place.error('give `calc` one formula in quotes, as in calc("ln(n)").', node.lineno - 1)
            try:
                names = sorted(names_in(node.args[0].value, self.known))
            except BadKey as error:
                raise self.place.error(f"`{node.args[0].value}` cannot be read: {error}", node.lineno - 1) from None
            pairs = [nodes.Pair(nodes.Const(name), nodes.Name(name, "load")) for name in names]
            node.args.append(nodes.Dict(pairs, lineno=node.lineno))
        return node


@dataclass(frozen=True, eq=False)
class Template:
    """Compiled when first used, since marking an answer needs little of a problem's text."""

    source: str
    place: Place
    known: frozenset[str]
    withheld: frozenset[str] = frozenset()  # names that exist, but would give something away here
    style: Style = "markdown"

    @property
    def names(self) -> frozenset[str]:
        """The values that it reads."""
        return self._compiled[1]

    def __call__(self, values: Values) -> str:
        return self.finish(self.output(values)) if self._compiled[0] else self.source.strip()

    def finish(self, output: str) -> str:
        return typeset(output, self.style).strip()

    def output(self, values: Values) -> str:
        """The text with its values still marked."""
        compiled, names = self._compiled
        if compiled is None:
            return self.source
        context = compiled.new_context({**SANDBOX.globals, **pick(values, (*names, DECIMALS))}, shared=True)
        try:
            return "".join(compiled.root_render_func(context)).replace(BRACE, "{")
        except Exception as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == "<template>"]
            line = compiled.get_corresponding_lineno(lines[-1]) if lines else 1
            raise self.place.error(f"this text cannot be filled in: {error}.", line - 1) from None

    def error_at(self, fragment: str, message: str) -> FileError:
        """An error about some of the rendered text, at the source line most like it."""
        from difflib import SequenceMatcher

        def likeness(line: str) -> int:
            matcher = SequenceMatcher(None, line, fragment[:300], autojunk=False)
            return sum(block.size**2 for block in matcher.get_matching_blocks())

        lines = self.source.split("\n")
        return self.place.error(message, lines.index(max(lines, key=likeness)))

    @cached_property
    def _compiled(self) -> tuple[jinja2.Template | None, frozenset[str]]:
        if "{{" not in self.source and "{%" not in self.source:
            return None, frozenset()
        source = re.sub(r"\{(?=\{[{%])", BRACE, self.source)
        if clash := re.search(r"(?<!\\)\\\{\{", source):
            offset = source.count("\n", 0, clash.start())
            raise self.place.error(r"`\{{` is ambiguous. For a set, write `\{ {{ value }} \}`.", offset)
        try:
            # A line that holds only a tag vanishes. Its line break moves inside the tag, to keep the line numbers.
            tree = SANDBOX.parse(TAG_LINE.sub("\\1\n\\2", source))
            own = {node.name for node in tree.find_all(nodes.Name) if node.ctx != "load"}
            own |= {node.name for node in tree.find_all(nodes.Macro)}
            Exact(self.known | self.withheld | own, self.place).visit(tree)
            tree.set_environment(SANDBOX)
            return SANDBOX.from_string(tree), self._names(tree, own)
        except jinja2.TemplateSyntaxError as error:
            raise self.place.error(_advice((error.message or "").rstrip(".")), error.lineno - 1) from None

    def _names(self, tree: nodes.Template, own: set[str]) -> frozenset[str]:
        """Every name is checked now, so a misspelling in a rare branch is found at once."""
        used = {node.name: node for node in reversed(list(tree.find_all(nodes.Name)))}
        for name, node in used.items():
            if name in self.known or name in own or name in SANDBOX.globals or name in ("loop", "caller"):
                continue
            if name in self.withheld:
                raise self.place.error(
                    f"`{name}` is a key or is hidden, so only the solution may show it.", node.lineno - 1
                )
            if any(call.node is node for call in tree.find_all(nodes.Call)):
                advice = f"text has no function `{name}`, only {', '.join(FUNCTIONS)}. {CALC}"
            else:
                advice = f"unknown name `{name}`. {suggest(name, sorted(self.known))}".strip()
            raise self.place.error(advice, node.lineno - 1)
        return self.known.intersection(used)


def _advice(complaint: str) -> str:
    """Jinja's complaint about a text, with the likely fix."""
    if unknown := re.match(r"No filter named '(\w+)'", complaint):
        return f"unknown filter `{unknown[1]}`. {suggest(unknown[1], FILTERS)}"
    if complaint.startswith("unexpected char '^'"):
        return f"inside {{{{ }}}} a power is `**`. {CALC}"
    if complaint.startswith("unexpected char") and not complaint.isascii():
        return f"inside {{{{ }}}} retype {complaint.split()[2]} with the keyboard's plain signs and quotes."
    if "end of template" in complaint and "looking for" in complaint:
        return f"{complaint}."
    complaint = re.sub(r" at \d+$", "", complaint)  # a position in the whole text helps nobody
    return f"{complaint}. A value ends with `}}}}`. {CLASH}"
