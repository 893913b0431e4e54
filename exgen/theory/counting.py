"""The sizes of finite hypothesis classes.

Books count either concepts (distinct functions) or expressions (ways to write one), so each function says which.
"""

from collections.abc import Sequence
from math import comb, prod


def conjunction_concepts(n: int, *, always_false: bool = False) -> int:
    """Each variable is plain, negated or absent. Mitchell leaves out the always-false concept."""
    return int(3**n) + always_false


def conjunction_expressions(n: int) -> int:
    """Each of the 2n literals is in or out, as Daumé counts."""
    return int(4**n)


def monotone_conjunctions(n: int) -> int:
    return int(2**n)


def boolean_functions(n: int) -> int:
    return int(2 ** (2**n))


def attribute_concepts(sizes: Sequence[int]) -> int:
    """Each slot holds one value or "any", and all that hold "no value" are one concept.

    Every attribute needs two values or more, or "any" would be the same as its only value.

    >>> attribute_concepts([3, 2, 2, 2, 2, 2])
    973
    """
    if min(sizes) < 2:
        raise ValueError("every attribute needs at least two values")
    return 1 + prod(size + 1 for size in sizes)


def attribute_expressions(sizes: Sequence[int]) -> int:
    """Each slot holds one value, "any" or "no value"."""
    return prod(size + 2 for size in sizes)


def k_term_dnf_bound(n: int, k: int) -> int:
    """Ordered lists of k terms. It overcounts: 729 for 158 concepts at n = 3, k = 2."""
    return int(3 ** (n * k))


def clauses(n: int, k: int) -> int:
    """Disjunctions of 1 to k literals on distinct variables. A k-CNF is a subset of them."""
    return sum(comb(n, i) << i for i in range(1, k + 1))
