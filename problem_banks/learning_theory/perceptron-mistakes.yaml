title: The perceptron and its mistake bound
tags: [mistake-bounds, perceptron]
difficulty: medium
params:
  bias: {convention: [true, false]}
  updates: {integer: [1, 5], hidden: true}
  size: {integer: ['max(5, updates + 1)', 7]}
  normal: {sample: [-3, -2, -1, 1, 2, 3], size: 2}
  offset: {integer: [-3, 3]}
  points: {python: draw_points}
derived:
  run: {python: trace}
assume:
  - run.separated
statement: |
  {% if bias %}
  The perceptron keeps weights $w = (w_1, w_2, b)$, and extends each point to $x = (x_1, x_2, 1)$ so that $b$ acts as a bias.
  {% else %}
  The perceptron keeps weights $w = (w_1, w_2)$, with no bias, for points $x = (x_1, x_2)$.
  {% endif %}
  It starts from $w = 0$. An example with label $y = \pm 1$ counts as a mistake when $y\,(w \cdot x) \le 0$, and then $w$ becomes
  $w + y\,x$. It makes one pass over these examples, in order.

  {{ table(run.given, ["$x_1$", "$x_2$", "$y$"], range(1, points | length + 1), "Example") }}

  {{ figure("points", points=points, labels=run.labels, x_label="x_1", y_label="x_2") }}
parts:
  weights:
    prompt: What is $w$ at the end of the pass?
    kind: list
    entries: integers
    length: len(run.separator)
    points: 2
    reference: run.weights
    verify: {exact: dual_weights}
    hints: The first example is always a mistake, because $w \cdot x = 0$.
    mistakes:
      - answer: run.every
        when: run.every != run.weights
        feedback: The weights change only on a mistake.
      - answer: run.opposite
        feedback: On a mistake, y·x is added, not subtracted.
        reveals: true
  mistakes:
    prompt: How many mistakes does it make in the pass?
    kind: integer
    guessable: true
    reference: run.mistakes
    verify: {exact: dual_mistakes}
    hints: Count the updates, the first one included.
    mistakes:
      - answer: run.mistakes - 1
        feedback: A score of exactly 0 counts as a mistake too.
        reveals: true
  bound:
    prompt: |
      The vector $u = {{ run.separator }}$ classifies every example correctly. Let $\gamma$ be its margin, the least value of
      $y\,(u \cdot x) / \|u\|$, and let $R$ be the largest $\|x\|${{ ", with the extra 1 included" if bias else "" }}. However many passes it
      makes, the perceptron errs at most $(R/\gamma)^2$ times. Find this bound, without rounding it to a whole number.
    reference: run.margin.bound
    verify: {exact: by_norms}
    hints: Work with $R^2$ and $\gamma^2$, and no square root is needed.
    mistakes:
      - answer: sqrt(run.margin.bound)
        feedback: The ratio R/γ is squared.
      - answer: run.margin.radius_squared / min(run.margin.scores)^2
        feedback: The margin is a distance, so divide y(u·x) by the length of u.
solution: |
  {{ table(run.rows, ["$x$", "$y$", "$w \\cdot x$", "Mistake?", "$w$ afterwards"]) }}

  **(a)** The pass ends with $w = {{ run.weights }}$.

  **(b)** The table shows ${{ mistakes }}$ {{ "mistake" if mistakes == 1 else "mistakes" }}.

  **(c)** The values of $y\,(u \cdot x)$ are ${{ run.margin.scores | join(", ") }}$, and $\|u\|^2 = {{ run.margin.norm_squared }}$. So
  $\gamma^2 = {{ run.margin.scores | min }}^2 / {{ run.margin.norm_squared }}$. The largest $\|x\|^2$ is $R^2 = {{ run.margin.radius_squared }}$, and
  $$\left(\frac{R}{\gamma}\right)^2 = \frac{ {{ run.margin.radius_squared }} \cdot {{ run.margin.norm_squared }} }{ {{ run.margin.scores | min }}^2 } {{ bound | equals }}.$$
