title: The likelihood of a sequence of flips
tags: [probability, bernoulli, likelihood]
difficulty: easy
params:
  n: {integer: [5, 9]}
  flips: {bits: n}
  theta: {choice: [0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.75, 0.8]}
derived:
  h: sum(flips)
  t: len(flips) - h
assume:
  - 0 < theta < 1
require:
  - h > 0 and t > 0 and h != t
statement: |
  A coin shows heads (H) with probability $\theta$ and otherwise tails (T), independently on each flip. It is flipped
  ${{ h + t }}$ times and shows, in this order:

  {% for flip in flips %}{{ "H" if flip else "T" }}{{ " " if not loop.last }}{% endfor %}
parts:
  likelihood:
    prompt: Give the probability of exactly this sequence, as a formula in $\theta$.
    kind: expression
    variables: {theta: probability}
    reference: theta^h * (1 - theta)^t
    verify: {formula: "prod(i=0..len(flips)-1, flips[i] * theta + (1 - flips[i]) * (1 - theta))"}
    hints: Independent flips multiply, with one factor for each flip.
    mistakes:
      - answer: binomial(h + t, h) * theta^h * (1 - theta)^t
        when: h > 0 and t > 0
        feedback: The binomial coefficient counts all the orders of these flips. Only one order is asked for.
      - answer: theta^t * (1 - theta)^h
        when: h != t
        feedback: The exponents are swapped. θ is the chance of heads.
        reveals: true
  chance:
    prompt: What is that probability when $\theta = {{ theta }}$?
    kind: probability
    reference: theta^h * (1 - theta)^t
    verify: {formula: "prod(i=0..len(flips)-1, if(flips[i] == 1, theta, 1 - theta))"}
    hints: Count the heads and the tails.
    mistakes:
      - answer: binomial(h + t, h) * theta^h * (1 - theta)^t
        when: h > 0 and t > 0
        feedback: That is the chance of so many heads in any order. Only one order is asked for.
      - answer: theta^t * (1 - theta)^h
        when: h != t and theta != 1/2
        feedback: The exponents are swapped. θ is the chance of heads.
  ratio:
    prompt: Find the likelihood ratio, which is the probability of the sequence when $\theta = {{ theta }}$ divided by its probability for a fair coin.
    reference: chance * 2^(h + t)
    verify: {formula: "prod(i=0..len(flips)-1, if(flips[i] == 1, theta, 1 - theta) / 0.5)"}
    hints: For a fair coin, all sequences of this length are equally likely.
    mistakes:
      - answer: 1 / ((2 * theta)^h * (2 - 2 * theta)^t)
        feedback: This is upside down. The fair coin's probability is the divisor.
        reveals: true
      - answer: 2 * theta^h * (1 - theta)^t
        feedback: For a fair coin each flip has chance 1/2. The whole sequence has much less.
solution: |
  **(a)** The flips are independent, so each head gives a factor $\theta$ and each tail a factor $1 - \theta$. The order is fixed, so
  there is no binomial coefficient. Counting the heads and the tails gives $\theta^{{ h }} (1 - \theta)^{{ t }}$.

  **(b)** ${{ theta }}^{{ h }} \cdot {{ 1 - theta }}^{{ t }} {{ chance | equals }}$.

  **(c)** A fair coin gives every sequence probability $1/2^{{ h + t }} = 1/{{ 2 ** (h + t) }}$. The ratio is
  ${{ chance | sig(5) }} \cdot {{ 2 ** (h + t) }} \approx {{ ratio | sig(4) }}$.
  {% if ratio != 1 %}
  It is {{ "above" if ratio > 1 else "below" }} 1, so the data favour {{ "the biased" if ratio > 1 else "the fair" }} coin.
  {% endif %}
