from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from math import prod

from exgen.problems import decimal
from exgen.theory.probability.tables import Joint

Chances = Sequence[Fraction]
CELLS = list(product((0, 1), repeat=3))
NAMES = "XYZ"


def product_table(marginals: Chances) -> tuple[Fraction | int, ...]:
    return tuple(prod(p if bit else 1 - p for p, bit in zip(marginals, cell, strict=True)) for cell in CELLS)


def shifted(products: Chances, t: Fraction) -> tuple[Fraction, ...]:
    return tuple(p - t if sum(cell) % 2 else p + t for p, cell in zip(products, CELLS, strict=True))


def independent_in_pairs_only(masses: Chances, marginals: Chances) -> str | None:
    if min(masses) < 0:
        return f"A probability cannot be negative, and {decimal(min(masses))} is."
    if sum(masses) != 1:
        return f"The probabilities sum to {decimal(sum(masses))}, not to exactly 1."
    law = Joint((2, 2, 2), dict(zip(CELLS, masses, strict=True)))
    for axis, wanted in enumerate(marginals):
        if (found := law.probability({axis: 1})) != wanted:
            return f"P({NAMES[axis]} = 1) is {decimal(found)}, not {wanted}."
    for i, j in combinations(range(3), 2):
        if failing := law.dependence(i, j):
            a, b, cell = NAMES[i], NAMES[j], failing[-1]
            return (
                f"{a} and {b} are not independent: P({a} = 1, {b} = 1) is {decimal(cell.joint)}, "
                f"but P({a} = 1) P({b} = 1) is {decimal(cell.product)}."
            )
    if not law.dependence(0, 1, 2):
        return "Every cell is the product of its marginals, so the three variables are mutually independent."
    return None


def only_the_third_moment_differs(joint: Chances, marginals: Chances) -> bool:
    """Bits are independent exactly when the mean of every product is the product of the means."""

    def factorises(mask: int) -> bool:
        mean = sum(p for cell, p in enumerate(joint) if cell & mask == mask)
        return mean == prod(p for p, bit in zip(marginals, (4, 2, 1), strict=True) if bit & mask)

    return min(joint) >= 0 and all(map(factorises, range(7))) and not factorises(7)
