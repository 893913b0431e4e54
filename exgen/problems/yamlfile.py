"""YAML into a Pydantic model, with every error at its line.

Scalars stay text until the model says what they are, so `no`, `010` and `0.1` survive.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from exgen.errors import FileError
from exgen.problems.misfits import BLOCK, explain, foremost

Model = TypeVar("Model", bound=BaseModel)
Address = tuple[str | int, ...]

MOST_VALUES = 100_000  # aliases can make a short file expand without end
DEEPEST = 50


class Quoted(str):
    """A scalar that its author quoted, so it is text even where it looks like a number."""


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    line: int
    block: bool = False  # a `|` text, whose lines are the file's own

    def error(self, message: str, offset: int = 0) -> FileError:
        return FileError(self.file, self.line + offset * self.block, message)


@dataclass(frozen=True, slots=True)
class Lines:
    places: Mapping[Address, Place]

    def at(self, *address: str | int) -> Place:
        """Where a value stands, or the nearest one that encloses it."""
        found: Address = ()
        for step in address:  # Pydantic puts the names of a union's members among the steps
            if (*found, step) in self.places:
                found = (*found, step)
        return self.places[found]


def read_yaml(text: str, file: str, model: type[Model]) -> tuple[Model, Lines]:
    data, lines = read_plain(text, file)
    if not isinstance(data, dict):
        raise lines.at().error("this file should be a list of fields, each written `name: value`.")
    try:
        return model.model_validate(data), lines
    except ValidationError as error:
        first, written = foremost(error), {step for address in lines.places for step in address}
        raise lines.at(*first["loc"]).error(explain(first, model, written)) from None


def read_plain(text: str, file: str) -> tuple[Any, Lines]:
    """Dictionaries, lists and text, and where each stands."""
    # Text pasted from a web page has no-break spaces where YAML needs plain ones, and may have its code fence.
    text = re.sub(r"(?m)^[ \xa0-]+|:\xa0", lambda found: found[0].replace("\xa0", " "), text)
    text = re.sub(r"(?m)^```\w*$", "", text)
    source = text.split("\n")
    places: dict[Address, Place] = {}
    seen = count()

    def build(node: yaml.Node, address: Address, line: int) -> Any:
        place = places[address] = Place(file, line)
        if next(seen) > MOST_VALUES or len(address) > DEEPEST:
            raise place.error(f"the limit is {MOST_VALUES:,} values, nested {DEEPEST} deep.")
        if node.tag.startswith("!"):
            raise place.error("YAML drops a word that starts with `!`. Put the text in single quotes.")
        if isinstance(node, yaml.ScalarNode):
            first = node.start_mark.line + 1 + (node.style in ("|", ">"))
            places[address] = Place(file, first, node.style == "|")
            return _scalar(node, source, places[address])
        if isinstance(node, yaml.SequenceNode):
            return [build(item, (*address, i), item.start_mark.line + 1) for i, item in enumerate(node.value)]
        fields = {}
        for key, value in node.value:
            here = Place(file, key.start_mark.line + 1)
            if not isinstance(key, yaml.ScalarNode):
                raise here.error("YAML misreads text that starts with `{{`. Put it in single quotes.")
            if key.value in fields:
                raise here.error(f"`{key.value}` is given twice. Remove or rename one.")
            fields[key.value] = build(value, (*address, key.value), here.line)
        return fields

    if re.search(r"(?:[\[{]\s*){200}|(?:- ){200}", text):  # the C parser recurses
        raise FileError(file, 1, f"the limit for nesting is {DEEPEST} deep.")
    try:
        root = yaml.compose(text, Loader=yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, source, file) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise FileError(file, line, "this line holds a control character. Save the file as plain text.") from None
    if root is None:
        raise FileError(file, 1, "the file is empty.")
    return build(root, (), root.start_mark.line + 1), Lines(places)


def _scalar(node: yaml.ScalarNode, source: list[str], place: Place) -> str:
    start, end = node.start_mark, node.end_mark
    if node.style == '"' and re.search(r"(?<!\\)(\\\\)*\\[abefnrtvLNP_][A-Za-z]", source[start.line][start.column :]):
        raise place.error("in double quotes YAML swallows a backslash, as in \\frac. Use single quotes.")
    if not node.style and end.line < len(source) and re.match(r" #[^\s#]", source[end.line][end.column :]):
        raise place.error(
            "YAML drops everything after ` #`. Quote the text, or put a space after # if it is a comment."
        )
    return Quoted(node.value) if node.style else str(node.value)


def _syntax_error(error: yaml.MarkedYAMLError, source: list[str], file: str) -> FileError:
    unclosed = error.context_mark and any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    mark = error.context_mark if unclosed else error.problem_mark
    number = min(mark.line, len(source) - 1) if mark else 0
    line, problem = source[number], error.problem or ""
    if re.match(r" *\t", line):
        fix = "indent with ordinary spaces, not tabs"
    elif "escape" in problem or "hexdecimal" in problem:
        fix = "in double quotes YAML swallows a backslash. Use single quotes"
    elif re.search(r"(^\s*-|:)\s+(\{\{|\{%|[*&@`%|])", line) and "flow" not in (error.context or ""):
        fix = f"YAML misreads text that starts with this character. Put it in single quotes, or {BLOCK}"
    elif "mapping values" in problem and line.count(": ") > 1:
        fix = f"YAML misreads text that holds `: `. Put it in single quotes, or {BLOCK}"
    elif unclosed:
        fix = f"this is not valid YAML ({problem}). Close the bracket or quote, and quote text that holds , : [ or {{"
    else:
        fix = f"this is not valid YAML ({problem}). Check the indentation and the quotes"
    return FileError(file, number + 1, fix + ".")
