from collections.abc import Sequence

from exgen.theory.probability.distributions import multinomial as multinomial


def one_hot(rolls: Sequence[int], size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(int(face == roll) for face in range(1, size + 1)) for roll in rolls)


def face_counts(rolls: Sequence[int], size: int) -> tuple[int, ...]:
    return tuple(rolls.count(face) for face in range(1, size + 1))


def summed_codes(codes: Sequence[Sequence[int]]) -> list[int]:
    return [sum(place) for place in zip(*codes, strict=True)]


def counted_from_zero(rolls: Sequence[int], size: int) -> list[int]:
    return [int(face == rolls[0]) for face in range(size)]


def faces_seen(counts: Sequence[int]) -> list[int]:
    return [min(count, 1) for count in counts]


def pips(counts: Sequence[int]) -> list[int]:
    return [face * count for face, count in enumerate(counts, 1)]
