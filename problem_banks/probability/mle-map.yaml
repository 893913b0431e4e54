title: Maximum likelihood and MAP estimates
tags: [probability, estimation, bayes, likelihood]
difficulty: medium
params:
  story:
    choice:
      - {name: coin, event: A coin shows heads, trials: flips, successes: heads}
      - {name: advert, event: A visitor clicks on an advert, trials: visits, successes: clicks}
      - {name: treatment, event: A treatment cures a patient, trials: treatments, successes: cures}
  n: {integer: [6, 25]}
  h: {integer: [2, n - 1]}
  a: {integer: [2, 8]}
  b: {integer: [2, 8]}
derived:
  fit: {python: estimates}
  above: fit.a - 1
  below: fit.a + fit.b - 2
assume:
  - 0 <= h <= n and n >= 1 and a >= 1 and b >= 1
statement: |
  {{ story.event }} with unknown probability $\theta$. In ${{ n }}$ independent {{ story.trials }} there are ${{ h }}$
  {{ story.successes }}. The prior on $\theta$ is $\mathrm{Beta}({{ a }}, {{ b }})$, where the density of $\mathrm{Beta}(a, b)$ is
  proportional to $\theta^{a-1} (1 - \theta)^{b-1}$.
parts:
  mle:
    prompt: Find the maximum likelihood estimate of $\theta$.
    kind: probability
    reference: fit.mle
    verify: {holds: h * (1 - mle) == (n - h) * mle}  # the log-likelihood is concave, and flat here
    hints: Set the derivative of the log-likelihood to 0.
    mistakes:
      - answer: fit.mode
        feedback: Maximum likelihood makes no use of the prior.
      - answer: (h + 1) / (n + 2)
        feedback: That adds one imagined trial of each kind. Maximum likelihood uses the data alone.
  map:
    prompt: Find the maximum a posteriori (MAP) estimate of $\theta$.
    kind: probability
    reference: fit.mode
    verify: {holds: (h + a - 1) * (1 - map) == (n - h + b - 1) * map}
    hints: Multiply the likelihood by the prior's density, and find where the product peaks.
    mistakes:
      - answer: fit.mean
        feedback: That is the posterior's mean. The MAP estimate is its mode.
      - answer: fit.mle
        feedback: This ignores the prior.
  mean:
    prompt: Find the mean of the posterior distribution of $\theta$.
    kind: probability
    reference: fit.mean
    verify: {exact: integrated_mean}
    hints: The posterior is a Beta distribution too, and $\mathrm{Beta}(a, b)$ has mean $a / (a + b)$.
    mistakes:
      - answer: fit.mode
        feedback: That is the posterior's mode.
      - answer: a / (a + b)
        feedback: That is the prior's mean. Update on the data first.
  streak:
    prompt: Then come $k$ more {{ story.trials }}, all of them {{ story.successes }}. Give the MAP estimate from all the data, as a formula in $k$.
    kind: expression
    variables: {k: "integer:1..50"}
    reference: (above + k) / (below + k)
    verify: {formula: 1 / (1 + (n - h + b - 1) / (h + k + a - 1))}
    hints: Both the number of {{ story.successes }} and the number of {{ story.trials }} grow.
    mistakes:
      - answer: (h + a + k) / (n + a + b + k)
        feedback: That is the posterior's mean. The MAP estimate is its mode.
      - answer: (h + a - 1 + k) / (n + a + b - 2)
        feedback: The number of {{ story.trials }} grows by k too.
solution: |
  A function $\theta^u (1 - \theta)^v$ peaks where the derivative of its logarithm, $u/\theta - v/(1 - \theta)$, is 0. That is at
  $\theta = u / (u + v)$.

  **(a)** The likelihood is proportional to $\theta^{{ h }} (1 - \theta)^{{ n - h }}$, so the estimate is
  ${{ h }} / ({{ h }} + {{ n - h }}) {{ mle | equals }}$.

  **(b)** Times the prior, this is $\theta^{{ fit.a - 1 }} (1 - \theta)^{{ fit.b - 1 }}$, so the posterior is
  $\mathrm{Beta}({{ fit.a }}, {{ fit.b }})$. It peaks at ${{ fit.a - 1 }} / ({{ fit.a - 1 }} + {{ fit.b - 1 }}) {{ map | equals }}$.

  **(c)** Its mean is ${{ fit.a }} / ({{ fit.a }} + {{ fit.b }}) {{ mean | equals }}$.

  **(d)** The power of $\theta$ grows by $k$, so the peak moves to $\frac{ {{ above }} + k}{ {{ below }} + k}$. It tends to 1
  as the data outweigh the prior.
