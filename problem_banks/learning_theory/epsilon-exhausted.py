from fractions import Fraction

from exgen.theory.finite import disagreements, true_error, version_space

Row = tuple[int, ...]
Table = tuple[Row, ...]
Names = tuple[str, ...]
Mass = tuple[Fraction, ...]


def true_errors(hypotheses: Table, target: Row, mass: Mass) -> Mass:
    return tuple(true_error(h, target, mass) for h in hypotheses)


def surviving(hypotheses: Table, target: Row, seen: Row) -> Row:
    return version_space(hypotheses, [(x, target[x]) for x in seen]).members


def differing(hypotheses: Table, target: Row) -> Table:
    return tuple(disagreements(h, target) for h in hypotheses)


def survivors(names: Names, left: Row) -> list[str]:
    return [names[i] for i in left]


def errors_of_wrong_survivors(errors: Mass, left: Row) -> Mass:
    return tuple(errors[i] for i in left if errors[i])


# Mistakes


def exact_copies(names: Names, errors: Mass) -> list[str]:
    return [name for name, error in zip(names, errors, strict=True) if not error]


def fitting_either(names: Names, hypotheses: Table, target: Row, seen: Row) -> list[str]:
    return [name for name, h in zip(names, hypotheses, strict=True) if any(h[x] == target[x] for x in seen)]


# Checks


def matching_rows(hypotheses: Table, target: Row, seen: Row) -> list[str]:
    return [f"h{i}" for i, h in enumerate(hypotheses, 1) if [h[x] for x in seen] == [target[x] for x in seen]]


def accuracy(h: Row, target: Row, mass: Mass) -> Fraction:
    return sum((p for p, a, b in zip(mass, h, target, strict=True) if a == b), Fraction(0))


def no_bad_row_fits(hypotheses: Table, target: Row, mass: Mass, seen: Row, epsilon: Fraction) -> bool:
    return all(any(h[x] != target[x] for x in seen) for h in hypotheses if accuracy(h, target, mass) <= 1 - epsilon)


def lowest_accuracy_complement(hypotheses: Table, target: Row, mass: Mass, seen: Row) -> Fraction:
    fitting = matching_rows(hypotheses, target, seen)
    return 1 - min(accuracy(h, target, mass) for i, h in enumerate(hypotheses, 1) if f"h{i}" in fitting)
