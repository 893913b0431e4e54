title: From conditionals to a joint table
tags: [probability, joint-distributions, conditional-probability, bayes]
difficulty: medium
params:
  story:
    choice:
      - {name: shifts, item: component, x: shift, y: grade, xs: [day, night], ys: [good, fair, scrap]}
      - {name: mail, item: message, x: class, y: length, xs: [spam, genuine], ys: [short, medium, long]}
      - {name: travel, item: journey, x: route, y: arrival, xs: [coast, inland], ys: [early, punctual, late]}
  prior: {pmf: 2, step: 0.05}
  given: {pmf: 3, step: 0.05, count: 2}
derived:
  columns: {python: bayes_by_column}
assume:
  - len(prior) == 2 and len(given) == 2 and len(given[0]) == 3 and len(given[1]) == 3
require:
  - 0.15 <= prior[0] <= 0.85 and prior[0] != 0.5
  - given[0][0] != given[1][0] and given[0][1] != given[1][1] and given[0][2] != given[1][2]
statement: |
  A {{ story.item }} is picked at random. Let $X$ be its {{ story.x }} and $Y$ its {{ story.y }}. It is known that
  $P(X = \text{{ story.xs[0] }}) = {{ prior[0] }}$ and $P(X = \text{{ story.xs[1] }}) = {{ prior[1] }}$. Each row of this table gives
  $P(Y = y \mid X = x)$ for one value of $X$.

  {{ table(given, story.ys, story.xs) }}
parts:
  joint:
    prompt: Give the table of the joint pmf $P(X = x, Y = y)$, with the same rows and columns.
    kind: table
    rows: story.xs
    columns: story.ys
    reference: {python: joint_table}
    verify: {exact: counted_joint}
    hints:
      - By the product rule, $P(X = x, Y = y) = P(X = x)\,P(Y = y \mid X = x)$.
      - The six entries should sum to 1.
    mistakes:
      - answer: given
        feedback: Those are the conditional probabilities, in which each row sums to 1. Weight each row by P(X = x).
      - answer: {python: equally_weighted}
        feedback: The two values of X are not equally likely. Weight each row by its own probability.
      - answer: {python: as_if_independent}
        feedback: A product of marginals is right only for independent variables. Here the pmf of Y depends on X.
  posterior:
    prompt: Give the table of $P(X = x \mid Y = y)$, again with a row for each $x$ and a column for each $y$.
    kind: table
    rows: story.xs
    columns: story.ys
    reference: {python: posterior_table}
    verify: {exact: counted_posterior}
    hints:
      - The sum of a column of the joint table is $P(Y = y)$.
      - This time each column should sum to 1.
    mistakes:
      - answer: given
        feedback: Those are the probabilities of Y given X. The question conditions the other way round.
      - answer: {python: joint_table}
        feedback: Those are the joint probabilities. Divide each by P(Y = y) to condition on Y.
      - answer: {python: without_prior}
        feedback: This leaves out how likely each value of X is. Start from the joint table.
solution: |
  **(a)** By the product rule, multiply each row by $P(X = x)$. The first entry is
  ${{ prior[0] }} \cdot {{ given[0][0] }} = {{ columns[0].joint[0] }}$. The sum of a column is the marginal $P(Y = y)$.

  | | {{ story.ys | join(" | ") }} |
  |:-:|:-:|:-:|:-:|
  {% for x in range(2) %}
  | {{ story.xs[x] }} |{% for column in columns %} {{ column.joint[x] }} |{% endfor %}
  {% endfor %}
  | $P(Y = y)$ | {{ columns | join(" | ", attribute="evidence") }} |

  **(b)** Divide each joint probability by the sum of its column. The first entry is
  ${{ columns[0].joint[0] }} / {{ columns[0].evidence }} {{ columns[0].posterior[0] | equals }}$. To four figures:

  | | {{ story.ys | join(" | ") }} |
  |:-:|:-:|:-:|:-:|
  {% for x in range(2) %}
  | {{ story.xs[x] }} |{% for column in columns %} {{ column.posterior[x] | sig(4) }} |{% endfor %}
  {% endfor %}
