title: Conditioning on a table
tags: [probability, joint-distributions, conditioning]
difficulty: easy
uses: [count_tables.py]
params:
  story:
    choice:
      - {name: parts, item: part, items: parts, x: the shift that made it, y: the machine that made it}
      - {name: tickets, item: support ticket, items: support tickets, x: its priority level, y: the number of the team that took it}
      - {name: ratings, item: review, items: reviews, x: the price band of the product, y: the number of stars given}
  counts: {python: draw_counts}
  row: {integer: [1, len(counts)]}
  column: {integer: [1, "len(counts[0])"]}
derived:
  law: {python: law_of}
  cell: counts[row - 1][column - 1]
  in_row: sum(counts[row - 1])
  in_column: sum(i=0..len(counts)-1, counts[i][column - 1])
  total: sum(i=0..len(counts)-1, sum(counts[i]))
assume:
  - 1 <= row <= len(counts) and 1 <= column <= len(counts[0])
  - in_row > 0 and 0 < in_column < total
statement: |
  The table counts ${{ total }}$ {{ story.items }}. One {{ story.item }} is picked uniformly at random. Let $X$ be
  {{ story.x }}, and $Y$ {{ story.y }}.

  | |{% for count in counts[0] %} $Y = {{ loop.index }}$ |{% endfor %}
  |:-:|{% for count in counts[0] %}:-:|{% endfor %}
  {% for line in counts %}
  | $X = {{ loop.index }}$ | {{ line | join(" | ") }} |
  {% endfor %}
parts:
  chance:
    prompt: Find $P(X = {{ row }} \mid Y = {{ column }})$.
    kind: probability
    reference: cell / in_column
    verify: {exact: counted_in_column}
    hints: Keep only the {{ story.items }} with $Y = {{ column }}$.
    mistakes:
      - answer: cell / in_row
        feedback: That conditions on X. The event after the bar is the one that is known.
      - answer: cell / total
        feedback: That is the joint probability. Divide by the probability of the condition.
      - answer: in_row / total
        feedback: That is the probability before anything is known about Y.
  pmf:
    prompt: Give the conditional pmf of $Y$ given $X = {{ row }}$, starting with $P(Y = 1 \mid X = {{ row }})$.
    kind: list
    length: len(counts[0])
    names: {python: entry_names}
    reference: {python: given_row}
    verify: {exact: counted_in_row}
    hints: A conditional pmf sums to 1, as any pmf does.
    mistakes:
      - answer: {python: not_rescaled}
        feedback: Those are joint probabilities. Rescale them so that they sum to 1.
      - answer: {python: reversed_condition}
        feedback: Each entry has been divided by its column's total, which conditions on Y.
  other:
    prompt: Find $P(X = {{ row }} \mid Y \ne {{ column }})$.
    kind: probability
    reference: (in_row - cell) / (total - in_column)
    verify: {exact: counted_outside_column}
    hints: Cross out one column, and count in what is left.
    mistakes:
      - answer: 1 - cell / in_column
        feedback: That negates the event. Here it is the condition that is negated.
      - answer: (in_row - cell) / total
        feedback: That is the joint probability. Divide by the probability of the condition.
solution: |
  $P(A \mid B) = P(A \cap B) / P(B)$. The total of ${{ total }}$ cancels, so this is the share of $A$ among the
  {{ story.items }} in $B$.

  **(a)** Column $Y = {{ column }}$ holds ${{ counts | join(" + ", attribute=column - 1) }} = {{ in_column }}$, of which ${{ cell }}$
  have $X = {{ row }}$. The probability is ${{ cell }} / {{ in_column }} \approx {{ chance | sig(4) }}$.

  **(b)** Row $X = {{ row }}$ holds ${{ counts[row - 1] | join(" + ") }} = {{ in_row }}$. Divide each of its entries by that.

  {% for count in counts[row - 1] %}
  - $P(Y = {{ loop.index }} \mid X = {{ row }}) = {{ count }} / {{ in_row }} \approx {{ (count / in_row) | sig(4) }}$
  {% endfor %}

  **(c)** Outside column $Y = {{ column }}$ there are ${{ total }} - {{ in_column }} = {{ total - in_column }}$, of which
  ${{ in_row }} - {{ cell }} = {{ in_row - cell }}$ have $X = {{ row }}$. The probability is
  ${{ in_row - cell }} / {{ total - in_column }} \approx {{ other | sig(4) }}$.
