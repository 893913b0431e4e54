title: A class that is harder online than its VC dimension suggests
tags: [mistake-bounds, littlestone, vc, construction]
difficulty: hard
uses: [concept_tables.py, dimension_gaps.py]
params:
  vc: {integer: [1, 2]}
  opt: {integer: [vc + 1, 3]}
  anchor: {bits: 7}
derived:
  n: len(anchor)
  length: 2^(opt - vc + 1) - 1
  model: {python: thresholds_with_free_points}
assume:
  - 1 <= vc < opt <= 4 and length + vc - 1 <= n <= 10
statement: |
  A concept on the points $x_1, \ldots, x_{{ n }}$ is written as its row of ${{ n }}$ labels. For a class $C$ of such concepts,
  $\mathrm{Opt}(C)$ is the fewest mistakes that a deterministic online learner can guarantee, whatever the target in $C$ and the
  order of the points. It is never below the VC dimension, and it can be above.
parts:
  built:
    prompt: |
      Give a class of at most 16 concepts with VC dimension ${{ vc }}$ and $\mathrm{Opt}(C) = {{ opt }}$. It must include the
      concept {{ anchor | join }}, and no concept may be listed twice.
    kind: construction
    shape: rows
    entries: bits
    columns: n
    most: 16
    verifier: gap_refusal
    reference: model
    verify:
      holds: {python: has_both_dimensions}
    hints:
      - Thresholds on a line have VC dimension 1, yet an adversary can bisect them. A point that is labelled freely adds 1 to both measures.
      - Flipping a whole column changes neither measure, so build a class that has the all-zero row, and then flip.
    mistakes:
      - answer: {python: free_points}
        feedback: Every labelling of some points is a class whose VC dimension and Opt are equal. You need a gap.
      - answer: {python: repeated_row}
        when: len(model) < 16
        feedback: One row is listed twice. A class is a set of different concepts.
solution: |
  Start from {{ anchor | join }} and flip its first $j$ labels, for $j = 0, \ldots, {{ length }}$. These ${{ length + 1 }}$ concepts are
  thresholds. They shatter no two points, since a later label is never flipped without an earlier one. But an adversary can
  bisect them, which forces $\log_2 {{ length + 1 }} = {{ opt - vc + 1 }}$ mistakes.
  {% if vc > 1 %}

  Now let $x_{{ length + 1 }}${% if vc > 2 %} to $x_{{ length + vc - 1 }}${% endif %} be labelled in every way beside each threshold. That adds
  ${{ vc - 1 }}$ to the largest shattered set, and ${{ vc - 1 }}$ to the mistakes that can be forced.
  {% endif %}

  The class is {% for row in model %}{{ row | join }}{{ "." if loop.last else ", " }}{% endfor %}

  It has ${{ model | length }}$ concepts, so Halving makes at most $\log_2 {{ model | length }} = {{ opt }}$ mistakes. Hence its VC dimension is
  ${{ vc }}$ and $\mathrm{Opt}(C) = {{ opt }}$. Any other class with these two values is right too, if it has the given concept.
