title: No free lunch
tags: [no-free-lunch, foundations, formula]
difficulty: medium
params:
  classes: {integer: [2, 7]}
  points: {integer: [6, 14]}
  draws: {integer: [4, 7]}
  sample: {integer: [1, points], count: draws}
  learner:
    choice:
      - {name: majority, text: 'predicts the label that is commonest in the training set (the lowest, if there is a tie)'}
      - {name: nearest, text: 'copies the label of the nearest training point (the lower one, if there is a tie)'}
      - {name: constant, text: always predicts label 1}
derived:
  seen: {python: distinct_points}
  unseen: points - len(seen)
assume:
  - classes >= 2 and unseen >= 1 and 1 <= min(sample) and max(sample) <= points
require:
  - len(seen) < len(sample) and unseen >= 2
statement: |
  The instance space is $\{1, \ldots, N\}$, and a target gives each point one of the labels ${{ range(1, classes + 1) | join(", ") }}$.
  Every such function is equally likely to be the target. A learner memorises its training examples, which are labelled
  correctly. On any other point it {{ learner.text }}.

  In parts (a) to (c), $N = {{ points }}$ and the training points are ${{ sample | join(", ") }}$.
parts:
  consistent:
    prompt: Once the training labels are known, how many targets agree with them?
    kind: integer
    reference: classes^unseen
    verify: {formula: "classes^points / prod(i=1..len(seen), classes)"}
    hints: A point that is drawn twice tells you nothing new.
    mistakes:
      - answer: classes^(points - len(sample))
        when: len(seen) < len(sample) <= points
        feedback: Some training points are repeats. Count the different ones.
      - answer: classes^points
        feedback: That counts every target. The labels of the training points are fixed.
  outside:
    prompt: Averaged over all targets, what fraction of the points outside the training set does the learner get wrong?
    kind: probability
    guessable: true
    reference: 1 - 1/classes
    verify: {simulate: errors_outside}
    hints: Fix the training labels and one unseen point. How many of the remaining targets give it each label?
    mistakes:
      - answer: 1/2
        when: classes > 2
        feedback: One half is the answer for two labels. Here there are more ways to be wrong.
      - answer: 1/classes
        when: classes > 2
        feedback: That is the fraction that it gets right.
        reveals: true
  overall:
    prompt: Averaged over all targets, what is its error on a test point drawn uniformly from all ${{ points }}$ points?
    kind: probability
    reference: outside * unseen / points
    verify: {formula: 1 - (len(seen) + unseen / classes) / points, simulate: errors_overall}
    hints: It is never wrong on a point that it has seen.
    mistakes:
      - answer: 1 - 1/classes
        feedback: That is its error on unseen points. The test point may be one that it has memorised.
      - answer: (1 - 1/classes) * (points - len(sample)) / points
        when: len(seen) < len(sample) < points
        feedback: Some training points are repeats. Count the different ones.
  rule:
    prompt: |
      Now let $N$ be any size, and draw $m$ training points and the test point independently and uniformly. Give the learner's
      expected error, averaged over all targets, as a formula in $N$ and $m$.
    kind: expression
    variables: {N: "integer:2..60", m: "integer:1..40"}
    points: 2
    reference: (1 - 1/classes) * (1 - 1/N)^m
    verify: {formula: (classes - 1) * (N - 1)^m / (classes * N^m)}
    hints: What is the chance that all $m$ training points miss the test point?
    mistakes:
      - answer: (1 - 1/classes) * (1 - m/N)
        feedback: The draws are independent, so they can repeat. They need not cover m different points.
      - answer: (1 - 1/N)^m
        feedback: That is the chance that the test point is unseen. The learner may still guess its label.
solution: |
  **(a)** The training set has ${{ seen | length }}$ different {{ "point" if seen | length == 1 else "points" }}. The other ${{ unseen }}$ can be labelled freely, so
  ${{ classes }}^{{ unseen }} = {{ consistent }}$ targets agree with it.

  **(b)** Among those targets, an unseen point has each of the ${{ classes }}$ labels equally often. Whatever the learner predicts
  is right for $1/{{ classes }}$ of them, so its error there is ${{ outside | frac }}$. Its rule plays no part: every learner does the same.

  **(c)** It errs only on unseen points: $\frac{{ unseen }}{{ points }} \cdot {{ outside | frac }} {{ overall | equals }}$.

  **(d)** Each training point misses the test point with chance $1 - 1/N$, so the error is ${{ outside | frac }} \left(1 - \frac{1}{N}\right)^m$.
