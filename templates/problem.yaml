title: Heads in a row of flips
tags: [probability]
params:
  n: {integer: [5, 12]}
  k: {integer: [2, n - 1]}
  p: {decimal: [0.2, 0.8], step: 0.05}
statement: |
  A coin shows heads with chance ${{ p }}$. It is flipped ${{ n }}$ times.
parts:
  chance:
    prompt: What is the chance of exactly ${{ k }}$ heads?
    kind: probability
    reference: binomial(n, k) * p^k * (1-p)^(n-k)
    verify:  # a second route to the key: start from no heads, and trade one tail for a head at a time
      formula: (1-p)^n * prod(i=1..k, (n-i+1) / i * p / (1-p))
    mistakes:
      - answer: p^k * (1-p)^(n-k)
        feedback: That is the chance of one order. Count the orders too.
solution: |
  Each of the $\binom{{ n }}{{ k }}$ orders has chance ${{ p }}^{{ k }} \cdot {{ 1 - p }}^{{ n - k }}$,
  so $P {{ chance | equals }}$.
