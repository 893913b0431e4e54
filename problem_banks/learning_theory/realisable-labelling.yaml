title: Fit the labels, or show that nothing does
tags: [vc, shattering, construction]
difficulty: easy
uses: plane_patterns.py
params:
  hypothesis_class:
    choice:
      - name: affine half-spaces
        text: a half-plane, positive exactly when $a x_1 + b x_2 + c \ge 0$
        letters: a, b, c
        size: 3
        hint: Lay a ruler between the two labels. That is impossible exactly when their convex hulls meet.
      - name: axis-parallel boxes
        text: a rectangle, positive exactly when $a \le x_1 \le b$ and $c \le x_2 \le d$
        letters: a, b, c, d
        size: 4
        hint: Every rectangle that holds the positives holds the smallest one that does.
      - name: axis-parallel squares
        text: a square, positive exactly when $a \le x_1 \le a + s$ and $b \le x_2 \le b + s$
        letters: a, b, s
        size: 3
        hint: Take the smallest side that can hold the positives, and slide the square.
  points: {points: 6, within: [0, 8]}
  labels: {python: draw_labels}
derived:
  found: {python: fitted}
  model: {python: model_answer}
assume:
  - len(labels) == len(points)
statement: |
  A hypothesis is {{ hypothesis_class.text }}. So a point on its boundary is positive.

  | Label | Points $(x_1, x_2)$ |
  |:-:|:--|
  {% for sign in [1, -1] %}
  | ${{ "+" if sign > 0 else "-" }}$ | {% for point, label in zip(points, labels) if label * sign > 0 %}${{ point }}${{ "" if loop.last else ", " }}{% endfor %} |
  {% endfor %}

  {{ figure("points", points=points, labels=labels, x_label="x_1", y_label="x_2") }}
parts:
  hypothesis:
    prompt: Give the values of ${{ hypothesis_class.letters }}$, in that order, for a hypothesis that fits every label, or answer "none" if there is none.
    kind: construction
    shape: numbers
    count: hypothesis_class.size
    allow_none: true
    guessable: true
    verifier: refusal
    names: {python: letters}
    reference: {python: model_answer}
    verify:
      holds: {python: none_is_right}
    hints: "{{ hypothesis_class.hint }}"
    mistakes:
      - answer: {python: exchanged}
        when: found.possible and hypothesis_class.name == "affine half-spaces"
        feedback: The positive side is the wrong way round. Put one point into your inequality to check.
      - answer: {python: tightest}
        when: not found.possible and hypothesis_class.name != "affine half-spaces"
        feedback: That holds every positive, but a negative too. A point on the boundary counts as inside.
solution: |
  {% if found.possible %}
  One hypothesis that fits is positive exactly when {{ found.text }}. That is ${{ hypothesis_class.letters }} = {{ model | join(", ") }}$.

  {{ figure("points", points=points, labels=labels, shapes=[found.shape], x_label="x_1", y_label="x_2") }}

  Check it point by point:

  {{ table(found.checks, ["Point", "Label", found.heading]) }}

  Any other hypothesis that fits is right too.
  {% else %}
  There is none, because {{ found.text }}.
  {% endif %}
