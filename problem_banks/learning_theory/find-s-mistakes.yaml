title: The mistakes of FIND-S
tags: [mistake-bounds, find-s, conjunctions, formula]
difficulty: medium
uses: find_s_streams.py
params:
  n: {integer: [5, 6]}
  r: {integer: [1, 2], hidden: true}
  target: {python: draw_target, hidden: true}
  stream: {python: draw_stream}
  labels: {python: target_labels}
  variables: {integer: [8, 30]}
  literals: {integer: [2, 9]}
derived:
  examples: {python: example_rows}
  run: {python: trace}
  truth: {python: target_labels}
  saved: literals - 1
assume:
  - labels == truth
  - variables >= 1 and 0 <= literals <= 10
require:
  - 2 <= len(run.wrong) < len(run.positive) < len(stream)
statement: |
  FIND-S learns a conjunction of literals over $n$ Boolean variables, online. It starts with the conjunction of all $2n$
  literals, which is always false. In each round it predicts with its current conjunction and then sees the true label. If that
  is 1, it deletes every literal that the instance falsifies. The target is itself a conjunction, and may be the empty one, which is
  always true.
parts:
  wrong:
    prompt: |
      With $n = {{ n }}$, FIND-S meets these examples in order. In which rounds does it make a mistake?

      {{ table(examples, ["Instance", "True label"], range(1, stream | length + 1), "Round") }}
    kind: set
    entries: integers
    points: 2
    reference: run.wrong
    verify: {exact: novel_positives}
    hints: Its conjunction is never more general than the target, so it can only err on a positive example.
    mistakes:
      - answer: run.later
        feedback: The starting conjunction is always false. What does it predict on the first positive example?
        reveals: true
      - answer: run.positive
        when: run.positive != run.wrong
        feedback: Not every positive example is a mistake. It may already satisfy all the literals that are left.
  worst:
    prompt: With $n = {{ variables }}$, what is the largest number of mistakes that it can make, over all targets and sequences?
    kind: integer
    reference: variables + 1
    verify: {exact: forced_on_any}
    hints: How many literals does the first mistake delete? How many does each later one delete, at the least?
    mistakes:
      - answer: 2 * variables
        when: variables > 1
        feedback: That counts the literals. The first mistake deletes half of them at once.
      - answer: variables
        feedback: Remember the first positive example.
        reveals: true
  rule:
    prompt: |
      Now the target has exactly ${{ literals }}$ literals, on different variables. Give the largest possible number of mistakes
      as a formula in $n$.
    kind: expression
    variables: {n: "integer:10..60"}
    reference: n - saved
    verify: {exact: forced_line}
    hints: The target's own literals are never deleted.
    mistakes:
      - answer: n + 1
        when: literals > 0
        feedback: That is the worst case over all targets. This target's literals are never deleted.
      - answer: 2 * n - literals
        feedback: That counts the deleted literals. The first mistake deletes n of them at once.
solution: |
  **(a)** Follow the conjunction round by round.

  {{ table(run.rows, ["Instance", "Predicts", "True label", "Mistake?", "Conjunction afterwards"], range(1, stream | length + 1), "Round") }}

  The mistakes are in rounds ${{ run.wrong | join(", ") }}$.

  **(b)** The first mistake deletes $n$ of the $2n$ literals, and each later one deletes at least one more. With the always-true
  target, flipping one new bit at a time deletes them singly. So the worst case is $n + 1 = {{ worst }}$.

  **(c)** After the first mistake $n$ literals are left. The target's ${{ literals }}$ stay for ever, and the other
  $n - {{ literals }}$ can go one at a time. That makes $1 + (n - {{ literals }}) = {{ rule }}$ mistakes.
