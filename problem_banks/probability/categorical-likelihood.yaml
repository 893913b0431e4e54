title: One-hot codes and a loaded die
tags: [probability, categorical, likelihood]
difficulty: easy
params:
  faces: {integer: [4, 6]}
  theta: {pmf: faces, step: 0.05}
  rolls: {integer: [1, len(theta)], count: 5}
derived:
  size: len(theta)
  codes: {python: one_hot}
  counts: {python: face_counts}
  term: {python: multinomial}
assume:
  - len(rolls) >= 1 and min(rolls) >= 1 and max(rolls) <= size
require:
  - term.orders > 1 and max(counts) > 1
statement: |
  A loaded die has ${{ size }}$ faces, and shows face $k$ with probability $\theta_k$.

  {{ table([theta], range(1, size + 1), side=["$\\theta_k$"], corner="Face $k$") }}

  It is rolled ${{ rolls | length }}$ times, independently, and shows ${{ rolls | join(", ") }}$, in that order. The *one-hot code* of a
  roll is the vector $(x_1, \dots, x_{{ size }})$ in which $x_k$ is 1 if face $k$ shows, and otherwise 0.
parts:
  code:
    prompt: Give the one-hot code of the first roll.
    kind: list
    entries: bits
    length: size
    partial: false
    reference: codes[0]
    verify: {holds: "sum(code) == 1 and sum(k=1..size, k * code[k-1]) == rolls[0]"}
    hints: The code has one entry for each face.
    mistakes:
      - answer: {python: counted_from_zero}
        when: rolls[0] < size
        feedback: The faces are numbered from 1, so the first entry stands for face 1.
        reveals: true
      - answer: {python: faces_seen}
        feedback: This marks every face that was seen. A code describes a single roll.
  totals:
    prompt: Give the sum of the codes of all ${{ rolls | length }}$ rolls.
    kind: list
    entries: integers
    length: size
    partial: false
    reference: counts
    verify: {exact: summed_codes}
    hints: Add the vectors entry by entry. What does entry $k$ count?
    mistakes:
      - answer: {python: faces_seen}
        feedback: A face that shows more than once adds 1 each time.
      - answer: {python: pips}
        feedback: A code holds a 1 in the face's place, not the face's number.
  chance:
    prompt: What is the probability of exactly this sequence of rolls?
    kind: probability
    reference: term.each
    verify: {formula: "prod(i=0..len(rolls)-1, theta[rolls[i] - 1])"}
    hints: One roll has probability $\prod_k \theta_k^{x_k}$, which picks out one $\theta_k$.
    mistakes:
      - answer: term.probability
        when: term.orders > 1
        feedback: The multinomial coefficient counts all the orders of these rolls. Only one order is asked for.
      - answer: sum(i=0..len(rolls)-1, theta[rolls[i] - 1])
        feedback: The probabilities of independent rolls multiply.
      - answer: prod(k=0..size-1, if(counts[k] > 0, theta[k], 1))
        when: max(counts) > 1
        feedback: A face gives a factor each time that it shows.
solution: |
  **(a)** The first roll is face ${{ rolls[0] }}$, so its code has a 1 in that place only: ${{ codes[0] }}$.

  **(b)** Entry $k$ of the sum counts the rolls that show face $k$: ${{ counts }}$.

  **(c)** Each roll has probability $\prod_k \theta_k^{x_k}$, and independent rolls multiply. So each $\theta_k$ is raised to its count:
  $${% for p, count in zip(theta, counts) if count %}{{ p }}^{{ count }}{% if not loop.last %} \cdot {% endif %}{% endfor %} {{ chance | equals }}.$$
  The order is fixed, so there is no multinomial coefficient.
