"""The form of an answer, apart from its value, so that retyping the question earns nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar, get_args

from graders.errors import BadKey, Unreadable
from graders.kind import Kind
from graders.reading import read_answer
from graders.tree import E, Node, literal, walk
from graders.vocabulary import FUNCTIONS, builtin
from graders.words import without_words

T = TypeVar("T")
Form = Literal["any", "decimal", "fraction", "arithmetic", "closed"]

_SERIES = frozenset({"sum", "prod"})
_BANNED = {"closed": _SERIES, "arithmetic": _SERIES | FUNCTIONS.keys() - {"pow"}}
_FORMS = get_args(Form)
_DEMANDS = {
    "decimal": "written out in digits",
    "fraction": "as a fraction in lowest terms",
    "arithmetic": "using only + - * / and ^",
    "closed": "with no sum or product sign",
}
# A ban on one of these is a ban on all, since each is another under a different name.
_FAMILIES = ({"ln", "log", "log2", "log10"}, {"factorial", "gamma"}, {"sqrt", "root", "cbrt"})


def unsigned(tree: Node) -> Node:
    return tree.args[0] if tree.op == "neg" else tree


def numeral(tree: Node) -> str | None:
    """The digits of a number that is written out, perhaps as a percentage or times a power of ten."""
    if tree.op == "mul" and (scale := tree.args[1]).op == "pow" and scale.args[0].label == "10":
        tree = tree.args[0] if unsigned(scale.args[1]).label.isdigit() else tree
    tree = unsigned(tree)
    tree = tree.args[0] if tree.op == "percent" else tree
    return tree.label.partition("e")[0] if tree.op == "num" else None


def _is_reduced(tree: Node) -> bool:
    tree = unsigned(tree)
    if tree.op != "div":
        return tree.op == "num" and tree.label.isdigit()
    top, bottom = unsigned(tree.args[0]).label, tree.args[1].label
    return top.isdigit() and bottom.isdigit() and literal(top).p.gcd(literal(bottom).p) == 1


@dataclass(frozen=True, kw_only=True)
class Written(Kind[T]):
    """A kind whose answer is one piece of mathematical notation."""

    counts: ClassVar[bool] = True  # the answer may end in a noun, as in "5 mistakes"

    form: Form = "any"
    forbid: tuple[str, ...] = ()  # functions that the answer may not use
    log: Literal["e", "2", "10"] = "e"  # the base of a bare `log`
    unit: str = ""  # what the key is measured in, which the answer may end with

    def __post_init__(self) -> None:
        if self.form not in _FORMS:
            raise BadKey(f"form must be one of {', '.join(_FORMS)}, not {self.form!r}.")
        if self.log != "e":
            if str(self.log) not in ("2", "10"):
                raise BadKey(f"log must be e, 2 or 10, not {self.log!r}.")
            object.__setattr__(self, "log", str(self.log))
        for name in self.forbid:
            if (builtin(name) or ("",))[0] not in ("function", "series", "pick", "choose"):
                raise BadKey(f"forbid names {name!r}, which is not a function.")
        super().__post_init__()

    @property
    def demands(self) -> str:
        """The part of the hint that states the form."""
        parts = [_DEMANDS.get(self.form, ""), f"without {' or '.join(self.forbid)}" if self.forbid else ""]
        return "".join(f", {part}" for part in parts if part)

    @property
    def layout(self) -> Mapping[str, Any]:
        return {"reads": self.declared("form", "forbid", "log", "unit")}

    def read_tree(self, text: str, names: tuple[str, ...] = (), whole: bool = False) -> Node:
        """A student's answer as a tree of the form that is demanded, or `Unreadable`."""
        try:
            tree = read_answer(text, names, self.log, whole)
        except Unreadable:
            bare = without_words(text, self.unit, self.counts)
            if bare == text:
                raise
            tree = read_answer(bare, names, self.log, whole)
        if self.form != "any" or self.forbid:
            self.check_form(tree)
        return tree

    def check_form(self, tree: Node) -> None:
        banned = {word[1] for name in self.forbid if (word := builtin(name))}
        banned = banned.union(*(family for family in _FAMILIES if family & banned), _BANNED.get(self.form, ()))
        fits = not any(node.op in banned and node != E for node in walk(tree))
        if self.form in ("decimal", "fraction") and unsigned(tree).op != "inf":
            fits = numeral(tree) is not None if self.form == "decimal" else _is_reduced(tree)
        if not fits:
            raise Unreadable(f"Give the answer{self.demands.removeprefix(',')}.", "form")
