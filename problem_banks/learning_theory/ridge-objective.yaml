title: The ridge objective
tags: [regression, regularisation]
difficulty: easy
params:
  penalise_constant: {convention: [true, false]}
  weights: {choice: [-3, -2, -1, 1, 2, 3], count: 3}
  points: {python: draw_points}
  lambda: {choice: [0.2, 0.5, 1.5, 2, 3, 4]}
  log_lambda: {choice: [-3, -2, -1, 1, 2]}
derived:
  steps: {python: evaluate_objective}
  error: steps.squared_error
  norm: steps.squared_norm
  other_norm: norm + if(penalise_constant, -1, 1) * weights[0]^2
assume:
  - len(weights) == 3 and lambda >= 0
statement: |
  Ridge regression scores the polynomial $y(x) = w_0 + w_1 x + w_2 x^2$ on points $(x_i, t_i)$ by
  $$E = \frac{1}{2}\sum_i \bigl(y(x_i) - t_i\bigr)^2 + \frac{\lambda}{2}\sum_{j={{ 0 if penalise_constant else 1 }}}^{2} w_j^2.$$
  The constant $w_0$ is {{ "penalised too" if penalise_constant else "not penalised" }}. Take
  $y(x) = {{ weights[0] }} + {{ weights[1] }}x + {{ weights[2] }}x^2$ and the points ${{ points | join(", ") }}$.

  {{ figure("fit", points=points, curves=[{"coefficients": weights}], residuals=true, x_label="x", y_label="t") }}
parts:
  plain:
    prompt: What is $E$ when $\lambda = 0$?
    reference: error / 2
    verify: {exact: half_error_by_moments}
    hints: Work out $y(x_i)$ at each point first.
    mistakes:
      - answer: error
        feedback: The sum of squares is halved.
        reveals: true
      - answer: error / (2 * len(points))
        feedback: This objective has a sum, not a mean.
  penalised:
    prompt: What is $E$ when $\lambda = {{ lambda }}$?
    reference: plain + lambda / 2 * norm
    verify: {exact: objective_by_moments}
    hints: The first term is unchanged.
    mistakes:
      - answer: plain + lambda * norm
        feedback: The penalty has a factor ½ too.
      - answer: plain + lambda / 2 * other_norm
        feedback: Check whether the sum in the penalty includes the constant weight.
  from_logarithm:
    prompt: What is $E$ when $\ln\lambda = {{ log_lambda }}$?
    rtol: 0.001
    reference: plain + exp(log_lambda) / 2 * norm
    verify: {exact: objective_at_logarithm}
    hints: Find $\lambda$ first.
    mistakes:
      - answer: plain + log_lambda / 2 * norm
        feedback: The number given is ln λ, not λ.
      - answer: plain + exp(log_lambda) / 2 * other_norm
        feedback: Check whether the sum in the penalty includes the constant weight.
      - answer: plain + 10^log_lambda / 2 * norm
        feedback: ln is the logarithm to base e, not base 10.
solution: |
  | $x_i$ | $t_i$ | $y(x_i)$ | $y(x_i) - t_i$ | Square |
  |:-:|:-:|:-:|:-:|:-:|
  {% for point, y, residual in zip(points, steps.predictions, steps.residuals) %}
  | ${{ point[0] }}$ | ${{ point[1] }}$ | ${{ y }}$ | ${{ residual }}$ | ${{ residual ** 2 }}$ |
  {% endfor %}

  **(a)** The squares add up to ${{ error }}$, and half of that is $E = {{ plain | dec }}$.

  **(b)** The penalised weights give
  ${% if penalise_constant %}{{ weights[0] }}^2 + {% endif %}{{ weights[1] }}^2 + {{ weights[2] }}^2 = {{ norm }}$, so
  $E = {{ plain | dec }} + \frac{{ lambda }}{2} \cdot {{ norm }} = {{ penalised | dec }}$.

  **(c)** Now $\lambda = e^{{ log_lambda }} {{ calc("exp(log_lambda)") | equals(5) }}$, so
  $E = {{ plain | dec }} + \frac{\lambda}{2} \cdot {{ norm }} {{ from_logarithm | equals(5) }}$.
