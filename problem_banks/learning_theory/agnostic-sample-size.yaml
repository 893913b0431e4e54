title: Sample size for agnostic learning
tags: [pac, agnostic, hoeffding, finite-classes]
difficulty: medium
params:
  sides: {convention: [1, 2]}
  class_size: {integer: [50, 5000], step: 10}
  epsilon: {decimal: [0.08, 0.25], step: 0.01}
  delta: {decimal: [0.01, 0.1], step: 0.01}
derived:
  confidence: 1 - delta
  cost: ln(class_size) + ln(sides / delta)
  both: ln(class_size) + ln(2 / delta)
assume:
  - class_size >= 1 and 0 < epsilon < 1 and 0 < delta < 1
require:
  - epsilon != delta
statement: |
  A class $H$ has ${{ class_size }}$ hypotheses, and perhaps none of them fits the data. On $m$ independent examples,
  Hoeffding's inequality says that a fixed hypothesis has a true error more than $\epsilon$ above its training error with
  chance at most $e^{-2m\epsilon^2}$. The same bound holds for more than $\epsilon$ below. Use these and the union bound.
parts:
  m:
    prompt: |
      What is the least $m$ for which they guarantee, with probability at least ${{ confidence }}$, that every hypothesis has
      {% if sides == 1 %}
      a true error at most ${{ epsilon }}$ above its training error? Only this one direction matters.
      {% else %}
      a true error within ${{ epsilon }}$ of its training error, in both directions?
      {% endif %}
    kind: integer
    reference: ceil(cost / (2 * epsilon^2))
    verify:
      least: sides * class_size * exp(-2 * m * epsilon^2) <= delta
    hints: Add the bound once for each hypothesis and each direction that matters. The total may be at most $1 - {{ confidence }}$.
    mistakes:
      - answer: floor(cost / (2 * epsilon^2))
        feedback: A sufficient sample size is rounded up.
        reveals: true
      - answer: ceil(ln(class_size / delta) / epsilon)
        feedback: That formula needs a hypothesis that fits every example. Without one, ε is squared.
      - answer: ceil(cost / epsilon^2)
        feedback: The 2 in the exponent is missing.
      - answer: ceil(ln((3 - sides) * class_size / delta) / (2 * epsilon^2))
        feedback: Check whether one direction of deviation counts, or both.
  rule:
    prompt: Give that sample size, before rounding, as a formula in $\epsilon$, $\delta$ and the number $N$ of hypotheses. Here $\delta$ is the chance of failure.
    kind: expression
    variables: {N: "integer:1..5000", epsilon: probability, delta: probability}
    reference: (ln(N) + ln(sides / delta)) / (2 * epsilon^2)
    verify:
      formula: ln(delta / (sides * N)) / (-2 * epsilon * epsilon)
    hints: Repeat your working with letters in place of the numbers.
    mistakes:
      - answer: ln(N / delta) / epsilon
        feedback: That formula needs a hypothesis that fits every example. Without one, ε is squared.
      - answer: (ln(N) + ln({{ 3 - sides }} / delta)) / (2 * epsilon^2)
        feedback: Check whether one direction of deviation counts, or both.
  excess:
    prompt: |
      A learner returns the hypothesis with the lowest training error. If every hypothesis has a true error within $g$ of
      its training error, in both directions, then the learner's true error is at most $2g$ above the best in $H$. What is
      the least $m$ for which this argument puts it at most ${{ epsilon }}$ above the best, with probability at least
      ${{ confidence }}$?
    kind: integer
    reference: ceil(2 * both / epsilon^2)
    verify:
      least: 2 * class_size * exp(-2 * excess * (epsilon / 2)^2) <= delta
    hints: Find $g$ first. Then both directions count.
    mistakes:
      - answer: ceil(both / (2 * epsilon^2))
        feedback: That keeps each gap within the target. The excess error can be twice the gap.
      - answer: ceil(2 * ln(class_size / delta) / epsilon^2)
        feedback: This argument needs both directions of deviation.
solution: |
  **(a)** The union bound over ${{ class_size }}$ hypotheses and {{ "two directions" if sides == 2 else "one direction" }}
  puts the chance of failure at no more than ${{ sides * class_size }}\,e^{-2m\epsilon^2}$. This is at most
  $\delta = {{ delta }}$ when
  $$m \ge \frac{\ln({{ sides * class_size }}/{{ delta }})}{2 \cdot {{ epsilon }}^2} {{ (cost / (2 * epsilon ** 2)) | equals(6) }}.$$
  Round up: $m = {{ m }}$.

  **(b)** In letters, $m \ge {{ rule }}$.

  **(c)** We need $g = {{ epsilon }}/2 = {{ epsilon / 2 }}$, in both directions, so
  $$m \ge \frac{\ln(2|H|/\delta)}{2g^2} = \frac{\ln({{ 2 * class_size }}/{{ delta }})}{2 \cdot {{ epsilon / 2 }}^2} {{ (2 * both / epsilon ** 2) | equals(7) }}.$$
  Round up: $m = {{ excess }}$.
