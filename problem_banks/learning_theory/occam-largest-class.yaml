title: How large a class a sample can support
tags: [pac, occam, finite-classes]
difficulty: easy
params:
  epsilon: {decimal: [0.04, 0.2], step: 0.01}
  delta: {choice: [0.01, 0.02, 0.05, 0.1]}
  m: {integer: [ceil(ln(20 / delta) / epsilon), floor(ln(800 / delta) / epsilon)]}
  budget: {integer: [500, 3000], step: 100}
derived:
  confidence: 1 - delta
  room: delta * exp(epsilon * m)
  spare: epsilon * budget - ln(1/delta)
assume:
  - 0 < epsilon < 1 and 0 < delta < 1 and room >= 1 and spare >= 0
require:
  - epsilon != delta
statement: |
  A class $H$ contains the target concept. A learner sees $m$ independent, correctly labelled examples and returns a
  hypothesis from $H$ that fits them all. By the Occam bound, the chance that this hypothesis has true error above $\epsilon$ is at
  most $|H|\,e^{-\epsilon m}$. We want a true error of at most ${{ epsilon }}$, with probability at least ${{ confidence }}$.
parts:
  size:
    prompt: With $m = {{ m }}$, what is the largest $|H|$ for which the bound gives this guarantee?
    kind: integer
    reference: floor(room)
    verify:
      greatest: ln(size) + ln(1/delta) <= epsilon * m
    hints: The bound may be at most $1 - {{ confidence }}$. Solve for $|H|$.
    mistakes:
      - answer: ceil(room)
        feedback: With that many hypotheses the bound is just above δ. Round down.
        reveals: true
      - answer: floor(confidence * exp(epsilon * m))
        feedback: δ is the chance of failure, not the confidence.
      - answer: floor(ln(room))
        feedback: That is ln |H|. Undo the logarithm.
  bits:
    prompt: |
      Now let $H$ have one hypothesis for each string of $b$ bits. With $m = {{ budget }}$, what is the largest $b$ for which
      the bound gives the guarantee?
    kind: integer
    unit: bits
    reference: floor(spare / ln(2))
    verify:
      greatest: 2^bits * exp(-epsilon * budget) <= delta
    hints: Work with $\ln |H|$, since $|H|$ itself may overflow your calculator.
    mistakes:
      - answer: ceil(spare / ln(2))
        feedback: With that many bits the bound is above δ. Round down.
        reveals: true
      - answer: floor(spare)
        feedback: The natural logarithm of a power of 2 has a factor ln 2.
      - answer: floor(epsilon * budget / ln(2))
        feedback: The confidence has a cost too. The term in δ is missing.
solution: |
  The guarantee may fail with chance $\delta = {{ delta }}$, and $|H|\,e^{-\epsilon m} \le \delta$ says that $|H| \le \delta\,e^{\epsilon m}$.

  **(a)** Here $\epsilon m = {{ epsilon * m }}$, so $|H| \le {{ delta }}\,e^{{ epsilon * m }} {{ room | equals(6) }}$. Round down: $|H| = {{ size }}$.

  **(b)** Now $|H| = 2^b$. Taking natural logarithms,
  $$b \le \frac{ {{ epsilon }} \cdot {{ budget }} - \ln(1/{{ delta }})}{\ln 2} {{ calc("spare / ln(2)") | equals(6) }}.$$
  Round down: $b = {{ bits }}$. Each further bit costs the same number of examples, though it doubles the class.
