title: Choosing among nested classes
tags: [agnostic, model-selection, finite-classes]
difficulty: medium
params:
  m: {integer: [200, 800], step: 100}
  delta: {choice: [0.01, 0.02, 0.05, 0.1]}
  bits: {sample: [4, 10, 20, 30, 45, 60, 80], size: 4, sorted: true}
  errors: {python: draw_errors}
derived:
  bars: {python: error_bars}
  totals: ["errors[0] + bars[0]", "errors[1] + bars[1]", "errors[2] + bars[2]", "errors[3] + bars[3]"]
  lowest: min(totals)
assume:
  - m >= 1 and 0 < delta < 1 and len(bits) == 4 and len(errors) == 4
statement: |
  Four nested classes $H_1 \subset H_2 \subset H_3 \subset H_4$ are trained on the same $m = {{ m }}$ independent examples.
  Class $H_k$ is given the share $w_k = 2^{-k}$ of the failure probability $\delta = {{ delta }}$.

  | Class | Size | Lowest training error |
  |:-:|:-:|:-:|
  {% for k in range(4) %}
  | $H_{{ k + 1 }}$ | $2^{{ bits[k] }}$ | ${{ errors[k] }}$ |
  {% endfor %}

  With probability at least $1 - \delta$, for every $k$ at once, each hypothesis in $H_k$ has a true error of at most
  $$\text{training error} + \sqrt{\frac{1}{2m}\ln\frac{2|H_k|}{w_k\,\delta}}.$$
parts:
  bounds:
    prompt: Give this bound for the hypothesis with the lowest training error in each class, from $H_1$ to $H_4$.
    kind: list
    length: 4
    rtol: 0.001
    names: [H1, H2, H3, H4]
    reference: totals
    verify: {holds: {python: spend_their_shares}}
    hints: Use $\ln 2^b = b \ln 2$.
    mistakes:
      - answer: {python: unshared}
        feedback: Each class gets only its share of δ, so that the four bounds hold together.
      - answer: {python: one_sided}
        feedback: The factor 2 inside the logarithm is missing.
      - answer: bars
        feedback: Those are the error bars. Add the training errors.
  chosen:
    prompt: Structural risk minimisation picks the class with the best guarantee. Which is it?
    kind: choice
    shuffle: false
    options: {first: $H_1$, second: $H_2$, third: $H_3$, fourth: $H_4$}
    reference: if(totals[0] == lowest, "first", if(totals[1] == lowest, "second", if(totals[2] == lowest, "third", "fourth")))
    verify: {exact: first_to_certify}
    hints: Compare the bounds, not the training errors.
    mistakes:
      - answer: fourth
        when: totals[3] != lowest
        feedback: The largest class always has the lowest training error, but it also has the widest error bar.
      - answer: first
        when: totals[0] != lowest
        feedback: The smallest class always has the narrowest error bar, but its training error counts too.
solution: |
  **(a)** For a class of size $2^b$ the logarithm is $(b + k + 1)\ln 2 + \ln(1/{{ delta }})$. Divide it by $2m = {{ 2 * m }}$
  and take the square root to get the error bar.

  | Class | Logarithm | Error bar | Training error | Bound |
  |:-:|:-:|:-:|:-:|:-:|
  {% for k in range(4) %}
  | $H_{{ k + 1 }}$ | {{ (2 * m * bars[k] ** 2) | places(3) }} | {{ bars[k] | places(5) }} | {{ errors[k] }} | {{ totals[k] | places(5) }} |
  {% endfor %}

  **(b)** The lowest bound is ${{ lowest | places(5) }}$, so the choice is {{ chosen }}.
