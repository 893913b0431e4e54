title: Tracing the Halving algorithm
tags: [mistake-bounds, halving, version-space]
difficulty: easy
uses: concept_text.py
params:
  tie: {convention: [1, 0]}
  size: {integer: [8, 12]}
  concepts: {bits: [size, 6], distinct: true}
  stream: {python: draw_stream}
  class_size: {python: draw_class_size}
derived:
  names: {python: table_names}
  run: {python: trace}
  rounds: {python: halving_rounds}
assume:
  - names.distinct and class_size >= 1
statement: |
  The Halving algorithm starts with every hypothesis in this table as its version space.

  {{ table(concepts, names.columns, names.rows) }}

  In each round it predicts the label that most of the version space gives, and predicts ${{ tie }}$ if the vote is tied. It
  then sees the true label and drops every hypothesis that was wrong, whether or not its own prediction was. The examples come
  in this order:

  | Round |{% for example in stream %} {{ loop.index }} |{% endfor %}
  |:-:|{% for example in stream %}:-:|{% endfor %}
  | Point |{% for x, label in stream %} $x_{{ x }}$ |{% endfor %}
  | True label |{% for x, label in stream %} {{ label }} |{% endfor %}
parts:
  predictions:
    prompt: What does it predict in each round?
    kind: list
    entries: bits
    length: len(stream)
    points: 2
    guessable: true
    reference: run.predictions
    verify: {exact: recounted_predictions}
    hints: Only the hypotheses that have been right in every earlier round may vote.
    mistakes:
      - answer: run.lazy
        when: run.lazy != run.predictions
        feedback: Wrong hypotheses are dropped in every round, not only after a mistake.
      - answer: run.other_tie
        when: run.other_tie != run.predictions
        feedback: Check the rule for a tied vote.
        reveals: true
  mistakes:
    prompt: How many mistakes does it make?
    kind: integer
    guessable: true
    reference: sum(t=0..len(stream) - 1, abs(predictions[t] - stream[t][1]))
    verify: {exact: recounted_mistakes}
    hints: A mistake is a round in which the prediction differs from the true label.
  survivors:
    prompt: Which hypotheses are left at the end?
    kind: set
    universe: {python: hypothesis_names}
    reference: {python: last_survivors}
    verify: {exact: consistent_rows}
    hints: They are the ones that agree with every example.
  bound:
    prompt: |
      Halving is now run on another class, of ${{ class_size }}$ hypotheses, which contains the target. What is the largest
      number of mistakes that the halving argument allows?
    kind: integer
    reference: {python: halvings}
    verify: {greatest: 2^bound <= class_size}
    hints: Each mistake removes at least half of the version space, and the target is never removed.
    mistakes:
      - answer: ceil(log2(class_size))
        feedback: The number of mistakes is a whole number that is at most log₂ |H|, so round down.
        reveals: true
      - answer: floor(ln(class_size))
        feedback: Halving gives a logarithm to base 2.
solution: |
  {{ table(rounds, ["Point", "Votes for 0", "Votes for 1", "Predicts", "True label", "Left afterwards"]) }}

  **(a)** The predictions are ${{ run.predictions | join(", ") }}$.

  **(b)** They differ from the true labels in ${{ mistakes }}$ of the rounds.

  **(c)** The last row leaves {{ rounds[-1][-1] }}.

  **(d)** At a mistake, at least half of the version space was wrong and is dropped. The target stays, so after $M$ mistakes
  $1 \le {{ class_size }} / 2^M$. Hence $M \le \log_2 {{ class_size }} {{ calc("log2(class_size)") | equals(6) }}$, and as $M$ is whole, $M \le {{ bound }}$.
