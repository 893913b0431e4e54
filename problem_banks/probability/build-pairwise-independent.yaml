title: Independent in pairs, but not together
tags: [probability, independence, construction]
difficulty: hard
params:
  marginals: {choice: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], count: 3}
derived:
  products: {python: product_table}
  # The model answer takes this from the cells with an odd number of ones, and adds it to the others.
  t: min(products[1], products[2], products[4], products[7])
  model: {python: shifted}
assume:
  - len(marginals) == 3 and min(marginals) > 0 and max(marginals) < 1
statement: |
  $X$, $Y$ and $Z$ each take the values 0 and 1, with $P(X = 1) = {{ marginals[0] }}$, $P(Y = 1) = {{ marginals[1] }}$ and
  $P(Z = 1) = {{ marginals[2] }}$.
parts:
  joint:
    prompt: |
      Give a joint pmf with these marginals under which every two of the variables are independent, but the three are not
      mutually independent. List its eight probabilities, as exact decimals or fractions, for $xyz$ = 000, 001, 010, 011,
      100, 101, 110, 111 in that order. Zeros are allowed, and many answers are right.
    kind: construction
    shape: numbers
    count: 8
    verifier: independent_in_pairs_only
    reference: model
    verify: {holds: {python: only_the_third_moment_differs}}
    hints:
      - Start from the table of three mutually independent variables. Look for a change that no pair can see.
      - Add a small $t$ to the cells with an even number of ones, and take $t$ from the others.
    mistakes:
      - answer: products
        feedback: This is the product of the marginals, so the three variables are mutually independent.
      - answer: [1/4, 0, 0, 1/4, 0, 1/4, 1/4, 0]
        when: min(marginals) != 1/2 or max(marginals) != 1/2
        feedback: Two fair bits and their XOR are the right idea, but all their marginals are 1/2.
solution: |
  Start from the product of the marginals. Add $t$ where $x + y + z$ is even, and subtract $t$ where it is odd. Summing out any
  one variable adds an even cell to an odd one, so $t$ cancels: each pair keeps its product table and stays independent.

  Any $t \ne 0$ that leaves no cell negative will do. With $t = {{ t }}$:

  | $xyz$ | Product of the marginals | Joint pmf |
  |:-:|:-:|:-:|
  {% for name in ["000", "001", "010", "011", "100", "101", "110", "111"] %}
  | {{ name }} | ${% for p in marginals %}{{ p if name[loop.index0] == "1" else 1 - p }}{% if not loop.last %} \cdot {% endif %}{% endfor %} = {{ products[loop.index0] }}$ | ${{ model[loop.index0] }}$ |
  {% endfor %}

  The three are not mutually independent, since $P(X = Y = Z = 1) = {{ model[7] }} \ne {{ products[7] }}$.
