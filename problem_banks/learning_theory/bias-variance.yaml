title: Bias, variance and noise
tags: [foundations, bias-variance, regularisation, regression]
difficulty: hard
params:
  targets: {integer: [0, 8], count: 4}
  noise: {choice: [1, 2, 3]}
  m: {integer: [2, 3]}
  penalty: {integer: [1, 3]}
derived:
  size: len(targets)
  target: {python: target_moments}
  shrink: m / (m + penalty)
  g: shrink * target.mean
  label_variance: target.variance + noise^2
assume:
  - 1 <= m <= 20 and penalty >= 0 and noise >= 0 and size >= 1
require:
  - target.variance > 0
statement: |
  An input $x$ is uniform on $\{1, \dots, {{ size }}\}$, and the target $f$ is:

  {{ table([targets], range(1, size + 1), side=["$f(x)$"], corner="$x$") }}

  A label is $y = f(x) + \varepsilon$, where the noise $\varepsilon$ is $+{{ noise }}$ or $-{{ noise }}$ with equal probability, independently of
  all else. A training set $D$ has ${{ m }}$ independent examples, so an input may repeat. The learner ignores $x$, and predicts
  the constant
  $$g_D = \frac{ {% for i in range(m) %}y_{{ i + 1 }}{% if not loop.last %} + {% endif %}{% endfor %} }{{ m + penalty }},$$
  which is ridge regression with a constant model and $\lambda = {{ penalty }}$.
parts:
  average:
    prompt: Find the average fit $\bar g = E_D[g_D]$.
    reference: g
    verify: {exact: mean_fit}
    hints: Each label has the same mean, and the noise adds nothing to it.
    mistakes:
      - answer: target.mean
        when: penalty > 0
        feedback: That is the best constant. This learner divides by more than the number of labels.
      - answer: target.mean / (m + penalty)
        when: m > 1
        feedback: Each of the {{ m }} labels adds its mean to the sum.
  bias:
    prompt: Find the squared bias $E_x[(\bar g - f(x))^2]$.
    reference: target.variance + (average - target.mean)^2
    verify: {exact: squared_bias}
    hints: Square the gap at each $x$, and then average.
    mistakes:
      - answer: target.variance
        when: penalty > 0
        feedback: That is the error of the best constant. Bias is measured from the learner's average fit.
      - answer: (g - target.mean)^2
        feedback: Square the gap at each x before averaging over x.
  variance:
    prompt: Find the variance $E_D[(g_D - \bar g)^2]$.
    reference: m * label_variance / (m + penalty)^2
    verify: {exact: variance_of_fits}
    hints: A label varies both with its input and with its noise. The variances of independent labels add.
    mistakes:
      - answer: m * target.variance / (m + penalty)^2
        when: noise > 0
        feedback: The noise in the training labels moves the fit too.
      - answer: m * noise^2 / (m + penalty)^2
        feedback: The training inputs are random too, and they move the fit.
      - answer: shrink * label_variance
        feedback: Dividing a variable by a number divides its variance by the square of that number.
  error:
    prompt: Find the expected squared error $E[(g_D - y)^2]$ on a fresh noisy example $(x, y)$.
    reference: bias + variance + noise^2
    verify: {exact: mean_test_error}
    hints: The error splits into three terms.
    mistakes:
      - answer: target.variance + (g - target.mean)^2 + shrink^2 * label_variance / m
        when: noise > 0
        feedback: The fresh label has noise of its own, which no learner can predict.
      - answer: target.variance + (g - target.mean)^2 + shrink^2 * label_variance / m + noise
        when: noise != 1 and noise != 0
        feedback: The noise adds its variance, not its size.
      - answer: target.variance + (g - target.mean)^2 + noise^2
        when: label_variance > 0
        feedback: That is the error of the average fit. The fit to one training set also varies around that average.
solution: |
  Over the inputs, $f$ has mean ${{ target.mean | dec }}$ and variance ${{ target.mean_square | dec }} - {{ target.mean | dec }}^2 = {{ target.variance | dec }}$. The noise has
  mean 0 and variance ${{ noise * noise }}$. So a label has mean ${{ target.mean | dec }}$ and variance ${{ label_variance | dec }}$.

  **(a)** $\bar g = {{ m }} \cdot {{ target.mean | dec }} / {{ m + penalty }} {{ average | equals(5) }}$.

  {{ figure("fit", points=zip(range(1, size + 1), targets), curves=[dict(coefficients=[average], name="average fit")], residuals=true, x_label="x", y_label="f(x)") }}

  **(b)** The mean squared gap to a constant is the variance of $f$, plus the squared gap between the constant and the mean of $f$:
  ${{ target.variance | dec }} + ({{ average | dec }} - {{ target.mean | dec }})^2 {{ bias | equals(5) }}$.

  **(c)** The labels are independent, so their sum has variance ${{ m }} \cdot {{ label_variance | dec }}$. Dividing the sum by ${{ m + penalty }}$ divides
  that by ${{ (m + penalty) ** 2 }}$: ${{ (m * label_variance) | dec }} / {{ (m + penalty) ** 2 }} {{ variance | equals(5) }}$.

  **(d)** Squared bias, variance and noise add up: ${{ bias }} + {{ variance }} + {{ noise * noise }} {{ error | equals }}$.
