from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from itertools import count, pairwise
from typing import Any

from exgen.theory.shattering import sauer_terms
from graders import evaluate

Record = Mapping[str, Any]


def growth_law(hypothesis_class: Record, k: int, m: int) -> dict[str, Any]:
    each = hypothesis_class.get("each", "")
    terms = [each.replace("2*j", str(2 * j)).replace("j", str(j)) for j in range(k + 1)] if each else []
    terms = terms or [hypothesis_class["growth"]]
    vc: Any = evaluate(hypothesis_class["vc"], {"k": k})
    return {
        "formula": " + ".join(terms),
        "terms": tuple(evaluate(term, {"m": m}) for term in terms),
        "vc": vc,
        "at_break": evaluate(" + ".join(terms), {"m": vc + 1}),
        "sauer": sauer_terms(m, vc),
        "uses_k": bool(each),
    }


def formula(law: Record) -> str:
    return str(law["formula"])


def one_fewer(law: Record) -> str:
    return f"{law['formula']} - 1"


# The checks count strings of labels one point at a time. These say which strings each class can give.
ALLOWED: dict[str, Callable[[int, int, int, int], bool]] = {
    "rays": lambda k, first, changes, ones: changes + first <= 1,
    "rays, either sign": lambda k, first, changes, ones: changes <= 1,
    "intervals, positive inside": lambda k, first, changes, ones: changes + first <= 2,
    "arcs": lambda k, first, changes, ones: changes <= 2,
    "unions of at most k intervals": lambda k, first, changes, ones: changes + first <= 2 * k,
    "subsets of size at most k": lambda k, first, changes, ones: ones <= k,
    "at most k changes of sign": lambda k, first, changes, ones: changes <= k,
    "unions of at most k arcs": lambda k, first, changes, ones: changes <= 2 * k,
}


@cache
def _count(name: str, k: int, m: int) -> int:
    strings = Counter({(0, 0, 0): 1, (1, 0, 1): 1})
    for _ in range(m - 1):
        longer: Counter[tuple[int, int, int]] = Counter()
        for (first, changes, ones), number in strings.items():
            for now in (changes, changes + 1):
                state = first, now, min(k + 1, ones + (first + now) % 2)
                if ALLOWED[name](k, *state):
                    longer[state] += number
        strings = longer
    return strings.total()


def counted(hypothesis_class: Record, k: int, m: int) -> int:
    return _count(hypothesis_class["name"], k, m)


def first_shortfall(hypothesis_class: Record, k: int) -> int:
    return next(m for m in count(1) if counted(hypothesis_class, k, m) < 2**m)


def interpolated(hypothesis_class: Record, k: int) -> str:
    """The polynomial through the first counts, by Newton's forward differences."""
    row, terms = [counted(hypothesis_class, k, m) for m in range(1, 2 * k + 5)], list[str]()
    while any(row):
        terms.append(f"({row[0]})*binomial(m - 1, {len(terms)})")
        row = [b - a for a, b in pairwise(row)]
    return " + ".join(terms)


def by_recurrence(hypothesis_class: Record, k: int, m: int) -> int:
    """B(m, d) = B(m - 1, d) + B(m - 1, d - 1), as in the proof of the lemma."""
    row = [1] * first_shortfall(hypothesis_class, k)
    for _ in range(m):
        row = [1, *(a + b for a, b in pairwise(row))]
    return row[-1]
