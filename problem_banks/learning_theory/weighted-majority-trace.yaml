title: Tracing Weighted Majority
tags: [mistake-bounds, weighted-majority]
difficulty: medium
params:
  tie: {convention: [1, 0]}
  beta: {choice: [1/2, 1/3, 2/3, 1/4, 3/4]}
  experts: {integer: [3, 5]}
  errs: {integer: [1, 5], hidden: true}
  rounds: {integer: ['max(4, errs)', 6]}
  advice: {bits: [rounds, experts]}
  labels: {python: draw_labels}
derived:
  given: {python: given_rounds}
  run: {python: trace}
assume:
  - 0 < beta < 1 and len(labels) == len(advice)
require:
  - min(run.weights) < max(run.weights) and max(run.errors) <= 5
statement: |
  Weighted Majority combines ${{ advice[0] | length }}$ experts, whose weights all start at 1. In each round it predicts the label
  that has more weight behind it, and predicts ${{ tie }}$ if the two totals are equal. It then sees the true label and
  multiplies the weight of every expert who was wrong by $\beta = {{ beta }}$, whether or not its own prediction was right.

  {{ table(given.rows, given.experts + ["True label"], range(1, advice | length + 1), "Round") }}
parts:
  predictions:
    prompt: What does it predict in each round?
    kind: list
    entries: bits
    length: len(advice)
    points: 2
    guessable: true
    reference: run.predictions
    verify: {exact: predictions_from_errors}
    hints: Add up the weights on each side before the round's update.
    mistakes:
      - answer: run.unweighted
        when: run.unweighted != run.predictions
        feedback: That is a plain majority. Each expert's vote counts by its weight.
      - answer: run.other_tie
        when: run.other_tie != run.predictions
        feedback: Check the rule for equal totals.
        reveals: true
  mistakes:
    prompt: How many mistakes does it make?
    kind: integer
    guessable: true
    reference: sum(t=0..len(labels) - 1, abs(predictions[t] - labels[t]))
    verify: {exact: mistakes_from_errors}
    hints: A mistake is a round in which the prediction differs from the true label.
  weights:
    prompt: What are the experts' weights after the last round? Do not normalise them.
    kind: list
    length: len(advice[0])
    points: 2
    reference: run.weights
    verify: {exact: weights_from_errors}
    hints: An expert's weight depends only on how often that expert has been wrong.
    mistakes:
      - answer: run.lazy
        when: run.lazy != run.weights
        feedback: Wrong experts lose weight in every round, not only when the vote goes wrong.
      - answer: run.complement
        when: 2 * beta != 1
        feedback: A wrong expert's weight is multiplied by β, not reduced by that share.
solution: |
  Each row shows the vote, and then the weights after that round's update.

  {{ table(run.rows, ["For 0", "For 1", "Predicts", "True label"] + given.experts, range(1, advice | length + 1), "Round") }}

  **(a)** The predictions are ${{ run.predictions | join(", ") }}$.

  **(b)** They differ from the true labels in ${{ mistakes }}$ of the rounds.

  **(c)** The experts are wrong ${{ run.errors | join(", ") }}$ times, and each weight is $\beta$ to that power: ${{ run.weights | join(", ") }}$.
