from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import lcm

from exgen.theory.probability.tables import BayesClassifier, bayes_classifier, from_probabilities

Table = Sequence[Sequence[Fraction]]


def best_classifier(joint: Table) -> BayesClassifier:
    return bayes_classifier(from_probabilities(joint))


def label_chances(joint: Table) -> Sequence[Fraction]:
    return from_probabilities(joint).marginal(1)


def has_tie(joint: Table) -> bool:
    return any(row.count(max(row)) > 1 for row in joint)


def commonest_label(joint: Table, label_chances: Sequence[Fraction]) -> list[int]:
    return [label_chances.index(max(label_chances))] * len(joint)


def by_likelihood(joint: Table, label_chances: Sequence[Fraction]) -> tuple[int, ...]:
    likelihoods = [[cell and cell / p for cell, p in zip(row, label_chances, strict=True)] for row in joint]
    return tuple(row.index(max(row)) for row in likelihoods)


def _search(joint: Table) -> tuple[Fraction, tuple[int, ...]]:
    """Try every function from x to y."""
    scale = lcm(*(p.denominator for row in joint for p in row))
    cells = [[int(p * scale) for p in row] for row in joint]
    rules = product(range(len(joint[0])), repeat=len(joint))
    wrong, rule = min((scale - sum(row[y] for row, y in zip(cells, rule, strict=True)), rule) for rule in rules)
    return Fraction(wrong, scale), rule


def best_of_all_rules(joint: Table) -> tuple[int, ...]:
    return _search(joint)[1]


def least_of_all_errors(joint: Table) -> Fraction:
    return _search(joint)[0]
