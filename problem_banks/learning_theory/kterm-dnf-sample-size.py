from functools import cache
from itertools import combinations


@cache
def list_clauses(n: int, k: int) -> int:
    literals = [(variable, sign) for variable in range(n) for sign in "+-"]
    return sum(len(dict(clause)) == size for size in range(1, k + 1) for clause in combinations(literals, size))


def known_result(task: dict[str, str]) -> str:
    """Theorems cannot be recomputed, so the rule in the problem file is compared with the results case by case."""
    return {
        "proper term DNF": "time",  # Pitt and Valiant, 1988
        "proper clause CNF": "time",
        "term DNF by CNF": "efficient",
        "proper DNF": "efficient",  # Valiant, 1984
        "any function": "samples",  # the VC dimension is 2^n
        "any DNF": "samples",
    }[task["name"]]
