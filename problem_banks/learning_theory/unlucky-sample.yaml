title: The chance of an unlucky sample
tags: [foundations, pac, binomial]
difficulty: medium
params:
  m: {integer: [8, 30]}
  p: {decimal: [0.04, 0.25], step: 0.01}
  at_most: {choice: [0, 1, 2]}
  delta: {choice: [0.01, 0.02, 0.05, 0.1]}
  n: {integer: [6, 14]}
  few: {integer: [1, "min(3, floor(n / 2) - 2)"]}
derived:
  tail: {python: few_in_region}
  one_side: sum(k=0..few, binomial(n, k)) / 2^n
  needed: ln(delta) / ln(1 - p)
assume:
  - 0 < p < 1 and 0 < delta < 1
  - 0 <= at_most < m <= 10000 and mod(at_most, 1) == 0
  - 0 <= 2 * few < n <= 1000
require:
  - 0.01 < tail.probability < 0.95
  - one_side > 0.015  # or treating the two tails as independent changes too little to see
statement: |
  Even with correct labels, a learner can be misled by a sample that is not typical. Examples are drawn independently, and a certain
  region of the input space has probability ${{ p }}$.
parts:
  missed:
    prompt: |
      What is the probability that, of ${{ m }}$ examples, {% if at_most == 0 %}none falls{% elif at_most == 1 %}at most one falls{% else %}at most ${{ at_most }}$ fall{% endif %} in the region?
    kind: probability
    reference: tail.probability
    verify:
      # The example that would be one too many comes later than the last.
      formula: 1 - sum(j=at_most..m-1, binomial(j, at_most) * p^(at_most + 1) * (1 - p)^(j - at_most))
      simulate: simulate_samples
    hints: The number of examples in the region is binomial.
    mistakes:
      - answer: 1 - m * p
        when: at_most == 0 and m * p < 1
        feedback: That is only the union bound. The chances of missing the region multiply.
      - answer: sum(k=0..at_most, p^k * (1 - p)^(m - k))
        when: at_most > 0
        feedback: Any of the examples may be the ones in the region. Each term needs its binomial coefficient.
      - answer: binomial(m, at_most) * p^at_most * (1 - p)^(m - at_most)
        when: at_most > 0
        feedback: That is the chance of exactly this many. Smaller numbers count too.
      - answer: 1 - tail.probability
        feedback: That is the chance of more examples in the region than this.
        reveals: true
  enough:
    prompt: What is the least number of examples for which the exact probability that none falls in the region is at most ${{ delta }}$?
    kind: integer
    reference: ceil(needed)
    verify: {least: (1 - p)^enough <= delta}
    hints: Take logarithms, and remember that $\ln(1 - p)$ is negative.
    mistakes:
      - answer: floor(needed)
        feedback: With this many the probability is still too high. Round up.
        reveals: true
      - answer: ceil(ln(1 / delta) / p)
        when: ceil(ln(1 / delta) / p) != ceil(needed)
        feedback: That comes from the bound 1 − p ≤ e^(−p). It is enough, but the exact probability allows fewer.
  lopsided:
    prompt: |
      Positive and negative examples are equally likely. What is the probability that, in a sample of ${{ n }}$, one of the two labels
      (either one) occurs at most {% if few == 1 %}once{% else %}${{ few }}$ times{% endif %}?
    kind: probability
    reference: 2 * one_side
    verify: {exact: lopsided_sequences}
    hints: There may be too few positives, or too few negatives. Can both happen at once?
    mistakes:
      - answer: one_side
        feedback: That is one tail. The other label may be the rare one.
        reveals: true
      - answer: 1 - (1 - one_side)^2
        when: one_side > 0.015
        feedback: The two tails are not independent. They cannot both happen, so their chances add.
      - answer: 2 * (few + 1) / 2^n
        when: few > 0
        feedback: Each count can arise in several orders, so each term needs its binomial coefficient.
solution: |
  **(a)** The number in the region is binomial, so the probability is
  $${% for k in range(at_most + 1) %}{% if k %} + {{ calc("binomial(m, k)") }} \cdot {{ p }}^{{ k }} \cdot {% endif %}{{ 1 - p }}^{{ m - k }}{% endfor %} {{ missed | equals }}.$$

  **(b)** All of $m$ examples miss the region with probability ${{ 1 - p }}^m$. This is at most ${{ delta }}$ when
  $m \ge \ln {{ delta }} / \ln {{ 1 - p }} {{ needed | equals(5) }}$, so the least number is ${{ enough }}$.

  **(c)** All $2^{{ n }} = {{ 2 ** n }}$ sequences of labels are equally likely. Those with too few positives number
  ${% for k in range(few + 1) %}\binom{{ n }}{{ k }}{% if not loop.last %} + {% endif %}{% endfor %} = {{ one_side * 2 ** n }}$. As many have too few negatives, and none
  has both. The probability is $2 \cdot {{ one_side * 2 ** n }} / {{ 2 ** n }} {{ lopsided | equals }}$.

  No sample size makes such samples impossible, which is why a PAC guarantee holds only with high probability.
