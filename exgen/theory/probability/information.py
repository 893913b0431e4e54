"""Entropy, information gain and sequence logos, all in bits. Counts and probabilities serve alike as weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exgen.theory.linear import Rational
from exgen.theory.probability.events import Pmf, normalise
from graders import Exact, evaluate


def entropy(weights: Sequence[Rational]) -> Exact:
    """-Σ p log2 p, where 0 log2 0 is 0."""
    return sum((p * _log2(1 / p) for p in normalise(weights) if p), Fraction(0))


@dataclass(frozen=True, slots=True)
class Split:
    before: Exact  # H(Y)
    shares: Pmf  # P(X = x)
    branches: tuple[Exact, ...]  # H(Y | X = x)
    after: Exact  # H(Y | X)
    gain: Exact


def information_gain(branches: Sequence[Sequence[Rational]]) -> Split:
    """What a split tells of the label, given each branch's count of each label."""
    before = entropy([sum(label) for label in zip(*branches, strict=True)])
    shares, entropies = normalise(map(sum, branches)), tuple(map(entropy, branches))
    after: Exact = sum((share * h for share, h in zip(shares, entropies, strict=True)), Fraction(0))
    return Split(before, shares, entropies, after, before - after)


@dataclass(frozen=True, slots=True)
class Stack:
    frequencies: Pmf
    entropy: Exact
    height: Exact
    letters: tuple[Exact, ...]  # each letter's share of the height


def logo_stack(weights: Sequence[Rational]) -> Stack:
    """One column of a sequence logo, with no small-sample correction. Every letter of the alphabet has a weight."""
    frequencies, uncertainty = normalise(weights), entropy(weights)
    height = _log2(len(weights)) - uncertainty
    return Stack(frequencies, uncertainty, height, tuple(f * height for f in frequencies))


def _log2(x: Rational) -> Exact:
    value = evaluate("log2(x)", {"x": x})
    assert isinstance(value, Exact)
    return value
