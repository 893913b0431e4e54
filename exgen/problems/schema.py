"""The JSON Schema of a problem file, as an editor's YAML reader sees one."""

from typing import Any

from exgen.problems.options import own_options
from exgen.problems.spec import ProblemSpec
from graders import KINDS


def json_schema() -> dict[str, Any]:
    schema = ProblemSpec.model_json_schema()
    part = schema["$defs"]["PartSpec"]
    fields = part["properties"]
    fields["points"] = {"type": "string", "description": fields["points"]["description"]}
    # A bank may add kinds, so the built-in ones are offered and not imposed.
    fields["kind"]["examples"] = list(KINDS)
    part["allOf"] = [
        {
            "if": {"properties": {"kind": {"const": name}}, "required": [] if name == "number" else ["kind"]},
            "then": {
                "properties": {option: {"description": f"An option of `{name}`."} for option in own_options(kind)},
                "propertyNames": {"enum": [*fields, *own_options(kind)]},
            },
        }
        for name, kind in KINDS.items()
    ]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_any_scalar(schema)}


def _any_scalar(schema: Any) -> Any:
    """Where exgen reads text, an editor may see a number or a truth value."""
    if isinstance(schema, list):
        return list(map(_any_scalar, schema))
    if not isinstance(schema, dict):
        return schema
    widened = {"type": ["string", "number", "boolean"]} if schema.get("type") == "string" else {}
    return {key: _any_scalar(value) for key, value in schema.items()} | widened
