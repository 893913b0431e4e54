title: Counting the labellings of a set of points
tags: [vc, shattering, growth]
difficulty: medium
uses: plane_patterns.py
params:
  hypothesis_class:
    # `aims` are sizes for the largest shattered subset, mixed so that none is a good guess over all the classes.
    choice:
      - name: affine half-spaces
        text: 'half-planes: a hypothesis is positive exactly when $w_1 x_1 + w_2 x_2 + b \ge 0$'
        test: the convex hull of the positives does not meet that of the negatives
        aims: [3]
      - name: axis-parallel boxes
        text: closed axis-parallel rectangles, positive inside and on the boundary
        test: no negative lies in or on the smallest rectangle that holds the positives
        aims: [2, 4, 4, 4, 4]
      - name: stumps
        text: 'decision stumps: a hypothesis picks one feature $i$, and is positive exactly when $x_i \ge a$, or exactly when $x_i \le a$'
        test: one upright or level line, through none of the points, separates the two labels
        aims: [2, 3]
      - name: upper right quadrants
        base: one inequality per feature
        options: {fixed_directions: true}
        text: 'upper right quadrants: a hypothesis is positive exactly when $x_1 \ge a$ and $x_2 \ge b$'
        test: every negative lies strictly left of all the positives, or strictly below them all
        aims: [1, 2, 2]
      - name: discs centred at the origin
        text: closed discs centred at the origin, positive inside and on the boundary
        test: every positive is strictly closer to the origin than every negative
        aims: [1]
      - name: convex sets
        text: all convex sets, the empty one included, positive inside
        test: no negative lies in or on the convex hull of the positives
        aims: [4, 5]
  size: {choice: [4, 5, 5]}
  points: {python: draw_points}
derived:
  m: len(points)
  found: {python: labellings}
assume:
  - 2 <= m <= 8
statement: |
  Let $H$ be the class of {{ hypothesis_class.text }}. Here are ${{ m }}$ points in the plane:
  {% for name, point in zip(found.names, points) %}${{ name }} = {{ point }}${{ "." if loop.last else ", " }}{% endfor %}

  {{ figure("points", points=points, names=found.names, x=[0, found.reach], y=[0, found.reach], x_label="x_1", y_label="x_2") }}

  A labelling gives each point $+$ or $-$. It is *realisable* if some hypothesis in $H$ gives exactly those labels.
parts:
  pairs:
    prompt: How many realisable labellings have exactly two positive points?
    kind: integer
    guessable: true
    reference: len(found.groups[2])
    verify: {exact: count_pairs}
    hints: A labelling is realisable exactly when {{ hypothesis_class.test }}.
    mistakes:
      - answer: binomial(m, 2)
        when: len(found.groups[2]) < binomial(m, 2)
        feedback: That counts every pair. For each one, check whether a hypothesis can hold it and no other point.
  count:
    prompt: How many labellings are realisable in all?
    kind: integer
    points: 2
    reference: found.total
    verify: {exact: count_regions}
    hints: Go through the labellings by their number of positives, from 0 to ${{ m }}$.
    mistakes:
      - answer: found.total - 1
        feedback: Check that you counted the labelling with no positives, and the one with no negatives.
        reveals: true
      - answer: found.total / 2
        when: mod(found.total, 2) == 0
        feedback: A labelling and its opposite count as two.
        reveals: true
      - answer: 2^m
        when: found.total < 2^m
        feedback: That is the number of all labellings. These points are not shattered.
  largest:
    prompt: How many points are in the largest subset of these that $H$ shatters? (It may be all of them.)
    kind: integer
    guessable: true
    reference: len(found.shattered)
    verify: {exact: most_shattered}
    hints: A subset is shattered when all of its own labellings are realisable, whatever the other points get.
    mistakes:
      - answer: floor(log2(found.total))
        when: 2^(len(found.shattered) + 1) <= found.total
        feedback: Having enough labellings is necessary but not sufficient. They must all differ on the same subset.
solution: |
  A labelling is realisable exactly when {{ hypothesis_class.test }}. Name each labelling by its positive points.

  | Positives | Realisable | Not realisable | Count |
  |:-:|:--|:--|:-:|
  {% for group, failed in zip(found.groups, found.failed) %}
  | {{ loop.index0 }} | {{ group | join(", ") }} | {{ failed | join(", ") }} | {{ group | length }} |
  {% endfor %}

  {% if found.example %}
  For instance, {{ found.example[0] }} fails because {{ found.example[1] }}.

  {% endif %}
  **(a)** The row for two positives has ${{ pairs }}$.

  **(b)** In all there are ${{ found.groups | map("length") | join(" + ") }} = {{ count }}$ of the $2^{{ m }} = {{ 2 ** m }}$,
  so the whole set is {{ "shattered" if count == 2 ** m else "not shattered" }}.

  **(c)** Every labelling of $\{ {{ found.shattered | join(", ") }} \}$ occurs in the table{{ "" if largest == m else ", and every larger subset misses one" }}.
  The answer is ${{ largest }}$.
