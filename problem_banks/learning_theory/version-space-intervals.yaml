title: The size of a version space of intervals
tags: [version-space, finite-classes, intervals, counting]
difficulty: easy
params:
  left: {integer: [1, 4]}
  first: {integer: [left + 2, left + 7]}
  last: {integer: [first + 1, first + 4]}
  right: {integer: [last + 2, last + 7]}
  extra: {integer: [1, 2]}
derived:
  top: right + extra
assume:
  - 1 <= left < first < last < right and extra >= 1
statement: |
  The instances are the whole numbers from $1$ to ${{ top }}$. A hypothesis is an interval $[a, b]$, where $a \le b$ are two of
  these numbers, and it calls $x$ positive when $a \le x \le b$. The training examples are ${{ first }}$ and ${{ last }}$, which
  are positive, and ${{ left }}$ and ${{ right }}$, which are negative.

  {{ figure("numberline", points=[left, first, last, right], labels=["-", "+", "+", "-"], x=[1, top]) }}
parts:
  general:
    prompt: Give the ends $a, b$ of the most general hypothesis that fits the examples.
    kind: list
    length: 2
    entries: integers
    names: [a, b]
    reference: [left + 1, right - 1]
    verify: {exact: widest}
    hints: Widen the interval until one more step would take in a negative example.
    mistakes:
      - answer: [first, last]
        feedback: That is the most specific hypothesis. The most general one is the widest.
      - answer: [left, right]
        feedback: An interval includes its ends, so this one calls the negative examples positive.
        reveals: true
  size:
    prompt: How many hypotheses are in the version space?
    kind: integer
    reference: (first - left) * (right - last)
    verify: {exact: how_many}
    hints: Which values can $a$ take, and which can $b$ take?
    mistakes:
      - answer: first * (top - last + 1)
        feedback: A hypothesis must fit the negative examples too.
      - answer: (first - left + 1) * (right - last + 1)
        feedback: An interval includes its ends, so it cannot end on a negative example.
solution: |
  To hold both positive examples and neither negative one, an interval needs ${{ left }} < a \le {{ first }}$ and
  ${{ last }} \le b < {{ right }}$.

  **(a)** The widest such interval is $[{{ left + 1 }}, {{ right - 1 }}]$.

  **(b)** The ends can be chosen separately, in ${{ first - left }}$ and ${{ right - last }}$ ways:
  ${{ first - left }} \cdot {{ right - last }} = {{ size }}$.
