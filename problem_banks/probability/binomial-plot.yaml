title: Matching a binomial plot
tags: [probability, binomial, distributions]
difficulty: easy
uses: [binomial-probability.py]
params:
  n: {integer: [10, 20]}
  far: {decimal: [0.1, 0.25], step: 0.05}
  near: {decimal: [far + 0.15, 0.4], step: 0.05}
  p: {choice: "[far, near, 1 - near, 1 - far]", hidden: true}
derived:
  law: {python: whole_pmf}
  peaks: {python: binomial_modes}
assume:
  - 1 <= n <= 30 and 0 < far < near < 1/2
  - p == far or p == near or p == 1 - near or p == 1 - far
statement: |
  The plot shows the pmf of the number $X$ of successes in ${{ n }}$ independent trials, each with success probability $p$.

  {{ figure("pmf", probabilities=law, x_label="k", y_label="P(X = k)", numbers=false) }}
parts:
  which:
    prompt: Which of these is $p$?
    kind: choice
    options: "[far, near, 1 - near, 1 - far]"
    shuffle: false
    reference: p
    verify: {formula: "sum(k=0..n, k * law[k]) / n"}
    hints: A binomial pmf peaks within 1 of its mean, $np$.
    mistakes:
      - answer: 1 - p
        feedback: That would give the mirror image of this plot. X counts successes, not failures.
        reveals: true
      - answer: if(p < 1/2, far + near, 2 - far - near) - p
        feedback: That leans the right way, but its mean np is not where the plot balances.
        reveals: true
  variance:
    prompt: Find $\operatorname{Var}(X)$.
    reference: n * p * (1 - p)
    verify: {formula: "sum(k=0..n, k^2 * law[k]) - sum(k=0..n, k * law[k])^2"}
    hints: $X$ is a sum of independent trials, and their variances add.
    mistakes:
      - answer: n * p
        feedback: That is the mean.
      - answer: p * (1 - p)
        feedback: That is the variance of one trial.
solution: |
  **(a)** A binomial pmf peaks within 1 of its mean $np$. The four options give the means
  ${{ [n * far, n * near, n * (1 - near), n * (1 - far)] | join(", ") }}$. The plot peaks at $k = {{ peaks | join(" \\text{ and } ") }}$ and balances at
  ${{ n * p }}$, so $p = {{ p | dec }}$.

  **(b)** Each trial has variance $p(1 - p)$, and the variances of independent trials add:
  ${{ n }} \cdot {{ p | dec }} \cdot {{ 1 - p }} {{ variance | equals }}$.
