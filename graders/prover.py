"""The process in which SymPy runs. It is sent trees as JSON, never text to evaluate."""

import faulthandler
import json
import operator
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import sympy as sp

_MEMORY = 1 << 30


def _power(base: Any, exponent: Any) -> Any:
    """An odd root of a negative number is real."""
    if exponent.is_Rational and exponent.q > 1 and exponent.q % 2 and not base.is_nonnegative:
        return sp.sign(base) ** (exponent.p % 2) * sp.Abs(base) ** exponent
    return base**exponent


_SAME = """exp log sqrt sign floor factorial factorial2 binomial gamma beta erf erfc
    sin cos tan cot sec csc asin acos atan acot asec acsc sinh cosh tanh coth sech csch asinh acosh atanh"""
_RULES: dict[str, Callable[..., Any]] = {
    **{name: getattr(sp, name) for name in _SAME.split()},
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg")},
    "div": operator.truediv,
    "pow": _power,
    "root": lambda x, degree: _power(x, 1 / degree),
    "percent": lambda x: x / 100,
    "pi": lambda: sp.pi,
    "inf": lambda: sp.oo,
    "ln": sp.log,
    "abs": sp.Abs,
    "ceil": sp.ceiling,
    "min": sp.Min,
    "max": sp.Max,
    "mod": sp.Mod,
    "round": lambda x, places=0: sp.sign(x) * sp.floor(sp.Abs(x) * 10**places + sp.S.Half) / 10**places,
    "perm": lambda n, k: sp.binomial(n, k) * sp.factorial(k),
    "Phi": lambda x: (1 + sp.erf(x / sp.sqrt(2))) / 2,
    "invPhi": lambda p: sp.sqrt(2) * sp.erfinv(2 * p - 1),
    # SymPy's own gcd and lcm would treat the operands as polynomials.
    "gcd": lambda a, b: sp.gcd(a, b) if a.is_Integer and b.is_Integer else sp.Function("gcd")(a, b),
    "lcm": lambda a, b: sp.lcm(a, b) if a.is_Integer and b.is_Integer else sp.Function("lcm")(a, b),
}


def _build(tree: Any, names: dict[str, Any]) -> Any:
    op, args, label = tree
    if op == "num":
        return sp.Rational(label)
    if op == "name":
        return names[label]
    if op in ("sum", "prod"):
        index = sp.Dummy(integer=True)
        first, last = sp.ceiling(_build(args[0], names)), _build(args[1], names)
        last = last if last.is_infinite else sp.floor(last)
        # To SymPy a sum that runs backwards is negative. Here it is empty.
        last = last if (last - first + 1).is_nonnegative else sp.Max(last, first - 1)
        return (sp.Sum if op == "sum" else sp.Product)(_build(args[2], names | {label: index}), (index, first, last))
    return _RULES[op](*(_build(arg, names) for arg in args))


def _symbols(variables: list[Any], shifted: bool) -> dict[str, Any]:
    """Each variable as a symbol with its sign, or, shifted, as an expression that can only lie within its bounds."""
    names: dict[str, Any] = {}
    for place, (name, integer, low, high, is_open) in enumerate(variables):
        low, high = _build(low, names), _build(high, names)
        kind = {"integer": True} if integer else {"real": True}
        if shifted and low.is_finite:
            offset = sp.Symbol(f"v{place}", **kind, **{"positive" if is_open else "nonnegative": True})
            bounded = is_open and high.is_finite
            names[name] = (
                low + (high - low) / (1 + offset) if bounded else (sp.ceiling(low) if integer else low) + offset
            )
            continue
        if low.is_positive or (is_open and low.is_nonnegative):
            kind["positive"] = True
        elif low.is_nonnegative:
            kind["nonnegative"] = True
        names[name] = sp.Symbol(f"v{place}", **kind)
    return names


def _rewritings(expression: Any) -> Iterator[Any]:
    yield expression
    expression = expression.doit()
    yield expression
    factored = expression.replace(sp.log, lambda x: sp.log(sp.factor(x)))
    factored = factored.replace(lambda e: e.is_Pow, lambda e: sp.factor(e.base) ** e.exp)
    logs = sp.expand_log(factored, factor=True)
    yield sp.expand(logs)
    yield sp.simplify(logs)
    yield sp.simplify(sp.expand_func(logs.rewrite(sp.gamma)))
    yield sp.simplify(logs.rewrite(sp.exp))
    yield sp.simplify(logs.rewrite(sp.Piecewise))


def _decide(request: Any, test: Callable[[Any], bool | None]) -> bool | None:
    for shifted in (False, True) if request["variables"] else (False,):
        for form in _rewritings(_build(request["tree"], _symbols(request["variables"], shifted))):
            if (result := test(form)) is not None:
                return result
    return None


def _is_zero(form: Any) -> bool | None:
    return True if form == 0 else False if form.is_positive or form.is_negative else None


def _close(request: Any) -> str | None:
    names = _symbols(request["variables"], shifted=False)
    points = [{names[name]: sp.Rational(value) for name, value in point.items()} for point in request["points"]]

    def branch(*pieces: Any) -> Any:
        """A series' condition of convergence is taken to hold if it does at every sample point."""
        value, condition = pieces[0]
        return value if all(condition.subs(point) == sp.true for point in points) else sp.Piecewise(*pieces)

    closed = _build(request["tree"], names).doit().replace(sp.Piecewise, branch)
    closed = sp.simplify(closed).replace(sp.Piecewise, branch)
    return None if closed.has(sp.Sum, sp.Product, sp.Piecewise) else re.sub(r"\bE\b", "exp(1)", sp.sstr(closed))


_TASKS: dict[str, Callable[[Any], Any]] = {
    "zero": lambda request: _decide(request, _is_zero),
    "nonnegative": lambda request: _decide(request, lambda form: form.is_nonnegative),
    "close": _close,
}


def serve() -> None:
    sys.set_int_max_str_digits(0)
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    for line in sys.stdin:
        request = json.loads(line)
        # This watchdog is a C thread, so it ends the process even inside one long multiplication.
        faulthandler.dump_traceback_later(request["seconds"], exit=True)
        try:
            reply = _TASKS[request["task"]](request)
        except Exception:  # SymPy fails in many ways, and each means "not shown"
            reply = None
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), flush=True)
