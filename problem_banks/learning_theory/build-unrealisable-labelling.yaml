title: Build a labelling that no hypothesis fits
tags: [vc, shattering, construction]
difficulty: medium
uses: plane_patterns.py
params:
  hypothesis_class:
    choice:
      - name: affine half-spaces
        text: closed half-planes
        size: 4
        idea: No line separates two groups whose convex hulls meet. Look for a point inside a triangle, or two segments that cross.
      - name: axis-parallel boxes
        text: closed axis-parallel rectangles
        size: 5
        idea: A rectangle that holds some points holds everything in the smallest rectangle round them. Trap a negative there.
      - name: axis-parallel squares
        text: closed axis-parallel squares, of any size and position
        size: 4
        idea: Two positives that are far apart force a large square. Trap a negative between them, or one on each side.
      - name: convex sets
        text: all convex sets
        size: 5
        idea: A convex set that holds some points holds their convex hull. Trap a negative there.
  points: {points: hypothesis_class.size, within: [0, 9]}
derived:
  found: {python: failures}
  reason: {python: first_reason}
assume:
  - len(points) <= 8 and len(found.labellings) > 0
require:
  - 5 * len(found.labellings) <= 2^len(points)
statement: |
  Let $H$ be the class of {{ hypothesis_class.text }}, in the plane. A hypothesis is positive inside its region and on the
  boundary, and negative elsewhere. $H$ does not shatter the points
  {% for name, point in zip(found.names, points) %}${{ name }} = {{ point }}${{ "." if loop.last else ", " }}{% endfor %}

  {{ figure("points", points=points, names=found.names, x_label="x_1", y_label="x_2") }}
parts:
  labelling:
    prompt: Give a label, $+$ or $-$, to each of ${{ found.names | join(", ") }}$ in that order, so that no hypothesis fits them all.
    kind: construction
    shape: labels
    count: len(points)
    verifier: refusal
    names: found.names
    reference: {python: model_answer}
    verify:
      holds: {python: labelling_is_unlisted}
    hints: "{{ hypothesis_class.idea }}"
    mistakes:
      - answer: {python: alternating}
        when: not found.alternates
        feedback: Some hypothesis fits these. What matters is where the points lie, not the order in which they are listed.
      - answer: {python: exchanged}
        when: hypothesis_class.name != "affine half-spaces" and not found.symmetric
        feedback: Some hypothesis fits these. The region is positive inside, so it is a negative that must be trapped.
solution: |
  {{ hypothesis_class.idea }}

  The labels ${{ found.written[0] }}$ cannot be fitted, because {{ reason }}.

  {{ figure("points", points=points, names=found.names, labels=found.labellings[0], x_label="x_1", y_label="x_2") }}

  {% if found.written | length > 1 %}
  The other right {{ "answer is" if found.written | length == 2 else "answers are" }} {% for other in found.written[1:] %}${{ other }}${{ "." if loop.last else "; " }}{% endfor %}

  {% endif %}
  One set that fails does not bound the VC dimension. For that, every set of its size must fail.
