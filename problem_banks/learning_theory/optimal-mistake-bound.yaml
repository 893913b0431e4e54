title: The optimal mistake bound
tags: [mistake-bounds, littlestone]
difficulty: hard
uses: [concept_tables.py, concept_text.py, thresholds.py]
params:
  concepts: {python: draw_table}
  points: {python: draw_points}
derived:
  names: {python: table_names}
  size: len(concepts)
  game: {python: played}
  moves: {python: first_moves}
  tree: {python: game_tree}
  vc: {python: vc_of_table}
assume:
  - names.distinct and size >= 2 and points >= 1
statement: |
  In each round of online learning, an adversary shows a point, the learner predicts its label, and the true label is revealed.
  The labels must all agree with one concept of a known class $C$. The *optimal mistake bound* $\mathrm{Opt}(C)$ is the fewest
  mistakes that a deterministic learner can guarantee, whatever the target and the order of the points.
parts:
  opt:
    prompt: |
      Find $\mathrm{Opt}(C)$ for the class in this table.

      {{ table(concepts, names.columns, names.rows) }}
    kind: integer
    points: 2
    guessable: true
    reference: game.value
    verify: {exact: mistakes_by_minimax}
    hints:
      - The adversary can force $M$ mistakes when some point splits the class into two parts, on each of which it can force $M - 1$.
      - It can force one mistake on any two different concepts, and $\mathrm{VC}(C) \le \mathrm{Opt}(C) \le \log_2 |C|$.
    mistakes:
      - answer: vc
        when: vc < game.value
        feedback: That is the VC dimension, a lower bound. The adversary may pick its next point after seeing how the last one went.
      - answer: floor(log2(size))
        when: 2^(game.value + 1) <= size
        feedback: That is Halving's upper bound. Check whether the adversary can really keep both sides large enough.
  thresholds:
    prompt: |
      Now the points are $1, 2, \ldots, {{ points }}$, and $C$ holds the ${{ points + 1 }}$ thresholds "$x \ge a$", for
      $a = 1, \ldots, {{ points + 1 }}$. Find $\mathrm{Opt}(C)$.
    kind: integer
    reference: {python: halvings}
    verify: {exact: by_bisection}
    hints: The thresholds that are still possible form a range. Which point splits it most evenly?
    mistakes:
      - answer: 1
        feedback: That is the VC dimension. The adversary can force more, by bisecting.
      - answer: ceil(log2(points + 1))
        when: 2^floor(log2(points + 1)) < points + 1
        feedback: When the split is uneven, the learner sides with the larger part, so a mistake leaves the smaller one.
        reveals: true
solution: |
  **(a)** Write $L(V)$ for the mistakes that can be forced when the concepts in $V$ are left. One concept has $L = 0$. A point
  that splits $V$ into $V_0$ and $V_1$ forces $1 + \min(L(V_0), L(V_1))$, since the adversary contradicts the prediction and the
  learner sees to it that this leaves the easier part. $L(V)$ is the most over all such points.

  In this tree both labels stay possible at each step, so the adversary can force a mistake at every level, which makes ${{ opt }}$ in all.

  {{ figure("tree", branches=tree, caption="A mistake tree, with the concepts that fit each path") }}

  {% if size < 2 ** (opt + 1) %}
  Forcing ${{ opt + 1 }}$ would take $2^{{ opt + 1 }} = {{ 2 ** (opt + 1) }}$ concepts, and there are only ${{ size }}$.
  {% else %}
  No first point forces more:

  {{ table(moves, ["Point", "$V_0$", "$L(V_0)$", "$V_1$", "$L(V_1)$", "Forces"]) }}

  {% endif %}
  So $\mathrm{Opt}(C) = {{ opt }}$.

  **(b)** The adversary can always split the remaining thresholds as evenly as possible, and Halving shows that it can do no
  better. So $\mathrm{Opt}(C) = \lfloor \log_2 {{ points + 1 }} \rfloor = {{ thresholds }}$, although the VC dimension is only 1.
