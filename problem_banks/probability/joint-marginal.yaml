title: Marginal distributions
tags: [probability, joint-distributions, marginals]
difficulty: easy
uses: [count_tables.py]
params:
  story:
    choice:
      - {name: parts, item: part, items: parts, x: the shift that made it, y: the machine that made it}
      - {name: tickets, item: support ticket, items: support tickets, x: its priority level, y: the number of the team that took it}
      - {name: ratings, item: review, items: reviews, x: the price band of the product, y: the number of stars given}
  counts: {python: draw_counts}
  cube: {joint: [2, 2, 2], step: 0.02, hidden: true}
  gap: {bits: 3}
  axis: {integer: [0, 2]}
derived:
  law: {python: law_of}
  rows: {python: row_totals}
  columns: {python: column_totals}
  total: sum(rows)
  shown: {python: with_gap}
  lost: cube[gap[0]][gap[1]][gap[2]]
  letter: if(axis == 0, "U", if(axis == 1, "V", "W"))
  summed: {python: cells_summed}
assume:
  - 0 <= axis <= 2
statement: |
  The table counts ${{ total }}$ {{ story.items }}. One {{ story.item }} is picked uniformly at random. Let $X$ be
  {{ story.x }}, and $Y$ {{ story.y }}.

  | |{% for count in columns %} $Y = {{ loop.index }}$ |{% endfor %}
  |:-:|{% for count in columns %}:-:|{% endfor %}
  {% for row in counts %}
  | $X = {{ loop.index }}$ | {{ row | join(" | ") }} |
  {% endfor %}
parts:
  of_x:
    prompt: Give the marginal pmf of $X$, starting with $P(X = 1)$.
    kind: list
    length: len(rows)
    names: {python: row_names}
    reference: {python: row_marginal}
    verify: {exact: counted_rows}
    hints: $P(X = x)$ is the sum of $P(X = x, Y = y)$ over every $y$.
    mistakes:
      - answer: {python: first_column}
        feedback: Those are the joint probabilities with Y = 1 only. Add across all the values of Y.
      - answer: {python: row_averages}
        feedback: Add across each row. Do not average.
      - answer: rows
        feedback: Those are counts. Divide by the total to get probabilities.
  of_y:
    prompt: Give the marginal pmf of $Y$, starting with $P(Y = 1)$.
    kind: list
    length: len(columns)
    names: {python: column_names}
    reference: {python: column_marginal}
    verify: {exact: counted_columns}
    hints: This time it is $X$ that is summed out.
    mistakes:
      - answer: {python: first_row}
        feedback: That is the pmf of Y given X = 1. Add down all the values of X.
      - answer: columns
        feedback: Those are counts. Divide by the total to get probabilities.
  missing:
    prompt: |
      Three other variables, each 0 or 1, have the joint pmf below. What is the missing entry?

      | | $V = 0, W = 0$ | $V = 0, W = 1$ | $V = 1, W = 0$ | $V = 1, W = 1$ |
      |:-:|:-:|:-:|:-:|:-:|
      | $U = 0$ | {{ shown[:4] | join(" | ") }} |
      | $U = 1$ | {{ shown[4:] | join(" | ") }} |
    kind: probability
    reference: lost
    verify: {exact: what_is_left}
    hints: What do all the entries of a joint pmf sum to?
    mistakes:
      - answer: 1 - lost
        feedback: That is the sum of the entries that are shown.
        reveals: true
      - answer: 1 + lost - sum(cube[gap[0]][0]) - sum(cube[gap[0]][1])
        feedback: It is the whole table that sums to 1, not each row.
  single:
    prompt: In that table, find $P({{ letter }} = {{ gap[axis] }})$.
    kind: probability
    reference: sum(summed) - lost + missing
    verify: {exact: summed_out}
    hints: Four cells have ${{ letter }} = {{ gap[axis] }}$.
    mistakes:
      - answer: sum(summed) - lost
        feedback: The missing entry is one of the cells to add.
      - answer: sum(summed) / 4
        feedback: Add the cells. Do not average them.
solution: |
  A marginal probability adds the joint probabilities over all values of the other variables.

  **(a)** Add along each row, and divide by the total.

  {% for row in counts %}
  - $P(X = {{ loop.index }}) = ({{ row | join(" + ") }}) / {{ total }} {{ (rows[loop.index0] / total) | equals }}$
  {% endfor %}

  **(b)** Add down each column.

  {% for count in columns %}
  - $P(Y = {{ loop.index }}) = ({{ counts | join(" + ", attribute=loop.index0) }}) / {{ total }} {{ (count / total) | equals }}$
  {% endfor %}

  **(c)** The eight entries sum to 1, and the seven shown sum to ${{ 1 - missing }}$. The missing one is ${{ missing }}$.

  **(d)** Add the four cells with ${{ letter }} = {{ gap[axis] }}$: ${{ summed | join(" + ") }} {{ single | equals }}$.
