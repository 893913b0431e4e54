title: Too few examples, from the VC dimension
tags: [pac, vc, sample-complexity]
difficulty: medium
uses: [sample_sizes.py]
params:
  vc: {integer: [20, 400]}
  epsilon: {decimal: [0.01, 0.12], step: 0.01}
  delta: {decimal: [0.001, 0.009], step: 0.001}
  below: {integer: [1, 6], hidden: true}  # how many of the listed sizes fall short of the bound
derived:
  confidence: 1 - delta
  for_delta: (1 - epsilon) / epsilon * ln(1/delta)
  for_class: (vc - 1) / (32 * epsilon)
  unrounded: max(for_delta, for_class)
  crossing: 1 + 32 * (1 - epsilon) * ln(1/delta)
  sizes: {python: sizes_around}
assume:
  - vc >= 2 and 0 < epsilon < 1/8 and 0 < delta < 1/100
statement: |
  Let a concept class have VC dimension $d \ge 2$, and let $\epsilon < 1/8$ and $\delta < 1/100$. A theorem says that a
  learner can have a true error of at most $\epsilon$ with probability at least $1 - \delta$, for every target in the class
  and every distribution, only if its number of examples $m$ satisfies both
  $$m \ge \frac{1 - \epsilon}{\epsilon}\ln\frac{1}{\delta} \qquad\text{and}\qquad m \ge \frac{d - 1}{32\epsilon}.$$
  We want a true error of at most ${{ epsilon }}$ with probability at least ${{ confidence }}$, and $d = {{ vc }}$.
parts:
  m:
    prompt: What is the best lower bound on $m$ that the theorem gives? Do not round it to a whole number.
    rtol: 0.001
    reference: max(for_delta, for_class)
    verify:
      holds: abs(max(exp(-m * epsilon / (1 - epsilon)) / delta, vc / (32 * epsilon * m + 1)) - 1) < 10^-20
    hints: Work out both right-hand sides. Which of them decides?
    mistakes:
      - answer: for_delta + for_class
        feedback: The two conditions hold separately, so their right-hand sides are not added.
      - answer: min(for_delta, for_class)
        feedback: Both conditions must hold, so the stronger one decides.
      - answer: vc / (32 * epsilon)
        feedback: The second condition has d − 1, not d.
  settled:
    prompt: For which of these sample sizes does the theorem settle whether or not they are enough?
    kind: choice
    multiple: true
    shuffle: false
    options: sizes
    reference: {python: below_m}
    verify: {exact: refuted}
    hints: Does the theorem promise anything when both conditions hold?
    mistakes:
      - answer: sizes
        feedback: The theorem gives a necessary size, not a sufficient one. More examples may or may not be enough.
      - answer: {python: at_least_m}
        feedback: A lower bound can show that a sample is too small. It never shows that one is enough.
  takeover:
    prompt: For the same $\epsilon$ and $\delta$, what is the least $d$ at which the second condition asks for more than the first?
    kind: integer
    reference: ceil(crossing)
    verify:
      least: (takeover - 1) / (32 * epsilon) > (1 - epsilon) / epsilon * ln(1/delta)
    hints: Set the two right-hand sides equal and solve for $d$.
    mistakes:
      - answer: floor(crossing)
        feedback: At this d the first condition still asks for slightly more.
        reveals: true
      - answer: ceil(1 + 32 * ln(1/delta))
        feedback: The factor 1 − ε is missing.
solution: |
  **(a)** With $\delta = {{ delta }}$ the two right-hand sides are
  $$\frac{{ 1 - epsilon }}{{ epsilon }}\ln\frac{1}{{ delta }} {{ for_delta | equals(5) }} \qquad\text{and}\qquad \frac{{ vc - 1 }}{32 \cdot {{ epsilon }}} {{ for_class | equals(5) }}.$$
  Both conditions must hold, so the lower bound is the larger: ${{ m | sig(5) }}$.

  **(b)** Every size below that is too small: {{ settled }}. The theorem does not say that a larger sample is enough.

  **(c)** The second is larger when $d > 1 + 32 \cdot {{ 1 - epsilon }} \cdot \ln(1/{{ delta }}) {{ crossing | equals(5) }}$,
  that is, from $d = {{ takeover }}$ on.
