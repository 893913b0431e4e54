title: The mistake bound of Weighted Majority
tags: [mistake-bounds, weighted-majority, formula]
difficulty: medium
params:
  beta: {choice: [0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9]}
  experts: {integer: [10, 500], step: 10}
  k: {integer: [2, 40]}
derived:
  factor: (1 + beta) / 2
  gain: log2(1 / factor)
  limit: (k * log2(1/beta) + log2(experts)) / gain
assume:
  - 0 < beta < 1 and experts >= 1 and k >= 0
statement: |
  Weighted Majority has $N$ experts, whose weights start at 1. It predicts with the heavier side, and after each round it
  multiplies the weight of every expert who was wrong by $\beta = {{ beta }}$. On some sequence the best expert makes $k$ mistakes,
  and the algorithm makes $M$. The standard bound on $M$ compares the best expert's weight with the total weight.
parts:
  shrink:
    prompt: What is the largest fraction of the total weight that can remain after a round in which the algorithm errs?
    reference: factor
    verify: {formula: 1 - (1 - beta) / 2}
    hints: When the algorithm errs, at least half of the total weight was on the wrong side.
    mistakes:
      - answer: beta
        feedback: Only the wrong experts lose weight, and they may hold as little as half of it.
      - answer: 1 - beta / 2
        when: 2 * beta != 1
        feedback: The wrong half keeps the share β of its weight. It does not lose that share.
  rule:
    prompt: Give the resulting upper bound on $M$ as a formula in $k$ and $N$, with ${{ beta }}$ in place of $\beta$. Leave the logarithms unevaluated, and do not round.
    kind: expression
    variables: {k: "integer:0..200", N: "integer:2..1000"}
    log: "2"
    points: 2
    reference: (k * log2(1/beta) + log2(N)) / log2(1/shrink)
    verify:
      formula: ln(N / beta^k) / (ln(2) - ln(1 + beta))
    hints: The best expert's weight is $\beta^k$, and it cannot exceed the total.
    mistakes:
      - answer: (k + log2(N)) / log2(4/3)
        when: 2 * beta != 1
        feedback: That is the bound for β = 1/2 only.
      - answer: (k * log2(1/beta) + ln(N)) / gain
        feedback: Use one base for all three logarithms.
  coefficient:
    prompt: The bound has the form $a\,k + c \log_2 N$. What is $c$?
    reference: 1 / log2(1/shrink)
    verify:
      holds: abs(((1 + beta) / 2)^coefficient - 1/2) < 10^-20
    hints: Doubling $N$ adds $c$ to the bound.
    mistakes:
      - answer: 1 / ln(1/factor)
        feedback: That is the coefficient of ln N, not of log₂ N.
      - answer: gain
        feedback: The bound divides by this logarithm.
  most:
    prompt: With $N = {{ experts }}$ and $k = {{ k }}$, what is the largest whole number of mistakes that the bound allows?
    kind: integer
    reference: floor(limit)
    verify:
      greatest: beta^k <= experts * ((1 + beta) / 2)^most
    hints: $M$ is a whole number that may not exceed the bound. Keep at least five figures as you work.
    mistakes:
      - answer: ceil(limit)
        feedback: The number of mistakes cannot exceed the bound, so round down.
        reveals: true
      - answer: floor(2.4 * (k + log2(experts)))
        when: 2 * beta != 1
        feedback: The constant of about 2.4 belongs to β = 1/2 only.
solution: |
  **(a)** At a mistake, at least half of the weight is multiplied by ${{ beta }}$. So at most
  $\frac{1}{2} + \frac{1}{2} \cdot {{ beta }} = {{ shrink }}$ of the total remains.

  **(b)** The total starts at $N$ and never grows, so it ends at no more than $N \cdot {{ shrink }}^M$. It includes the best expert's
  ${{ beta }}^k$. Taking logarithms in ${{ beta }}^k \le N \cdot {{ shrink }}^M$ gives
  $$M \le \frac{k \log_2(1/{{ beta }}) + \log_2 N}{\log_2(1/{{ shrink }})}.$$

  **(c)** $c = 1 / \log_2(1/{{ shrink }}) = 1 / {{ gain | sig(6) }} {{ coefficient | equals }}$.

  **(d)** $M \le ({{ k }} \cdot {{ calc("log2(1/beta)") | sig(6) }} + {{ calc("log2(experts)") | sig(6) }}) / {{ gain | sig(6) }} {{ limit | equals(6) }}$.
  As $M$ is whole, round down: $M \le {{ most }}$.
