title: A version space and its boundaries
tags: [version-space, finite-classes]
difficulty: medium
uses: [finite_domain.py]
params:
  seen: {sample: 0..6, size: 3}
  labels: {choice: [[1, 0, 1], [1, 0, 0], [0, 1, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1]]}
  hypotheses: {python: draw_hypotheses}
derived:
  listing: {python: lister}
  width: len(hypotheses[0])
  columns: {python: column_headings}
  rows: {python: row_headings}
  names: {python: hypothesis_names}
  space: {python: solve}
  order: {python: compare_members}
  found: {python: name_subsets}
require:
  - len(space.most_specific) < len(space.members) and len(space.most_general) < len(space.members)
statement: |
  Each row of the table is a hypothesis on seven instances, with 1 for positive and 0 for negative.

  {{ table(hypotheses, columns, rows, "Instance") }}

  The training examples are: {% for x, label in zip(seen, labels) %}$x_{{ x + 1 }}$ is {{ "positive" if label else "negative" }}{{ "." if loop.last else ", " }}{% endfor %}

  A hypothesis $h$ is *more general* than $g$ if it is positive wherever $g$ is, and somewhere else too. Then $g$ is *more
  specific* than $h$.
parts:
  members:
    prompt: Which hypotheses are in the version space?
    kind: set
    universe: names
    reference: found.members
    verify: {exact: members_by_sets}
    hints: Take the examples one at a time, and cross out the rows that disagree.
    mistakes:
      - answer: found.fitting_positives
        feedback: A hypothesis must fit the negative examples too.
      - answer: found.boundaries
        when: len(found.boundaries) < len(found.members)
        feedback: Those are only the most specific and most general members. The ones between them belong too.
  specific:
    prompt: Which members form the specific boundary, so that no other member is more specific than they are?
    kind: set
    universe: names
    reference: found.specific
    verify: {exact: minimal_sets}
    hints: Compare the members' sets of positive instances. Some pairs cannot be compared.
    mistakes:
      - answer: found.general
        feedback: Those are the most general members. A specific hypothesis calls few instances positive.
        reveals: true
      - answer: found.smallest
        when: len(found.smallest) < len(found.specific)
        feedback: Compare the sets of positive instances, not their sizes. A larger set can still contain no other member's.
  general:
    prompt: Which members form the general boundary, so that no other member is more general than they are?
    kind: set
    universe: names
    reference: found.general
    verify: {exact: maximal_sets}
    hints: Look for the members whose set of positive instances lies inside no other member's.
    mistakes:
      - answer: found.specific
        feedback: Those are the most specific members. A general hypothesis calls many instances positive.
        reveals: true
      - answer: found.largest
        when: len(found.largest) < len(found.general)
        feedback: Compare the sets of positive instances, not their sizes. A smaller set can still lie inside no other member's.
solution: |
  **(a)** Each example removes the hypotheses that disagree with it.

  {% for x, label, removed in zip(seen, labels, space.eliminated) %}
  - $x_{{ x + 1 }}$ is {{ "positive" if label else "negative" }}, which removes {{ listing("h", removed) }}.
  {% endfor %}

  That leaves {{ members }}. Now compare the sets of instances that they call positive.

  | Member | Positive on | More specific members | More general members |
  |:-:|:-:|:-:|:-:|
  {% for h in order %}
  | {{ rows[h.row] }} | {{ listing("x", h.positives) }} | {{ listing("h", h.below) }} | {{ listing("h", h.above) }} |
  {% endfor %}

  **(b)** The members with none more specific are {{ specific }}.

  **(c)** The members with none more general are {{ general }}.
