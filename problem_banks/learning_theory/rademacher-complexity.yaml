title: Empirical Rademacher complexity
tags: [rademacher, generalisation]
difficulty: medium
params:
  size: {integer: [3, 4]}
  outputs: {python: draw_outputs}
derived:
  m: len(outputs[0])
  names: {python: headings}
  found: {python: averaged}
assume:
  - 1 <= m <= 6
statement: |
  The table gives the value of each function in a class $H$ on a sample of $m = {{ m }}$ points.

  {{ table(outputs, names.points, names.functions) }}

  The empirical Rademacher complexity of $H$ on this sample is
  $$\hat{R} = \mathrm{E}_\sigma \left[ \max_{h \in H} \frac{1}{m} \sum_{i=1}^{m} \sigma_i\, h(x_i) \right],$$
  where each $\sigma_i$ is $+1$ or $-1$ with equal chance, independently. Note that there is no absolute value.
parts:
  complexity:
    prompt: Find $\hat{R}$.
    reference: found.complexity
    verify: {exact: by_opposite_pairs, simulate: random_signs}
    hints:
      - List the $2^{{ m }} = {{ 2 ** m }}$ sign vectors. For each, find the function with the largest sum.
      - Changing $\sigma$ to $-\sigma$ only negates the sums, which halves the work.
    mistakes:
      - answer: 0
        feedback: Each function averages 0, but the maximum is taken first, with a new choice of h for each σ.
      - answer: found.absolute
        when: found.absolute != found.complexity
        feedback: This definition has no absolute value. Take the largest sum, not the largest in size.
      - answer: m * found.complexity
        feedback: Each sum is divided by m.
solution: |
  For each sign vector, here is $\sum_i \sigma_i h(x_i)$ for each function, and the largest.

  {{ table(found.rows, names.functions + ["Largest"], found.signs, "$\\sigma$") }}

  The last column adds up to ${{ found.total }}$. Averaging over the ${{ 2 ** m }}$ vectors and dividing by $m$ gives
  $$\hat{R} = \frac{{ found.total }}{ {{ 2 ** m }} \cdot {{ m }} } {{ complexity | equals }}.$$
