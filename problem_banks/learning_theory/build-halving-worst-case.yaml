title: Force Halving to err
tags: [mistake-bounds, halving, construction]
difficulty: hard
uses: [concept_tables.py, concept_text.py]
params:
  tie: {convention: [1, 0]}
  size: {choice: [5, 6, 8, 8, 9, 9]}
  concepts: {bits: [size, 5], distinct: true}
derived:
  names: {python: table_names}
  game: {python: played}
  moves: {python: first_moves}
  stream: {python: worst_stream}
  rounds: {python: halving_rounds}
  ceiling: floor(log2(len(concepts)))
assume:
  - names.distinct and len(concepts) >= 2
statement: |
  The Halving algorithm starts with every hypothesis in this table as its version space.

  {{ table(concepts, names.columns, names.rows) }}

  In each round it predicts the label that most of the version space gives, and predicts ${{ tie }}$ if the vote is tied. It
  then sees the true label and drops every hypothesis that was wrong, whether or not its own prediction was. You are the
  adversary: you choose the target, which must be a row of the table, and the order of the points.
parts:
  examples:
    prompt: |
      Give a sequence of examples on which Halving makes as many mistakes as it can be made to. Write each as
      (point's number, label), so that (3, 0) is $x_3$ with label 0.
    kind: construction
    shape: rows
    columns: 2
    entries: integers
    most: 12
    verifier: refusal
    prefix: x
    reference: stream
    verify:
      holds: {python: stream_is_worst}
    hints:
      - Halving errs when you give the minority's label, and only the minority survives. So look for the most even split.
      - Each mistake at least halves the version space, but the table may not let you reach that bound.
    mistakes:
      - answer: {python: cut_short}
        when: game.value > 1
        feedback: Halving can be made to err more often than that. Carry on while two hypotheses are left that differ.
      - answer: {python: contradictory}
        feedback: No row of the table gives all of those labels. The target must be one of the hypotheses.
solution: |
  Halving errs when the label goes against its vote. The more even the vote, the more hypotheses survive that mistake.
  One best sequence is ${{ stream | join(", ") }}$:

  {{ table(rounds, ["Point", "Votes for 0", "Votes for 1", "Predicts", "True label", "Left afterwards"]) }}

  Halving errs in ${{ game.value }}$ of these rounds, and the hypothesis that is left is the target.
  {% if game.value == ceiling %}
  No sequence does better, because each mistake at least halves the version space and $\lfloor \log_2 {{ concepts | length }} \rfloor = {{ ceiling }}$.
  {% else %}
  The bound $\lfloor \log_2 {{ concepts | length }} \rfloor = {{ ceiling }}$ cannot be reached. For each first point, here are the
  hypotheses that each label leaves, and the most mistakes that can be forced on them later. The last column adds the
  first round's mistake, if any, and takes the better label.

  {{ table(moves, ["First", "Label 0 leaves", "Later", "Label 1 leaves", "Later", "In all"]) }}
  {% endif %}
