"""A rule computes one value from named others: a formula, a list of rules, or the author's Python function."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from exgen.errors import FileError
from exgen.problems.stream import Rejected
from exgen.problems.yamlfile import Place
from exgen.suggesting import suggest
from graders import BadKey, Undecided, Unreadable, evaluate, names_in

Values = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Rule:
    place: Place
    names: frozenset[str]  # what it reads
    run: Callable[..., Any]
    formula: str | None = None

    def __call__(self, values: Values, *first: Any, **given: Any) -> Any:
        return self.run(pick(values, self.names), *first, **given)


def pick(values: Values, names: Iterable[str]) -> dict[str, Any]:
    return {name: values[name] for name in names}


def constant(value: Any, place: Place) -> Rule:
    return Rule(place, frozenset(), lambda _: value)


def formula(text: str, known: Collection[str], place: Place) -> Rule:
    text = text.strip()

    def run(values: Values) -> Any:
        try:
            return evaluate(text, values)
        except (BadKey, Undecided) as error:
            raise place.error(f"`{text}` cannot be computed: {error}") from None

    if "{{" in text:
        raise place.error("a formula names its values directly. Remove the {{ }}.")
    try:
        return Rule(place, names_in(text, sorted(known)), run, text)
    except BadKey as error:
        split = " Inside [ ] or { }, quote a formula that holds a comma." if text.count("(") > text.count(")") else ""
        raise place.error(for_author(error) + split) from None


def for_author(error: Exception) -> str:
    """The complaint about a formula, with what a problem file can do about it."""
    message = str(error)
    if re.search(r"^Cannot read .* for \w+ in ", message):
        message += " Formulas have no `for`: list the entries, or write {python: FUNCTION}."
    elif is_unknown_name(error):
        message += " A formula may use the names above it."
    return message


def is_unknown_name(error: Exception) -> bool:
    return isinstance(error, BadKey) and error.code == "unknown-name"


def listed(rules: Iterable[Rule], place: Place) -> Rule:
    items = tuple(rules)
    names = frozenset().union(*(rule.names for rule in items))
    return Rule(place, names, lambda values: tuple(rule(values) for rule in items))


def is_python(data: Any) -> bool:
    return isinstance(data, dict) and data.keys() == {"python"}


@dataclass(frozen=True, slots=True)
class Code:
    """A problem's Python files, run. They are their author's trusted code."""

    own_file: str
    functions: Mapping[str, Any]
    files: frozenset[str]

    def rule(self, data: Any, known: Collection[str], place: Place) -> Rule:
        if is_python(data):
            return self.function(data["python"], known, place)
        if isinstance(data, list):
            return listed((self.rule(item, known, place) for item in data), place)
        if not isinstance(data, str) or not data:
            raise place.error("write a formula here, a list of formulas, or {python: FUNCTION}.")
        return formula(data, known, place)

    def function(
        self, name: str, known: Collection[str], place: Place, given: Collection[str] = (), skip: int = 0
    ) -> Rule:
        """Its arguments name the values that it is passed. The caller supplies `given` and the first `skip`."""
        function = self.functions.get(str(name))
        if not self.files:
            raise place.error(f"there is no function `{name}`, as there is no {self.own_file} beside this file.")
        if not callable(function):
            own = [key for key, value in self.functions.items() if inspect.isfunction(value)]
            raise place.error(f"{self.own_file} has no function `{name}`. {suggest(str(name), own)}".strip())
        passed, supplied = {}, []
        for argument in list(inspect.signature(function).parameters.values())[skip:]:
            value = argument.name.removesuffix("_")  # `lambda` cannot be an argument
            if argument.name in given:
                supplied.append(argument.name)
            elif value in known:
                passed[argument.name] = value
            elif argument.default is argument.empty:
                raise place.error(f"`{name}` takes `{value}`, which has no value here. {suggest(value, known)}".strip())

        def run(values: Values, *first: Any, **extra: Any) -> Any:
            try:
                return function(*first, **pick(extra, supplied), **{a: values[v] for a, v in passed.items()})
            except Rejected:
                raise
            except Exception as error:
                if first and isinstance(error, Unreadable):  # a verifier's word on the student's object
                    raise
                raise _crash(error, self.files, place) from error

        return Rule(place, frozenset(passed.values()), run)


def run_code(sources: Mapping[str, str], own_file: str, digest: str) -> Code:
    """Run each file from its text, so that a stored copy behaves as the file did."""
    functions: dict[str, Any] = {}
    for number, (file, source) in enumerate(sources.items()):
        module = ModuleType(f"exgen_problem_{digest[:16]}_{number}")
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            exec(compile(source, file, "exec"), module.__dict__)
        except SyntaxError as error:
            raise FileError(file, error.lineno or 1, f"this is not valid Python: {error.msg}.") from None
        except Exception as error:
            raise _crash(error, {file}, Place(file, 1)) from error
        functions |= module.__dict__
    return Code(own_file, functions, frozenset(sources))


def _crash(error: Exception, files: Collection[str], fallback: Place) -> FileError:
    """The error at the last line of the author's own code that it passed through."""
    place = fallback
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename in files:
            place = Place(frame.f_code.co_filename, line)
    return place.error(f"{type(error).__name__}: {error}")
