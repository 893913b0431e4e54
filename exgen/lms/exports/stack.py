"""Formula answers for Moodle's STACK plugin.

Its own test of equivalence knows nothing of a variable's domain, so it would refuse `sqrt(p^2)` for a probability `p`.
These questions do as exgen does: they compare the answer with the key at fixed points of the domain.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from exgen.lms.exports.forms import ByHand
from exgen.lms.exports.quiz import Asked, Group, Item, Quiz
from graders import Expression
from graders.limits import PRECISION
from graders.printer import plain
from graders.sampling import Formula
from graders.tree import Node, free_names, literal, rational
from graders.vocabulary import GREEK

_SAME = "exp sqrt abs floor min max mod gcd lcm factorial binomial gamma beta erf erfc sin cos tan sinh cosh tanh"
_FUNCTIONS = {name: name for name in _SAME.split()} | {"ln": "ln", "ceil": "ceiling", "sign": "signum"}
_OPERATORS = {"add", "sub", "mul", "div", "pow", "neg", "name", "pi"}
_TAKEN = {"e", "pi"}  # STACK reads these as constants, whatever a question says
_MOST_POINTS = 64
_LARGEST = 5000  # Maxima works exactly, and a larger power takes too long


@dataclass(frozen=True, slots=True)
class Checks:
    key: str
    variables: tuple[str, ...]
    points: str
    mistakes: tuple[tuple[str, str], ...]
    single_letters: bool  # so that np may be read as n*p
    forbidden: str
    expects: str


def guard(html: str) -> str:
    """STACK would run what it finds between [[ ]], {@ @} or {# #}, and drop a /* comment */."""
    return re.sub(r"\[(?=\[)|\{(?=[@#])|/(?=\*)", lambda sign: f"&#{ord(sign[0])};", html)


def formula_groups(quiz: Quiz) -> list[Group]:
    """The groups whose every key STACK can mark."""
    found = []
    for group in quiz.groups:
        with suppress(ByHand):
            found.append(replace(group, items=tuple(map(_restated, group.items))))
    return found


def _restated(item: Item) -> Item:
    """With STACK's notation in place of exgen's. A part that Moodle cannot mark is last in a question of its own."""
    last = item.asked[-1]
    if last.form.fields:
        raise ByHand
    asked = replace(last, form=replace(last.form, expects=checks(last).expects))
    return replace(item, asked=(asked,), shown=(*item.shown[:-1], asked))


def checks(asked: Asked) -> Checks:
    key = asked.kind
    if type(key) is not Expression or key.form not in ("any", "closed") or key.forbid or key.method != "sampled":
        raise ByHand
    names = key.domain.names
    if key.log != "e" or not names or not all(re.fullmatch(r"[A-Za-z]+(_?\d+)?", n) and n not in _TAKEN for n in names):
        raise ByHand
    if free_names(key.tree) != set(names):  # STACK refuses a stray name, such as `ceil`, only by those in the key
        raise ByHand
    mistakes = []
    for mistake, value in key.wrong:
        with suppress(ByHand):
            mistakes += [(maxima(value.tree), mistake.feedback)] if value else []
    notation = "write * for times, ^ for powers, and ln(x), lg(x,2), sqrt(x), binomial(n,k), ceiling(x) or floor(x)"
    return Checks(
        maxima(key.tree),
        names,
        _points(key.value),
        tuple(mistakes),
        all(len(name) == 1 or name in GREEK for name in names),
        "sum,product" if key.form == "closed" else "",
        f"a formula in {', '.join(names)}{key.demands}; {notation}",
    )


def maxima(tree: Node) -> str:
    """Or `ByHand`, for a function that Maxima lacks."""
    return plain(_translated(tree))


def _translated(node: Node) -> Node:
    args = tuple(map(_translated, node.args))
    if node.op == "num":
        return rational(literal(node.label)) if "e" in node.label else node
    if node.op == "log":
        return Node("div", (Node("ln", args[:1]), Node("ln", args[1:])))
    if node.op == "root":
        return Node("pow", (args[0], Node("div", (rational(1), args[1]))))
    if node.op in ("sum", "prod"):
        name = "sum" if node.op == "sum" else "product"
        return Node("name", (), f"{name}({plain(args[2])}, {node.label}, {plain(args[0])}, {plain(args[1])})")
    if node.op in _FUNCTIONS:
        return Node("name", (), f"{_FUNCTIONS[node.op]}({', '.join(map(plain, args))})")
    if node.op in _OPERATORS:
        return node._replace(args=args)
    raise ByHand


@lru_cache(maxsize=64)
def _points(key: Formula) -> str:
    """Those of exgen's own points at which the key has a value."""

    def usable() -> Iterator[str]:
        for dense in (False, True):
            for point in key.table(dense, PRECISION).points:
                if all(abs(value) <= _LARGEST and value.q <= 10**7 for value in point.values()):
                    yield f"[{', '.join(str(point[name]) for name in key.domain.names)}]"
            if key.domain.few:
                return

    points = list(dict.fromkeys(usable()))[:_MOST_POINTS]
    if len(points) < min(8, len(key.domain.few or range(8))):
        raise ByHand
    return f"[{', '.join(points)}]"
