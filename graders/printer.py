"""A tree as plain notation, which reads back as the same tree, and as LaTeX."""

from graders.tree import COMPARISONS, ONE, Node
from graders.vocabulary import GREEK, split_name

_SUM, _PRODUCT, _SIGN, _POWER, _POSTFIX, _ATOM = range(6)
_LEVELS = {
    **dict.fromkeys((*COMPARISONS, "and", "or"), -1),
    **dict.fromkeys(("add", "sub"), _SUM),
    **dict.fromkeys(("mul", "div"), _PRODUCT),
    **dict.fromkeys(("factorial", "factorial2", "percent"), _POSTFIX),
    "neg": _SIGN,
    "pow": _POWER,
}
_LEAVES = frozenset({"num", "name"})
_CALLS = frozenset({"ln", "exp", "sqrt"})  # the commonest, which are spared the tests for all the rest
# Each operator's sign, and the loosest level that needs no brackets on its left and on its right.
_INFIX = {
    "add": (" + ", _SUM, _PRODUCT),
    "sub": (" - ", _SUM, _PRODUCT),
    "mul": ("*", _PRODUCT, _SIGN),
    "div": ("/", _PRODUCT, _SIGN),
    "pow": ("^", _ATOM, _ATOM),
    **{op: (f" {op} ", _SUM, _SUM) for op in (*COMPARISONS, "and", "or")},
}
_SUFFIXES = {"factorial": "!", "factorial2": "!!", "percent": "%"}
# Gamma and Beta are capitals, so that they read back where gamma or beta is a variable.
_SPELLED = {"inf": "infinity", "gamma": "Gamma", "beta": "Beta", "total": "sum", "product": "prod"}


def _inside(node: Node, least: int) -> str:
    return plain(node) if _LEVELS.get(node.op, _ATOM) >= least else f"({plain(node)})"


def plain(node: Node) -> str:
    op, args, label = node
    if op in _INFIX:
        (left, right), (sign, loosest, tightest) = args, _INFIX[op]
        if (inner := left.op) in _LEAVES:
            first = left.label
        else:
            first = plain(left) if _LEVELS.get(inner, _ATOM) >= loosest else f"({plain(left)})"
        if (inner := right.op) in _LEAVES:
            return f"{first}{sign}{right.label}"
        bare = inner != "neg" and _LEVELS.get(inner, _ATOM) >= tightest
        return f"{first}{sign}{plain(right)}" if bare else f"{first}{sign}({plain(right)})"
    if op in _CALLS:
        return f"{op}({plain(args[0])})"
    if not args:
        return f'"{label}"' if op == "text" else label or ("[]" if op == "list" else _SPELLED.get(op, op))
    if op == "neg":
        return f"-{_inside(args[0], _POWER)}"
    if op in _SUFFIXES:
        return _inside(args[0], _ATOM) + _SUFFIXES[op]
    shown = list(map(plain, args))
    if op in ("sum", "prod"):
        return f"{op}({label}={shown[0]}..{shown[1]}, {shown[2]})"
    if op == "log":
        return f"log{shown[1]}({shown[0]})" if shown[1] in ("2", "10") else f"log_{{{shown[1]}}}({shown[0]})"
    if op == "attr":
        return f"{shown[0]}.{label}"
    if op == "index":
        return f"{shown[0]}[{shown[1]}]"
    return f"[{', '.join(shown)}]" if op == "list" else f"{_SPELLED.get(op, op)}({', '.join(shown)})"


_TEMPLATES = {
    "pi": r"\pi",
    "inf": r"\infty",
    "div": r"\frac{{{}}}{{{}}}",
    "binomial": r"\binom{{{}}}{{{}}}",
    "sqrt": r"\sqrt{{{}}}",
    "root": r"\sqrt[{1}]{{{0}}}",
    "abs": r"\left|{}\right|",
    "floor": r"\left\lfloor {} \right\rfloor",
    "ceil": r"\left\lceil {} \right\rceil",
}
_COMMANDS = {
    **{op: f"\\{op}" for op in "ln exp min max gcd sin cos tan cot sec csc sinh cosh tanh coth Phi".split()},  # noqa: SIM905
    **{f"a{op}": f"\\arc{op}" for op in ("sin", "cos", "tan")},
    "gamma": r"\Gamma",
    "invPhi": r"\Phi^{-1}",
}


def _bracketed(math: str) -> str:
    tall = any(command in math for command in (r"\frac", r"\binom", r"\sum", r"\prod"))
    return rf"\left({math}\right)" if tall else f"({math})"


def _latex_inside(node: Node, least: int) -> str:
    if node.op in ("sum", "prod") or (node.op == "num" and "e" in node.label):
        level = _SUM
    else:
        level = {"div": _POWER, "exp": _ATOM if node.args == (ONE,) else _POWER}.get(
            node.op, _LEVELS.get(node.op, _ATOM)
        )
    return latex(node) if level >= least else _bracketed(latex(node))


def _latex_name(name: str) -> str:
    if name.startswith("|"):
        return f"|{_latex_name(name.strip('|'))}|"
    stem, subscript = split_name(name)
    stem = f"\\{stem}" if stem in GREEK else stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
    return stem + "_{" + subscript.replace("_", r"\_") + "}" if subscript else stem


def latex(node: Node) -> str:
    op, args, label = node
    if op == "num":
        mantissa, _, exponent = label.partition("e")
        return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa
    if op == "name":
        return _latex_name(label)
    if op in ("add", "sub"):
        right = _latex_inside(args[1], _POWER if args[1].op == "neg" else _SUM if args[1].op == "sum" else _PRODUCT)
        return latex(args[0]) + _INFIX[op][0] + right
    if op == "mul":
        left, right = _latex_inside(args[0], _PRODUCT), _latex_inside(args[1], _POWER)
        dotted = right[0].isdigit() or (left[-1].isdigit() and right.startswith(r"\frac"))
        return left + (r" \cdot " if dotted else " ") + right
    if op == "neg":
        return f"-{_latex_inside(args[0], _POWER if args[0].op == 'neg' else _PRODUCT)}"
    if op == "pow":
        return f"{_latex_inside(args[0], _ATOM)}^{{{latex(args[1])}}}"
    if op in _SUFFIXES:
        return _latex_inside(args[0], _ATOM) + _SUFFIXES[op].replace("%", r"\%")
    if op in ("sum", "prod"):
        return (
            f"\\{op}_{{{_latex_name(label)}={latex(args[0])}}}^{{{latex(args[1])}}} {_latex_inside(args[2], _PRODUCT)}"
        )
    shown = list(map(latex, args))
    if op in _TEMPLATES:
        return _TEMPLATES[op].format(*shown)
    if op == "exp" and r"\frac" not in shown[0]:
        return "e" if args[0] == ONE else f"e^{{{shown[0]}}}"
    if op == "log":
        return rf"\log_{{{shown[1]}}}{_bracketed(shown[0])}"
    return _COMMANDS.get(op, rf"\operatorname{{{_SPELLED.get(op, op)}}}") + _bracketed(", ".join(shown))
