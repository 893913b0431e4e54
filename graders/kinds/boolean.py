"""A Boolean formula, compared by truth table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from graders.errors import BadKey, Unreadable
from graders.formulas import evaluate
from graders.kind import Kind, Reading, register
from graders.kinds.logic import MOST_VARIABLES, Formula, read_formula
from graders.kinds.spelling import counted, spelling
from graders.verdict import Verdict

Form = Literal["conjunction", "disjunction", "cnf", "dnf"]

_FORMS = {
    "conjunction": "a conjunction of literals",
    "disjunction": "a disjunction of literals",
    "cnf": "a CNF formula (an and of ors of literals)",
    "dnf": "a DNF formula (an or of ands of literals)",
}


@register("boolean")
@dataclass(frozen=True, kw_only=True)
class Boolean(Kind[Formula]):
    """Any formula with the key's truth table. One that lacks the demanded form is invalid, whatever its value."""

    variables: tuple[str, ...]
    form: Form | None = None
    width: int | None = None  # the most literals in a clause or term
    terms: int | None = None  # the most clauses or terms

    def __post_init__(self) -> None:
        if not 1 <= len(self.variables) <= MOST_VARIABLES:
            raise BadKey(f"Declare from 1 to {MOST_VARIABLES} variables.")
        spellings = {spelling(name) for name in self.variables if name.isidentifier()}
        if len(spellings) < len(self.variables):
            raise BadKey("The variables must be different names, such as x1 or rain.")
        if self.form is not None and self.form not in _FORMS:
            raise BadKey(f"form is one of {', '.join(_FORMS)}.")
        if self.form is None and (self.width is not None or self.terms is not None):
            raise BadKey("width and terms need a form.")
        super().__post_init__()
        if fault := self._misshapen(self.value):
            raise BadKey(f"The reference {self.value} lacks the form that the part demands. {fault}")

    @property
    def hint(self) -> str:
        shape = _FORMS[self.form] if self.form else "a Boolean formula"
        limits = [counted(self.terms, self._group)] if self.terms is not None else []
        if self.width is not None:
            limits.append(
                counted(self.width, "literal") + (f" per {self._group}" if self.form in ("cnf", "dnf") else "")
            )
        most = f" with at most {' and '.join(limits)}," if limits else ""
        joins = {"conjunction": "& for and", "disjunction": "| for or"}.get(self.form or "", "& for and, | for or")
        return f"{shape}{most} in {', '.join(self.variables)}; write {joins}, ~ for not, or true or false"

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "text", "reads": {...}}`, with the options that reading an answer needs."""
        return {"widget": "text", "reads": self.declared("variables", "form", "width", "terms")}

    @property
    def guesses(self) -> tuple[str, ...]:
        return ("true", "false", (" | " if self.form == "disjunction" else " & ").join(self.variables))

    def read(self, text: str) -> Reading[Formula]:
        formula = self._parse(text)
        if fault := self._misshapen(formula):
            raise Unreadable(fault, "form")
        return Reading(formula, str(formula))

    def resolve(self, reference: Any) -> Formula:
        if not isinstance(reference, str | bool | Formula):
            raise BadKey(f'A Boolean reference is text such as "x1 & ~x2", not {reference!r}.')
        text = str(reference)
        try:
            return self._parse(text)
        except Unreadable as error:
            fault = str(error)
        # It may be an author's formula that yields the text, such as a bound name.
        with suppress(BadKey):
            found = self.values[text] if text in self.values else evaluate(text, self.values)
            try:
                return self._parse(str(found))
            except Unreadable as error:
                fault = str(error)
        raise BadKey(f"Cannot read the Boolean formula {text}. {fault}")

    def write(self, value: Formula) -> str:
        return str(value)

    def latex(self, value: Formula) -> str:
        return value.latex

    def judge(self, answer: Reading[Formula], key: Formula) -> Verdict:
        row = answer.value.differs(key)
        if row is None:
            return Verdict("correct", Fraction(1), "correct", "", answer.text, "exact")
        at = ", ".join(f"{name} = {bit}" for name, bit in row.items())
        given, wanted = ("true", "false") if answer.value(row) else ("false", "true")
        feedback = f"At {at} your formula is {given}, but it should be {wanted}."
        return Verdict("incorrect", Fraction(0), "counterexample", feedback, answer.text, "counterexample")

    def diagnose(self, answer: Reading[Formula], verdict: Verdict) -> Verdict:
        if (answer.value.table ^ self.value.table).bit_count() == 2 ** len(self.variables):
            feedback = "Your formula is the negation of the one asked for."
            return replace(verdict, code="negation", feedback=feedback, revealing=True)
        return verdict

    @property
    def _group(self) -> str:
        return "clause" if self.form in ("cnf", "disjunction") else "term"

    def _parse(self, text: str) -> Formula:
        # No normal form has an exclusive or, so there ^ can only mean "and".
        return read_formula(text, tuple(self.variables), caret=self.form is not None, commas=self.form == "conjunction")

    def _misshapen(self, formula: Formula) -> str | None:
        if self.form is None:
            return None
        groups = formula.cnf if self._group == "clause" else formula.dnf
        if groups is None or (self.form in ("conjunction", "disjunction") and len(groups) > 1):
            return f"Write the answer as {_FORMS[self.form]}. A literal is a variable or its negation."
        if self.terms is not None and len(groups) > self.terms:
            return f"Use at most {counted(self.terms, self._group)}; this has {len(groups)}."
        if self.width is not None and any(len(group) > self.width for group in groups):
            return f"Use at most {counted(self.width, 'literal')} in a {self._group}."
        return None
