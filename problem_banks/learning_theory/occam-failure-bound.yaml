title: The chance that a bad hypothesis survives
tags: [pac, occam, version-space, finite-classes]
difficulty: easy
params:
  class_size: {integer: [100, 5000], step: 10}
  epsilon: {decimal: [0.05, 0.25], step: 0.01}
  m: {integer: ["max(1, ceil((ln(class_size) - 3) / epsilon))", "ceil((ln(class_size) + 3) / epsilon)"]}
assume:
  - class_size >= 1 and m >= 1 and 0 < epsilon < 1
require:
  - abs(ln(class_size) - epsilon * m) > 0.05
statement: |
  A class $H$ of ${{ class_size }}$ hypotheses contains the target. Call a hypothesis *bad* if its true error is at least
  $\epsilon = {{ epsilon }}$. We draw $m = {{ m }}$ independent, correctly labelled examples, and we *fail* if some bad
  hypothesis fits them all: the version space is then not $\epsilon$-exhausted.
parts:
  sharp:
    prompt: |
      Bound the chance that one bad hypothesis fits all the examples, as tightly as you can. Then apply the union bound,
      as though every hypothesis in $H$ were bad. What bound on the chance of failure results? Give it even if it is above 1.
    reference: class_size * (1 - epsilon)^m
    verify:
      holds: abs(ln(sharp / class_size) / m - ln(1 - epsilon)) < 10^-20
    hints: A bad hypothesis gets one example right with chance at most $1 - \epsilon$.
    mistakes:
      - answer: (1 - epsilon)^m
        feedback: That bounds the chance for one bad hypothesis. Any of them could survive.
      - answer: class_size * exp(-epsilon * m)
        feedback: That is a valid bound, but a looser one. Keep the factor 1 − ε as it is.
      - answer: class_size * epsilon^m
        feedback: A hypothesis survives by getting examples right, and ε is its chance of getting one wrong.
  bound:
    prompt: Loosen that bound with $1 - \epsilon \le e^{-\epsilon}$. What is its value now?
    reference: class_size * exp(-epsilon * m)
    verify:
      holds: abs(ln(class_size / bound) / m - epsilon) < 10^-20
    hints: Replace each of the $m$ factors $1 - \epsilon$.
    mistakes:
      - answer: exp(-epsilon * m)
        feedback: That bounds the chance for one bad hypothesis. Any of them could survive.
      - answer: class_size * exp(-2 * epsilon^2 * m)
        feedback: The exponent 2ε²m belongs to Hoeffding's bound. Here it is εm.
  informative:
    prompt: On its own, does the looser bound tell us anything about the chance of failure?
    kind: choice
    options: [yes, no]
    reference: bound < 1
    verify:
      formula: m > ln(class_size) / epsilon
    hints: What is true of every probability?
    mistakes:
      - answer: "yes"
        when: class_size * exp(-epsilon * m) > 1
        feedback: Every probability is at most 1, so a bound above 1 says nothing. It does not mean that failure is certain.
        reveals: true
      - answer: "no"
        when: class_size * exp(-epsilon * m) < 1
        feedback: A bound below 1 does limit the chance, even if it is loose.
        reveals: true
solution: |
  **(a)** A bad hypothesis fits one example with chance at most $1 - \epsilon$, so it fits all of them with chance at most
  $(1 - \epsilon)^m$. The union bound adds these up:
  $$|H|(1 - \epsilon)^m = {{ class_size }} \cdot {{ 1 - epsilon }}^{{ m }} {{ sharp | equals }}.$$

  **(b)** $|H|\,e^{-\epsilon m} = {{ class_size }}\,e^{-{{ epsilon * m }}} {{ bound | equals }}$.

  {% if bound < 1 %}
  **(c)** Yes. The bound is below 1, so we succeed with probability at least about ${{ (1 - bound) | sig(3) }}$.
  {% else %}
  **(c)** No. The bound is above 1, and every probability is at most 1 anyway. Failure may still be unlikely.
  {% endif %}
