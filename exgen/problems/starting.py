"""The files of a new problem."""

import json
import re
from importlib.resources import files
from pathlib import Path

from exgen.errors import ExgenError
from exgen.problems.problem import load_problem
from exgen.problems.schema import json_schema

SCHEMA = "problem.schema.json"
POINTER = "# yaml-language-server: $schema="


def start_problem(folder: Path, id: str, model: Path | None = None) -> list[Path]:
    """Write a short working problem, or a copy of `model`, beside the schema that it points to."""
    if model:
        original = load_problem(model)
        own = {model.name: f"{id}.yaml", f"{original.id}.py": f"{id}.py"}
        texts = {own.get(name, name): text for name, text in original.files.items()}
    else:
        texts = {f"{id}.yaml": (files("exgen.templates") / "problem.yaml").read_text("utf-8")}
    body = re.sub(rf"\A{re.escape(POINTER)}.*\n", "", texts[f"{id}.yaml"])
    texts[f"{id}.yaml"] = f"{POINTER}{SCHEMA}\n{body}"
    for name, text in texts.items():
        if (path := folder / name).exists() and (path.stem == id or path.read_text("utf-8") != text):
            raise ExgenError(f"{path} already exists. Choose another id or folder.")
    folder.mkdir(parents=True, exist_ok=True)
    texts[SCHEMA] = json.dumps(json_schema(), indent=1) + "\n"
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    return [folder / name for name in texts]
