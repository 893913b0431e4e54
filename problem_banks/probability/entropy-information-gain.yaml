title: Entropy and information gain
tags: [probability, entropy, information, decision-trees]
difficulty: medium
params:
  counts: {integer: [4, 14], count: 2}
  branches: {python: draw_branches}
derived:
  total: sum(counts)
  split: {python: information_gain}
assume:
  - len(counts) == 2 and min(counts) >= 0
  - sum(i=0..len(branches)-1, branches[i][0]) == counts[0] and sum(i=0..len(branches)-1, branches[i][1]) == counts[1]
require:
  - split.before < 0.99  # so that "1 bit" is not within the tolerance
  - split.gain > 0.06 and split.after > 0
statement: |
  A node of a decision tree holds ${{ counts[0] }}$ positive and ${{ counts[1] }}$ negative examples. Splitting on an attribute $X$
  sorts them as below. Let $Y$ be the label of an example picked uniformly from the node. Measure entropy in bits, with
  $0 \log_2 0 = 0$, and keep four decimal places in your working.

  | | Positive | Negative |
  |:-:|:-:|:-:|
  {% for branch in branches %}
  | $X = {{ loop.index }}$ | {{ branch | join(" | ") }} |
  {% endfor %}
parts:
  before:
    prompt: Find the entropy $H(Y)$ before the split.
    guessable: true
    unit: bits
    reference: split.before
    verify: {exact: label_entropy}
    hints: $H(Y) = -\sum_y P(y) \log_2 P(y)$.
    mistakes:
      - answer: split.before * ln(2)
        feedback: That is in nats. For bits the logarithms have base 2.
      - answer: counts[0] / total * log2(total / counts[0])
        when: min(counts) > 0
        feedback: That is the term for the positives. The negatives have one too.
  after:
    prompt: Find the conditional entropy $H(Y \mid X)$.
    unit: bits
    reference: split.after
    verify: {exact: by_the_chain_rule}
    hints: Find the entropy within each branch, and weight it by the branch's share of the examples.
    mistakes:
      - answer: sum(split.branches) / len(branches)
        when: min(split.shares) < max(split.shares)
        feedback: The branches differ in size. Weight each by its share of the examples.
      - answer: sum(split.branches)
        feedback: Weight each branch's entropy by its share of the examples before adding.
      - answer: split.after * ln(2)
        feedback: That is in nats. For bits the logarithms have base 2.
  gain:
    prompt: Find the information gain of the split.
    unit: bits
    reference: before - after
    verify: {exact: mutual_information}
    hints: The gain is the entropy that the split removes.
    mistakes:
      - answer: split.before - sum(split.branches) / len(branches)
        when: min(split.shares) < max(split.shares)
        feedback: The branches differ in size. Weight each by its share of the examples.
      - answer: split.gain * ln(2)
        feedback: That is in nats. For bits the logarithms have base 2.
solution: |
  **(a)** $H(Y) = {% for count in counts if count %} - {{ count / total }} \log_2 {{ count / total }}{% endfor %} {{ before | equals(5) }}$.

  **(b)** Within each branch:

  {% for branch in branches %}
  {% set size = branch | sum %}
  {% if branch | min == 0 %}
  - $X = {{ loop.index }}$: all its examples have one label, so the entropy is 0.
  {% else %}
  - $X = {{ loop.index }}$: ${% for count in branch %}- {{ count / size }} \log_2 {{ count / size }}{% endfor %} {{ split.branches[loop.index0] | equals(5) }}$
  {% endif %}
  {% endfor %}

  Weight each by its share of the ${{ total }}$ examples:
  $$H(Y \mid X) = {% for branch in branches %}\frac{ {{ branch | sum }} }{{ total }} \cdot {{ split.branches[loop.index0] | sig(5) }}{% if not loop.last %} + {% endif %}{% endfor %} {{ after | equals(5) }}.$$

  **(c)** The gain is $H(Y) - H(Y \mid X) = {{ before | sig(5) }} - {{ after | sig(5) }} {{ gain | equals }}$ bits.
