title: Birthdays, cards and matchings
tags: [probability, counting]
difficulty: medium
params:
  people: {integer: [4, 8]}
  days: {choice: [14, 20, 28, 30, 31, 60, 90, 100, 365]}
  cards: {integer: [12, 30]}
  red: {integer: [4, cards - 5]}
  hand: {integer: [3, 6]}
  wanted: {integer: [1, hand - 1]}
  letters: {integer: [4, 8]}
  right: {integer: [0, letters - 3]}
derived:
  clash: {python: shared_birthday}
  deal: {python: deal}
  placed: {python: placed}
  wrong: letters - right
assume:
  - 2 <= people <= days <= 10000 and people <= 200
  - 0 <= wanted <= min(red, hand) and hand - wanted <= cards - red and red <= cards
  - 0 <= right <= letters <= 100
require:
  - deal.probability > 0.01
statement: |
  When all outcomes are equally likely, a probability is the number of favourable outcomes over the number of all outcomes.
parts:
  birthday:
    prompt: |
      Each of ${{ people }}$ people picks one of ${{ days }}$ days, uniformly and independently. What is the probability that at least two
      of them pick the same day?
    kind: probability
    reference: clash.probability
    verify:
      # By the person who makes the first repeat.
      formula: sum(j=1..people-1, j / days * prod(i=0..j-1, 1 - i / days))
      simulate: pick_days
    hints: Find the probability that all the days differ. Keep five figures until you subtract.
    mistakes:
      - answer: 1 - clash.probability
        feedback: That is the chance that all the days differ.
        reveals: true
      - answer: binomial(people, 2) / days
        when: people > 2
        feedback: Adding over the pairs counts an outcome with several clashes more than once.
      - answer: 1 - (1 - 1 / days)^(people - 1)
        when: people > 2
        feedback: That is the chance that someone matches one named person. Any two people may match.
      - answer: 1 - binomial(days, people) / days^people
        feedback: This counts the favourable outcomes without order, and all the outcomes with order.
  dealt:
    prompt: |
      A shuffled pack has ${{ cards }}$ cards, of which ${{ red }}$ are red. You are dealt ${{ hand }}$, without replacement. What is the
      probability that the number of red cards in your hand is exactly ${{ wanted }}$?
    kind: probability
    reference: deal.probability
    verify:
      # Card by card, for each order of the colours.
      formula: >-
        binomial(hand, wanted) * prod(i=0..wanted-1, (red - i) / (cards - i))
        * prod(j=0..hand-wanted-1, (cards - red - j) / (cards - wanted - j))
    hints: Count the hands by choosing the red cards and the other cards separately.
    mistakes:
      - answer: binomial(hand, wanted) * (red / cards)^wanted * (1 - red / cards)^(hand - wanted)
        feedback: That is for drawing with replacement. Here each card that is dealt changes the pack.
      - answer: deal.probability / binomial(hand, wanted)
        when: 0 < wanted < hand
        feedback: That is for one order of the colours. The red cards can come at any places in the deal.
  matchings:
    prompt: |
      There are ${{ letters }}$ different letters, each with its own addressed envelope, and one letter goes into each envelope. In how many of
      the ${{ letters }}!$ ways {% if right == 0 %}is no letter in its own envelope{% elif right == 1 %}is exactly one letter in its own envelope{% else %}are exactly ${{ right }}$ letters in their own envelopes{% endif %}?
    kind: integer
    reference: placed.favourable
    verify: {exact: by_recurrence}
    hints: Choose the letters that are placed rightly. Count the ways to misplace all the others by inclusion-exclusion.
    mistakes:
      - answer: binomial(letters, right) * factorial(wrong)
        feedback: This lets some of the remaining letters land in their own envelopes too.
      - answer: placed.favourable / binomial(letters, right)
        when: 0 < right < letters
        feedback: Count also the ways to choose which letters are placed rightly.
      - answer: binomial(letters, right) * (factorial(wrong) - 1)
        feedback: Every remaining letter must be misplaced, not merely one of them.
solution: |
  **(a)** All the days differ when each person avoids those already taken. So some two match with probability
  $$1 - \frac{ {% if people <= 8 %}{{ range(days, days - people, -1) | join(" \\cdot ") }}{% else %}{{ days }} \cdot {{ days - 1 }} \cdots {{ days - people + 1 }}{% endif %} }{ {{ days }}^{{ people }} } \approx 1 - {{ (1 - birthday) | places(5) }} \approx {{ birthday | sig(4) }}.$$

  **(b)** All hands are equally likely. Choose ${{ wanted }}$ of the ${{ red }}$ red cards and ${{ hand - wanted }}$ of the ${{ cards - red }}$ others:
  $$\frac{ \binom{{ red }}{{ wanted }} \binom{{ cards - red }}{{ hand - wanted }} }{ \binom{{ cards }}{{ hand }} } = \frac{{ deal.favourable }}{{ deal.possible }} \approx {{ dealt | sig(4) }}.$$

  **(c)** By inclusion-exclusion, the number of ways to put ${{ wrong }}$ letters all in the wrong envelopes is
  $$\sum_{i=0}^{{ wrong }} (-1)^i \frac{ {{ wrong }}! }{i!} = {% for i in range(wrong + 1) %}{% if i %} + {% endif %}{{ calc("(-1)^i * factorial(wrong) / factorial(i)") }}{% endfor %} = {{ matchings / calc("binomial(letters, right)") }}.$$
  {% if right %}
  The rightly placed letters can be chosen in $\binom{{ letters }}{{ right }} = {{ calc("binomial(letters, right)") }}$ ways, which makes ${{ matchings }}$ in all.
  {% endif %}
