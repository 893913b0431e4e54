title: Build a shattered set
tags: [vc, shattering, construction]
difficulty: medium
uses: plane_patterns.py
params:
  hypothesis_class:
    choice:
      - name: axis-parallel boxes
        text: closed axis-parallel rectangles
        size: 4
        idea: Each point must stick out beyond the others in a direction of its own, so that one side can cut it off.
      - name: affine half-spaces
        text: closed half-planes
        size: 3
        idea: A line must be able to part each point from the other two, so the three must form a triangle.
      - name: balls
        text: closed discs, of any centre and radius
        size: 3
        idea: No point may lie between the other two. Large discs then do whatever half-planes do.
      - name: axis-parallel squares
        text: closed axis-parallel squares, of any size and position
        size: 3
        idea: No point may lie in or on the smallest rectangle round the other two, and a square must be able to slide clear of it.
      - name: stumps
        text: decision stumps (the regions $x_i \ge a$ and $x_i \le a$, for any number $a$ and either feature $i$)
        size: 3
        idea: Each point must be strictly the lowest or the highest on some axis, so that one cut parts it from the others.
      - name: intersections of k half-planes
        text: intersections of two closed half-planes
        size: 5
        idea: At the corners of a convex pentagon the negatives form at most two runs, and one line cuts off each run.
  model: {python: draw_model, hidden: true}
  anchors: {integer: [1, 2]}
  given: {python: draw_given}
derived:
  size: hypothesis_class.size
  witnesses: {python: witness_rows}
assume:
  - 0 <= anchors < size
statement: |
  Let $H$ be the class of {{ hypothesis_class.text }}, in the plane. A hypothesis is positive inside its region and on the
  boundary, and negative elsewhere. $H$ *shatters* a set of points if every way of labelling them $+$ and $-$ is given by
  some hypothesis.
parts:
  shattered:
    prompt: |
      Give ${{ size }}$ points that $H$ shatters.
      {% if given %}
      Your list must include {% for point in given %}${{ point }}${{ "." if loop.last else " and " }}{% endfor %}
      {% endif %}
    kind: construction
    shape: points
    count: size
    verifier: refusal
    reference: model
    verify:
      holds: {python: every_labelling_is_listed}
    hints:
      - The hardest labellings have one negative among positives. Can each of your points be that negative?
      - "{{ hypothesis_class.idea }}"
    mistakes:
      - answer: {python: collinear}
        feedback: Three of these lie on a line. No hypothesis makes the outer two positive and the middle one negative.
      - answer: {python: repeated}
        feedback: One point is listed twice. No hypothesis makes it positive in one place and negative in the other.
solution: |
  {{ hypothesis_class.idea }} One such set is
  {% for point in model %}${{ "ABCDE"[loop.index0] }} = {{ point }}${{ "." if loop.last else ", " }}{% endfor %}

  {{ figure("points", points=model, names=["A", "B", "C", "D", "E"][:size], x_label="x_1", y_label="x_2") }}

  {% if witnesses %}
  Each of the $2^{{ size }} = {{ 2 ** size }}$ labellings has a hypothesis:

  {{ table(witnesses, ["Positive points", "Positive exactly when"]) }}
  {% else %}
  Going round these five corners, each run of negatives is cut off by a line that crosses the two sides at its ends. Three
  runs would need six corners, so two half-planes give all $2^5 = 32$ labellings.
  {% endif %}

  Any other shattered set{{ " that includes the given points" if given else "" }} is right too.
