"""Pydantic's complaints about a file, in its author's words."""

from collections.abc import Collection, Iterable
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from exgen.suggesting import likeliest, suggest

BLOCK = "write `|` after the colon and indent the text on the next line"
SHAPES = {
    "string_type": "text",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "tuple_type": "a list, such as [a, b]",
    "list_type": "a list, such as [a, b]",
    "dict_type": "fields written `name: value`",
    "model_type": "fields written `name: value`",
}


def foremost(error: ValidationError) -> ErrorDetails:
    # A misspelt field also shows up as a missing one, and of a union's members the one that got furthest is meant.
    return min(error.errors(), key=lambda e: (e["type"] != "extra_forbidden", -len(e["loc"]), _is_shape(e)))


def _is_shape(error: ErrorDetails) -> bool:
    return error["type"] in SHAPES


def explain(error: ErrorDetails, model: type[BaseModel], written: Collection[str | int]) -> str:
    """`written` has the names of the fields that the file has, at any depth."""
    steps = error["loc"]
    name = next((step for step in reversed(steps) if isinstance(step, str) and step in written), "")
    if error["type"] == "missing":
        if not isinstance(steps[-1], str):
            return f"`{name}` needs more values."
        fields = _fields(model, steps[:-1])
        others = [key for key in error["input"] if key not in fields and likeliest(key, [steps[-1]])]
        return f"`{steps[-1]}` is missing." + "".join(f" Rename `{key}`?" for key in others[:1])
    if error["type"] == "extra_forbidden":
        return unknown_field(name, _fields(model, steps[:-1]))
    if error["type"] == "string_type" and isinstance(error["input"], dict):
        return f"YAML misreads text that holds `: `. Put it in single quotes, or {BLOCK}."
    if error["type"] in ("dict_type", "model_type") and isinstance(error["input"], list):
        return f"{misfit(name, error)}, with no dashes or [ ]."
    if error["type"] == "model_type":
        return f"{misfit(name, error)}. Its fields are: {', '.join(_fields(model, steps))}."
    return f"{misfit(name, error)}."


def misfit(name: str, error: ErrorDetails) -> str:
    """Why a value does not suit its field, as an unfinished sentence."""
    if _is_shape(error):
        return f"`{name}` should be {SHAPES[error['type']]}"
    message = error["msg"].removeprefix("Value error, ").rstrip(".")
    return f"`{name}`: {message}" if name else message


def _fields(model: type[BaseModel], steps: Iterable[str | int]) -> list[str]:
    """The field names of the model found at these steps."""
    for step in steps:
        types = [model.model_fields[step].annotation] if isinstance(step, str) and step in model.model_fields else []
        while types:
            found = types.pop()
            if isinstance(found, type) and issubclass(found, BaseModel):
                model = found
                break
            types.extend(get_args(found))
    return [field.alias or name for name, field in model.model_fields.items()]


def unknown_field(name: str, known: Iterable[str], complaint: str = "unknown field") -> str:
    if not name.replace("_", "").replace("-", "").isalnum():
        return f"inside {{ }} a comma ends a value, which leaves `{name}` over. Put the value in single quotes."
    return f"{complaint} `{name}`. {suggest(name, known)}".strip()
