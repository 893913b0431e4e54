"""An answer that is a formula in declared variables. Any formula with the same values on their domain is right."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from flint import arb, fmpq

from graders.arithmetic import TooLarge, Undefined, Value, Work
from graders.comparison import Difference, compare, is_exactly_equal, resembles
from graders.diagnoses import diagnosed, slips_in
from graders.domains import Domain, Point, read_domain
from graders.errors import BadKey, Undecided, Unreadable
from graders.forms import Written
from graders.formulas import check_constants, for_author, refusal
from graders.kind import Reading, register
from graders.limits import AUTHOR_WORK, PRECISION, STUDENT_WORK
from graders.printer import latex, plain
from graders.reading import read_formula
from graders.real import as_tree, substitute
from graders.sampling import Formula, formula, value_at
from graders.tree import ONE, Node, free_names, walk
from graders.verdict import Evidence, Verdict

_NONE, _ALL = Fraction(0), Fraction(1)
_ROUNDING = arb("0.01")  # how far a rounded constant may move a formula


def _tidy(tree: Node) -> Node:
    """Without the `+ -3` and `1*x` that substitution leaves."""
    op, args = tree.op, tuple(map(_tidy, tree.args))
    if op in ("add", "sub") and args[1].op == "neg":
        return Node("sub" if op == "add" else "add", (args[0], args[1].args[0]))
    if op in ("mul", "div", "pow") and args[1] == ONE:
        return args[0]
    if op == "mul" and args[0] in (ONE, Node("neg", (ONE,))):
        return args[1] if args[0] == ONE else Node("neg", args[1:])
    return Node(op, args, tree.label)


def _shown(value: Value) -> str:
    near = float(value if isinstance(value, arb) or value.height_bits() < 1000 else arb(value))
    if not 1e-300 < abs(near) < 1e300 and not value == 0:  # noqa: SIM201  # a ball may be neither 0 nor not 0
        return "about 0" if abs(near) < 1 else "a huge number"
    whole = round(near)
    # A point just inside an end must not be shown as the end itself.
    if whole and abs(near - whole) < 1e-5 and isinstance(value, fmpq) and value != whole and abs(whole) < 1e15:
        return f"{whole} {'-' if value < whole else '+'} {_shown(abs(value - whole))}"
    return str(whole) if near == whole and abs(whole) < 1e15 else f"{near:.6g}"


def _place(point: Point) -> str:
    return ", ".join(f"{name} = {_shown(value)}" for name, value in point.items())


def _explain(difference: Difference, where: str) -> str:
    result = "has no value" if difference.value is None else f"gives {_shown(difference.value)}, which is not right"
    return f"At {where} your formula {result}." if where else ""


@register("expression")
@dataclass(frozen=True, kw_only=True)
class Expression(Written[Formula]):
    variables: Mapping[str, str] = field(default_factory=dict)  # each name's domain
    method: Literal["sampled", "symbolic"] = "sampled"  # "symbolic" accepts only what is proved

    def __post_init__(self) -> None:
        if self.method not in ("sampled", "symbolic"):
            raise BadKey(f"method must be sampled or symbolic, not {self.method!r}.")
        super().__post_init__()
        try:
            self.check_form(self.tree)
        except Unreadable as error:
            raise BadKey(f"The key {self.key} does not have the form that it asks for. {error}") from None

    @cached_property
    def domain(self) -> Domain:
        return read_domain(self.variables, self.values)

    @property
    def tree(self) -> Node:
        """The key, with numbers in place of the names in `values`."""
        return self.value.tree

    @property
    def hint(self) -> str:
        names = self.domain.names
        listed = f" in {', '.join(names[:-1])}{' and ' if names[1:] else ''}{names[-1]}" if names else ", exact"
        return f"a formula{listed}{self.demands}; log is base {self.log}"

    @property
    def guesses(self) -> tuple[str, ...]:
        return ("0", "1", *self.domain.names)

    @property
    def layout(self) -> Mapping[str, Any]:
        domains = {variable.name: str(variable) for variable in self.domain.variables}
        return {"reads": {**super().layout.get("reads", {}), "variables": domains}}

    def resolve(self, reference: Any) -> Formula:
        if isinstance(reference, str):
            tree = read_formula(reference, (*self.values, *self.variables), self.log)
            # The value of an earlier formula brings its own variables with it.
            closed = for_author(tree, lambda: substitute(tree, self.values, frozenset(self.variables)))
            tree = closed if closed == tree else _tidy(closed)
        else:
            tree = as_tree(reference)
        if stray := free_names(tree) - self.variables.keys():
            raise BadKey(f"{plain(tree)} uses {min(stray)}, which is not among this part's variables.")
        return for_author(tree, lambda: formula(tree, self.domain, AUTHOR_WORK))

    def read(self, text: str) -> Reading[Formula]:
        tree = self.read_tree(text, self.domain.names)
        try:
            answer = formula(tree, self.domain, STUDENT_WORK)
            probe = answer.probe
            if probe is None or probe.subtlety > PRECISION or not 0 < abs(float(probe.value)) < math.inf:
                check_constants(tree)
        except (Undefined, TooLarge) as error:
            raise refusal(error) from None
        return Reading(answer, plain(tree))

    def write(self, value: Formula) -> str:
        return plain(value.tree)

    def latex(self, value: Formula) -> str:
        return latex(value.tree)

    @cached_property
    def _first_place(self) -> str:
        """Where nearly every wrong answer fails."""
        return _place(self.domain.probes[0])

    def _decide(self, answer: Formula, key: Formula, prove: bool) -> tuple[bool, Evidence, str]:
        try:
            found = compare(answer, key)
            if isinstance(found, Difference):
                where = self._first_place if found.point is self.domain.probes[0] else _place(found.point)
                return False, "counterexample", _explain(found, where)
        except Undecided:
            prove = True
        if answer.tree == key.tree or (prove and is_exactly_equal(answer, key)):
            return True, "exact", ""
        if not prove:
            return True, "sampled", ""
        from graders.symbolic import is_identity

        return is_identity(answer.tree, key.tree, self.domain), "proved", ""

    def judge(self, answer: Reading[Formula], key: Formula) -> Verdict:
        self._slips, self._first_place  # noqa: B018  # all the work on the key is done for the first answer
        right, evidence, feedback = self._decide(answer.value, key, self.method == "symbolic")
        status: Literal["correct", "incorrect"] = "correct" if right else "incorrect"
        return Verdict(status, _ALL if right else _NONE, status, feedback, answer.text, evidence)

    def commits(self, answer: Reading[Formula], mistake: Formula) -> bool:
        try:
            return not isinstance(compare(answer.value, mistake), Difference)
        except Undecided:
            return False

    def confirms(self, other: Any) -> bool:
        return self._decide(self.resolve(other), self.value, prove=False)[0]

    def prove(self, other: Any) -> bool | None:
        """Whether another reference is the key, by proof or counterexample. None if there is neither."""
        try:
            return self._decide(self.resolve(other), self.value, prove=True)[0]
        except Undecided:
            return None

    def carries(self, value: Formula) -> bool:
        return not any(self.commits(Reading(value, ""), self.resolve(trivial)) for trivial in (0, 1))

    @cached_property
    def _slips(self) -> list[tuple[str, Formula]]:
        """General mistakes, each with the formula that it leads to."""
        key = self.tree
        trees = [("complement", Node("sub", (ONE, key)))] if self.value.probe and 0 < self.value.probe.value < 1 else []
        trees += [("sign", Node("neg", (key,))), *slips_in(key)]
        slips = []
        for code, tree in trees:
            with suppress(ArithmeticError, Undecided):
                slips.append((code, formula(tree, self.domain, STUDENT_WORK)))
        return slips

    def _has_rounded_constant(self, answer: Formula) -> bool:
        decimals = (node.label.lstrip("0.") for node in walk(answer.tree) if "." in node.label)
        if not any(len(digits.replace(".", "")) >= 2 for digits in decimals):
            return False
        work = Work(STUDENT_WORK)
        try:
            pairs = [
                [value_at(side.tree, point, work).value for side in (answer, self.value)]
                for point in self.domain.probes
            ]
        except (ArithmeticError, Undecided):
            return False
        return all(abs(a - b) < _ROUNDING * abs(b) and not a.overlaps(b) for a, b in pairs)

    def diagnose(self, answer: Reading[Formula], verdict: Verdict) -> Verdict:
        for code, slip in self._slips:
            if resembles(answer.value, slip):
                return diagnosed(verdict, code)
        if "." in answer.text and self._has_rounded_constant(answer.value):
            return diagnosed(verdict, "rounded-constant")
        return verdict
