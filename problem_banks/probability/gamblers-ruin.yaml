title: The gambler's ruin
tags: [probability, random-walks, conditioning]
difficulty: hard
params:
  goal: {integer: [6, 20]}
  start: {integer: [2, goal - 2]}
  p: {choice: [0.4, 0.42, 0.44, 0.45, 0.46, 0.48, 0.52, 0.54, 0.55, 0.56, 0.58, 0.6]}
derived:
  q: 1 - p
  r: q / p
  reached: {python: reach_goal}
assume:
  - 0 < start < goal <= 1000 and 0 < p < 1
require:
  - 0.02 < reached < 0.95
statement: |
  A gambler starts with ${{ start }}$ chips. In each round, independently, she wins one chip with probability ${{ p }}$ and otherwise
  loses one. She stops when she reaches her goal of ${{ goal }}$ chips, or has none left.
parts:
  win:
    prompt: What is the probability that she reaches her goal?
    kind: probability
    reference: reached
    verify: {exact: solved_chain}
    hints:
      - Let $w_i$ be the probability from $i$ chips. Condition on the first round.
      - The differences $w_{i+1} - w_i$ form a geometric sequence.
    mistakes:
      - answer: (1 - r^(-start)) / (1 - r^(-goal))
        when: p != 1/2
        feedback: The ratio is upside down. It is the chance of losing a round over that of winning it.
      - answer: start / goal
        when: p != 1/2
        feedback: That holds for a fair game only.
      - answer: p^(goal - start)
        feedback: That is the chance of winning every round. She may lose some and still get there.
  ruin:
    prompt: Suppose that she starts with $i$ chips instead. Give the probability that she ends with none, as a formula in $i$ with exact numbers.
    kind: expression
    variables: {i: "integer:1..{{ goal - 1 }}"}
    reference: if(p == 1/2, 1 - i / goal, (r^i - r^goal) / (1 - r^goal))
    verify: {formula: "sum(j=i..goal-1, r^j) / sum(j=0..goal-1, r^j)"}
    hints: The game ends with probability 1, in one of two ways.
    mistakes:
      - answer: (1 - r^i) / (1 - r^goal)
        when: p != 1/2
        feedback: That is the chance of reaching the goal.
        reveals: true
      - answer: 1 - i / goal
        when: p != 1/2
        feedback: That holds for a fair game only.
  fair:
    prompt: From her ${{ start }}$ chips, what would be the probability of reaching the goal if each round were fair?
    kind: probability
    reference: start / goal
    verify: {exact: solved_fair_chain}
    hints: In a fair game, her expected number of chips never changes.
    mistakes:
      - answer: 1/2
        when: 2 * start != goal
        feedback: Each round is fair, but she does not start half way to her goal.
      - answer: 1 - start / goal
        when: 2 * start != goal
        feedback: That is the chance of ruin.
        reveals: true
solution: |
  Let $w_i$ be the probability of reaching the goal from $i$ chips, so that $w_0 = 0$ and $w_{{ goal }} = 1$. Conditioning on the first round
  gives $w_i = {{ p }}\,w_{i+1} + {{ q }}\,w_{i-1}$. This says that $w_{i+1} - w_i = r\,(w_i - w_{i-1})$, with
  $r = {{ q }} / {{ p }} = {{ r | frac }}$.

  {% if r == 1 %}
  **(a)** The differences are all equal, so $w_i = i / {{ goal }}$ and $w_{{ start }} {{ win | equals }}$.

  **(b)** The game ends with probability 1, so ruin has probability $1 - i / {{ goal }}$.
  {% else %}
  **(a)** Adding the differences, a geometric series, gives $w_i = (1 - r^i) / (1 - r^{{ goal }})$. So
  $$w_{{ start }} = \frac{1 - r^{{ start }} }{1 - r^{{ goal }} } \approx \frac{1 - {{ (r ** start) | sig(5) }} }{1 - {{ (r ** goal) | sig(5) }} } \approx {{ win | sig(4) }}.$$

  **(b)** The game ends with probability 1, so ruin has probability
  $$1 - w_i = \frac{ {{ r | frac }}^i - {{ r | frac }}^{{ goal }} }{1 - {{ r | frac }}^{{ goal }} }.$$
  {% endif %}

  **(c)** In a fair game $r = 1$, so the differences are all equal and $w_i = i / {{ goal }}$. Then $w_{{ start }} {{ fair | equals }}$.
