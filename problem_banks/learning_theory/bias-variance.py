from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from exgen.theory.probability.events import normalise
from exgen.theory.probability.moments import Moments, moments


def target_moments(targets: Sequence[int]) -> Moments:
    return moments(targets, normalise([1] * len(targets)))


def _labels(targets: Sequence[int], noise: int) -> list[int]:
    return [target + sign * noise for target in targets for sign in (-1, 1)]


def _sums(targets: Sequence[int], noise: int, m: int) -> Counter[int]:
    """How many of all the training sets have each sum of labels."""
    sums = Counter([0])
    for _ in range(m):
        longer = Counter[int]()
        for label in _labels(targets, noise):
            longer.update({total + label: count for total, count in sums.items()})
        sums = longer
    return sums


def mean_fit(targets: Sequence[int], noise: int, m: int, penalty: int) -> Fraction:
    sums = _sums(targets, noise, m)
    return Fraction(sum(total * count for total, count in sums.items()), sums.total() * (m + penalty))


def squared_bias(targets: Sequence[int], noise: int, m: int, penalty: int) -> Fraction:
    fit = mean_fit(targets, noise, m, penalty)
    return Fraction(sum((fit - target) ** 2 for target in targets), len(targets))


def variance_of_fits(targets: Sequence[int], noise: int, m: int, penalty: int) -> Fraction:
    sums = _sums(targets, noise, m)
    square = Fraction(sum(total**2 * count for total, count in sums.items()), sums.total() * (m + penalty) ** 2)
    return square - mean_fit(targets, noise, m, penalty) ** 2


def mean_test_error(targets: Sequence[int], noise: int, m: int, penalty: int) -> Fraction:
    sums, labels, divisor = _sums(targets, noise, m), _labels(targets, noise), m + penalty
    errors = sum(count * (total - divisor * label) ** 2 for total, count in sums.items() for label in labels)
    return Fraction(errors, sums.total() * len(labels) * divisor**2)
