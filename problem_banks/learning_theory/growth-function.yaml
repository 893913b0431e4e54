title: Growth function, break point and Sauer's bound
tags: [vc, growth, formula]
difficulty: hard
params:
  hypothesis_class:
    # The formula is `growth`, or else the sum of `each` over j = 0, ..., k.
    choice:
      - name: rays
        text: 'rays on the real line, positive exactly when $x \ge a$'
        why: The $m$ points leave $m + 1$ gaps, counting the two ends, and each place for $a$ gives another labelling.
        growth: m + 1
        vc: "1"
      - name: rays, either sign
        text: 'rays on the real line that point either way: positive exactly when $x \ge a$, or exactly when $x < a$'
        why: There are 2 constant labellings, and 2 more for each of the $m - 1$ gaps between neighbours.
        growth: 2*m
        vc: "2"
      - name: intervals, positive inside
        text: intervals on the real line, positive inside
        why: Put the two ends in different ones of the $m + 1$ gaps, or hold no point at all.
        growth: binomial(m + 1, 2) + 1
        vc: "2"
      - name: arcs
        text: arcs of a fixed circle, positive on the arc; the instances are the points of the circle
        why: There are 2 constant labellings. Otherwise the run of positives has one of $m$ starts and one of $m - 1$ lengths.
        growth: m*(m - 1) + 2
        vc: "3"
      - name: unions of at most k intervals
        text: unions of at most $k$ intervals on the real line, positive inside
        why: A labelling with exactly $j$ runs of positives is a choice of $2j$ of the $m + 1$ gaps, for $j = 0, \ldots, k$.
        each: binomial(m + 1, 2*j)
        vc: 2*k
      - name: subsets of size at most k
        text: sets of at most $k$ real numbers, positive on their members
        why: A labelling is a choice of $j$ positives among the $m$ points, for $j = 0, \ldots, k$.
        each: binomial(m, j)
        vc: k
      - name: at most k changes of sign
        text: functions from the real line to $\{+, -\}$ that change sign at most $k$ times
        why: Choose the first point's sign, and then the $j$ of the $m - 1$ gaps where it changes, for $j = 0, \ldots, k$.
        each: 2*binomial(m - 1, j)
        vc: k + 1
      - name: unions of at most k arcs
        text: unions of at most $k$ arcs of a fixed circle, positive on the arcs; the instances are the points of the circle
        why: >-
          Choose one point's sign, and then the $2j$ of the $m$ gaps round the circle where the sign changes, for
          $j = 0, \ldots, k$.
        each: 2*binomial(m, 2*j)
        vc: 2*k + 1
  k: {integer: [2, 4]}
  m: {integer: [10, 32]}
derived:
  law: {python: growth_law}
  d: law.vc
assume:
  - 1 <= k <= 12 and 1 <= m <= 500
require:
  - law.uses_k or k == 2  # so that each growth function is drawn equally often
statement: |
  Let $H$ be the class of {{ hypothesis_class.text }}.{% if law.uses_k %} Here $k = {{ k }}$.{% endif %}

  Its growth function $\Pi(m)$ is the largest number of different labellings that $H$ gives to any $m$ points.
parts:
  rule:
    prompt: Give $\Pi(m)$ as a formula in $m$ alone, for $m \ge 1$. You may write binomial(a, b), which is 0 when $b > a$.
    kind: expression
    variables: {m: "integer:1..60"}
    points: 2
    reference: {python: formula}
    verify: {exact: interpolated}
    hints: Only the order of the points matters. Describe a labelling by the gaps in which its sign changes, or by its positives.
    mistakes:
      - answer: {python: one_fewer}
        feedback: You are one short. Check the labelling that has no positives.
        reveals: true
      - answer: 2^m
        feedback: That counts every labelling. It is right only while m points can be shattered.
  value:
    prompt: What is $\Pi({{ m }})$?
    kind: integer
    reference: sum(law.terms)
    verify: {exact: counted}
    hints: Put $m = {{ m }}$ into your formula.
    mistakes:
      - answer: sum(i=0..d, binomial(m, i))
        when: sum(law.terms) < sum(i=0..d, binomial(m, i))
        feedback: That is Sauer's bound. This class gives fewer labellings than the bound allows.
      - answer: sum(law.terms) - 1
        feedback: Check the labelling that has no positives.
        reveals: true
  break_point:
    prompt: What is the smallest break point, the least $m$ with $\Pi(m) < 2^m$?
    kind: integer
    reference: d + 1
    verify: {exact: first_shortfall}
    hints: What is the shortest labelling that $H$ cannot give?
    mistakes:
      - answer: d
        feedback: That is the VC dimension, the last size at which every labelling can be given.
        reveals: true
  sauer:
    prompt: |
      Sauer's lemma says that $\Pi(m) \le \sum_{i=0}^{d} \binom{m}{i}$, where $d$ is the VC dimension. What is this bound at
      $m = {{ m }}$?
    kind: integer
    reference: sum(i=0..break_point - 1, binomial(m, i))
    verify: {exact: by_recurrence}
    hints: The VC dimension is one less than the smallest break point.
    mistakes:
      - answer: sum(i=1..d, binomial(m, i))
        feedback: The sum starts at i = 0.
        reveals: true
      - answer: sum(i=0..d + 1, binomial(m, i))
        when: m > d
        feedback: The sum stops at the VC dimension, not at the break point.
solution: |
  **(a)** Any $m$ different points give the same count. {{ hypothesis_class.why }} So $$\Pi(m) = {{ rule }}.$$

  **(b)** $\Pi({{ m }}) = {% if law.terms | length > 1 %}{{ law.terms | join(" + ") }} = {% endif %}{{ value }}$.

  **(c)** $\Pi({{ d }}) = {{ 2 ** d }} = 2^{{ d }}$, but $\Pi({{ d + 1 }}) = {{ law.at_break }} < {{ 2 ** (d + 1) }}$. The smallest break point is
  ${{ break_point }}$, and the VC dimension is $d = {{ d }}$.

  **(d)** $\sum_{i=0}^{{ d }} \binom{{ m }}{i} = {{ law.sauer | join(" + ") }} = {{ sauer }}$.
  {{ "This class meets the bound exactly." if sauer == value else "The true count is smaller: the lemma is only a bound." }}
