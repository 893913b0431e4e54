title: Error against noisy labels
tags: [foundations, noise]
difficulty: medium
params:
  mu: {decimal: [0.04, 0.35], step: 0.01}
  eta: {decimal: [0.05, 0.35], step: 0.05}
  observed: {decimal: [eta + 0.02, 0.46], step: 0.01}
assume:
  - 0 <= mu <= 1 and 0 < eta < 1/2
  - eta <= observed <= 1 - eta
statement: |
  A hypothesis $h$ disagrees with a binary target $f$ on a random input with probability ${{ mu }}$. The labels that you see are noisy:
  each is $f(x)$, flipped with probability ${{ eta }}$ independently of $x$ and of everything else.
parts:
  noisy:
    prompt: What is the probability that $h$ disagrees with the noisy label of a random input?
    kind: probability
    reference: mu * (1 - eta) + (1 - mu) * eta
    verify: {exact: four_cases, simulate: simulate_labels}
    hints: There are four cases. $h$ is right or wrong about $f(x)$, and the label is flipped or not.
    mistakes:
      - answer: mu + eta
        feedback: The two kinds of error can strike the same input, and then they cancel.
      - answer: mu + eta - mu * eta
        feedback: When h is wrong and the label is flipped as well, the two agree.
      - answer: mu * (1 - eta)
        feedback: h also disagrees with the label when h is right and the label is flipped.
  clean:
    prompt: |
      Another hypothesis $g$ disagrees with the noisy labels with probability ${{ observed }}$. With what probability does it disagree
      with $f$?
    kind: probability
    reference: (observed - eta) / (1 - 2 * eta)
    verify: {holds: {python: explains_the_observed}}
    hints: Write the same equation for $g$, and solve it for the unknown.
    mistakes:
      - answer: observed - eta
        feedback: Noise does not simply add to the error. It also hides some of g's mistakes.
      - answer: (observed - eta) / (1 - eta)
        feedback: When g is wrong and the label is flipped as well, the two agree.
  twice:
    prompt: |
      The noisy labels are now copied, and the copying independently flips each with probability $r$. Give the probability that $h$
      disagrees with a copied label, as a formula in $r$ with exact numbers.
    kind: expression
    variables: {r: probability}
    reference: noisy + (1 - 2 * noisy) * r
    verify: {formula: (1 - (1 - 2 * mu) * (1 - 2 * eta) * (1 - 2 * r)) / 2}  # the chance of an odd number of flips
    hints: Treat the noisy labels as the target, and argue as in the first part.
    mistakes:
      - answer: mu * (1 - eta - r) + (1 - mu) * (eta + r)
        feedback: The two flip rates do not add, since a label that is flipped twice is restored.
      - answer: mu * (1 - r) + (1 - mu) * r
        feedback: The first noise is still there. The copy is made from the noisy labels.
solution: |
  A hypothesis disagrees with the label when exactly one of two things happens: it is wrong about $f(x)$, or the label is flipped. If both
  happen they cancel. With clean error $\mu$ and flip rate $\eta$, the probability is $\mu(1 - \eta) + (1 - \mu)\eta = \eta + (1 - 2\eta)\mu$.

  **(a)** ${{ mu }} \cdot {{ 1 - eta }} + {{ 1 - mu }} \cdot {{ eta }} {{ noisy | equals }}$.

  **(b)** Solve ${{ observed }} = {{ eta }} + {{ 1 - 2 * eta }}\mu$, to get $\mu = {{ observed - eta }} / {{ 1 - 2 * eta }} {{ clean | equals }}$.

  **(c)** The same argument applies, with the answer to (a) as the error before the flip:
  ${{ noisy }}(1 - r) + {{ 1 - noisy }}r = {{ noisy }} + {{ 1 - 2 * noisy }}r$.
