title: Sample size for an unbiased learner
tags: [pac, occam, finite-classes]
difficulty: medium
params:
  n: {integer: [4, 10]}
  epsilon: {decimal: [0.05, 0.25], step: 0.01}
  delta: {decimal: [0.01, 0.1], step: 0.01}
  budget: {choice: [20000, 50000, 100000, 200000, 500000, 1000000, 2000000, 5000000, 10000000, 50000000]}
derived:
  confidence: 1 - delta
  unrounded: (2^n * ln(2) + ln(1/delta)) / epsilon
  room: (epsilon * budget - ln(1/delta)) / ln(2)
assume:
  - n >= 1 and 0 < epsilon < 1 and 0 < delta < 1 and room >= 2
require:
  - epsilon != delta
statement: |
  An unbiased learner assumes nothing about its target: its class $H$ holds every Boolean function of $n$ Boolean
  variables. It sees $m$ independent, correctly labelled examples and returns a function that fits them all. By the Occam
  bound, its true error is above $\epsilon$ with chance at most $|H|\,e^{-\epsilon m}$.
parts:
  rule:
    prompt: The bound is at most $\delta$ exactly when $m \ge f(n, \epsilon, \delta)$. Give $f$, without rounding.
    kind: expression
    variables: {n: "integer:1..10", epsilon: probability, delta: probability}
    reference: (2^n * ln(2) + ln(1/delta)) / epsilon
    verify:
      formula: -ln(delta / 2^(2^n)) / epsilon
    hints: How many instances are there? A function chooses a label for each.
    mistakes:
      - answer: (n * ln(2) + ln(1/delta)) / epsilon
        feedback: 2ⁿ is the number of instances. Each of them can be given either label.
      - answer: (2^n + ln(1/delta)) / epsilon
        feedback: The natural logarithm of a power of 2 has a factor ln 2.
  m:
    prompt: |
      For $n = {{ n }}$, what is the least $m$ for which the bound guarantees a true error of at most ${{ epsilon }}$, with
      probability at least ${{ confidence }}$?
    kind: integer
    reference: ceil(unrounded)
    verify:
      least: 2^(2^n) * exp(-epsilon * m) <= delta
    hints: Work with $\ln |H|$, since $|H|$ itself may overflow your calculator.
    mistakes:
      - answer: floor(unrounded)
        feedback: A sufficient sample size is rounded up.
        reveals: true
      - answer: ceil((n * ln(2) + ln(1/delta)) / epsilon)
        feedback: 2ⁿ is the number of instances. Each of them can be given either label.
      - answer: ceil((2^n + ln(1/delta)) / epsilon)
        feedback: The natural logarithm of a power of 2 has a factor ln 2.
  largest:
    prompt: |
      With {% if budget % 1000000 %}${{ budget }}${% else %}${{ budget // 1000000 }}$ million{% endif %} examples, what is the largest $n$ for
      which the bound gives that same guarantee?
    kind: integer
    reference: floor(log2(room))
    verify:
      greatest: 2^largest * ln(2) - epsilon * budget <= ln(delta)
    hints: Solve for $2^n$ first.
    mistakes:
      - answer: floor(room)
        feedback: That is how many instances the bound can afford. The sample size is exponential in n, not linear.
      - answer: ceil(log2(room))
        feedback: With that many variables the examples no longer suffice. Round down.
        reveals: true
solution: |
  **(a)** There are $2^n$ instances and two labels for each, so $|H| = 2^{2^n}$ and $\ln |H| = 2^n \ln 2$. Then
  $f = {{ rule }}$, which is exponential in $n$.

  **(b)** With $2^{{ n }} = {{ 2 ** n }}$ and $\delta = {{ delta }}$,
  $$m \ge \frac{ {{ 2 ** n }} \ln 2 + \ln(1/{{ delta }})}{{ epsilon }} {{ unrounded | equals(7) }}.$$
  Round up: $m = {{ m }}$.

  **(c)** We need $2^n \le \dfrac{ {{ epsilon }} \cdot {{ budget }} - \ln(1/{{ delta }})}{\ln 2} {{ room | equals(6) }}$, so
  $n \le {{ calc("log2(room)") | sig(5) }}$. Round down: $n = {{ largest }}$.
