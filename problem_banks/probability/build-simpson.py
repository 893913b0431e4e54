from collections.abc import Sequence
from fractions import Fraction

Groups = Sequence[tuple[int, int]]
NAMES = ("A mild", "A severe", "B mild", "B severe")


def reverses(groups: Groups, n_a: int, n_b: int, cured_a: int, cured_b: int, smallest: int) -> str | None:
    for name, (cured, treated) in zip(NAMES, groups, strict=True):
        if not 0 <= cured <= treated:
            return f"{name} cannot have {cured} cured of {treated} treated. Each pair is (cured, treated)."
        if treated < smallest:
            return f"{name} needs at least {smallest} patients, and has {treated}."
    for name, (mild, severe), wanted in (("A", groups[:2], (cured_a, n_a)), ("B", groups[2:], (cured_b, n_b))):
        found = (mild[0] + severe[0], mild[1] + severe[1])
        if found != wanted:
            return f"{name}'s groups add up to {found[0]} cured of {found[1]}, not {wanted[0]} of {wanted[1]}."
    for cases, a, b in zip(("mild", "severe"), groups[:2], groups[2:], strict=True):
        if Fraction(*a) <= Fraction(*b):
            return f"Among the {cases} cases, A's rate of {a[0]}/{a[1]} is not above B's rate of {b[0]}/{b[1]}."
    return None


def reverses_by_cross_products(counts: Groups) -> bool:
    (a, m), (b, n), (c, p), (d, q) = counts
    return a * p > c * m and b * q > d * n and (a + b) * (p + q) < (c + d) * (m + n)
