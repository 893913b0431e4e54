from fractions import Fraction
from typing import Any

from exgen.theory.finite import disagreements, risk_minimisers, sample_error, true_error

Row = tuple[int, ...]
Table = tuple[Row, ...]
Names = tuple[str, ...]
Mass = tuple[Fraction, ...]
Scores = dict[str, Any]


def score(hypotheses: Table, target: Row, mass: Mass, sample: Row) -> Scores:
    examples = [(x, target[x]) for x in sample]
    minimisers = risk_minimisers(hypotheses, examples)
    return {
        "training": tuple(sample_error(h, examples) for h in hypotheses),
        "truth": tuple(true_error(h, target, mass) for h in hypotheses),
        "minimisers": minimisers,
        "picked": minimisers[0],
        "without_repeats": risk_minimisers(hypotheses, list(set(examples))),
        "counts": tuple(sample.count(x) for x in range(len(target))),
        "wrong": tuple(disagreements(h, target) for h in hypotheses),
    }


def lowest_training_error(names: Names, scores: Scores) -> list[str]:
    return [names[i] for i in scores["minimisers"]]


# Mistakes


def lowest_true_error(names: Names, scores: Scores) -> list[str]:
    return [name for name, error in zip(names, scores["truth"], strict=True) if error == min(scores["truth"])]


def fewest_wrong_instances(names: Names, scores: Scores) -> list[str]:
    return [names[i] for i in scores["without_repeats"]]


# Checks, by what each hypothesis gets right


def votes(hypotheses: Table, target: Row, sample: Row) -> list[int]:
    return [sum(sample.count(x) for x, label in enumerate(h) if label == target[x]) for h in hypotheses]


def most_votes(hypotheses: Table, target: Row, sample: Row) -> list[str]:
    tally = votes(hypotheses, target, sample)
    return [f"h{i}" for i, count in enumerate(tally, 1) if count == max(tally)]


def accuracy_forgone(hypotheses: Table, target: Row, mass: Mass, sample: Row) -> float:
    tally = votes(hypotheses, target, sample)
    accuracy = [sum(float(mass[x]) for x, label in enumerate(h) if label == target[x]) for h in hypotheses]
    return max(accuracy) - accuracy[tally.index(max(tally))]
