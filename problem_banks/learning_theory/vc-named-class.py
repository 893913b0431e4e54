from collections.abc import Mapping
from functools import cache
from math import inf
from random import Random
from typing import Any

from exgen.theory.classes import HypothesisClass, named
from exgen.theory.shattering import largest_shattered, shatters, vc_dimension
from graders import evaluate, names_in

Record = Mapping[str, Any]


def sizes_used(hypothesis_class: Record, n: int, k: int) -> list[tuple[str, int]]:
    used = names_in(hypothesis_class["vc"], ("n", "k"))
    return [(letter, size) for letter, size in (("n", n), ("k", k)) if letter in used]


def dimension(hypothesis_class: Record, n: int, k: int) -> Any:
    return evaluate(hypothesis_class["vc"], {"n": n, "k": k})


def break_point(hypothesis_class: Record, n: int, k: int) -> Any:
    return dimension(hypothesis_class, n, k) + 1


def survives_search(hypothesis_class: Record, n: int, k: int, vc: Any) -> bool:
    """The library states the same dimension, and the formula stands a search at sizes small enough for one."""

    def build(n: int, k: int) -> HypothesisClass:
        options = {"n": n, "k": k, **hypothesis_class.get("options", {})}
        return named(hypothesis_class.get("base", hypothesis_class["name"]), **options)

    small = min(n, 3), min(k, 2)
    stated = vc_dimension(build(n, k)) == float(vc)
    return stated and _searched(build(*small), float(dimension(hypothesis_class, *small)))


@cache
def _searched(hypotheses: HypothesisClass, claimed: float) -> bool:
    if hypotheses.domain:
        return len(largest_shattered(hypotheses)) == claimed
    if claimed == inf:
        return shatters(hypotheses, hypotheses.landmarks(5))
    # Random sets that fail are evidence for the upper bound, not proof.
    rng, size = Random(0), int(claimed)
    larger = ([rng.sample(range(-50, 50), hypotheses.coordinates) for _ in range(size + 1)] for _ in range(10))
    return shatters(hypotheses, hypotheses.landmarks(size)) and not any(shatters(hypotheses, x) for x in larger)
