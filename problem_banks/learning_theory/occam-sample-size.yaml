title: Sample size from the Occam bound
tags: [pac, occam, finite-classes]
difficulty: easy
params:
  class_size: {integer: [50, 5000]}
  epsilon: {choice: [0.02, 0.04, 0.05, 0.08, 0.1, 0.15, 0.2]}
  delta: {choice: [0.01, 0.02, 0.05, 0.1]}
  budget: {integer: [40, 600], step: 10}
derived:
  confidence: 1 - delta
  cost: ln(class_size) + ln(1/delta)
assume:
  - class_size >= 1 and budget >= 1
  - 0 < epsilon < 1 and 0 < delta < 1
require:
  - epsilon != delta
statement: |
  A learner has a class $H$ of ${{ class_size }}$ hypotheses, which contains the target concept. It sees $m$ independent,
  correctly labelled examples and returns a hypothesis that fits them all. By the Occam bound, the chance that this
  hypothesis has true error above $\epsilon$ is at most $|H|\,e^{-\epsilon m}$.
parts:
  m:
    prompt: |
      What is the least $m$ for which the bound guarantees a true error of at most ${{ epsilon }}$, with probability
      at least ${{ confidence }}$?
    kind: integer
    reference: ceil(cost / epsilon)
    verify:
      least: class_size * exp(-epsilon * m) <= delta
    hints:
      - The chance of failure may be at most $\delta = 1 - {{ confidence }}$.
      - Take natural logarithms of both sides of $|H|\,e^{-\epsilon m} \le \delta$.
    mistakes:
      - answer: floor(cost / epsilon)
        feedback: A sufficient sample size is rounded up. With this many examples the bound is still above δ.
        reveals: true
      - answer: ceil((log2(class_size) + log2(1/delta)) / epsilon)
        feedback: The bound has base e, so it is undone by natural logarithms.
      - answer: ceil(ln(class_size) / epsilon)
        feedback: The confidence has a cost too. The term in δ is missing.
      - answer: ceil((ln(class_size) + ln(1/confidence)) / epsilon)
        feedback: δ is the chance of failure, not the confidence.
  error:
    prompt: |
      Suppose instead that the learner has ${{ budget }}$ examples. What is the smallest $\epsilon$ that the bound
      guarantees, with the same probability?
    reference: cost / budget
    verify:
      holds: abs(class_size * exp(-error * budget) / delta - 1) < 10^-20
    hints: Solve the same inequality for $\epsilon$.
    mistakes:
      - answer: (log2(class_size) + log2(1/delta)) / budget
        feedback: The bound has base e, so it is undone by natural logarithms.
      - answer: sqrt(cost / (2 * budget))
        feedback: That is the agnostic bound. Here some hypothesis fits every example, and no square root appears.
solution: |
  The guarantee may fail with chance $\delta = {{ delta }}$. Taking logarithms, $|H|\,e^{-\epsilon m} \le \delta$ says that
  $$\epsilon m \ge \ln |H| + \ln\frac{1}{\delta} = \ln {{ class_size }} + \ln {{ 1 / delta }} {{ cost | equals(6) }}.$$

  **(a)** With $\epsilon = {{ epsilon }}$ this is $m \ge {{ cost | sig(6) }} / {{ epsilon }} {{ (cost / epsilon) | equals(6) }}$.
  A sample size is a whole number, so round up: $m = {{ m }}$.

  **(b)** With $m = {{ budget }}$ it is $\epsilon \ge {{ cost | sig(6) }} / {{ budget }} {{ error | equals }}$.
