title: A class on which Halving is not optimal
tags: [mistake-bounds, halving, littlestone, construction]
difficulty: hard
uses: [concept_tables.py, dimension_gaps.py]
params:
  tie: {convention: [1, 0]}
  anchor: {bits: 8}
derived:
  n: len(anchor)
  model: {python: misleading_majority}
assume:
  - 8 <= n <= 10
statement: |
  A concept on the points $x_1, \ldots, x_{{ n }}$ is written as its row of ${{ n }}$ labels. For a class $C$ of such concepts,
  $\mathrm{Opt}(C)$ is the fewest mistakes that a deterministic online learner can guarantee, whatever the target in $C$ and the
  order of the points. Halving predicts with the majority of the concepts that fit all earlier examples, and predicts
  ${{ tie }}$ if the vote is tied.
parts:
  built:
    prompt: |
      Give a class of at most 16 concepts on which Halving can be forced to make more than $\mathrm{Opt}(C)$ mistakes. It must
      include the concept {{ anchor | join }}, and no concept may be listed twice.
    kind: construction
    shape: rows
    entries: bits
    columns: n
    most: 16
    verifier: halving_refusal
    reference: model
    verify:
      holds: {python: halving_is_beaten}
    hints:
      - Halving sides with the larger group, but the best learner sides with the group that is harder to learn.
      - Let one point split the class into five concepts that cost only one mistake, and four that cost two.
    mistakes:
      - answer: {python: power_set}
        feedback: On every labelling of some points, all learners do equally badly, so Halving is optimal.
      - answer: {python: repeated_row}
        feedback: One row is listed twice. A class is a set of different concepts.
solution: |
  Make two groups that disagree on $x_1$.

  - Four *hard* concepts label $x_2$ and $x_3$ in every way: {% for row in model[:4] %}{{ row | join }}{{ "." if loop.last else ", " }}{% endfor %}

  - Five *easy* concepts each differ from the rest of their group at one point of their own: {% for row in model[4:] %}{{ row | join }}{{ "." if loop.last else ", " }}{% endfor %}

  On $x_1$ Halving follows the five, so the adversary gives the label of the four. It then contradicts the tied votes on $x_2$
  and $x_3$, which makes 3 mistakes.

  A better learner predicts as {{ anchor | join }} does until it errs. If that is on $x_1$, the easy group is left, and costs one more
  mistake at most. If it is elsewhere, at most two concepts are left. So $\mathrm{Opt}(C) \le 2$, which is below 3.
