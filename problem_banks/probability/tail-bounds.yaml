title: Markov, Chebyshev and the normal approximation
tags: [probability, concentration, variance]
difficulty: medium
params:
  inequality: {convention: [Chebyshev, Cantelli]}  # for both tails of an average, or for one
  least: {choice: [-20, -10, -5, 0]}
  mean: {integer: [2, 12]}
  level: {integer: [mean + 8, 45]}
  m: {integer: [50, 400], step: 25}
  epsilon: {choice: [0.1, 0.15, 0.2, 0.25, 0.4, 0.5]}
  variance_bound: {choice: [0.16, 0.25, 0.5, 2, 3, 4]}
  n: {integer: [40, 200], step: 10}
  p: {decimal: [0.2, 0.8], step: 0.1}
  k: {integer: ["ceil(n * p) - 8", "ceil(n * p) + 8"]}
derived:
  variance: n * p * (1 - p)
  one_sided: inequality == "Cantelli"
assume:
  - least < mean < level
  - m >= 1 and epsilon > 0 and variance_bound > 0
  - 0 < p < 1 and 0 <= k <= n and n >= 1
require:
  - variance_bound < m * epsilon^2
  - 0.3 < abs(k + 1/2 - n * p) / sqrt(variance) < 2.5
statement: |
  Markov's inequality bounds a tail probability from a mean alone, and {{ inequality }}'s from a variance too. The normal approximation
  gives an estimate instead of a bound.
parts:
  markov:
    prompt: |
      The temperature $T$ in a store room is never below ${{ least }}$ degrees, and its mean is ${{ mean }}$ degrees. What is the best upper
      bound on $P(T \ge {{ level }})$ that Markov's inequality gives from these two facts?
    kind: probability
    reference: {python: shifted_markov}
    verify: {exact: worst_two_point_law}
    hints: Markov's inequality, $P(Z \ge a) \le E[Z] / a$, needs a $Z$ that is never negative.
    mistakes:
      - answer: mean / level
        when: least < 0
        feedback: T can be negative, so the inequality does not apply to T itself. Shift it first.
      - answer: (mean - least) / level
        when: least != 0
        feedback: Shift the threshold along with the variable.
      - answer: (level - mean) / (level - least)
        feedback: That is the lower bound on the chance of staying below the threshold.
        reveals: true
  average:
    prompt: |
      $\bar X$ is the average of ${{ m }}$ independent measurements, each with mean $\mu$ and variance at most ${{ variance_bound }}$.
      {% if one_sided %}
      Cantelli's inequality says that $P(Z - E[Z] \ge a) \le \sigma^2 / (\sigma^2 + a^2)$ for a $Z$ of variance $\sigma^2$. What upper
      bound does it give on $P(\bar X - \mu \ge {{ epsilon }})$?
      {% else %}
      What upper bound does Chebyshev's inequality give on $P(|\bar X - \mu| \ge {{ epsilon }})$?
      {% endif %}
    reference: {python: bound_for_the_mean}
    verify: {exact: markov_on_a_square}
    hints: Find the variance of $\bar X$ first.{% if not one_sided %} Then $P(|Z - E[Z]| \ge a) \le \operatorname{Var}(Z) / a^2$.{% endif %}
    mistakes:
      - answer: variance_bound / (epsilon^2 + if(one_sided, variance_bound, 0))
        when: m > 1
        feedback: That is the bound for one measurement. Averaging divides the variance by their number.
      - answer: variance_bound / (m * epsilon + if(one_sided, variance_bound, 0))
        when: epsilon != 1
        feedback: The distance is squared.
      - answer: sqrt(variance_bound / m) / (epsilon^2 + if(one_sided, sqrt(variance_bound / m), 0))
        feedback: The inequality uses the variance, not the standard deviation.
  z:
    prompt: |
      $S$ counts the successes in ${{ n }}$ independent trials, each with success probability ${{ p }}$. With the continuity correction, the
      normal approximation is $P(S \le {{ k }}) \approx \Phi(z)$, where $\Phi$ is the standard normal distribution function. Find $z$.
    reference: (k + 1/2 - n * p) / sqrt(variance)
    verify: {exact: standardised}
    hints: The bar for $S = {{ k }}$ reaches half a unit to each side. Standardise the end that you need.
    mistakes:
      - answer: (k - n * p) / sqrt(variance)
        feedback: The continuity correction is missing.
      - answer: (k - 1/2 - n * p) / sqrt(variance)
        feedback: The event includes {{ k }}, so the correction goes the other way.
      - answer: (k + 1/2 - n * p) / variance
        feedback: Divide by the standard deviation, not the variance.
solution: |
  **(a)** {% if least %}$Z = T + {{ -least }}${% else %}$Z = T${% endif %} is never negative, and has mean ${{ mean - least }}$. So
  $$P(T \ge {{ level }}) = P(Z \ge {{ level - least }}) \le \frac{E[Z]}{{ level - least }} {{ markov | equals }}.$$
  A temperature that is always either ${{ least }}$ or ${{ level }}$ reaches this bound, so none is better.

  **(b)** $\operatorname{Var}(\bar X) \le {{ variance_bound }} / {{ m }}$, so the bound is
  $$\frac{{ variance_bound }}{ {% if one_sided %}{{ variance_bound }} + {% endif %}{{ m }} \cdot {{ epsilon }}^2 } {{ average | equals }}.$$

  **(c)** $S$ has mean $np = {{ n * p }}$ and variance $np(1 - p) = {{ variance }}$. The event takes in the whole bar at ${{ k }}$, which ends
  at ${{ k + 0.5 }}$. So
  $$z = \frac{ {{ k + 0.5 }} - {{ n * p }} }{\sqrt{{ variance }} } {{ z | equals }}.$$
  A table of $\Phi$ then gives $P(S \le {{ k }}) \approx {{ calc("Phi(z)") | places(3) }}$.
