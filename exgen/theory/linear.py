"""Exact linear programs, strict inequalities included, decided by Z3's rational simplex."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from threading import Lock
from typing import Any, Literal, NamedTuple

Rational = int | Fraction
Relation = Literal["<", "<=", "=", ">=", ">"]

_SEARCH_STEPS = 40
_lock = Lock()  # a Z3 context serves one thread at a time


class Constraint(NamedTuple):
    """`coefficients · x  relation  bound`; missing coefficients are 0."""

    coefficients: Sequence[Rational]
    relation: Relation
    bound: Rational = 0


def dot(u: Sequence[Rational], v: Sequence[Rational]) -> Rational:
    return sum(a * b for a, b in zip(u, v, strict=True))


def feasible(constraints: Sequence[Constraint]) -> bool:
    """Whether some real point meets every constraint."""
    return _ask(constraints) == "sat"


def solve(constraints: Sequence[Constraint]) -> tuple[Fraction, ...] | None:
    """A point that meets every constraint, or None.

    Each coordinate in turn is the simplest fraction that will do, so the point is fit to print in a solution
    and does not depend on the solver's pivots.

    >>> solve([Constraint((1, 0), ">", 2), Constraint((1, -2), "=", 0)])
    (Fraction(3, 1), Fraction(3, 2))
    """
    if not feasible(constraints):
        return None
    fixed = list(constraints)
    for axis in range(_width(constraints)):
        fixed.append(Constraint((0,) * axis + (1,), "=", _simplest(fixed, axis)))
    return tuple(Fraction(constraint.bound) for constraint in fixed[len(constraints) :])


def _simplest(constraints: Sequence[Constraint], axis: int) -> Fraction:
    """Walk down the Stern-Brocot tree until it meets the values that this coordinate can take."""
    unit = (0,) * axis + (1,)
    low, middle, high = (-1, 0), (0, 1), (1, 0)
    for _ in range(_SEARCH_STEPS):
        value = Fraction(*middle)
        if feasible([*constraints, Constraint(unit, "=", value)]):
            return value
        if feasible([*constraints, Constraint(unit, ">", value)]):
            low = middle
        else:
            high = middle
        middle = (low[0] + high[0], low[1] + high[1])
    # No simple value is near, so take the solver's, which it writes as 2.0, (/ 1.0 3.0) or (- ...).
    words = _ask(constraints, f"(eval x{axis} :completion true)").replace("(", " ").replace(")", " ").split()
    top, *bottom = (Fraction(word) for word in words if word[0].isdigit())
    return (-top if "-" in words else top) / (bottom[0] if bottom else 1)


def _width(constraints: Sequence[Constraint]) -> int:
    return max((len(constraint.coefficients) for constraint in constraints), default=0)


def _ask(constraints: Sequence[Constraint], then: str = "") -> str:
    # One SMT-LIB script is far quicker than building terms through the Python API.
    import z3

    script = ["(push)", *(f"(declare-const x{axis} Real)" for axis in range(_width(constraints)))]
    for coefficients, relation, bound in constraints:
        terms = "".join(f"(* {_numeral(value)} x{axis})" for axis, value in enumerate(coefficients) if value)
        script.append(f"(assert ({relation} (+ 0.0 {terms}) {_numeral(bound)}))")
    with _lock:
        reply: str = z3.Z3_eval_smtlib2_string(_context().ref(), "".join(script) + f"(check-sat){then}(pop)")
    if not reply.startswith(("sat", "unsat")):
        raise RuntimeError(f"Z3 did not decide a linear program: {reply}")
    return reply.strip()


def _numeral(value: Rational) -> str:
    size = f"{abs(value.numerator)}.0"
    if value.denominator != 1:
        size = f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


@cache
def _context() -> Any:
    import z3

    context = z3.Context()
    z3.Z3_eval_smtlib2_string(context.ref(), "(set-logic QF_LRA)")
    return context
