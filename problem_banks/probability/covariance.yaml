title: Covariance and the variance of a sum
tags: [probability, expectation, variance, independence, joint-distributions]
difficulty: medium
params:
  xs: {sample: -2..3, size: 3, sorted: true}
  ys: {sample: 0..4, size: 2, sorted: true}
  joint: {joint: [len(xs), len(ys)], step: 0.1}
  reach: {integer: [1, 6]}
  edge: {decimal: [0.1, 0.45], step: 0.05}
derived:
  steps: {python: covariance_steps}
assume:
  - len(joint) == len(xs) and len(joint[0]) == len(ys)
  - reach >= 1 and 0 < edge < 1/2
require:
  - steps.covariance != 0
statement: |
  $X$ and $Y$ have this joint pmf.

  | |{% for y in ys %} $Y = {{ y }}$ |{% endfor %}
  |:-:|{% for y in ys %}:-:|{% endfor %}
  {% for x, row in zip(xs, joint) %}
  | $X = {{ x }}$ | {{ row | join(" | ") }} |
  {% endfor %}
parts:
  covariance:
    prompt: Find $\operatorname{Cov}(X, Y)$.
    reference: steps.covariance
    verify: {exact: over_pairs_of_outcomes}
    hints: $\operatorname{Cov}(X, Y) = E[XY] - E[X]\,E[Y]$.
    mistakes:
      - answer: steps.mean_product
        when: steps.x.mean != 0
        feedback: That is E[XY]. Subtract the product of the means.
      - answer: "0"
        when: steps.covariance != 0
        feedback: E[XY] = E[X] E[Y] would follow from independence. Find E[XY] from the table's cells.
  spread:
    prompt: Find $\operatorname{Var}(X + Y)$.
    reference: steps.x.variance + steps.y.variance + 2 * covariance
    verify: {exact: variance_of_the_sum}
    hints: Expand the square in $E[(X + Y - E[X] - E[Y])^2]$.
    mistakes:
      - answer: steps.x.variance + steps.y.variance
        when: steps.covariance != 0
        feedback: Variances simply add only when the covariance is 0.
      - answer: steps.x.variance + steps.y.variance + steps.covariance
        when: steps.covariance != 0
        feedback: The covariance comes in twice, as the cross term of a square does.
  together:
    prompt: |
      Another variable $U$ equals $-{{ reach }}$ and ${{ reach }}$ with probability ${{ edge }}$ each, and otherwise 0. Let $V = U^2$.
      Then $\operatorname{Cov}(U, V) = 0$. To test whether $U$ and $V$ are independent, find
      $P(U = {{ reach }}, V = {{ reach * reach }}) - P(U = {{ reach }})\,P(V = {{ reach * reach }})$.
    reference: edge - edge * 2 * edge
    verify: {exact: indicators_covariance}
    hints: Which values of $U$ give $V = {{ reach * reach }}$?
    mistakes:
      - answer: "0"
        feedback: That would hold for independent variables. Variables with covariance 0 need not be independent.
      - answer: edge - edge^2
        feedback: A negative U gives this value of V too.
solution: |
  The marginals are the row sums and the column sums. They give $E[X] = {{ steps.x.mean }}$, $E[X^2] = {{ steps.x.mean_square }}$,
  $E[Y] = {{ steps.y.mean }}$ and $E[Y^2] = {{ steps.y.mean_square }}$.

  **(a)** Weight each cell's product $xy$ by its probability:
  $$E[XY] = {% for x, row in zip(xs, joint) %}{% for y, p in zip(ys, row) %}{{ p }} \cdot {{ x * y }}{% if not loop.last %} + {% endif %}{% endfor %}{% if not loop.last %} + {% endif %}{% endfor %} = {{ steps.mean_product }}.$$
  So $\operatorname{Cov}(X, Y) = {{ steps.mean_product }} - {{ steps.x.mean }} \cdot {{ steps.y.mean }} {{ covariance | equals }}$.

  **(b)** $\operatorname{Var}(X) = {{ steps.x.mean_square }} - {{ steps.x.mean }}^2 = {{ steps.x.variance }}$ and
  $\operatorname{Var}(Y) = {{ steps.y.mean_square }} - {{ steps.y.mean }}^2 = {{ steps.y.variance }}$. Add twice the covariance:
  $\operatorname{Var}(X + Y) = {{ steps.x.variance }} + {{ steps.y.variance }} + 2 \cdot {{ covariance }} {{ spread | equals }}$.

  **(c)** Whenever $U = {{ reach }}$, also $V = {{ reach * reach }}$, so the joint probability is $P(U = {{ reach }}) = {{ edge }}$. Both signs of $U$ give
  this $V$, so $P(V = {{ reach * reach }}) = {{ 2 * edge }}$. The difference is ${{ edge }} - {{ edge }} \cdot {{ 2 * edge }} {{ together | equals }}$.
  It is not 0, so $U$ and $V$ are dependent although they are uncorrelated.
