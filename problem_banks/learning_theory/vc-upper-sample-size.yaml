title: Enough examples, from the VC dimension
tags: [pac, vc, sample-complexity]
difficulty: easy
uses: [sample_sizes.py]
params:
  vc: {integer: [2, 20]}
  epsilon: {decimal: [0.05, 0.25], step: 0.01}
  delta: {decimal: [0.01, 0.1], step: 0.01}
  below: {integer: [1, 6], hidden: true}  # how many of the listed sizes fall short of the bound
derived:
  confidence: 1 - delta
  for_delta: 4 * log2(2 / delta)
  for_class: 8 * vc * log2(13 / epsilon)
  unrounded: (for_delta + for_class) / epsilon
  sizes: {python: sizes_around}
assume:
  - vc >= 1 and 0 < epsilon < 1 and 0 < delta < 1
require:
  - epsilon != delta
statement: |
  A class of VC dimension $d = {{ vc }}$ contains the target. A theorem says that if a learner fits
  $$m \ge \frac{1}{\epsilon}\left(4\log_2\frac{2}{\delta} + 8d\log_2\frac{13}{\epsilon}\right)$$
  independent, correctly labelled examples with a hypothesis from the class, then with probability at least $1 - \delta$
  its true error is at most $\epsilon$. We want a true error of at most ${{ epsilon }}$, with probability at least
  ${{ confidence }}$.
parts:
  m:
    prompt: What is the least $m$ for which the theorem gives this guarantee?
    kind: integer
    reference: ceil(unrounded)
    verify:
      least: (13 / epsilon)^(2 * vc) * 2 * exp(-ln(2) * epsilon * m / 4) <= delta
    hints: On a calculator, $\log_2 x = \ln x / \ln 2$.
    mistakes:
      - answer: ceil(unrounded * ln(2))
        feedback: The logarithms in this bound have base 2.
      - answer: ceil(for_delta / epsilon + for_class)
        feedback: Both terms are divided by ε.
      - answer: floor(unrounded)
        feedback: A sufficient sample size is rounded up.
        reveals: true
  settled:
    prompt: For which of these sample sizes does the theorem settle whether or not they are enough?
    kind: choice
    multiple: true
    shuffle: false
    options: sizes
    reference: {python: at_least_m}
    verify: {exact: certified}
    hints: Does the theorem say anything when its condition fails?
    mistakes:
      - answer: sizes
        feedback: The theorem gives a sufficient size, not a necessary one. Fewer examples may or may not be enough.
      - answer: {python: below_m}
        feedback: The theorem speaks only of samples that meet its condition.
solution: |
  **(a)** With $\epsilon = {{ epsilon }}$ and $\delta = {{ delta }}$ the two terms are
  $4\log_2(2/{{ delta }}) {{ for_delta | equals(6) }}$ and ${{ 8 * vc }}\log_2(13/{{ epsilon }}) {{ for_class | equals(7) }}$.
  Their sum divided by ${{ epsilon }}$ is about ${{ unrounded | sig(7) }}$. Round up: $m = {{ m }}$.

  **(b)** Every size of at least ${{ m }}$ is enough: {{ settled }}. About a smaller sample the theorem says nothing. It is
  a worst-case guarantee, and far fewer examples often do.
