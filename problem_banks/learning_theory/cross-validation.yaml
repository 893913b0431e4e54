title: Choosing a model by cross-validation
tags: [regression, model-selection, cross-validation]
difficulty: medium
params:
  points: {python: draw_points}
  folds: {choice: "[if(len(points) == 4, 2, len(points))]"}
  model:
    choice:
      - {name: "constant, least squares", degree: 0}
      - {name: "line, least squares", degree: 1}
derived:
  runs: {python: validate_both}
  training: {python: training_errors}
  own: model.degree
  other: 1 - own
  size: len(points) / folds
assume:
  - folds >= 2 and mod(len(points), folds) == 0 and len(points) - size >= 2
  - runs[0].error != runs[1].error
statement: |
  Two models are fitted by least squares to points $(x, t)$: a constant $y = b$, and a line $y = ax + b$. The points are
  ${{ points | join(", ") }}$.

  {{ figure("fit", points=points, x_label="x", y_label="t") }}

  {% if size == 1 %}
  Use leave-one-out cross-validation: hold out each point in turn, and fit the model to the others.
  {% else %}
  Use ${{ folds }}$-fold cross-validation. The first ${{ size }}$ points, as listed, are one fold and the next ${{ size }}$ are another{{ "" if folds == 2 else ", and so on" }}.
  Hold out each fold in turn, and fit the model to the other points.
  {% endif %}
  The cross-validation error is the mean, over all the points, of the squared error on a point when it is held out.
parts:
  error:
    prompt: What is the cross-validation error of the {{ "line" if own else "constant" }}?
    reference: runs[own].error
    verify: {exact: refit_first}
    hints:
      - The best constant is the mean of the targets that it is fitted to. The best line for two points goes through both.
      - Fit again for each fold, without the held-out points.
    mistakes:
      - answer: training[own]
        feedback: That is the training error of one fit to all the points. A point must be left out of the fit that predicts it.
      - answer: runs[own].error * len(points)
        feedback: That is the sum of the squared errors. Take their mean.
        reveals: true
  other_error:
    prompt: What is the cross-validation error of the {{ "line" if other else "constant" }}?
    reference: runs[other].error
    verify: {exact: refit_second}
    hints: Use the same folds.
    mistakes:
      - answer: training[other]
        feedback: That is the training error of one fit to all the points. A point must be left out of the fit that predicts it.
      - answer: runs[other].error * len(points)
        feedback: That is the sum of the squared errors. Take their mean.
        reveals: true
  chosen:
    prompt: Which model does cross-validation choose?
    kind: choice
    options: {constant: The constant, line: The line}
    reference: if(if(own == 0, error < other_error, other_error < error), "constant", "line")
    verify: {exact: refit_both}
    hints: Cross-validation estimates the error on new points.
    mistakes:
      - answer: line
        when: runs[0].error < runs[1].error
        feedback: A line never has the higher training error, but the choice goes by the error on held-out points.
        reveals: true
      - answer: constant
        when: runs[0].error > runs[1].error
        feedback: The simpler model is not always chosen. Compare the errors on held-out points.
        reveals: true
solution: |
  {% for degree in (own, other) %}
  **({{ "a" if loop.first else "b" }})** For the {{ "line" if degree else "constant" }}:

  | Held out | Fit to the rest | Prediction | Squared error |
  |:-:|:-:|:-:|:-:|
  {% for fold in runs[degree].folds %}
  {% for point, y in zip(fold.held_out, fold.predictions) %}
  | ${{ point }}$ | $y = {% if degree and fold.weights[1] %}{{ fold.weights[1] }}x{% if fold.weights[0] %} + {{ fold.weights[0] }}{% endif %}{% else %}{{ fold.weights[0] }}{% endif %}$ | ${{ y }}$ | ${{ (y - point[1]) ** 2 }}$ |
  {% endfor %}
  {% endfor %}

  The mean of the last column is the cross-validation error: $E {{ runs[degree].error | equals }}$.

  {% endfor %}
  **(c)** The {{ "constant" if runs[0].error < runs[1].error else "line" }} has the lower cross-validation error, so it is chosen.
