from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm, log

from exgen.problems import Stream
from exgen.theory.probability.events import pmf
from exgen.theory.probability.information import Stack, logo_stack

LETTERS = "ACGT"
Frequencies = Mapping[str, Fraction]


def _skewed(rng: Stream, n: int) -> str:
    """A position's letters, of which one is favoured."""
    favoured, *others = rng.shuffled(LETTERS)
    most = rng.integer(n // 3, n - 1)
    return favoured * most + "".join(rng.choice([others[0], *others]) for _ in range(n - most))


def draw_frequencies(rng: Stream) -> dict[str, Fraction]:
    letters = _skewed(rng, rng.choice([8, 10, 12]))
    return {letter: Fraction(letters.count(letter), len(letters)) for letter in LETTERS}


def draw_columns(rng: Stream, frequencies: Frequencies, position: int) -> list[str]:
    """Four positions of at least eight sequences, one of them with exactly these frequencies."""
    shares = pmf(drawn_frequencies(frequencies))
    unit = lcm(*(share.denominator for share in shares))
    n = unit * -(-8 // unit)
    chosen = "".join(letter * int(share * n) for letter, share in zip(LETTERS, shares, strict=True))
    return ["".join(rng.shuffled(chosen if place == position else _skewed(rng, n))) for place in range(1, 5)]


def tallies(columns: Sequence[str]) -> list[dict[str, int]]:
    return [{letter: column.count(letter) for letter in LETTERS} for column in columns]


def site(columns: Sequence[str], position: int) -> tuple[int, ...]:
    return tuple(map(columns[position - 1].count, LETTERS))


def stack(site: Sequence[int]) -> Stack:
    return logo_stack(site)


def commonest(columns: Sequence[str]) -> list[str]:
    return [max(LETTERS, key=column.count) for column in columns]


def pooled(columns: Sequence[str]) -> list[Fraction]:
    letters = "".join(columns)
    return [Fraction(letters.count(letter), len(letters)) for letter in LETTERS]


def commonest_overall(columns: Sequence[str]) -> list[str]:
    return commonest(["".join(columns)]) * len(columns)


def first_sequence(columns: Sequence[str]) -> list[str]:
    return [column[0] for column in columns]


def drawn_frequencies(frequencies: Frequencies) -> list[Fraction]:
    return [frequencies.get(letter, Fraction(0)) for letter in LETTERS]


def divergence_from_uniform(frequencies: Frequencies, n: int, small_sample_correction: bool) -> float:
    nats = sum(f * log(4 * f) for f in frequencies.values() if f)
    return (nats - small_sample_correction * 1.5 / n) / log(2)


def tallest_letter(frequencies: Frequencies, n: int, small_sample_correction: bool) -> float:
    return max(f * divergence_from_uniform(frequencies, n, small_sample_correction) for f in frequencies.values())


def nearest_sequence(columns: Sequence[str]) -> list[str]:
    """The consensus has the fewest mismatches with the sequences."""
    return [min((sum(seen != letter for seen in column), letter) for letter in LETTERS)[1] for column in columns]
