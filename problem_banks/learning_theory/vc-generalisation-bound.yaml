title: The VC generalisation bound
tags: [vc, agnostic, growth, sample-complexity]
difficulty: hard
params:
  growth: {choice: [N^vc+1, N^vc, N+1]}
  vc: {integer: ['if(growth == "N+1", 1, 2)', 'if(growth == "N+1", 1, 10)']}
  m: {integer: [2000, 50000], step: 1000}
  epsilon: {decimal: [0.05, 0.25], step: 0.01}
  delta: {choice: [0.01, 0.02, 0.05, 0.1]}
derived:
  confidence: 1 - delta
  power: if(growth == "N+1", 1, vc)
  spare: if(growth == "N^vc", 0, 1)
  cost: ln(4 * ((2 * m)^power + spare) / delta)
  iterates: {python: iterate}
assume:
  - vc >= 1 and m >= 1 and 0 < epsilon < 1 and 0 < delta < 1
  - vc == power
statement: |
  Let $\Pi(N)$ be the growth function of a class: the most labellings that it gives to any $N$ points. The VC bound says
  that on $m$ independent examples, with probability at least $1 - \delta$, every hypothesis has a true error within
  $$\sqrt{\frac{8}{m}\ln\frac{4\,\Pi(2m)}{\delta}}$$
  of its training error. Call this the *error bar*. Our class has VC dimension ${{ power }}$. In place of $\Pi(N)$ use
  $N{% if power > 1 %}^{{ power }}{% endif %}{% if spare %} + 1{% endif %}$, and ask for probability at least ${{ confidence }}$.
parts:
  bar:
    prompt: What is the error bar for $m = {{ m }}$?
    rtol: 0.001
    reference: sqrt(8 / m * cost)
    verify:
      holds: abs(4 * ((2 * m)^power + spare) * exp(-m * bar^2 / 8) / delta - 1) < 10^-20
    hints: The growth function is taken at $N = 2m$.
    mistakes:
      - answer: sqrt(8 / m * ln(4 * (m^power + spare) / delta))
        feedback: The growth function is taken at 2m, not at m.
      - answer: sqrt(8 / m * (cost - ln(4)))
        feedback: The factor 4 inside the logarithm is missing.
      - answer: 8 / m * cost
        feedback: Take the square root.
  needed:
    prompt: What is the least $m$ for which the error bar is at most ${{ epsilon }}$? Find it numerically, to at least three significant figures.
    reference: iterates[len(iterates) - 1]
    verify: {exact: bisect_error_bar}
    hints:
      - Rearrange to $m \ge g(m)$, where $m$ appears in $g$ only inside a logarithm.
      - Start from $m = 1000$ and replace $m$ by $g(m)$ until it stops changing.
    mistakes:
      - answer: iterates[1]
        feedback: That is one step of the iteration from 1000. Keep going until m stops changing.
      - answer: {python: with_growth_at_m}
        feedback: The growth function is taken at 2m, not at m.
solution: |
  **(a)** With $\delta = {{ delta }}$ and $N = {{ 2 * m }}$,
  $$\ln\frac{4 \cdot {% if spare %}({% endif %}{{ 2 * m }}{% if power > 1 %}^{{ power }}{% endif %}{% if spare %} + 1){% endif %} }{{ delta }} {{ cost | equals(5) }},$$
  so the error bar is about $\sqrt{8 \cdot {{ cost | sig(5) }} / {{ m }}} {{ bar | equals(5) }}$.

  **(b)** The error bar is at most ${{ epsilon }}$ when
  $$m \ge \frac{8}{ {{ epsilon }}^2}\ln\frac{4\,\Pi(2m)}{{ delta }}.$$
  Here $m$ is on both sides, so put a guess into the right-hand side, round up and repeat:
  {{ iterates | join(", ") }}. It then stays at $m = {{ needed }}$.
