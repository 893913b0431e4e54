"""Targets and streams for the two problems about the mistakes of FIND-S. A literal is a signed number."""

from collections.abc import Sequence
from typing import Any

from exgen.problems import Stream
from exgen.theory.conjunctions import Step, find_s, holds, latex

Bits = tuple[int, ...]


def draw_target(rng: Stream, n: int, r: int) -> tuple[int, ...]:
    return tuple(variable * rng.choice((1, -1)) for variable in sorted(rng.sample(range(1, n + 1), r)))


def _positive(bits: Sequence[int], target: Sequence[int]) -> Bits:
    return tuple(1 if i in target else 0 if -i in target else bit for i, bit in enumerate(bits, 1))


def draw_stream(rng: Stream, n: int, target: Sequence[int]) -> list[Bits]:
    """Each instance is a bit or two away from a positive one, so that the hypothesis generalises slowly."""
    centre, stream = _positive([rng.below(2) for _ in range(n)], target), []
    for _ in range(7):
        flipped = rng.sample(range(n), rng.integer(1, min(2, n)))
        x = tuple(bit ^ (i in flipped) for i, bit in enumerate(centre))
        stream.append(_positive(x, target) if rng.below(2) else x)
    return stream


def target_labels(stream: Sequence[Bits], target: Sequence[int]) -> tuple[int, ...]:
    return tuple(int(holds(target, x)) for x in stream)


def example_rows(stream: Sequence[Bits], labels: Sequence[int]) -> list[tuple[str, int]]:
    return [("".join(map(str, x)), label) for x, label in zip(stream, labels, strict=True)]


def worst_stream(n: int, target: Sequence[int]) -> tuple[Bits, ...]:
    instances = (_positive([int(i < ones) for i in range(n)], target) for ones in range(n + 1))
    return tuple(dict.fromkeys(instances))


def _steps(stream: Sequence[Bits], target: Sequence[int]) -> tuple[Step, ...]:
    return find_s((x, holds(target, x)) for x in stream)


def trace(stream: Sequence[Bits], target: Sequence[int]) -> dict[str, Any]:
    steps = _steps(stream, target)
    after = ["all literals" if len(s.hypothesis) > len(s.x) else f"${latex(s.hypothesis)}$" for s in steps]
    words = ["".join(map(str, step.x)) for step in steps]
    return {
        "rows": [
            (word, int(step.prediction), int(step.label), "yes" if step.mistake else "no", hypothesis)
            for word, step, hypothesis in zip(words, steps, after, strict=True)
        ],
        "wrong": tuple(t for t, step in enumerate(steps, 1) if step.mistake),
        "positive": tuple(t for t, step in enumerate(steps, 1) if step.label),
        "later": tuple(t for t, step in enumerate(steps, 1) if step.mistake)[1:],
    }


def target_latex(target: Sequence[int]) -> str:
    return latex(target)


def stream_refusal(instances: Sequence[Bits], n: int, target: Sequence[int]) -> str | None:
    steps, wasted = _steps(instances, target), ""
    if (mistakes := sum(step.mistake for step in steps)) == n - len(target) + 1:
        return None
    for t, step in enumerate(steps, 1):
        if not step.label:
            wasted = wasted or f" Instance {t} is negative, and FIND-S never errs on a negative."
        elif len(step.deleted) > 1 and any(earlier.label for earlier in steps[: t - 1]):
            wasted = f" Instance {t} deletes {len(step.deleted)} literals for one mistake."
            break
    return f"FIND-S errs on {mistakes} of your instances, and it can be made to err on more.{wasted}"


def all_at_once(stream: Sequence[Bits]) -> tuple[Bits, ...]:
    return stream[0], stream[-1]


def negatives(stream: Sequence[Bits]) -> tuple[Bits, ...]:
    return tuple(tuple(1 - bit for bit in x) for x in stream)


# The checks use no literals: FIND-S errs on a positive exactly when it shows a bit that no earlier positive has.


def novel_positives(stream: Sequence[Bits], target: Sequence[int]) -> list[int]:
    seen: set[tuple[int, int]] = set()
    rounds = []
    for t, x in enumerate(stream, 1):
        if all(x[abs(i) - 1] == (i > 0) for i in target) and not seen.issuperset(enumerate(x)):
            rounds.append(t)
            seen.update(enumerate(x))
    return rounds


def _forced(n: int, fixed: int) -> int:
    """Replay the all-ones instance, then every instance with a single 0."""
    stream = [tuple(int(i != zero) for i in range(n)) for zero in range(-1, n)]
    return len(novel_positives(stream, range(1, fixed + 1)))


def forced_on_target(n: int, target: Sequence[int]) -> int:
    return _forced(n, len(target))


def forced_on_any(variables: int) -> int:
    return max(_forced(variables, fixed) for fixed in (0, 1, variables))


def forced_line(literals: int) -> str:
    first, second = (_forced(literals + extra, literals) for extra in (1, 2))
    return f"{first} + {second - first} * (n - {literals + 1})"


def instances_are_worst(instances: Sequence[Bits], n: int, target: Sequence[int]) -> bool:
    return len(novel_positives(instances, target)) == forced_on_target(n, target)
