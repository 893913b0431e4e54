title: Sample size for the tightest box
tags: [pac, rectangles, sample-complexity]
difficulty: medium
params:
  dimension: {integer: [2, 8]}
  epsilon: {decimal: [0.04, 0.25], step: 0.01}
  delta: {choice: [0.01, 0.02, 0.05, 0.1]}
derived:
  confidence: 1 - delta
  faces: 2 * dimension
  unrounded: faces / epsilon * ln(faces / delta)
assume:
  - dimension >= 1 and 0 < epsilon < 1 and 0 < delta < 1
require:
  - epsilon != delta
statement: |
  The target is an axis-parallel box in $\mathbb{R}^{{ dimension }}$, positive inside. The learner sees $m$ independent
  examples from a continuous distribution and returns the smallest axis-parallel box that holds the positive ones. The
  picture shows the idea in the plane.

  {{ figure("points", points=[[3, 3], [4, 6], [7, 5], [6, 4], [1, 4], [5, 8], [9, 2], [4, 1]], labels=["+", "+", "+", "+", "-", "-", "-", "-"], x=[0, 10], y=[0, 9], shapes=[{"rectangle": [2, 2, 8, 7], "name": "Target"}, {"rectangle": [3, 3, 7, 6], "name": "Learnt box"}]) }}

  Suppose that the target box has probability above $\epsilon$. Along the inside of each of its faces mark a strip, each
  with the same probability, so that these probabilities add up to $\epsilon$. If every strip holds an example, the
  learner's true error is at most $\epsilon$.
parts:
  failure:
    prompt: |
      Use the union bound to bound the chance that some strip holds no example, in $\mathbb{R}^{{ dimension }}$. Give a
      formula in $\epsilon$ and $m$, using the exact chance of missing one strip.
    kind: expression
    variables: {epsilon: probability, m: "integer:1..200"}
    reference: faces * (1 - epsilon / faces)^m
    verify:
      formula: 2 * dimension * (2 * dimension - epsilon)^m / (2 * dimension)^m
    hints: A box has two faces for each coordinate. What is the chance that one example misses a given strip?
    mistakes:
      - answer: faces * (1 - epsilon)^m
        feedback: The strips share ε between them, so each has less.
      - answer: 4 * (1 - epsilon / 4)^m
        when: dimension != 2
        feedback: Four strips are right for the plane. Count the faces of this box.
      - answer: (1 - epsilon / faces)^m
        feedback: That is the chance of missing one given strip. Any of them could be missed.
      - answer: faces * exp(-epsilon * m / faces)
        feedback: That is a valid bound, but a looser one. Use the exact chance of missing a strip.
  m:
    prompt: |
      Loosen your bound with $1 - x \le e^{-x}$. What is the least $m$ for which the loosened bound guarantees a true error
      of at most ${{ epsilon }}$, with probability at least ${{ confidence }}$?
    kind: integer
    reference: ceil(unrounded)
    verify:
      least: 2 * dimension * exp(-epsilon / (2 * dimension) * m) <= delta
    hints: Set the loosened bound to at most $1 - {{ confidence }}$ and take natural logarithms.
    mistakes:
      - answer: ceil(ln(faces / delta) / epsilon)
        feedback: The strips share ε between them, so each has less.
      - answer: ceil(faces / epsilon * ln(1/delta))
        feedback: That covers one given strip. The union bound must cover them all.
      - answer: floor(unrounded)
        feedback: A sufficient sample size is rounded up.
        reveals: true
solution: |
  **(a)** The box has $2 \cdot {{ dimension }} = {{ faces }}$ faces, so each strip has probability $\epsilon/{{ faces }}$.
  All $m$ examples miss a given strip with chance $(1 - \epsilon/{{ faces }})^m$, and the union bound gives ${{ failure }}$.

  **(b)** This is at most ${{ faces }}\,e^{-\epsilon m/{{ faces }}}$, which is at most $\delta = {{ delta }}$ when
  $$m \ge \frac{{ faces }}{{ epsilon }}\ln\frac{{ faces }}{{ delta }} {{ unrounded | equals(6) }}.$$
  Round up: $m = {{ m }}$. The class is infinite, yet a finite sample is enough.
