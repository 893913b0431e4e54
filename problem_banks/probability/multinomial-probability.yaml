title: Multinomial counts
tags: [probability, multinomial, distributions]
difficulty: medium
params:
  story:
    choice:
      - {name: requests, items: requests, verb: is sent to server, kind: Server}
      - {name: customers, items: customers, verb: chooses menu, kind: Menu}
      - {name: documents, items: documents, verb: belongs to topic, kind: Topic}
  kinds: {choice: [3, 3, 4]}
  theta: {pmf: kinds, step: 0.1}
  counts: {integer: [1, 4], count: len(theta)}
derived:
  n: sum(counts)
  last: len(theta) - 1
  term: {python: multinomial}
assume:
  - len(counts) == len(theta) and min(counts) >= 0 and n >= 1 and min(theta) > 0
require:
  - n <= 10 and max(counts) > 1
  - term.probability > 0.002
statement: |
  Each of ${{ n }}$ {{ story.items }}, independently of the others, {{ story.verb }} $k$ with probability $\theta_k$. Let $N_k$ be the
  number that do so. The table gives the probabilities and one possible set of counts.

  {{ table([theta, counts], range(1, last + 2), side=["$\\theta_k$", "$n_k$"], corner=story.kind ~ " $k$") }}
parts:
  orders:
    prompt: The values of $k$ for the ${{ n }}$ {{ story.items }}, taken in turn, form a sequence. How many different sequences have the counts $n_k$?
    kind: integer
    reference: term.orders
    verify: {formula: "prod(k=0..last, binomial(sum(j=k..last, counts[j]), counts[k]))"}
    hints: Of the ${{ n }}!$ ways to order the entries, many give the same sequence.
    mistakes:
      - answer: factorial(n)
        when: max(counts) > 1
        feedback: Swapping two equal entries gives the same sequence. Divide by the orders within each group.
      - answer: prod(k=0..last, binomial(n, counts[k]))
        feedback: Places that one value has taken are not free for the next.
  chance:
    prompt: What is the probability that $N_k = n_k$ for every $k$?
    kind: probability
    reference: orders * term.each
    verify: {exact: chained_binomials, simulate: simulate_counts}
    hints: All the sequences with these counts are equally likely.
    mistakes:
      - answer: term.each
        when: term.orders > 1
        feedback: That is the chance of one sequence. Multiply by the number of sequences.
      - answer: prod(k=0..last, binomial(n, counts[k]) * theta[k]^counts[k] * (1 - theta[k])^(n - counts[k]))
        feedback: The counts are not independent, since they must add up to {{ n }}.
  single:
    prompt: What is the probability that $N_1 = {{ counts[0] }}$, whatever the other counts are?
    kind: probability
    reference: binomial(n, counts[0]) * theta[0]^counts[0] * (1 - theta[0])^(n - counts[0])
    verify: {exact: first_count_step_by_step}
    hints: Merge all the other values of $k$ into one.
    mistakes:
      - answer: theta[0]^counts[0] * (1 - theta[0])^(n - counts[0])
        when: 0 < counts[0] < n
        feedback: That is for one choice of which {{ story.items }} have k = 1. Count the choices.
      - answer: binomial(n, counts[0]) * theta[0]^counts[0]
        when: counts[0] < n
        feedback: The remaining {{ story.items }} must all avoid k = 1, which is one more factor.
solution: |
  **(a)** The multinomial coefficient is $\frac{ {{ n }}! }{ {% for count in counts %}{{ count }}!\,{% endfor %} } = {{ orders }}$.

  **(b)** Each of these sequences has the same probability, so the counts have
  $${{ orders }}{% for p, count in zip(theta, counts) %} \cdot {{ p }}^{{ count }}{% endfor %} {{ chance | equals }}.$$

  **(c)** Count $k = 1$ as a success and any other value as a failure. Then $N_1$ is binomial:
  $$\binom{{ n }}{{ counts[0] }} \cdot {{ theta[0] }}^{{ counts[0] }} \cdot {{ 1 - theta[0] }}^{{ n - counts[0] }} {{ single | equals }}.$$
