title: Nearest neighbours
tags: [knn, cross-validation, foundations]
difficulty: easy
params:
  size: {integer: [6, 8]}
  points: {points: size, within: [0, 9]}
  labels: {bits: len(points)}
  query: {integer: [1, 8], count: 2}
  k: {choice: [3, 3, 5]}
  metric: {choice: [Euclidean, Manhattan]}
derived:
  run: {python: votes}
assume:
  - len(labels) == len(points) <= 12 and mod(k, 2) == 1 and 1 <= k <= len(points) and len(points) >= 2
require:
  - 3 <= sum(labels) <= len(points) - 3
  - not run.vote.tied and min(run.vote.distances) > 0
statement: |
  A nearest-neighbour classifier has these training points.

  {{ table(run.given, ["$x_1$", "$x_2$", "Label"], run.names, "Point") }}

  {{ figure("points", points=points + (query,), labels=labels + (none,), names=run.names + ("q",), x_label="x_1", y_label="x_2") }}

  {% if metric == "Euclidean" %}
  It uses Euclidean distance, $\sqrt{(x_1 - x'_1)^2 + (x_2 - x'_2)^2}$.
  {% else %}
  It uses Manhattan distance, $|x_1 - x'_1| + |x_2 - x'_2|$.
  {% endif %}
  Of two points that are equally far away, the one earlier in the alphabet counts as nearer.
parts:
  nearest:
    prompt: Which are the $k = {{ k }}$ nearest neighbours of the query $q = {{ query }}$?
    kind: set
    universe: run.names
    reference: run.nearest
    verify: {exact: ball_round_query}
    hints: Find the distance from $q$ to every point{{ "; comparing their squares is enough" if metric == "Euclidean" else "" }}.
    mistakes:
      - answer: run.other_metric
        when: run.other_metric != run.nearest
        feedback: Check which distance the classifier uses.
  label:
    prompt: Which label does their majority vote give to $q$?
    kind: choice
    options: [positive, negative]
    reference: if(run.vote.label > 0, "positive", "negative")
    verify: {exact: ball_vote}
    hints: Each of the ${{ k }}$ neighbours has one vote, however near it is.
  error:
    prompt: |
      Now take $k = 1$, and classify each training point by its nearest neighbour among the others. What fraction of the points
      is classified wrongly? This is the leave-one-out error.
    kind: probability
    points: 2
    reference: run.wrong / len(points)
    verify: {exact: ball_errors}
    hints: A point may not be its own neighbour.
    mistakes:
      - answer: 0
        feedback: That is the training error. A point that is left out cannot be its own neighbour.
      - answer: 1 - run.wrong / len(points)
        when: 2 * run.wrong != len(points)
        feedback: That is the fraction that is classified correctly.
        reveals: true
solution: |
  {% set heading = "Squared distance" if metric == "Euclidean" else "Distance" %}
  {{ table([run.vote.distances], run.names, [heading ~ " to $q$"]) }}

  **(a)** The ${{ k }}$ smallest belong to {{ run.nearest | join(", ") }}.

  **(b)** Of these, ${{ run.ayes }}$ {{ "is" if run.ayes == 1 else "are" }} positive and ${{ k - run.ayes }}$ negative, so $q$ is labelled {{ "positive" if run.vote.label > 0 else "negative" }}.

  **(c)** Leave out each point in turn.

  {{ table(run.left_out, ["Label", "Nearest other", heading, "Its label", "Wrong?"], run.names, "Point") }}

  The leave-one-out error is ${{ run.wrong }}$ out of ${{ points | length }}$, which is ${{ error | frac }}$.
