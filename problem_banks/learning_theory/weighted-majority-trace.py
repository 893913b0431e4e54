from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exgen.problems import Stream
from exgen.theory.online import weighted_majority

Advice = Sequence[Sequence[int]]


def draw_labels(rng: Stream, advice: Advice, errs: int, beta: Fraction, tie: int) -> list[int]:
    """Choose the rounds that are mistakes first, so that no one number of them is a good guess."""
    wrong = rng.sample(range(len(advice)), min(errs, len(advice)))
    labels: list[int] = []
    for t in range(len(advice)):
        vote = weighted_majority(advice[: t + 1], [*labels, 0], beta, tie)[-1]  # the vote precedes its label
        labels.append(vote.prediction ^ (t in wrong))
    return labels


def given_rounds(advice: Advice, labels: Sequence[int]) -> dict[str, Any]:
    return {
        "experts": [f"$E_{{{expert + 1}}}$" for expert in range(len(advice[0]))],
        "rows": [(*row, label) for row, label in zip(advice, labels, strict=True)],
    }


def trace(advice: Advice, labels: Sequence[int], beta: Fraction, tie: int) -> dict[str, Any]:
    votes = weighted_majority(advice, labels, beta, tie)
    rounds = list(zip(advice, labels, strict=True))
    lost: list[int] = []  # the rounds that count if weights change only after a mistake
    lazy: tuple[Any, ...] = (1,) * len(advice[0])
    for t in range(len(rounds)):
        vote = weighted_majority([advice[s] for s in (*lost, t)], [labels[s] for s in (*lost, t)], beta, tie)[-1]
        if vote.mistake:
            lost, lazy = [*lost, t], vote.weights
    return {
        "rows": [(vote.for_zero, vote.for_one, vote.prediction, vote.label, *vote.weights) for vote in votes],
        "predictions": tuple(vote.prediction for vote in votes),
        "weights": votes[-1].weights,
        "errors": tuple(sum(row[expert] != label for row, label in rounds) for expert in range(len(advice[0]))),
        "unweighted": tuple(weighted_majority([row], [label], beta, tie)[0].prediction for row, label in rounds),
        "other_tie": tuple(vote.prediction for vote in weighted_majority(advice, labels, beta, 1 - tie)),
        "lazy": lazy,
        "complement": weighted_majority(advice, labels, 1 - beta)[-1].weights,
    }


# The checks take each weight as beta to the number of errors so far.


def weights_from_errors(advice: Advice, labels: Sequence[int], beta: Fraction) -> list[Fraction]:
    return [beta ** sum(advice[t][i] ^ label for t, label in enumerate(labels)) for i in range(len(advice[0]))]


def predictions_from_errors(advice: Advice, labels: Sequence[int], beta: Fraction, tie: int) -> list[int]:
    leads = (
        sum(weight * (2 * row[i] - 1) for i, weight in enumerate(weights_from_errors(advice, labels[:t], beta)))
        for t, row in enumerate(advice)
    )
    return [int(lead > 0) if lead else tie for lead in leads]


def mistakes_from_errors(advice: Advice, labels: Sequence[int], beta: Fraction, tie: int) -> int:
    return sum(guess ^ labels[t] for t, guess in enumerate(predictions_from_errors(advice, labels, beta, tie)))
