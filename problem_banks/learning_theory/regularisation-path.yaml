title: What regularisation does to a fit
tags: [regression, regularisation, model-selection]
difficulty: medium
params:
  targets: {python: draw_targets, hidden: true}
  columns: {sample: 0..3, size: 4, hidden: true}
  reports: {sample: 0..3, size: 4, hidden: true}
derived:
  path: {python: fit_path}
  shown: {python: typeset}
assume:
  - shown.clear
statement: |
  A cubic $y(x) = w_0 + w_1 x + w_2 x^2 + w_3 x^3$ was fitted four times to the same training points $(x_i, t_i)$, by
  minimising
  $$\frac{1}{2}\sum_i \bigl(y(x_i) - t_i\bigr)^2 + \frac{\lambda}{2}\sum_{j=0}^{3} w_j^2$$
  with $\lambda = 0$, $0.1$, $1$ and $10$. The results were then mixed up. All numbers are rounded to two decimal places.
parts:
  by_weights:
    prompt: |
      List these four fits in order of increasing $\lambda$.

      {{ table(shown.weights, ["$w_0$", "$w_1$", "$w_2$", "$w_3$"], ["A", "B", "C", "D"], "Fit") }}
    kind: list
    universe: [A, B, C, D]
    length: 4
    partial: false
    order: increasing
    reference: {python: by_falling_norm}
    verify: {exact: fits_by_lambda}
    hints: A single weight may grow as $\lambda$ grows. Which quantity never does?
    mistakes:
      - answer: {python: by_rising_norm}
        feedback: A larger λ punishes large weights more, so it gives smaller ones overall.
        reveals: true
      - answer: {python: by_falling_linear_weight}
        when: shown.weight_misleads
        feedback: A single weight need not shrink steadily. Only the sum of the squared weights must.
  by_errors:
    prompt: |
      These are the mean squared errors of the same fits, under new names and in a new order. List them in order of increasing
      $\lambda$.

      {{ table(shown.errors, ["Training error", "Test error"], ["P", "Q", "R", "S"], "Fit") }}
    kind: list
    universe: [P, Q, R, S]
    length: 4
    partial: false
    order: increasing
    reference: {python: by_rising_training_error}
    verify: {exact: reports_by_lambda}
    hints: Which of the two errors does the fit with $\lambda = 0$ make as small as possible?
    mistakes:
      - answer: {python: by_rising_test_error}
        feedback: Test error need not move one way. Here some regularisation lowers it and too much raises it.
      - answer: {python: by_falling_training_error}
        feedback: Regularisation gives up some fit to the training points, so it cannot lower the training error.
        reveals: true
solution: |
  As $\lambda$ grows, the sum of the squared weights never rises and the training error never falls. Nothing of the kind
  holds for a single weight, or for the test error.

  {{ table(shown.summary, ["$\\lambda$", "Fit in (a)", "$\\sum_j w_j^2$", "Fit in (b)", "Training error", "Test error"]) }}

  **(a)** By falling sum of squares: {{ by_weights }}.

  **(b)** By rising training error: {{ by_errors }}.

  {{ figure("fit", points=shown.points, curves=shown.curves, x_label="x", y_label="t") }}
