"""A problem file, read and checked as far as it can be without drawing any numbers."""

import hashlib
import json
import re
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from exgen.errors import ExgenError
from exgen.problems.files import read_text
from exgen.problems.params import Param, param
from exgen.problems.parts import Part, part
from exgen.problems.rules import Code, Rule, formula, run_code
from exgen.problems.spec import ProblemSpec
from exgen.problems.template import Template
from exgen.problems.yamlfile import Lines, read_yaml

RESERVED = {"and", "or", "not", "if", "else", "in", "is", "true", "false", "none", "rng", "trials", "loop", "self"}
ROUNDS = re.compile("ceil|floor|⌈|⌊")
_loading = threading.Lock()  # a problem's Python may register a kind, which its parts then look up


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    spec: ProblemSpec
    files: Mapping[str, str]  # everything needed to load it again
    digest: str
    lines: Lines
    code: Code
    params: Mapping[str, Param]
    derived: Mapping[str, Rule]
    assume: tuple[Rule, ...]
    require: tuple[Rule, ...]
    statement: Template
    parts: Mapping[str, Part]
    solution: Template

    @property
    def file(self) -> str:
        return self.lines.at().file

    @cached_property
    def conventions(self) -> tuple[str, ...]:
        return tuple(name for name, param in self.params.items() if param.kind == "convention")

    @cached_property
    def asked(self) -> list[Template]:
        """The texts from which a student must be able to work out the answers."""
        return [self.statement, *(part.prompt for part in self.parts.values())]

    @property
    def texts(self) -> list[Template]:
        """Every text in Markdown but a choice's options."""
        return [*self.asked, *(hint for part in self.parts.values() for hint in part.hints), self.solution]

    @cached_property
    def rounding_rules(self) -> Mapping[str, list[Rule]]:
        """For each part, the derived values behind its key that round up or down."""
        rounding = {name: rule for name, rule in self.derived.items() if ROUNDS.search(rule.formula or "")}
        return {
            name: [rounding[source] for source in self.behind(part.names) if source in rounding]
            for name, part in self.parts.items()
        }

    def known_at(self, part: str) -> frozenset[str]:
        """The names that this part's key may use."""
        return frozenset([*self.params, *self.derived, *takewhile(part.__ne__, self.parts)])

    def behind(self, names: Iterable[str]) -> set[str]:
        """These names, and all that their values are computed from."""
        found, pending = set[str](), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                if source := self.derived.get(name) or self.parts.get(name):
                    pending += source.names
        return found


def load_problem(path: Path | str) -> Problem:
    path = Path(path)
    text = read_text(path)
    spec, lines = read_yaml(text, str(path), ProblemSpec)
    files = {path.name: text}
    for name in spec.uses:
        if not re.fullmatch(r"[\w-]+\.py", name) or not (path.parent / name).is_file():
            raise lines.at("uses").error(f"there is no Python file `{name}` in this problem's folder.")
        files[name] = read_text(path.parent / name)
    if (python := path.with_suffix(".py")).is_file():
        files[python.name] = read_text(python)
    return _problem(path.stem, files, spec, lines, path.parent)


def problem_from_files(id: str, files: Mapping[str, str]) -> Problem:
    name = next((name for name in files if not name.endswith(".py")), None)
    if name is None:
        raise ExgenError(f"The stored copy of {id} has no problem file.")
    return _problem(id, files, *read_yaml(files[name], name, ProblemSpec), Path())


def _problem(id: str, files: Mapping[str, str], spec: ProblemSpec, lines: Lines, folder: Path) -> Problem:
    digest = hashlib.sha256(json.dumps(dict(files), sort_keys=True).encode()).hexdigest()
    _check_names(spec, lines)
    sources = {str(folder / name): files[name] for name in (*spec.uses, f"{id}.py") if name in files}
    with _loading:
        code = run_code(sources, f"{id}.py", digest)
        known = frozenset[str]()
        params, derived, parts = {}, {}, {}
        for name, param_spec in spec.params.items():
            params[name] = param(name, param_spec, known, code, lines.at("params", name))
            known |= {name}
        for name, data in spec.derived.items():
            derived[name] = code.rule(data, known, lines.at("derived", name))
            known |= {name}
        assume = tuple(formula(text, known, lines.at("assume", i)) for i, text in enumerate(spec.assume))
        require = tuple(formula(text, known, lines.at("require", i)) for i, text in enumerate(spec.require))
        withheld = frozenset(spec.parts) | {name for name, param_spec in spec.params.items() if param_spec.hidden}
        statement = Template(spec.statement, lines.at("statement"), known - withheld, withheld)
        for name, part_spec in spec.parts.items():
            parts[name] = part(name, part_spec, known, withheld, code, lines)
            known |= {name}
    solution = Template(spec.solution, lines.at("solution"), known)
    return Problem(id, spec, files, digest, lines, code, params, derived, assume, require, statement, parts, solution)


def _check_names(spec: ProblemSpec, lines: Lines) -> None:
    seen: dict[str, str] = {}
    for section in ("params", "derived", "parts"):
        for name in getattr(spec, section):
            place = lines.at(section, name)
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) or name in RESERVED:
                raise place.error(
                    f"`{name}` cannot be a name. Use letters, digits and _, and avoid words such as `and`."
                )
            if name in seen:
                raise place.error(f"`{name}` is already a name in `{seen[name]}`. Rename one of them.")
            seen[name] = section
