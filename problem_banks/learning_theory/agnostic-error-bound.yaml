title: An error bar for a learnt hypothesis
tags: [pac, agnostic, hoeffding, finite-classes]
difficulty: medium
params:
  sides: {convention: [1, 2]}
  class_size: {integer: [100, 5000], step: 100}
  m: {integer: [200, 3000], step: 100}
  delta: {decimal: [0.01, 0.1], step: 0.01}
  training_error: {decimal: [0.03, 0.25], step: 0.01}
  test_size: {integer: [100, 1000], step: 50}
derived:
  confidence: 1 - delta
  cost: ln(sides * class_size / delta)
assume:
  - class_size >= 1 and m >= 1 and test_size >= 1 and 0 < delta < 1 and 0 <= training_error <= 1
require:
  - test_size != m
statement: |
  A learner looks at ${{ m }}$ independent examples and picks a hypothesis $h$ from a class of size ${{ class_size }}$. The training
  error of $h$ is ${{ training_error }}$. Hoeffding's inequality says that, for a hypothesis fixed before $m$ examples are
  drawn,
  {% if sides == 1 %}
  $$P(\text{true error} - \text{sample error} > \epsilon) \le e^{-2m\epsilon^2}.$$
  Use this one-sided form
  {% else %}
  $$P(|\text{true error} - \text{sample error}| > \epsilon) \le 2e^{-2m\epsilon^2}.$$
  Use this two-sided form
  {% endif %}
  throughout, with the union bound where it is needed. An *error bar* is the smallest $\epsilon$ that these guarantee with
  probability at least ${{ confidence }}$.
parts:
  bar:
    prompt: What is the error bar on the training error of $h$?
    reference: sqrt(cost / (2 * m))
    verify:
      holds: abs(sides * class_size * exp(-2 * m * bar^2) / delta - 1) < 10^-20
    hints: The learner chose $h$ after seeing the examples, so the bound must hold for the whole class at once.
    mistakes:
      - answer: cost / (2 * m)
        feedback: That is ε². Take its square root.
      - answer: sqrt(ln(sides / delta) / (2 * m))
        feedback: h was chosen using these examples, so the bound must cover every hypothesis in the class.
      - answer: sqrt(ln((3 - sides) * class_size / delta) / (2 * m))
        feedback: Check whether the inequality given has a factor 2 in front.
  ceiling_error:
    prompt: What upper bound on the true error of $h$ follows?
    reference: training_error + bar
    verify:
      holds: abs(sides * class_size * exp(-2 * m * (ceiling_error - training_error)^2) / delta - 1) < 10^-20 and ceiling_error > training_error
    hints: The error bar is a distance from the training error.
    mistakes:
      - answer: sqrt(cost / (2 * m))
        feedback: That is only the gap. Add the training error.
      - answer: training_error + cost / (2 * m)
        feedback: The error bar has a square root.
      - answer: training_error + sqrt(ln((3 - sides) * class_size / delta) / (2 * m))
        feedback: Check whether the inequality given has a factor 2 in front.
  test_bar:
    prompt: The same $h$ is now tested on ${{ test_size }}$ fresh examples. What is the error bar on its test error?
    reference: sqrt(ln(sides / delta) / (2 * test_size))
    verify:
      holds: abs(sides * exp(-2 * test_size * test_bar^2) / delta - 1) < 10^-20
    hints: How many hypotheses does the test set have to judge?
    mistakes:
      - answer: sqrt(cost / (2 * test_size))
        feedback: h was fixed before the test set was drawn, so the size of the class plays no part.
      - answer: ln(sides / delta) / (2 * test_size)
        feedback: That is ε². Take its square root.
solution: |
  **(a)** Since $h$ depends on the sample, apply the union bound to all ${{ class_size }}$ hypotheses. Setting
  ${{ sides * class_size }}\,e^{-2m\epsilon^2}$ equal to $\delta = {{ delta }}$ gives
  $$\epsilon = \sqrt{\frac{\ln({{ sides * class_size }}/{{ delta }})}{2 \cdot {{ m }}}} {{ bar | equals }}.$$

  **(b)** The true error is at most ${{ training_error }} + {{ bar | sig(4) }} {{ ceiling_error | equals }}$.

  **(c)** The test set played no part in choosing $h$, so there is one hypothesis and no union bound:
  $$\epsilon = \sqrt{\frac{\ln({{ sides }}/{{ delta }})}{2 \cdot {{ test_size }}}} {{ test_bar | equals }}.$$
