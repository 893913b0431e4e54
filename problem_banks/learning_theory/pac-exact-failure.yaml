title: The exact failure chance of a threshold learner
tags: [pac, thresholds, true-error]
difficulty: medium
params:
  length: {choice: [10, 20, 25, 40, 50, 100]}
  theta: {integer: [ceil(length / 5), floor(3 * length / 5)]}
  epsilon: {decimal: [0.05, 0.2], step: 0.01}
  m: {integer: [8, 30]}
  delta: {choice: [0.01, 0.02, 0.05, 0.1]}
derived:
  positive: 1 - theta / length
  width: epsilon * length
  unrounded: ln(delta) / ln(1 - epsilon)
assume:
  - 0 <= theta and 0 < epsilon < positive and m >= 1 and 0 < delta < 1
statement: |
  Instances are uniform on $[0, {{ length }}]$, and the target calls $x$ positive when $x \ge {{ theta }}$.

  {{ figure("numberline", points=[], x=[0, length], intervals=[[theta, length]], caption="The target's positive region") }}

  A learner sees $m$ independent, correctly labelled examples. It puts its threshold at the smallest positive example, and
  calls everything from there upwards positive. If it sees no positive example, it calls everything negative.
parts:
  failure:
    prompt: With $m = {{ m }}$, what is the chance that its true error is above ${{ epsilon }}$? Give the actual chance, not a bound.
    kind: probability
    reference: (1 - epsilon)^m
    verify:
      formula: sum(j=0..m, binomial(m, j) * (positive - epsilon)^j * (1 - positive)^(m - j))
      simulate: runs
    hints:
      - The learner errs exactly between the true threshold and its own.
      - Where must an example fall to keep that stretch short enough?
    mistakes:
      - answer: exp(-epsilon * m)
        feedback: That is the usual upper bound. The exact chance is smaller.
      - answer: epsilon^m
        feedback: The learner fails when every example misses a stretch of probability ε, not when every example hits it.
      - answer: 1 - (1 - epsilon)^m
        feedback: That is the chance of success.
        reveals: true
  needed:
    prompt: What is the least $m$ for which that chance is at most ${{ delta }}$?
    kind: integer
    reference: ceil(unrounded)
    verify:
      least: (1 - epsilon)^needed <= delta
    hints: Take logarithms. Dividing by a negative number reverses the inequality.
    mistakes:
      - answer: ceil(ln(1/delta) / epsilon)
        feedback: That many examples are enough, by the bound with an exponential. The exact chance allows fewer.
      - answer: floor(unrounded)
        feedback: With this many examples the chance is still above the limit. Round up.
        reveals: true
  rule:
    prompt: |
      Give a formula in $m$ and $w$ for the chance that the learner calls the point ${{ theta }} + w$ negative, where
      $0 < w < {{ length - theta }}$.
    kind: expression
    variables: {m: "integer:1..40", w: "real:0..{{ length - theta }}"}
    reference: (1 - w / length)^m
    verify:
      formula: ((theta + (length - theta - w)) / length)^m
    hints: Which stretch of the line must hold no example?
    mistakes:
      - answer: (1 - w)^m
        feedback: w is a length. Turn it into a probability first.
      - answer: (1 - w / {{ length - theta }})^m
        feedback: The m examples are spread over the whole range, not only over its positive part.
solution: |
  **(a)** The learner errs exactly between ${{ theta }}$ and its own threshold. A probability of ${{ epsilon }}$ is a length of
  ${{ epsilon }} \cdot {{ length }} = {{ width }}$, so the error is above ${{ epsilon }}$ exactly when no example falls in
  $[{{ theta }}, {{ theta + width }}]$. Each example misses it with chance ${{ 1 - epsilon }}$, and
  ${{ 1 - epsilon }}^{{ m }} {{ failure | equals }}$.

  **(b)** We need ${{ 1 - epsilon }}^m \le {{ delta }}$, that is $m \ge \ln({{ delta }}) / \ln({{ 1 - epsilon }}) {{ unrounded | equals(5) }}$.
  Round up: $m = {{ needed }}$.

  **(c)** No example may fall in $[{{ theta }}, {{ theta }} + w]$, which has probability $w/{{ length }}$. The chance is ${{ rule }}$.
