title: Fitting by ridge regression
tags: [regression, regularisation]
difficulty: hard
params:
  penalise_constant: {convention: [true, false]}
  degree: {choice: [1, 1, 2]}
  points: {python: draw_points}
  lambda: {integer: [1, 6]}
derived:
  best: {python: solve}
  size: degree + 1
  last: len(points) - 1
  cross: sum(i=0..last, points[i][0] * points[i][1])
  squares: sum(i=0..last, points[i][0]^2)
assume:
  - 1 <= degree <= 2 and lambda > 0
require:
  - cross != 0
statement: |
  Ridge regression fits $y(x) = w_0 + w_1 x{% if degree == 2 %} + w_2 x^2{% endif %}$ to points $(x_i, t_i)$ by minimising
  $$E = \frac{1}{2}\sum_i \bigl(y(x_i) - t_i\bigr)^2 + \frac{\lambda}{2}\sum_{j={{ 0 if penalise_constant else 1 }}}^{{ degree }} w_j^2.$$
  The constant $w_0$ is {{ "penalised too" if penalise_constant else "not penalised" }}. The points are ${{ points | join(", ") }}$.
parts:
  weights:
    prompt: Find the best weights $w_0, w_1{% if degree == 2 %}, w_2{% endif %}$ for $\lambda = {{ lambda }}$.
    kind: list
    length: size
    points: 2
    names: {python: weight_names}
    reference: best.weights
    verify: {holds: {python: gradient_vanishes}}
    hints:
      - Set each partial derivative of $E$ to zero.
      - That gives the least-squares equations $\Phi^T\Phi\,w = \Phi^T t$, with $\lambda$ added to the diagonal entry of each penalised weight.
    mistakes:
      - answer: {python: with_half_lambda}
        feedback: Differentiating cancels the ½ in both terms, so λ itself goes on the diagonal.
      - answer: {python: with_lambda_for_each_point}
        feedback: This objective has a sum, not a mean, so λ is not multiplied by the number of points.
      - answer: {python: with_other_convention}
        feedback: Check whether the penalty includes the constant weight.
  slope:
    prompt: |
      Now fit $y(x) = wx$ to the same points, with the penalty $\frac{\lambda}{2}w^2$. Give the best $w$ as a formula in
      $\lambda > 0$.
    kind: expression
    variables: {lambda: positive}
    reference: cross / (squares + lambda)
    verify: {holds: {python: slope_is_lowest}}
    hints: There is one weight, so there is one equation.
    mistakes:
      - answer: cross / (squares + lambda / 2)
        feedback: Differentiating cancels the ½ in both terms.
      - answer: cross / (squares + len(points) * lambda)
        feedback: The penalty is added once, not once for each point.
solution: |
  **(a)** Let $\Phi$ have a row $(1, x_i{% if degree == 2 %}, x_i^2{% endif %})$ for each point. The gradient is zero when
  $\Phi^T\Phi\,w = \Phi^T t$ with $\lambda = {{ lambda }}$ added to
  {{ "every diagonal entry" if penalise_constant else "every diagonal entry but the first" }}. The entries of $\Phi^T\Phi$ are
  sums of powers of the $x_i$, and those of $\Phi^T t$ are $\sum_i x_i^j t_i$:
  $$\begin{pmatrix} {% for row in best.matrix %}{{ row | join(" & ") }}{% if not loop.last %} \\ {% endif %}{% endfor %} \end{pmatrix} w = \begin{pmatrix} {{ best.moments | join(" \\\\ ") }} \end{pmatrix}.$$
  Solving gives {% for w in best.weights %}$w_{{ loop.index0 }} {{ w | equals }}${{ "." if loop.last else ", " }}{% endfor %}

  {{ figure("fit", points=points, curves=[{"coefficients": best.weights}], x_label="x", y_label="t") }}

  **(b)** The derivative is $w\sum_i x_i^2 - \sum_i x_i t_i + \lambda w$. Here $\sum_i x_i^2 = {{ squares }}$ and
  $\sum_i x_i t_i = {{ cross }}$, so it is zero at $w = {{ slope }}$. The weight shrinks towards 0 as $\lambda$ grows.
