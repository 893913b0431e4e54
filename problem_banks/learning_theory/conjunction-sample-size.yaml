title: Sample size for conjunctions
tags: [pac, occam, conjunctions, finite-classes]
difficulty: medium
params:
  class_size: {convention: [3^n, 3^n+1, 4^n]}
  n: {integer: [4, 30]}
  epsilon: {decimal: [0.04, 0.25], step: 0.01}
  delta: {decimal: [0.01, 0.1], step: 0.01}
derived:
  confidence: 1 - delta
  base: if(class_size == "4^n", 4, 3)
  spare: if(class_size == "3^n+1", 1, 0)
  size: base^n + spare
  cost: ln(size) + ln(1/delta)
  literals: 2 * n
  literal_cost: literals / epsilon * ln(literals / delta)
assume:
  - n >= 1 and 0 < epsilon < 1 and 0 < delta < 1
require:
  - epsilon != delta
statement: |
  The target is a conjunction of literals over ${{ n }}$ Boolean variables. A learner sees $m$ independent, correctly
  labelled examples and returns a conjunction that fits them all. We want a true error of at most ${{ epsilon }}$, with
  probability at least ${{ confidence }}$.

  The Occam bound puts the chance of a true error above $\epsilon$ at no more than $|H|\,e^{-\epsilon m}$.
  {% if base == 4 %}
  For $|H|$, count expressions: each variable and each negated variable is either in the conjunction or out of it, and
  contradictory conjunctions all count separately.
  {% elif spare %}
  For $|H|$, count concepts: each variable appears plain, appears negated or is absent, and the always-false concept
  counts as one more.
  {% else %}
  For $|H|$, count the conjunctions in which each variable appears plain, appears negated or is absent. Do not count the
  always-false concept.
  {% endif %}
parts:
  m:
    prompt: What is the least $m$ for which the Occam bound gives this guarantee?
    kind: integer
    reference: ceil(cost / epsilon)
    verify:
      least: size * exp(-epsilon * m) <= delta
    hints: Multiply the choices for each variable to get $|H|$. Then take natural logarithms of $|H|\,e^{-\epsilon m} \le \delta$.
    mistakes:
      - answer: floor(cost / epsilon)
        feedback: A sufficient sample size is rounded up.
        reveals: true
      - answer: ceil((n * ln(2) + ln(1/delta)) / epsilon)
        feedback: There are 2ⁿ instances, but a conjunction has more than two choices for each variable.
      - answer: ceil((ln(base * n) + ln(1/delta)) / epsilon)
        feedback: The choices for the variables multiply. They do not add.
      - answer: ceil((log2(size) + log2(1/delta)) / epsilon)
        feedback: The bound has base e, so it is undone by natural logarithms.
  rule:
    prompt: |
      For $n$ variables and any $\epsilon$ and $\delta$, the Occam bound is at most $\delta$ exactly when
      $m \ge f(n, \epsilon, \delta)$. Give $f$, without rounding.
    kind: expression
    variables: {n: "integer:1..40", epsilon: probability, delta: probability}
    reference: ({{ 'ln(3^n + 1)' if spare else 'n * ln(' ~ base ~ ')' }} + ln(1/delta)) / epsilon
    verify:
      formula: -ln(delta / (base^n + spare)) / epsilon
    hints: Repeat your working with letters in place of the numbers.
    mistakes:
      - answer: (n * ln(2) + ln(1/delta)) / epsilon
        feedback: There are 2ⁿ instances, but a conjunction has more than two choices for each variable.
      - answer: n * ln(base) + ln(1/delta) / epsilon
        feedback: Both terms are divided by ε.
  by_literals:
    prompt: |
      A second proof looks at the learner FIND-S one literal at a time. With $n$ variables, it bounds the chance of a true
      error above $\epsilon$ by $2n\,e^{-\epsilon m/(2n)}$. What is the least $m$ for which this bound gives the
      guarantee in the statement?
    kind: integer
    reference: ceil(literal_cost)
    verify:
      least: 2 * n * exp(-epsilon * by_literals / (2 * n)) <= delta
    hints: Divide by $2n$ and take natural logarithms.
    mistakes:
      - answer: floor(literal_cost)
        feedback: A sufficient sample size is rounded up.
        reveals: true
      - answer: ceil(literals / epsilon * ln(1/delta))
        feedback: The factor 2n in front of the exponential belongs inside the logarithm.
      - answer: ceil(n / epsilon * ln(n / delta))
        feedback: Each variable gives two literals, so there are 2n of them.
solution: |
  **(a)** Each variable offers ${{ base }}$ choices{{ ", and always-false is one more concept" if spare else "" }}, so
  $|H| = {{ base }}^{{ n }}{% if spare %} + 1{% endif %}$. The chance of
  failure may be $\delta = {{ delta }}$, and $|H|\,e^{-\epsilon m} \le \delta$ says that
  $$m \ge \frac{\ln |H| + \ln(1/\delta)}{\epsilon} \approx \frac{ {{ calc("ln(size)") | sig(7) }} + {{ calc("ln(1/delta)") | sig(6) }} }{{ epsilon }} {{ (cost / epsilon) | equals(6) }}.$$
  Round up: $m = {{ m }}$.

  **(b)** The same steps in letters give $f = {{ rule }}$. It grows only linearly in $n$, although $|H|$ grows exponentially.

  **(c)** Here $2n = {{ literals }}$, and the bound is at most $\delta$ when
  $$m \ge \frac{2n}{\epsilon}\ln\frac{2n}{\delta} = \frac{{ literals }}{{ epsilon }}\ln\frac{{ literals }}{{ delta }} {{ literal_cost | equals(7) }}.$$
  Round up: $m = {{ by_literals }}$. Both sample sizes are sufficient, and neither is claimed to be necessary.
