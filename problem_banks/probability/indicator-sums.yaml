title: Counting with indicators
tags: [probability, expectation, bootstrap]
difficulty: medium
params:
  size: {integer: [5, 30]}
  draws: {integer: [4, 25]}
derived:
  other: 1 - 1 / size
  missed: other^draws
assume:
  - 2 <= size <= 1000 and 2 <= draws <= 1000
statement: |
  A data set has ${{ size }}$ different examples. A resample is made by ${{ draws }}$ independent draws from it, each uniform and with
  replacement.
parts:
  pairs:
    prompt: What is the expected number of unordered pairs of draws that pick the same example?
    reference: binomial(draws, 2) / size
    verify: {exact: pairs_by_example, simulate: simulate_pairs}
    hints: Give each pair of draws an indicator. Expectations add even when the indicators are dependent.
    mistakes:
      - answer: draws * (draws - 1) / size
        feedback: This counts each pair in both orders.
        reveals: true
      - answer: binomial(draws, 2) / size^2
        feedback: That is for two draws both picking one named example. Any example will do.
  distinct:
    prompt: What is the expected number of different examples in the resample?
    reference: size * (1 - missed)
    verify: {exact: distinct_draw_by_draw}
    hints: Give each example an indicator. It is easier to find the chance that it is never drawn.
    mistakes:
      - answer: size * missed
        feedback: That is the expected number of examples that are left out.
        reveals: true
      - answer: draws * (1 - missed)
        when: draws != size
        feedback: There is one indicator for each example, not one for each draw.
  once:
    prompt: If there are $m$ draws instead, what is the expected number of examples that are drawn exactly once? Give a formula in $m$, with exact numbers.
    kind: expression
    variables: {m: "integer:1..40"}
    reference: m * other^(m - 1)
    verify: {formula: "size * m * (size - 1)^(m - 1) / size^m"}  # count the sequences of draws
    hints: The number of times that one example is drawn is binomial.
    mistakes:
      - answer: m / size * (1 - 1 / size)^(m - 1)
        feedback: That is the chance for one example. Add it over all the examples.
      - answer: (1 - 1 / size)^(m - 1)
        feedback: The one draw that picks the example can be any of the m.
solution: |
  A count is a sum of indicators, so its expectation is the sum of their probabilities, whether or not they are independent.

  **(a)** There are $\binom{{ draws }}{2} = {{ draws * (draws - 1) // 2 }}$ pairs. In each, the second draw repeats the first with probability
  ${{ 1 / size }}$. The expectation is ${{ draws * (draws - 1) // 2 }} \cdot {{ 1 / size }} {{ pairs | equals }}$.

  **(b)** An example is never drawn with probability ${{ other }}^{{ draws }} \approx {{ missed | sig(5) }}$. The expectation is
  ${{ size }} \cdot (1 - {{ missed | sig(5) }}) \approx {{ distinct | sig(4) }}$.

  **(c)** An example is drawn exactly once with probability $m \cdot {{ 1 / size }} \cdot {{ other }}^{m-1}$. Adding this over the
  ${{ size }}$ examples gives $m \cdot {{ other }}^{m-1}$.
