title: Making a pmf sum to 1
tags: [probability, pmf, distributions]
difficulty: easy
params:
  candidates: {python: draw_candidates}
  first: {integer: [0, 3]}
  last: {integer: [first + 3, first + 5]}
  power: {choice: [1, 2]}
  shift: {integer: [1, 6]}
  cut: {integer: [first + 1, last - 1]}
  start: {integer: [1, 5]}
  stride: {integer: [1, 3]}
derived:
  lists: {python: written}
  weights: {python: weights}
  total: sum(weights)
  upper: sum(k=cut..last, k^power + shift)
  lowest: stride * start
assume:
  - 0 <= first <= cut <= last and shift > 0 and power > 0
  - start >= 0 and stride >= 1
statement: |
  A probability mass function (pmf) gives the probability of each value of a discrete random variable.
parts:
  valid:
    prompt: A variable has four possible values. Which of these lists could be its pmf? Choose all that could.
    kind: choice
    multiple: true
    options: lists
    reference: {python: valid_lists}
    verify: {exact: rising_to_one}
    hints: There are two conditions, one on each entry and one on their sum.
    mistakes:
      - answer: {python: summing_to_one}
        feedback: Summing to 1 is not enough. No probability can be negative.
        reveals: true
      - answer: {python: never_negative}
        feedback: Being at least 0 is not enough. The entries must sum to 1.
        reveals: true
  c:
    prompt: |
      $X$ takes the whole numbers from ${{ first }}$ to ${{ last }}$, both included, with
      $P(X = k) = c\,(k{% if power != 1 %}^{{ power }}{% endif %} + {{ shift }})$. Find $c$.
    reference: 1 / total
    verify: {holds: "sum(k=first..last, c * (k^power + shift)) == 1"}
    hints: Add the probabilities of all the values, and set the sum to 1.
    mistakes:
      - answer: 1 / (total - weights[0])
        feedback: The value {{ first }} is missing from your sum.
      - answer: 1 / (total - last^power - shift)
        feedback: The value {{ last }} is missing from your sum.
      - answer: total
        feedback: That is the sum of the weights. The constant must bring that sum to 1.
        reveals: true
  tail:
    prompt: For the same $X$, find $P(X \ge {{ cut }})$.
    kind: probability
    reference: c * upper
    verify: {exact: share_of_tickets}
    hints: Add $P(X = k)$ over the values in the event.
    mistakes:
      - answer: (upper - cut^power - shift) / total
        feedback: The value {{ cut }} is in the event too.
      - answer: (last - cut + 1) / (last - first + 1)
        feedback: This counts values as if the pmf were uniform. Add their probabilities.
  geometric:
    prompt: |
      $Y$ takes every whole number $k \ge {{ start }}$, with $P(Y = k) = a\,r^{ {{ stride }}k}$, where $0 < r < 1$.
      Give $a$ as a formula in $r$.
    kind: expression
    variables: {r: probability}
    reference: (1 - r^stride) / r^lowest
    verify: {formula: "1 / (1 / (1 - r^stride) - sum(k=0..start-1, r^(stride * k)))"}
    hints: A geometric series sums to its first term divided by one minus its ratio.
    mistakes:
      - answer: 1 - r^stride
        when: start > 0
        feedback: That would do if the values began at 0. They begin at {{ start }}.
      - answer: r^(stride * start) / (1 - r^stride)
        feedback: That is the sum of the series. The constant must bring that sum to 1.
        reveals: true
solution: |
  **(a)** The entries of a pmf are at least 0 and sum to 1. They may all be equal (a uniform pmf), and one of them may hold
  all the mass (a degenerate pmf).

  {% for row in candidates %}
  - ${{ row }}$ sums to ${{ row | sum }}${{ ", but has a negative entry: no" if row | min < 0 else " and has no negative entry: yes" if row | sum == 1 else ": no" }}.
  {% endfor %}

  **(b)** The probabilities sum to $c\,({{ weights | join(" + ") }}) = {{ total }}\,c$. This must be 1, so $c {{ c | equals }}$.

  **(c)** $P(X \ge {{ cut }}) = c\,({{ weights[cut - first:] | join(" + ") }}) {{ tail | equals }}$.

  **(d)** The probabilities form a geometric series. Its sum is the first term divided by one minus the ratio, and must be 1:
  {% set ratio = "r" if stride == 1 else "r^{" ~ stride ~ "}" %}
  $$\frac{a\,r^{{ lowest }} }{1 - {{ ratio }} } = 1, \quad \text{so} \quad a = \frac{1 - {{ ratio }} }{r^{{ lowest }} }.$$
