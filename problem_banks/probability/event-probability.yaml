title: Unions and complements of events
tags: [probability, events, inclusion-exclusion]
difficulty: easy
params:
  story:
    choice:
      - {name: courses, who: student, a: takes algebra, b: takes biology, c: takes chemistry}
      - {name: shop, who: customer, a: buys apples, b: buys bread, c: buys cheese}
      - {name: models, who: test image, a: is mislabelled by model A, b: is mislabelled by model B, c: is mislabelled by model C}
  p_a: {decimal: [0.2, 0.75], step: 0.05}
  p_b: {decimal: [0.2, 0.75], step: 0.05}
  p_a_and_b: {decimal: ["max(0, p_a + p_b - 1) + 0.05", "min(p_a, p_b) - 0.05"], step: 0.05}
  # How much of each region of A and B lies in C: both, A only, B only, neither.
  shares: {choice: [0.2, 0.4, 0.6, 0.8], count: 4, hidden: true}
derived:
  regions: {python: venn}
  p_abc: shares[0] * regions.both
  p_ac: p_abc + shares[1] * regions.only_a
  p_bc: p_abc + shares[2] * regions.only_b
  p_c: p_ac + p_bc - p_abc + shares[3] * regions.neither
assume:
  - max(0, p_a + p_b - 1) <= p_a_and_b <= min(p_a, p_b)
  - len(shares) == 4 and min(shares) >= 0 and max(shares) <= 1
statement: |
  A {{ story.who }} is picked at random. Let $A$ be the event that the {{ story.who }} {{ story.a }}, and $B$ the event that
  the {{ story.who }} {{ story.b }}. You know that $P(A) = {{ p_a }}$, $P(B) = {{ p_b }}$ and $P(A \cap B) = {{ p_a_and_b }}$.
parts:
  union:
    prompt: What is the probability that at least one of $A$ and $B$ happens?
    kind: probability
    reference: p_a + p_b - p_a_and_b
    verify: {formula: regions.both + regions.only_a + regions.only_b}
    hints: How many times does $P(A) + P(B)$ count the overlap?
    mistakes:
      - answer: p_a + p_b
        when: 0 < p_a_and_b and p_a + p_b <= 1
        feedback: This counts the overlap of A and B twice.
      - answer: p_a + p_b - p_a * p_b
        when: p_a_and_b != p_a * p_b
        feedback: A and B are not independent. Use the P(A ∩ B) that is given.
      - answer: regions.exactly_one
        when: p_a_and_b > 0
        feedback: At least one includes the case where both happen.
  one:
    prompt: What is the probability that exactly one of them happens?
    kind: probability
    reference: union - p_a_and_b
    verify: {formula: regions.exactly_one}
    hints: Draw a Venn diagram, and fill in the overlap first.
    mistakes:
      - answer: regions.union
        when: p_a_and_b > 0
        feedback: This still includes the case where both happen.
      - answer: regions.only_a
        feedback: That is A without B. There is also B without A.
  neither:
    prompt: What is the probability that neither happens?
    kind: probability
    reference: 1 - union
    verify: {formula: (1 - p_a) - regions.only_b}
    hints: Neither is the complement of at least one.
    mistakes:
      - answer: 1 - p_a_and_b
        feedback: That is "not both", which allows one of them to happen.
      - answer: (1 - p_a) * (1 - p_b)
        when: p_a_and_b != p_a * p_b
        feedback: Multiplying needs independence, and A and B are not independent.
  three:
    prompt: |
      Let $C$ be the event that the {{ story.who }} {{ story.c }}, with $P(C) = {{ p_c }}$, $P(A \cap C) = {{ p_ac }}$,
      $P(B \cap C) = {{ p_bc }}$ and $P(A \cap B \cap C) = {{ p_abc }}$. Find $P(A \cup B \cup C)$.
    kind: probability
    reference: p_a + p_b + p_c - p_a_and_b - p_ac - p_bc + p_abc
    verify: {formula: "1 - regions.neither * (1 - shares[3])"}
    hints: Add the single events, subtract the pairs, and see how often the middle region has been counted.
    mistakes:
      - answer: p_a + p_b + p_c - p_a_and_b - p_ac - p_bc
        feedback: The middle region was added three times and taken away three times. Add it back.
      - answer: p_a + p_b + p_c - p_a_and_b - p_ac - p_bc - p_abc
        feedback: In inclusion-exclusion the signs alternate, so the triple overlap is added.
solution: |
  Fill in a Venn diagram from the overlap outwards: $A$ alone has ${{ p_a }} - {{ p_a_and_b }} = {{ regions.only_a }}$, and
  $B$ alone has ${{ p_b }} - {{ p_a_and_b }} = {{ regions.only_b }}$.

  {{ figure("venn", sets=["A", "B"], regions={"11": p_a_and_b | string, "10": regions.only_a | string, "01": regions.only_b | string, "00": neither | string}) }}

  **(a)** $P(A \cup B) = P(A) + P(B) - P(A \cap B) = {{ p_a }} + {{ p_b }} - {{ p_a_and_b }} {{ union | equals }}$.

  **(b)** Take the overlap out of the union: ${{ union }} - {{ p_a_and_b }} {{ one | equals }}$.

  **(c)** Neither is the complement of the union: $1 - {{ union }} {{ neither | equals }}$.

  **(d)** By inclusion-exclusion, add the singles, subtract the pairs and add the triple:
  $$({{ p_a }} + {{ p_b }} + {{ p_c }}) - ({{ p_a_and_b }} + {{ p_ac }} + {{ p_bc }}) + {{ p_abc }} {{ three | equals }}.$$
