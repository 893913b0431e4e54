"""Joint tables: marginals, conditioning, independence and the best classifier.

A variable is named by its axis and a value by its index, both from 0. In two dimensions axis 0 is the row.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from exgen.theory.linear import Rational
from exgen.theory.probability.events import Pmf, normalise, pmf

Outcome = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Conditional:
    cells: tuple[Fraction, ...]  # the joint chance of each value and the condition
    total: Fraction  # the chance of the condition
    pmf: Pmf


@dataclass(frozen=True, slots=True)
class Comparison:
    """One cell beside what independence would put there."""

    values: Outcome
    joint: Fraction
    marginals: tuple[Fraction, ...]

    @property
    def product(self) -> Fraction:
        return Fraction(prod(self.marginals))


@dataclass(frozen=True, slots=True)
class Joint:
    shape: tuple[int, ...]
    cells: Mapping[Outcome, Fraction]

    def probability(self, values: Mapping[int, int]) -> Fraction:
        """The chance that each of these axes takes its value."""
        fitting = (p for outcome, p in self.cells.items() if all(outcome[axis] == v for axis, v in values.items()))
        return sum(fitting, Fraction(0))

    def marginal(self, axis: int) -> Pmf:
        return self.conditional(axis, {}).pmf

    def conditional(self, axis: int, given: Mapping[int, int]) -> Conditional:
        """The pmf of one variable, given the values of others."""
        if axis in given:
            raise ValueError("a variable cannot be conditioned on its own value")
        cells = tuple(self.probability({**given, axis: value}) for value in range(self.shape[axis]))
        if not any(cells):
            raise ValueError("the condition has probability 0")
        return Conditional(cells, Fraction(sum(cells)), normalise(cells))

    def dependence(self, *axes: int) -> tuple[Comparison, ...]:
        """The cells that are not the product of their marginals. With none, these variables are independent."""
        marginals = [self.marginal(axis) for axis in axes]
        comparisons = (
            Comparison(
                values,
                self.probability(dict(zip(axes, values, strict=True))),
                tuple(marginal[value] for marginal, value in zip(marginals, values, strict=True)),
            )
            for values in product(*(range(self.shape[axis]) for axis in axes))
        )
        return tuple(cell for cell in comparisons if cell.joint != cell.product)


def from_probabilities(table: Sequence[Any]) -> Joint:
    """The joint law in nested lists of probabilities."""
    shape, entries = _flatten(table)
    return _joint(shape, pmf(entries))


def from_counts(table: Sequence[Any]) -> Joint:
    """The joint law of one item picked uniformly from nested lists of counts."""
    shape, entries = _flatten(table)
    return _joint(shape, normalise(entries))


def _joint(shape: tuple[int, ...], masses: Pmf) -> Joint:
    return Joint(shape, dict(zip(product(*map(range, shape)), masses, strict=True)))


def _flatten(table: Sequence[Any] | Rational) -> tuple[tuple[int, ...], list[Rational]]:
    if isinstance(table, Rational):
        return (), [table]
    rows = [_flatten(row) for row in table]
    if len({shape for shape, _ in rows}) != 1:
        raise ValueError("a table needs rows, all of one length")
    return (len(rows), *rows[0][0]), [entry for _, entries in rows for entry in entries]


@dataclass(frozen=True, slots=True)
class BayesClassifier:
    labels: tuple[int, ...]  # for each x, the likeliest y; on a tie, the first
    losses: tuple[Fraction, ...]  # for each x, the mass that its label gets wrong
    error: Fraction


def bayes_classifier(joint: Joint) -> BayesClassifier:
    """The rule for predicting the column from the row that errs least."""
    inputs, outputs = joint.shape
    rows = [[joint.cells[x, y] for y in range(outputs)] for x in range(inputs)]
    losses = tuple(sum(row) - max(row) for row in rows)
    return BayesClassifier(tuple(row.index(max(row)) for row in rows), losses, Fraction(sum(losses)))
