"""Repeated trials: binomial, multinomial and hypergeometric counts, birthdays, matchings and the gambler's ruin."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, factorial, floor, perm, prod

from exgen.theory.linear import Rational
from exgen.theory.probability.events import chance, pmf


@dataclass(frozen=True, slots=True)
class Term:
    """The chance of some counts: so many orders, all equally likely."""

    counts: tuple[int, ...]
    orders: int
    each: Fraction

    @property
    def probability(self) -> Fraction:
        return self.orders * self.each


def multinomial(theta: Sequence[Rational], counts: Sequence[int]) -> Term:
    """The chance that independent draws from the pmf `theta` give each value as often as `counts` says."""
    if len(theta) != len(counts) or min(counts) < 0:
        raise ValueError("each value needs one count, which is not negative")
    orders = factorial(sum(counts)) // prod(map(factorial, counts))
    return Term(tuple(counts), orders, Fraction(prod(p**k for p, k in zip(pmf(theta), counts, strict=True))))


def binomial(n: int, p: Rational, k: int) -> Term:
    """The chance of k successes in n independent trials."""
    if not 0 <= k <= n:
        raise ValueError(f"{n} trials cannot give {k} successes")
    success = chance(p)
    return Term((k, n - k), comb(n, k), success**k * (1 - success) ** (n - k))


@dataclass(frozen=True, slots=True)
class Tail:
    terms: tuple[Term, ...]  # the shorter sum: the counts asked for, or all the others
    by_complement: bool
    probability: Fraction


def binomial_between(n: int, p: Rational, k_min: int, k_max: int) -> Tail:
    """P(k_min <= X <= k_max) for a binomial X, by the route with fewer terms."""
    inside = [k for k in range(n + 1) if k_min <= k <= k_max]
    outside = [k for k in range(n + 1) if not k_min <= k <= k_max]
    by_complement = 0 < len(outside) < len(inside)
    terms = tuple(binomial(n, p, k) for k in (outside if by_complement else inside))
    total = Fraction(sum(term.probability for term in terms))
    return Tail(terms, by_complement, 1 - total if by_complement else total)


def binomial_modes(n: int, p: Rational) -> tuple[int, ...]:
    """The likeliest numbers of successes: two where (n + 1)p is whole, else one."""
    peak = (n + 1) * chance(p)
    return tuple(k for k in (floor(peak) - 1, floor(peak)) if peak - 1 <= k and 0 <= k <= n)


@dataclass(frozen=True, slots=True)
class Count:
    """A chance found by counting equally likely outcomes."""

    favourable: int
    possible: int

    @property
    def probability(self) -> Fraction:
        return Fraction(self.favourable, self.possible)


def hypergeometric(items: int, marked: int, drawn: int, k: int) -> Count:
    """The chance that a draw without replacement holds exactly k of the marked items."""
    if not (0 <= marked <= items and 0 <= k <= drawn <= items):
        raise ValueError(f"cannot draw {k} marked items among {drawn}, from {items} with {marked} marked")
    return Count(comb(marked, k) * comb(items - marked, drawn - k), comb(items, drawn))


def shared_birthday(people: int, days: int) -> Count:
    """The chance that some two people share a day, if their days are uniform and independent."""
    return Count(days**people - perm(days, people), days**people)


def matches(n: int, k: int) -> Count:
    """The chance that a uniform shuffle of n items leaves exactly k in place."""
    if not 0 <= k <= n:
        raise ValueError(f"{k} of {n} items cannot stay in place")
    derangements = sum((-1) ** i * perm(n - k, n - k - i) for i in range(n - k + 1))
    return Count(comb(n, k) * derangements, factorial(n))


def reach_goal(start: int, goal: int, p: Rational) -> Fraction:
    """The chance that a walk which steps up with chance p, and else down, reaches the goal before 0."""
    if not (0 <= start <= goal and goal > 0 and 0 < p < 1):
        raise ValueError("the walk must start between 0 and a positive goal, and be able to step both ways")
    ratio = (1 - Fraction(p)) / p
    return Fraction(start, goal) if ratio == 1 else (1 - ratio**start) / (1 - ratio**goal)
