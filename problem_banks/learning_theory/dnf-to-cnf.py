from collections.abc import Iterable
from itertools import product
from typing import Any

from exgen.problems import Rejected, Stream
from exgen.theory.conjunctions import contradictory, dnf_to_cnf, latex, ordered, text
from graders.kinds.logic import Formula

Terms = tuple[tuple[int, ...], ...]  # 3 is x3 and -3 is its negation


def draw_terms(rng: Stream) -> list[list[int]]:
    lengths = rng.choice([(2, 2), (2, 3), (3, 2), (2, 2, 1), (1, 2, 2), (2, 2, 2)])
    terms = [ordered(i * rng.choice((1, -1)) for i in rng.sample(range(1, 6), length)) for length in lengths]
    if len({literal for term in terms for literal in term}) < sum(lengths) or len(dnf_to_cnf(terms)) < 3:
        raise Rejected("the formula simplifies too far")
    return terms


def distribute(terms: Terms) -> dict[str, Any]:
    return {
        "dnf": r" \lor ".join(f"({latex(term)})" if len(term) > 1 else latex(term) for term in terms),
        "lengths": [len(term) for term in terms],
        "narrow": max(map(len, terms)) <= len(terms),
        "clauses": [
            {"text": latex(picked, r" \lor "), "trivial": contradictory(frozenset(picked))}
            for picked in product(*terms)
        ],
    }


def written(clauses: Iterable[Iterable[int]]) -> str:
    return " & ".join(f"({text(clause, ' | ')})" for clause in clauses) or "true"


def converted(terms: Terms) -> str:
    return written(dnf_to_cnf(terms))


def connectives_swapped(terms: Terms) -> str:
    return written(terms)


def paired_off(terms: Terms) -> str:
    """First literals with first, second with second, and so on."""
    return written([term[min(i, len(term) - 1)] for term in terms] for i in range(max(map(len, terms))))


def agrees_everywhere(cnf: Formula, terms: Terms) -> bool:
    for x in product((0, 1), repeat=5):
        true = {i if bit else -i for i, bit in enumerate(x, 1)}
        if cnf(x) != any(true.issuperset(term) for term in terms):
            return False
    return cnf.cnf is not None and all(len(clause) <= len(terms) for clause in cnf.cnf)
