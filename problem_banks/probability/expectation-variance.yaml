title: Mean and variance
tags: [probability, expectation, variance]
difficulty: easy
params:
  values: {sample: -3..9, size: 4, sorted: true}
  probabilities: {pmf: len(values), step: 0.1}
  a: {choice: [-4, -3, -2, 2, 3, 4, 5]}
  b: {integer: [1, 9]}
derived:
  law: {python: moments}
  last: len(values) - 1
assume:
  - len(values) == len(probabilities)
require:
  - law.mean != 0
statement: |
  A random variable $X$ has this pmf.

  {{ table([probabilities], values, side=["$P(X = x)$"], corner="$x$") }}
parts:
  mean:
    prompt: Find $E[X]$.
    reference: law.mean
    verify: {exact: mean_of_tickets}
    hints: Weight each value by its probability.
    mistakes:
      - answer: sum(values) / len(values)
        feedback: The values are not equally likely. Weight each by its probability.
      - answer: law.mean / len(values)
        feedback: The probabilities already do the averaging. There is nothing to divide by.
  variance:
    prompt: Find $\operatorname{Var}(X)$.
    reference: law.mean_square - mean^2
    verify: {formula: "sum(i=0..last, sum(j=0..i, probabilities[i] * probabilities[j] * (values[i] - values[j])^2))"}
    hints: $\operatorname{Var}(X) = E[X^2] - (E[X])^2$.
    mistakes:
      - answer: law.mean_square
        feedback: That is E[X²]. Subtract the square of the mean.
      - answer: law.mean_square - law.mean
        feedback: It is the square of the mean that is subtracted.
      - answer: sqrt(law.variance)
        feedback: That is the standard deviation.
        reveals: true
  scaled:
    prompt: Find $\operatorname{Var}({{ a }}X + {{ b }})$.
    reference: a^2 * variance
    verify: {exact: variance_of_tickets}
    hints: What does a shift do to the distances from the mean? What does a scaling do to their squares?
    mistakes:
      - answer: a * law.variance
        feedback: A variance is a mean of squares, so the factor is squared.
      - answer: a^2 * law.variance + b
        feedback: Adding a constant moves the mean along with the values, and leaves the spread alone.
  loss:
    prompt: You predict $X$ by a constant $c$. Give the expected squared error $E[(X - c)^2]$ as a formula in $c$, with exact numbers.
    kind: expression
    variables: {c: real}
    reference: variance + (c - mean)^2
    verify: {formula: "sum(i=0..last, probabilities[i] * (values[i] - c)^2)"}
    hints: Expand the square, and use linearity of expectation.
    mistakes:
      - answer: (c - law.mean)^2
        feedback: The mean of a square is not the square of the mean. Even the best c makes some error.
      - answer: law.mean_square - c^2
        feedback: (X − c)² is not X² − c². Expand it in full.
solution: |
  **(a)** $E[X] = {% for x, p in zip(values, probabilities) %}{{ p }} \cdot {{ x }}{% if not loop.last %} + {% endif %}{% endfor %} {{ mean | equals }}$.

  **(b)** $E[X^2] = {% for x, p in zip(values, probabilities) %}{{ p }} \cdot {{ x * x }}{% if not loop.last %} + {% endif %}{% endfor %} = {{ law.mean_square }}$, so
  $\operatorname{Var}(X) = {{ law.mean_square }} - {{ mean }}^2 {{ variance | equals }}$.

  **(c)** The shift changes nothing, and the factor is squared: ${{ a }}^2 \cdot {{ variance }} {{ scaled | equals }}$.

  **(d)** $E[(X - c)^2] = E[X^2] - 2c\,E[X] + c^2 = {{ law.mean_square }} + {{ -2 * mean }}c + c^2$. This equals
  $(c + {{ -mean }})^2 + {{ variance }}$, so the mean is the best prediction and its error is the variance.
