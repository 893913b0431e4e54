title: One round of AdaBoost
tags: [boosting, adaboost]
difficulty: medium
params:
  size: {integer: [5, 6]}
  weights: {pmf: size, step: 0.02}
  cut: {integer: [1, len(weights) - 1]}
  side: {choice: [1, -1]}
  labels: {python: draw_labels}
derived:
  signs: {python: signed}
  run: {python: boosted}
  miss: run.error
assume:
  - len(labels) == len(weights) and 0 < miss < 1
require:
  - miss < 1/2
statement: |
  At the start of a round of AdaBoost, the training examples have these labels and weights.

  {{ table([signs, weights], range(1, weights | length + 1), ["Label $y$", "Weight"], "$x$") }}

  The weak learner returns the stump $h$ that predicts ${{ "+1" if side > 0 else "-1" }}$ for $x > {{ cut }}.5$ and ${{ "-1" if side > 0 else "+1" }}$ otherwise. If its
  weighted error is $\epsilon$, it gets the vote $\alpha = \frac{1}{2} \ln \frac{1 - \epsilon}{\epsilon}$. Each weight is then multiplied by
  $e^{-\alpha y h(x)}$, and the weights are rescaled to add up to 1.
parts:
  error:
    prompt: What is the weighted error $\epsilon$?
    kind: probability
    reference: miss
    verify:
      formula: (1 - sum(i=0..len(weights) - 1, weights[i] * labels[i] * if(i >= cut, side, -side))) / 2
    hints: Add up the weights of the examples that the stump gets wrong.
    mistakes:
      - answer: len(run.wrong) / len(weights)
        feedback: That is the share of examples that are wrong. Each one counts by its weight.
      - answer: 1 - miss
        feedback: That is the weight of the examples that the stump gets right.
        reveals: true
  alpha:
    prompt: What is the vote $\alpha$?
    reference: ln((1 - error) / error) / 2
    verify:
      holds: abs(miss * exp(alpha) - (1 - miss) * exp(-alpha)) < 10^-20
    hints: The logarithm is the natural one.
    mistakes:
      - answer: ln((1 - miss) / miss)
        feedback: The factor 1/2 is missing.
      - answer: log10((1 - miss) / miss) / 2
        feedback: Use the natural logarithm.
  updated:
    prompt: What are the weights for the next round? If you use $\alpha$, keep at least five figures of it.
    kind: list
    length: len(weights)
    points: 2
    reference: run.weights
    verify:
      holds: {python: matches_exponentials}
    hints: Afterwards, the examples that $h$ gets wrong hold exactly half of the weight. That is a good check.
    mistakes:
      - answer: {python: reversed_update}
        feedback: The examples that the stump gets wrong must gain weight, not lose it.
      - answer: {python: not_rescaled}
        feedback: These do not add up to 1. Divide each by their sum.
solution: |
  **(a)** The stump is wrong at $x = {{ run.wrong | join(", ") }}$, so $\epsilon = {% if run.wrong | length > 1 %}{{ run.lost | join(" + ") }} = {% endif %}{{ error }}$.

  **(b)** $\alpha = \frac{1}{2} \ln \frac{{ 1 - miss }}{{ miss }} {{ alpha | equals }}$.

  **(c)** A wrong example's weight is multiplied by $e^{\alpha} {{ calc("exp(alpha)") | equals }}$, and a right one's by
  $e^{-\alpha} {{ calc("exp(-alpha)") | equals }}$. The results add up to $2\sqrt{\epsilon(1 - \epsilon)} {{ calc("2 * sqrt(miss * (1 - miss))") | equals }}$. After rescaling, the
  net effect is to divide each wrong weight by $2\epsilon = {{ 2 * miss }}$ and each right one by $2(1 - \epsilon) = {{ 2 * (1 - miss) }}$.

  | $x$ | $h$ is | New weight |
  |:-:|:-:|:--|
  {% for old, new in zip(weights, run.weights) %}
  | {{ loop.index }} | {{ "wrong" if loop.index in run.wrong else "right" }} | ${{ old }} / {{ 2 * miss if loop.index in run.wrong else 2 * (1 - miss) }} {{ new | equals }}$ |
  {% endfor %}
