title: The Bayes classifier and its error
tags: [foundations, bayes, noise, classification]
difficulty: easy
params:
  shape: {choice: [[4, 2], [3, 3], [4, 3]]}
  joint: {joint: ["shape[0]", "shape[1]"], step: 0.02}
derived:
  best: {python: best_classifier}
  label_chances: {python: label_chances}
  tied: {python: has_tie}
  likeliest: {python: by_likelihood}
require:
  - not tied
  - min(best.labels) < max(best.labels)
statement: |
  Examples $(x, y)$ are drawn from the joint distribution below, which you know. A classifier sees only $x$ and predicts the label
  $y$. Its error is the probability that the prediction is wrong.

  | |{% for p in joint[0] %} $y = {{ loop.index0 }}$ |{% endfor %}
  |:-:|{% for p in joint[0] %}:-:|{% endfor %}
  {% for row in joint %}
  | $x = {{ loop.index }}$ | {{ row | join(" | ") }} |
  {% endfor %}
parts:
  rule:
    prompt: Give the predictions of the classifier with the least error, for each $x$ in turn from $x = 1$. On a tie, take the smaller label.
    kind: list
    entries: integers
    length: len(joint)
    partial: false
    reference: best.labels
    verify: {exact: best_of_all_rules}
    hints: Each $x$ can be decided alone. Which prediction is right most often in its row?
    mistakes:
      - answer: {python: commonest_label}
        feedback: That is the commonest label overall. The prediction may depend on x.
      - answer: likeliest
        when: likeliest != best.labels
        feedback: This compares P(x | y), which ignores how common each label is. Compare P(y | x).
  error:
    prompt: What is that classifier's error?
    kind: probability
    reference: best.error
    verify: {exact: least_of_all_errors}
    hints: Add the cells in which its prediction is wrong.
    mistakes:
      - answer: "0"
        when: best.error > 0
        feedback: One x occurs with different labels, so even the best classifier is sometimes wrong.
      - answer: sum(i=0..len(joint)-1, best.losses[i] / sum(joint[i])) / len(joint)
        feedback: This averages the error given each x as if all x were equally likely. Weight each by P(x).
      - answer: 1 - max(label_chances)
        feedback: That is the error of predicting one label for every x.
solution: |
  At each $x$ the classifier is right on one cell of the row and wrong on the rest. So it does best to predict the label of the largest cell.

  | $x$ | Largest cell | Prediction | Rest of the row |
  |:-:|:-:|:-:|:-:|
  {% for row in joint %}
  | {{ loop.index }} | {{ row | max }} | {{ best.labels[loop.index0] }} | {{ best.losses[loop.index0] }} |
  {% endfor %}

  **(a)** The predictions are {{ rule }}.

  **(b)** The error is ${{ best.losses | join(" + ") }} {{ error | equals }}$. This is the Bayes error: no learner does better, however
  much data it has.
