title: One of many coins looks perfect
tags: [foundations, union-bound, finite-classes]
difficulty: medium
params:
  flips: {integer: [5, 12]}
  p: {decimal: [0.2, 0.6], step: 0.05}
  coins: {choice: [5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 800, 1000]}
derived:
  q: (1 - p)^flips
assume:
  - 0 < p < 1 and flips >= 1 and coins >= 1
require:
  - 0.1 < coins * q < 2.5
statement: |
  Each of ${{ coins }}$ coins shows heads with probability ${{ p }}$, and each is flipped ${{ flips }}$ times. All the flips are independent.
  Think of a coin as a hypothesis, and of a head as a mistake on a training example: a coin with no heads looks perfect.
parts:
  single:
    prompt: What is the probability that the first coin shows no heads?
    kind: probability
    reference: q
    verify: {formula: "1 - sum(j=0..flips-1, p * (1 - p)^j)"}  # no flip is the first head
    hints: Every one of its flips must be a tail.
    mistakes:
      - answer: p^flips
        when: p != 1/2
        feedback: That is the chance of heads every time.
      - answer: 1 - p^flips
        feedback: That is the chance of at least one tail. Every flip must be a tail.
  some:
    prompt: What is the probability that at least one of the coins shows no heads?
    kind: probability
    reference: 1 - (1 - single)^coins
    verify: {exact: by_first_perfect_coin, simulate: flip_coins}
    hints: Find the probability that no coin looks perfect.
    mistakes:
      - answer: coins * q
        when: 0.05 < coins * q <= 1
        feedback: That is the union bound. It counts an outcome with several perfect coins more than once.
      - answer: q
        when: coins > 1
        feedback: That is for one named coin. Any of them may look perfect.
      - answer: coins * q * (1 - q)^(coins - 1)
        when: coins * q > 0.05
        feedback: That is the chance that exactly one coin looks perfect.
  bound:
    prompt: What upper bound on that probability does the union bound give? Report it as it comes, even if it is above 1.
    reference: coins * single
    verify: {exact: expected_perfect_coins}
    hints: The probability of a union is at most the sum of the probabilities.
    mistakes:
      - answer: 1 - (1 - q)^coins
        when: coins * q > 0.05
        feedback: That is the exact probability, which uses independence. The union bound does not.
        reveals: true
      - answer: coins * flips * q
        when: flips > 1
        feedback: The union has one event for each coin, not for each flip.
solution: |
  **(a)** All ${{ flips }}$ flips must be tails: $q = {{ 1 - p }}^{{ flips }} {{ single | equals(5) }}$.

  **(b)** The coins are independent, so none looks perfect with probability $(1 - q)^{{ coins }}$. At least one does with probability
  $1 - (1 - {{ single | sig(5) }})^{{ coins }} \approx {{ some | sig(4) }}$.

  **(c)** The union bound adds $q$ for each coin: ${{ coins }} \cdot {{ single | sig(5) }} \approx {{ bound | sig(4) }}$.
  {% if bound >= 1 %}
  A bound of 1 or more says nothing, though it is still true.
  {% endif %}
  It needs no independence, which is why it serves for hypotheses that are all tested on one sample.
