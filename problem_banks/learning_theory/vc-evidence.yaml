title: What the evidence says about a VC dimension
tags: [vc, shattering]
difficulty: medium
params:
  shattered: {integer: [2, 12]}
  blocked: {integer: [shattered + 1, shattered + 8]}
  failing: {integer: [2, shattered + 5]}
  class_size: {integer: [2^shattered, 2^blocked]}
  ceiling: {choice: [no set, every set, size, unknown]}
  wording: {choice: [shatters, labellings]}
  order: {sample: 0..2, size: 3}
derived:
  top: if(ceiling == "size", floor(log2(class_size)), blocked - 1)
assume:
  - 1 <= shattered < blocked and failing >= 1 and class_size >= 2^shattered
statement: |
  $H$ is a class of hypotheses on an infinite instance space, and $d$ is its VC dimension. This is all that you know.

  {% for fact in order %}
  {% if fact == 0 and wording == "shatters" %}
  - $H$ shatters some set of ${{ shattered }}$ points.
  {% elif fact == 0 %}
  - There is a set of ${{ shattered }}$ points of which every labelling is given by some hypothesis.
  {% elif fact == 1 and wording == "shatters" %}
  - There is a set of ${{ failing }}$ points with a labelling that no hypothesis gives.
  {% elif fact == 1 %}
  - Some set of ${{ failing }}$ points is not shattered by $H$.
  {% elif ceiling == "no set" %}
  - $H$ shatters no set of ${{ blocked }}$ points.
  {% elif ceiling == "every set" %}
  - Every set of ${{ blocked }}$ points has a labelling that no hypothesis gives.
  {% elif ceiling == "size" %}
  - $H$ has at most ${{ class_size }}$ hypotheses.
  {% else %}
  - For every set of ${{ blocked }}$ points, some hypothesis labels them all positive.
  {% endif %}
  {% endfor %}
parts:
  values:
    prompt: Which finite values can $d$ have? Give the narrowest range that these facts prove, with no upper end if they give none.
    kind: interval
    variable: d
    integers: true
    least: 0
    reference: {python: proved}
    verify: {exact: by_models}
    hints:
      - One shattered set gives a lower bound. An upper bound must rule out every set of some size.
      - A class with $N$ hypotheses gives at most $N$ labellings of any set.
    mistakes:
      - answer: "[shattered, failing - 1]"
        when: failing > shattered and (ceiling == "unknown" or failing <= top)
        feedback: One set that is not shattered says nothing about the other sets of its size.
      - answer: "[shattered, top + 1]"
        when: ceiling != "unknown"
        feedback: Check the upper end. Could a set of that many points be shattered?
        reveals: true
      - answer: "[shattered, shattered]"
        when: ceiling == "unknown" or top > shattered
        feedback: A shattered set gives only a lower bound. A larger set might be shattered too.
      - answer: d >= shattered
        when: ceiling != "unknown"
        feedback: One of the facts limits every set of some size, and so gives an upper bound.
solution: |
  The VC dimension is the size of the largest shattered set.

  - One shattered set of ${{ shattered }}$ points proves that $d \ge {{ shattered }}$.
  - One set of ${{ failing }}$ points that is not shattered proves nothing by itself, since another of that size may be.
  {% if ceiling == "size" %}
  - Shattering $d$ points takes $2^d$ hypotheses. As $2^{{ top }} \le {{ class_size }} < 2^{{ top + 1 }}$, this gives $d \le {{ top }}$.
  {% elif ceiling == "unknown" %}
  - That the all-positive labelling can always be given says nothing about the other labellings, so it proves nothing.
  {% else %}
  - No set of ${{ blocked }}$ points is shattered, so no larger set is either, and $d \le {{ top }}$.
  {% endif %}

  Every value that is left can occur: take the hypotheses that label $d$ fixed points in every way and are positive
  everywhere else. So the answer is
  {% if ceiling == "unknown" %}
  $d \ge {{ shattered }}$.
  {% elif top == shattered %}
  $d = {{ top }}$.
  {% else %}
  ${{ shattered }} \le d \le {{ top }}$.
  {% endif %}
