title: Hoeffding's bound for one hypothesis
tags: [pac, agnostic, hoeffding]
difficulty: easy
params:
  sides: {convention: [1, 2]}
  epsilon: {decimal: [0.04, 0.2], step: 0.01}
  m: {integer: [10 * ceil(0.2 / epsilon^2), 10 * ceil(0.6 / epsilon^2)], step: 10}
  delta: {decimal: [0.01, 0.1], step: 0.01}
  candidates: {integer: [3, 20]}
derived:
  exponent: 2 * m * epsilon^2
  unrounded: ln(sides / delta) / (2 * epsilon^2)
assume:
  - m >= 1 and candidates >= 1 and 0 < epsilon < 1 and 0 < delta < 1
statement: |
  A classifier is fixed in advance and then tested on $m$ independent examples. Call the test *misleading* if
  {% if sides == 1 %}
  the true error exceeds the test error by more than $\epsilon = {{ epsilon }}$.
  {% else %}
  the true error and the test error differ by more than $\epsilon = {{ epsilon }}$, in either direction.
  {% endif %}
  Hoeffding's inequality bounds the chance of a deviation of more than $\epsilon$ in one given direction by
  $e^{-2m\epsilon^2}$.
parts:
  bound:
    prompt: What bound does this give on the chance of a misleading test, when $m = {{ m }}$? Give it even if it is above 1.
    reference: sides * exp(-exponent)
    verify:
      holds: abs(sqrt(ln(sides / bound) / (2 * m)) - epsilon) < 10^-20
    hints: In how many directions can the test mislead? Add the bound once for each.
    mistakes:
      - answer: (3 - sides) * exp(-exponent)
        feedback: Check whether one direction of deviation counts, or both.
      - answer: sides * exp(-2 * m * epsilon)
        feedback: ε is squared in the exponent.
  needed:
    prompt: What is the least $m$ for which that bound is at most ${{ delta }}$?
    kind: integer
    reference: ceil(unrounded)
    verify:
      least: sides * exp(-2 * needed * epsilon^2) <= delta
    hints: Take natural logarithms and solve for $m$.
    mistakes:
      - answer: floor(unrounded)
        feedback: A sufficient sample size is rounded up.
        reveals: true
      - answer: ceil(ln((3 - sides) / delta) / (2 * epsilon^2))
        feedback: Check whether one direction of deviation counts, or both.
      - answer: ceil(ln(sides / delta) / (2 * epsilon))
        feedback: ε is squared in the exponent.
  selected:
    prompt: |
      Instead, ${{ candidates }}$ classifiers are fixed in advance and tested on the same ${{ m }}$ examples, and the one
      with the lowest test error is kept. Using the union bound, bound the chance that its test is misleading. Give the
      bound even if it is above 1.
    reference: candidates * bound
    verify:
      holds: abs(ln(selected) - ln(candidates * sides) + 2 * m * epsilon^2) < 10^-20
    hints: The classifier that is kept depends on the test, so the bound must cover every one that could be kept.
    mistakes:
      - answer: sides * exp(-exponent)
        feedback: Hoeffding's inequality is for a classifier chosen before the test. This one was chosen by the test.
      - answer: (sides * exp(-exponent))^candidates
        feedback: It is enough for one of the tests to mislead, so the bounds add.
  rule:
    prompt: |
      For a single classifier, give the smallest tolerance $\epsilon$ at which the bound on a misleading test is at most
      $\delta$, as a formula in $m$ and $\delta$.
    kind: expression
    variables: {m: "integer:1..5000", delta: probability}
    reference: sqrt(ln(sides / delta) / (2 * m))
    verify:
      formula: ((ln(sides) - ln(delta)) / 2)^(1/2) / m^(1/2)
    hints: Set the bound equal to $\delta$ and solve for $\epsilon$.
    mistakes:
      - answer: ln(sides / delta) / (2 * m)
        feedback: That is ε². Take its square root.
      - answer: sqrt(ln({{ 3 - sides }} / delta) / (2 * m))
        feedback: Check whether one direction of deviation counts, or both.
solution: |
  {% set factor = "2" if sides == 2 else "" %}
  **(a)** {{ "Both directions count" if sides == 2 else "One direction counts" }}, so the bound is ${{ factor }}e^{-2m\epsilon^2}$.
  The exponent is $2 \cdot {{ m }} \cdot {{ epsilon }}^2 = {{ exponent }}$, and ${{ factor }}e^{-{{ exponent }}} {{ bound | equals }}$.

  **(b)** The bound is at most $\delta = {{ delta }}$ when
  $$m \ge \frac{\ln({{ sides }}/\delta)}{2\epsilon^2} = \frac{\ln({{ sides }}/{{ delta }})}{2 \cdot {{ epsilon }}^2} {{ unrounded | equals(6) }}.$$
  Round up: $m = {{ needed }}$.

  **(c)** The kept classifier's test can mislead only if at least one of the ${{ candidates }}$ tests does. The union bound
  gives ${{ candidates }} \cdot {{ bound | sig(5) }} {{ selected | equals }}$.

  **(d)** Solving ${{ factor }}e^{-2m\epsilon^2} = \delta$ gives $\epsilon = {{ rule }}$.
