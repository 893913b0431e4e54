title: The error of a learnt conjunction
tags: [pac, conjunctions, find-s, true-error]
difficulty: medium
params:
  p: {decimal: [0.2, 0.8], step: 0.1, count: 5}
  indices: {sample: 1..5, size: 4}
  signs: {choice: [1, -1], count: 4}
  m: {integer: [5, 25]}
derived:
  literals: ["signs[0] * indices[0]", "signs[1] * indices[1]", "signs[2] * indices[2]", "signs[3] * indices[3]"]
  shown: {python: typeset}
  each: {python: literal_chances}
  target: each[0] * each[1]
  learnt: target * each[2] * each[3]
assume:
  - len(p) == 5 and 0 < min(p) and max(p) < 1 and m >= 1
statement: |
  An instance has five independent bits, which are 1 with these chances:

  {{ table([p], ["$x_1$", "$x_2$", "$x_3$", "$x_4$", "$x_5$"], ["$P(x_i = 1)$"], "Bit") }}

  The target is $c = {{ shown.target }}$. FIND-S starts with every literal, and deletes a literal when it sees a positive
  example on which that literal is false.
parts:
  error:
    prompt: On one run FIND-S ends with $h = {{ shown.learnt }}$. What is the true error of $h$?
    kind: probability
    reference: {python: true_error}
    verify: {exact: mass_of_disagreements}
    hints: Whenever $h$ says positive, so does $c$. Which kind of error is left?
    mistakes:
      - answer: target * (2 - each[2] - each[3])
        feedback: An instance on which both extra literals are false has been counted twice.
      - answer: 1 - each[2] * each[3]
        feedback: A false extra literal causes an error only if the target says positive.
      - answer: 1 - learnt
        feedback: That is the chance that h says negative. Often the target does too.
  q:
    prompt: What is the chance that one random example deletes the literal ${{ shown.extra }}$?
    kind: probability
    reference: target * (1 - each[2])
    verify: {exact: mass_of_refutations}
    hints: Two things must be true of the example.
    mistakes:
      - answer: 1 - each[2]
        feedback: The example must also be positive. FIND-S skips negative ones.
      - answer: target * each[2]
        feedback: A literal is deleted by an example on which it is false, not true.
  survives:
    prompt: On a new run with ${{ m }}$ independent examples, what is the chance that ${{ shown.extra }}$ is never deleted?
    kind: probability
    reference: (1 - q)^m
    verify:
      formula: sum(j=0..m, binomial(m, j) * (target * each[2])^j * (1 - target)^(m - j))
      simulate: run_many_times
    hints: It must escape each example in turn.
    mistakes:
      - answer: 1 - (1 - q)^m
        feedback: That is the chance that it is deleted at some point.
        reveals: true
      - answer: exp(-q * m)
        feedback: That is an upper bound. The exact chance is asked for.
      - answer: each[2]^m
        feedback: The literal also survives every negative example.
solution: |
  **(a)** The hypothesis has all of the target's literals, so it errs only by rejecting positives, and its error is
  $P(c) - P(h)$. By independence $P(c) = {{ each[0] }} \cdot {{ each[1] }} = {{ target }}$ and
  $P(h) = {{ target }} \cdot {{ each[2] }} \cdot {{ each[3] }} = {{ learnt }}$. The error is
  ${{ target }} - {{ learnt }} = {{ error }}$.

  **(b)** The example must be positive and make ${{ shown.extra }}$ false: $q = {{ target }} \cdot {{ 1 - each[2] }} = {{ q }}$.

  **(c)** The examples are independent, so the chance is $(1 - q)^m = {{ 1 - q }}^{{ m }} {{ survives | equals }}$.
