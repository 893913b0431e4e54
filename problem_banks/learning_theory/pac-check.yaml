title: Probably approximately correct?
tags: [pac, definitions]
difficulty: easy
params:
  errors: {sample: [0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.16, 0.2, 0.24, 0.3], size: 5, sorted: true}
  rare: {decimal: [0.01, 0.12], step: 0.01, count: 4}
  epsilon: {choice: "[errors[0], errors[1], errors[2], errors[1] + 0.01, errors[2] + 0.01]"}
  delta: {decimal: [0.05, 0.3], step: 0.01}
derived:
  p: [1 - sum(rare), "rare[0]", "rare[1]", "rare[2]", "rare[3]"]
  tails: [sum(rare), "rare[1] + rare[2] + rare[3]", "rare[2] + rare[3]", "rare[3]", 0]
  mean: sum(i=0..4, errors[i] * p[i])
  step: sum(i=0..4, if(tails[i] > delta, 1, 0))
assume:
  - len(errors) == 5 and errors[0] < errors[1] < errors[2] < errors[3] < errors[4]
  - len(rare) == 4 and min(p) > 0 and 0 < epsilon < 1 and 0 < delta < 1
require:
  - epsilon != delta
statement: |
  For one fixed target, distribution and sample size, the true error of a learner's hypothesis depends on the random
  sample. It has this distribution:

  {{ table([p], errors, ["Probability"], "True error") }}

  The learner *meets* $(\epsilon, \delta)$ here if, with probability at least $1 - \delta$, its true error is at most
  $\epsilon$.
parts:
  least_delta:
    prompt: What is the least $\delta$ for which it meets $({{ epsilon | dec }}, \delta)$?
    kind: probability
    reference: sum(i=0..4, if(errors[i] > epsilon, p[i], 0))
    verify:
      formula: 1 - sum(i=0..4, if(errors[i] <= epsilon, p[i], 0))
      simulate: runs
    hints: Which columns count as failures?
    mistakes:
      - answer: sum(i=0..4, if(errors[i] >= epsilon, p[i], 0))
        when: prod(i=0..4, errors[i] - epsilon) == 0
        feedback: An error of exactly ε counts as a success.
      - answer: sum(i=0..4, if(errors[i] <= epsilon, p[i], 0))
        feedback: That is the chance of success. δ limits the chance of failure.
        reveals: true
      - answer: mean
        feedback: That is the mean error. PAC learning is about how often the error is large.
  meets:
    prompt: Does it meet $(\epsilon, \delta) = ({{ epsilon | dec }}, {{ delta }})$?
    kind: choice
    options: [yes, no]
    reference: least_delta <= delta
    verify:
      formula: sum(i=0..4, if(errors[i] <= epsilon, p[i], 0)) >= 1 - delta
    hints: Compare the chance of failure with $\delta$.
    mistakes:
      - answer: "yes"
        when: mean <= epsilon and errors[step] > epsilon
        feedback: A mean error below ε is not enough. Large errors must also be rare enough.
        reveals: true
      - answer: "no"
        when: errors[step] <= epsilon
        feedback: The learner is allowed to fail, so long as the chance of that is at most δ.
        reveals: true
  least_epsilon:
    prompt: What is the least $\epsilon$ for which it meets $(\epsilon, {{ delta }})$?
    kind: probability
    reference: errors[step]
    verify:
      holds: sum(i=0..4, if(errors[i] < least_epsilon, p[i], 0)) < 1 - delta <= sum(i=0..4, if(errors[i] <= least_epsilon, p[i], 0))
    hints: Add up the probabilities from the smallest error upwards.
    mistakes:
      - answer: mean
        feedback: That is the mean error. PAC learning is about how often the error is large.
      - answer: errors[4]
        when: step < 4
        feedback: That error is never exceeded, but the learner is allowed to fail with chance δ.
solution: |
  The chance of exceeding each error is the sum of the probabilities to its right:

  {{ table([tails], errors, ["Chance of a larger error"], "True error") }}

  **(a)** The learner fails when its error is strictly above ${{ epsilon | dec }}$, which has chance ${{ least_delta }}$.

  **(b)** {{ "Yes" if least_delta <= delta else "No" }}, since ${{ least_delta }} {{ "\\le" if least_delta <= delta else ">" }} {{ delta }}$.

  **(c)** The smallest error that is exceeded with chance at most ${{ delta }}$ is ${{ least_epsilon }}$.
