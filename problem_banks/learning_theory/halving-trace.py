from collections.abc import Mapping, Sequence
from typing import Any

from exgen.problems import Stream
from exgen.theory.online import halving

Table = Sequence[Sequence[int]]
Examples = Sequence[tuple[int, int]]  # a point's number, from 1, and its label
ROUNDS = 4


def draw_stream(rng: Stream, concepts: Table, tie: int) -> Examples:
    """Aim at a number of mistakes, so that no one number is a good guess. Not every table allows the most."""
    aim = rng.below(min(ROUNDS + 1, len(concepts).bit_length()))
    for _ in range(100):
        target = rng.choice(concepts)
        stream = [(x, target[x]) for x in rng.sample(range(len(target)), min(ROUNDS, len(target)))]
        if sum(vote.mistake for vote in halving(concepts, stream, tie)) == aim:
            break
    return [(x + 1, label) for x, label in stream]


def draw_class_size(rng: Stream) -> int:
    scale = 1 << rng.integer(5, 16)
    return scale + rng.integer(scale // 16, scale - scale // 16)


def trace(concepts: Table, stream: Examples, tie: int) -> dict[str, Any]:
    examples = [(x - 1, label) for x, label in stream]
    votes = halving(concepts, examples, tie)
    lazy, missed = [], list[tuple[int, int]]()
    for example in examples:
        vote = halving(concepts, [*missed, example], tie)[-1]
        lazy.append(vote.prediction)
        missed += [example] * vote.mistake
    return {
        "predictions": tuple(vote.prediction for vote in votes),
        "survivors": votes[-1].survivors,
        "lazy": tuple(lazy),
        "other_tie": tuple(vote.prediction for vote in halving(concepts, examples, 1 - tie)),
    }


def hypothesis_names(concepts: Table) -> list[str]:
    return [f"h{row + 1}" for row in range(len(concepts))]


def last_survivors(run: Mapping[str, Any]) -> list[str]:
    return [f"h{row + 1}" for row in run["survivors"]]


def halvings(class_size: int) -> int:
    return class_size.bit_length() - 1


# The checks rebuild each round's version space from the whole table.


def consistent_rows(concepts: Table, stream: Examples) -> list[str]:
    return [f"h{number}" for number, row in enumerate(concepts, 1) if all(row[x - 1] == y for x, y in stream)]


def recounted_predictions(concepts: Table, stream: Examples, tie: int) -> list[int]:
    def voters(t: int, label: int) -> int:
        return len(consistent_rows(concepts, [*stream[:t], (stream[t][0], label)]))

    return [tie if voters(t, tie) >= voters(t, 1 - tie) else 1 - tie for t in range(len(stream))]


def recounted_mistakes(concepts: Table, stream: Examples, tie: int) -> int:
    return sum(guess != y for guess, (_, y) in zip(recounted_predictions(concepts, stream, tie), stream, strict=True))
