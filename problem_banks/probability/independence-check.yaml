title: Testing and building independence
tags: [probability, independence, joint-distributions, construction]
difficulty: medium
params:
  joint: {python: draw_table}
  left: {decimal: [0.04, 0.3], step: 0.02}
  middle: {decimal: [0.04, 0.3], step: 0.02}
  p_a: {decimal: [0.1, 0.6], step: 0.05}
  p_b: {decimal: [0.1, 0.6], step: 0.05}
derived:
  check: {python: compared}
  # The model answer's first row holds this much.
  top: if(left + middle < 0.4, 0.4, if(left + middle < 0.8, 0.8, (1 + left + middle) / 2))
  right: top - left - middle
  scale: (1 - top) / top
assume:
  - left > 0 and middle > 0 and left + middle < 1
  - 0 < p_a < 1 and 0 < p_b < 1
require:
  - left != middle
statement: |
  Two random variables are independent when $P(X = x, Y = y) = P(X = x)\,P(Y = y)$ for every $x$ and $y$.
parts:
  independent:
    prompt: |
      Are $X$ and $Y$ independent under this joint pmf?

      | |{% for p in joint[0] %} $Y = {{ loop.index }}$ |{% endfor %}
      |:-:|{% for p in joint[0] %}:-:|{% endfor %}
      {% for row in joint %}
      | $X = {{ loop.index }}$ | {{ row | join(" | ") }} |
      {% endfor %}
    kind: choice
    options: [yes, no]
    reference: len(check.failing) == 0
    verify: {exact: has_rank_one}
    hints: Find both marginals. One cell that fails settles it, but one cell that passes does not.
    mistakes:
      - answer: yes
        when: len(check.failing) > 0
        feedback: Some cells may be the product of their marginals, but independence needs every cell to be.
        reveals: true
      - answer: no
        when: len(check.failing) == 0
        feedback: Independent variables need not have equal cells or equal rows. Proportional rows are enough.
        reveals: true
  filled:
    prompt: |
      Complete this joint pmf so that $S$ and $T$ are independent and every entry is above 0. Many answers are right.
      Give all six entries, row by row, as exact decimals or fractions.

      | | $T = 1$ | $T = 2$ | $T = 3$ |
      |:-:|:-:|:-:|:-:|
      | $S = 1$ | {{ left }} | {{ middle }} | ? |
      | $S = 2$ | ? | ? | ? |
    kind: construction
    shape: rows
    count: 2
    columns: 3
    points: 2
    verifier: completes_independently
    reference: [[left, middle, right], [scale * left, scale * middle, scale * right]]
    verify: {holds: {python: is_a_rank_one_pmf}}
    hints:
      - Under independence, the second row is a multiple of the first.
      - Choose $P(S = 1)$ first. It fixes the rest of the table.
    mistakes:
      - answer: [[left, middle, (1 - left - middle) / 4], [(1 - left - middle) / 4, (1 - left - middle) / 4, (1 - left - middle) / 4]]
        when: left != middle
        feedback: Sharing out the rest equally makes a pmf, but its rows are not proportional.
      - answer: [[left, middle, 1 - left - middle], [left, middle, 1 - left - middle]]
        feedback: Each of these rows sums to 1. In a joint pmf it is the whole table that does.
  union:
    prompt: Two events $A$ and $B$ are independent, with $P(A) = {{ p_a }}$ and $P(B) = {{ p_b }}$. Find $P(A \cup B)$.
    kind: probability
    reference: p_a + p_b - p_a * p_b
    verify: {formula: 1 - (1 - p_a) * (1 - p_b)}
    hints: Independence tells you $P(A \cap B)$.
    mistakes:
      - answer: p_a + p_b
        when: p_a + p_b <= 1
        feedback: That is for disjoint events. These are independent, so they do overlap.
      - answer: p_a * p_b
        feedback: That is the chance that both happen.
solution: |
  **(a)** The rows sum to ${{ check.rows }}$ and the columns to ${{ check.columns }}$.
  {% if check.failing %}
  {% set cell = check.failing[0] %}
  For $X = {{ cell.values[0] + 1 }}$ and $Y = {{ cell.values[1] + 1 }}$ the product is
  ${{ cell.marginals | join(" \\cdot ") }} = {{ cell.product }}$, but the table has ${{ cell.joint }}$. One such cell is enough:
  they are not independent.
  {% else %}
  Every cell is the product of its row's sum and its column's sum, so they are independent:

  {% for p in check.rows %}
  - {% for q in check.columns %}${{ p }} \cdot {{ q }} = {{ p * q }}${{ ", " if not loop.last }}{% endfor %}
  {% endfor %}
  {% endif %}

  **(b)** Any $P(S = 1)$ strictly between ${{ left + middle }}$ and 1 will do. Take ${{ top }}$, so that the first row ends with
  ${{ top }} - {{ left }} - {{ middle }} = {{ right }}$. The second row must be proportional to the first and sum to ${{ 1 - top }}$,
  so it is the first times ${{ scale }}$:

  | | $T = 1$ | $T = 2$ | $T = 3$ |
  |:-:|:-:|:-:|:-:|
  | $S = 1$ | {{ left }} | {{ middle }} | {{ right }} |
  | $S = 2$ | {{ scale * left }} | {{ scale * middle }} | {{ scale * right }} |

  **(c)** By independence $P(A \cap B) = {{ p_a }} \cdot {{ p_b }} = {{ p_a * p_b }}$, so
  $P(A \cup B) = {{ p_a }} + {{ p_b }} - {{ p_a * p_b }} {{ union | equals }}$.
