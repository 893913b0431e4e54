title: The Galton board
tags: [probability, binomial, distributions]
difficulty: easy
params:
  first_bin: {convention: [0, 1]}
  rows: {integer: [5, 12]}
  p: {choice: [1/2, 0.3, 0.35, 0.4, 0.45, 0.55, 0.6, 0.65, 0.7]}
  bin: {integer: [first_bin + 1, first_bin + rows - 1]}
  balls: {choice: [200, 400, 500, 800, 1000, 2000]}
derived:
  k: bin - first_bin
  each: p^k * (1 - p)^(rows - k)
assume:
  - 1 <= rows <= 20 and 0 <= k <= rows
  - 0 < p < 1 and balls >= 1
require:
  - binomial(rows, k) * each > 0.005
statement: |
  A ball falls through ${{ rows }}$ rows of pegs. In each row it hits one peg, and bounces right with probability ${{ p }}$ and
  otherwise left, independently of its other bounces. The bins below are numbered from ${{ first_bin }}$ on the far left to
  ${{ first_bin + rows }}$ on the far right.

  {{ figure("galton", rows=rows, first_bin=first_bin, marked=[bin]) }}
parts:
  paths:
    prompt: How many different paths end in bin ${{ bin }}$?
    kind: integer
    reference: binomial(rows, k)
    verify: {exact: paths_peg_by_peg}
    hints: How many of the bounces must go right? A path is a choice of which ones.
    mistakes:
      - answer: 2^rows
        feedback: That counts the paths to all the bins together.
      - answer: binomial(rows - 1, k)
        when: 0 < k < rows
        feedback: There is one bounce in each of the {{ rows }} rows, and one bin more than there are rows.
      - answer: factorial(rows) / factorial(rows - k)
        when: k > 1
        feedback: This puts the rightward bounces in an order. Only the set of rows in which they happen matters.
  chance:
    prompt: What is the probability that the ball lands in bin ${{ bin }}$?
    kind: probability
    reference: paths * each
    verify: {exact: mass_peg_by_peg, simulate: drop_balls}
    hints: All the paths to one bin have the same probability.
    mistakes:
      - answer: 1 / (rows + 1)
        feedback: The bins are not equally likely. Many more paths lead to the middle than to the edges.
      - answer: binomial(rows, k) * p^(rows - k) * (1 - p)^k
        when: p != 1/2 and 2 * k != rows
        feedback: Left and right are swapped. Bins with higher numbers need more bounces to the right.
      - answer: each
        when: 0 < k < rows
        feedback: That is the chance of one path. Multiply by the number of paths.
  expected:
    prompt: If ${{ balls }}$ balls are dropped one after another, what is the expected number in bin ${{ bin }}$? It need not be whole.
    reference: balls * chance
    verify: {exact: balls_peg_by_peg}
    hints: Each ball adds its probability of landing there.
    mistakes:
      - answer: balls / (rows + 1)
        feedback: The balls do not spread evenly over the bins.
      - answer: balls * each
        when: 0 < k < rows
        feedback: That is the expected number that follow one particular path.
solution: |
  A ball lands in bin ${{ bin }}$ when it goes right in ${{ k }}$ of the ${{ rows }}$ rows, and left in the other ${{ rows - k }}$.

  {{ figure("galton", rows=rows, first_bin=first_bin, marked=[bin], path="R" * k ~ "L" * (rows - k), caption="One of the paths.") }}

  **(a)** Choose the rows in which it goes right: $\binom{{ rows }}{{ k }} = {{ paths }}$.

  **(b)** Each such path has probability ${{ p }}^{{ k }} \cdot {{ 1 - p }}^{{ rows - k }}$, so the bin has
  ${{ paths }} \cdot {{ p }}^{{ k }} \cdot {{ 1 - p }}^{{ rows - k }} {{ chance | equals(5) }}$.

  **(c)** By linearity of expectation, ${{ balls }} \cdot {{ chance | sig(5) }} \approx {{ expected | sig(4) }}$.
