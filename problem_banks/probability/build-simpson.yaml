title: Building Simpson's paradox
tags: [probability, conditioning, construction]
difficulty: hard
params:
  n_a: {integer: [60, 120], step: 10}
  n_b: {integer: [60, 120], step: 10}
  cured_a: {integer: [ceil(0.35 * n_a), floor(0.55 * n_a)]}
  cured_b: {integer: [ceil(n_b * (cured_a / n_a + 0.05)), floor(0.7 * n_b)]}
  smallest: {choice: [5, 10, 15]}
assume:
  - smallest >= 1 and smallest < cured_a <= n_a and 0 <= cured_b < n_b - smallest
  - 2 * smallest <= min(n_a, n_b) and cured_a / n_a < cured_b / n_b
statement: |
  Treatment A cured ${{ cured_a }}$ of its ${{ n_a }}$ patients, and treatment B cured ${{ cured_b }}$ of its ${{ n_b }}$. So B has the higher
  cure rate overall. Each patient's case was either mild or severe.
parts:
  counts:
    prompt: |
      Split these patients so that A has a strictly higher cure rate than B among the mild cases, and also among the severe cases.
      Each of the four groups must have at least ${{ smallest }}$ patients. Many answers are right.

      Give four pairs (cured, treated), in this order: A mild, A severe, B mild, B severe. Write 12 cured of 40 treated as (12, 40).
    kind: construction
    shape: rows
    count: 4
    columns: 2
    entries: integers
    verifier: reverses
    reference: [[smallest, smallest], [cured_a - smallest, n_a - smallest], [cured_b, n_b - smallest], [0, smallest]]
    verify: {holds: {python: reverses_by_cross_products}}
    hints:
      - An overall rate is an average of the two groups' rates, weighted by their sizes.
      - Make mild cases much easier to cure, and give most of them to B.
    mistakes:
      - answer:
          - [ceil(cured_a / 2), ceil(n_a / 2)]
          - [floor(cured_a / 2), floor(n_a / 2)]
          - [ceil(cured_b / 2), ceil(n_b / 2)]
          - [floor(cured_b / 2), floor(n_b / 2)]
        feedback: With the same mix of cases under both treatments, the comparison cannot reverse. Make the mixes differ.
      - answer: [[smallest, smallest], [cured_a - smallest, n_a - smallest], [smallest, smallest], [cured_b - smallest, n_b - smallest]]
        when: cured_b >= smallest
        feedback: The mild cases are a tie. A must be strictly better in both groups.
solution: |
  An overall rate is an average of the groups' rates, weighted by the groups' sizes. So let mild cases be far easier to cure, and give
  A as few of them as is allowed and B as many. At the extreme, A cures all its ${{ smallest }}$ mild cases and B none of its ${{ smallest }}$
  severe ones. The totals then fix the other two groups.

  {% macro rate(cured, treated) %}${{ cured }} / {{ treated }}$ ({{ (cured / treated) | percent(3) }}){% endmacro %}
  | Cured / treated | Mild | Severe | Overall |
  |:-:|:-:|:-:|:-:|
  | A | {{ rate(smallest, smallest) }} | {{ rate(cured_a - smallest, n_a - smallest) }} | {{ rate(cured_a, n_a) }} |
  | B | {{ rate(cured_b, n_b - smallest) }} | {{ rate(0, smallest) }} | {{ rate(cured_b, n_b) }} |

  A is ahead in each group and behind overall, because it took most of the severe cases. Less extreme splits can work too.
