from itertools import product
from typing import Any

from exgen.problems import Rejected, Stream
from exgen.theory.conjunctions import Bits, Conjunction, contradictory, find_s, latex, ordered, satisfied, text
from graders.kinds.logic import Formula

Examples = tuple[tuple[Bits, int], ...]


def draw_examples(rng: Stream) -> list[tuple[Bits, int]]:
    """Three positive examples of a hidden conjunction, and two negative ones that each break one of its literals."""
    n = rng.integer(5, 6)
    target = {i: rng.integer(0, 1) for i in rng.sample(range(n), 2)}

    def instance(broken: int | None = None) -> Bits:
        return tuple(target[i] ^ (i == broken) if i in target else rng.integer(0, 1) for i in range(n))

    positives = [instance() for _ in range(3)]
    negatives = [instance(rng.choice(list(target))) for _ in range(2)]
    if len({*positives, *negatives}) < 5:
        raise Rejected("an example is repeated")
    return list(rng.shuffled([(x, int(x in positives)) for x in positives + negatives]))


def variable_names(n: int) -> list[str]:
    return [f"x{i}" for i in range(1, n + 1)]


def literal_names(n: int) -> list[str]:
    return [sign + name for name in variable_names(n) for sign in ("", "¬")]


def named(literals: Conjunction) -> list[str]:
    return [f"x{i}" if i > 0 else f"¬x{-i}" for i in ordered(literals)]


def trace(examples: Examples) -> list[dict[str, Any]]:
    return [
        {
            "label": step.label,
            "deleted": f"${latex(step.deleted, ', ')}$" if step.deleted else "nothing",
            "hypothesis": "all the literals" if contradictory(step.hypothesis) else f"${latex(step.hypothesis)}$",
        }
        for step in find_s(examples)
    ]


def _first(examples: Examples) -> Conjunction:
    return next(step.hypothesis for step in find_s(examples) if step.label)


def _last(examples: Examples) -> Conjunction:
    return find_s(examples)[-1].hypothesis


def after_first_positive(examples: Examples) -> str:
    return text(_first(examples))


def deleted_later(examples: Examples) -> list[str]:
    return named(_first(examples) - _last(examples))


def final_hypothesis(examples: Examples) -> str:
    return text(_last(examples))


# Mistakes


def falsified_by_first_positive(examples: Examples) -> str:
    return text(-literal for literal in _first(examples))


def only_the_ones(examples: Examples) -> str:
    return text(literal for literal in _first(examples) if literal > 0)


def deleted_by_all_rows(examples: Examples) -> list[str]:
    return named(_first(examples) - frozenset.intersection(*(satisfied(x) for x, _ in examples)))


def negations_of_deleted(examples: Examples) -> list[str]:
    return named(frozenset(-literal for literal in _first(examples) - _last(examples)))


def learnt_from_all_rows(examples: Examples) -> str:
    return final_hypothesis(tuple((x, 1) for x, _ in examples))


# Checks, by columns and subcubes instead of literals


def positive_rows(examples: Examples) -> list[Bits]:
    return [x for x, label in examples if label]


def accepts_only_first_positive(first: Formula, examples: Examples) -> bool:
    return first.table.bit_count() == 1 and first(positive_rows(examples)[0])


def changed_columns(examples: Examples) -> list[str]:
    columns = enumerate(zip(*positive_rows(examples), strict=True), 1)
    return [f"{'' if column[0] else '¬'}x{i}" for i, column in columns if len(set(column)) > 1]


def is_most_specific(final: Formula, examples: Examples) -> bool:
    """A conjunction accepts a subcube, so the most specific one accepts just the smallest around the positives."""
    subcube = list(product(*map(set, zip(*positive_rows(examples), strict=True))))
    return final.table.bit_count() == len(subcube) and all(map(final, subcube))
