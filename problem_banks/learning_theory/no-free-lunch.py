from collections.abc import Mapping, Sequence
from typing import Any

Record = Mapping[str, Any]


def distinct_points(sample: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(set(sample)))


def _errors(rng: Any, trials: int, classes: int, points: int, sample: Sequence[int], learner: Record) -> Any:
    """Run the learner on random targets: a row for each, with True where it is wrong."""
    import numpy as np

    targets = rng.integers(classes, size=(trials, points), dtype=np.int8)
    seen = np.array(sorted(sample)) - 1
    guesses = np.zeros_like(targets)
    if learner["name"] == "nearest":
        guesses = targets[:, seen[abs(np.arange(points)[:, None] - seen).argmin(axis=1)]]
    elif learner["name"] == "majority":
        guesses[:] = np.argmax([(targets[:, seen] == label).sum(axis=1) for label in range(classes)], axis=0)[:, None]
    guesses[:, seen] = targets[:, seen]
    return guesses != targets


def errors_overall(rng: Any, trials: int, classes: int, points: int, sample: Sequence[int], learner: Record) -> Any:
    return _errors(rng, trials, classes, points, sample, learner).mean(axis=1)


def errors_outside(rng: Any, trials: int, classes: int, points: int, sample: Sequence[int], learner: Record) -> Any:
    unseen = [x for x in range(points) if x + 1 not in sample]
    return _errors(rng, trials, classes, points, sample, learner)[:, unseen].mean(axis=1)
