title: VC dimension of a named class
tags: [vc, shattering]
difficulty: medium
params:
  hypothesis_class:
    # `vc` is the key and `shown` its LaTeX. `lower` and `upper` are the two halves of the proof.
    choice:
      - name: rays
        text: 'rays on the real line: $h(x) = +$ exactly when $x \ge a$, for a real number $a$'
        vc: "1"
        lower: One point is positive or negative according to which side of it $a$ is put.
        upper: Of any two points, the left one cannot be positive while the right one is negative.
      - name: rays, either sign
        text: 'rays on the real line that point either way: $h(x) = +$ exactly when $x \ge a$, or exactly when $x < a$'
        vc: "2"
        lower: Every labelling of two points changes sign at most once, so a ray gives it.
        upper: On any three points, $+ - +$ changes sign twice, and a ray changes it once.
      - name: intervals, positive inside
        text: 'closed intervals on the real line: $h(x) = +$ exactly when $a \le x \le b$'
        vc: "2"
        lower: An interval can hold neither, either or both of two points.
        upper: An interval that holds the outer two of any three points holds the middle one too.
      - name: unions of at most k intervals
        text: unions of at most $k$ closed intervals on the real line, positive inside
        vc: 2*k
        shown: 2k
        lower: Among $2k$ points the positives form at most $k$ runs, and one interval covers each run.
        upper: On any $2k + 1$ points, $+ - + \cdots - +$ has $k + 1$ runs of positives, and each needs its own interval.
      - name: unions of at most k intervals, either sign
        text: unions of at most $k$ closed intervals on the real line, together with the complements of those unions
        vc: 2*k + 1
        shown: 2k + 1
        lower: Among $2k + 1$ points, one of the two labels forms at most $k$ runs. Cover those with the intervals.
        upper: Alternating labels on any $2k + 2$ points give each label $k + 1$ runs.
      - name: arcs
        text: arcs of a fixed circle, positive on the arc; the instances are the points of the circle
        vc: "3"
        lower: However three points are labelled, the positives are next to each other round the circle.
        upper: On any four points, labels that alternate round the circle need two arcs.
      - name: axis-parallel boxes
        text: 'axis-parallel boxes in $\mathbb{R}^n$: $h(x) = +$ exactly when $a_i \le x_i \le b_i$ for every $i$'
        vc: 2*n
        shown: 2n
        lower: >-
          Take the $2n$ points $\pm e_i$, where $e_i$ is the unit vector on axis $i$. Each face of the box can be moved
          to leave out one of them and no other.
        upper: >-
          Of any $2n + 1$ points, pick a lowest and a highest on each axis and make them positive. Some point is left
          over, and it lies in every box that holds them, so it cannot be negative.
      - name: axis-parallel squares
        text: closed axis-parallel squares in the plane, of any size and position, positive inside
        vc: "3"
        lower: A square can hold any chosen ones of $(0, 0)$, $(4, 0)$ and $(2, 3)$ and miss the rest.
        upper: >-
          Four points would have to be a leftmost, a rightmost, a lowest and a highest. Say that their width is at least
          their height. A square that holds the leftmost and the rightmost is then too tall to miss both of the others.
      - name: one inequality per feature, fixed directions
        base: one inequality per feature
        options: {fixed_directions: true}
        text: 'rules on $\mathbb{R}^n$ with one threshold for each feature: $h(x) = +$ exactly when $x_i \ge a_i$ for every $i$'
        vc: n
        shown: n
        lower: >-
          Take the $n$ points $-e_i$, where $e_i$ is the unit vector on axis $i$. Point $i$ is positive if $a_i = -1$ and
          negative if $a_i = 0$.
        upper: >-
          Of any $n + 1$ points, pick a lowest on each axis and make them positive. Some point is left over, and it
          passes every threshold that they all pass, so it cannot be negative.
      - name: one inequality per feature
        options: {n: 2}
        text: >-
          rules in the plane with one inequality for each feature: $h(x) = +$ exactly when both hold, where the one for
          feature $i$ is $x_i \ge a_i$ or $x_i \le a_i$, in either direction
        vc: "3"
        lower: >-
          Take $(0, 1)$, $(1, 0)$ and $(2, 2)$. One inequality parts any one of them from the other two, with either
          sign, and the other inequality can be made to accept all three.
        upper: >-
          For each of four points to be the only negative, they must be a leftmost, a rightmost, a lowest and a highest.
          Make the first two positive. The inequality on $x_1$ then accepts all four, and the one on $x_2$ cannot
          reject both the lowest and the highest.
      - name: stumps
        options: {n: 2}
        text: 'decision stumps in the plane: $h(x) = +$ exactly when $x_i \ge a$, or exactly when $x_i \le a$, for one feature $i$'
        vc: "3"
        lower: One cut parts any one of $(0, 1)$, $(1, 0)$ and $(2, 2)$ from the other two, with either sign.
        upper: >-
          Four points leave 3 gaps on each of 2 axes. With 2 signs for each gap, and the 2 constant labellings, stumps
          give at most 14 of the 16 labellings.
      - name: affine half-spaces
        text: 'half-spaces in $\mathbb{R}^n$: $h(x) = +$ exactly when $w \cdot x + b \ge 0$, for any vector $w$ and number $b$'
        vc: n + 1
        shown: n + 1
        lower: >-
          Take the origin and the $n$ unit vectors, with labels $y_0, y_1, \ldots, y_n = \pm 1$. Then $b = y_0/2$ and
          $w_i = y_i$ fit.
        upper: >-
          By Radon's theorem, any $n + 2$ points split into two groups whose convex hulls meet, and no hyperplane
          separates those groups.
      - name: half-spaces through the origin
        text: 'half-spaces through the origin in $\mathbb{R}^n$: $h(x) = +$ exactly when $w \cdot x \ge 0$'
        vc: n
        shown: n
        lower: Take the $n$ unit vectors, with labels $y_i = \pm 1$. Then $w_i = y_i$ fits.
        upper: >-
          Any $n + 1$ vectors satisfy some $\sum_i c_i x_i = 0$ with at least one $c_i < 0$. Make $x_i$ negative exactly
          when $c_i < 0$. A $w$ that fitted would give $\sum_i c_i (w \cdot x_i) > 0$, yet that sum is 0.
      - name: balls
        text: closed balls in $\mathbb{R}^n$, of any centre and radius, positive inside
        vc: n + 1
        shown: n + 1
        lower: >-
          Half-spaces shatter the origin and the $n$ unit vectors, and on finitely many points a large enough ball does
          what a half-space does.
        upper: >-
          If one ball holds just the positives and another just the negatives, a hyperplane separates them. So a set that
          balls shatter is shattered by half-spaces, which by Radon's theorem fail on any $n + 2$ points.
      - name: discs centred at the origin
        options: {n: 2}
        text: closed discs in the plane that are centred at the origin, positive inside
        vc: "1"
        lower: A point other than the origin is inside a large disc and outside a small one.
        upper: Of any two points, a disc that holds the farther from the origin holds the other too.
      - name: intersections of k half-planes
        options: {n: 2}
        text: intersections of $k$ closed half-planes in the plane, positive inside
        vc: 2*k + 1
        shown: 2k + 1
        lower: Put $2k + 1$ points on a circle. The negatives form at most $k$ runs, and one line cuts off each run.
        upper: >-
          Take any $2k + 2$ points. One that is in the convex hull of the others cannot be the only negative. If there is
          none such, alternate the labels round the hull: each of the $k + 1$ negatives needs its own line.
      - name: convex sets
        options: {n: 2}
        text: all convex sets in the plane, positive inside
        vc: infinity
        lower: Put any number of points on a circle. The convex hull of the positives holds none of the negatives.
      - name: conjunctions
        text: >-
          conjunctions of literals over $n$ Boolean variables, including the always-true and the always-false
          conjunction
        vc: max(n, 2)
        shown: \max(n, 2)
        lower: >-
          Take the $n$ instances with exactly one 0. The literal $x_i$ rejects the $i$-th and no other, so any of them can
          be made negative. (For $n = 1$ the four conjunctions shatter both instances.)
        upper: >-
          In a shattered set each instance can be the only negative, so it falsifies a literal that all the others
          satisfy. With three instances or more, no two of these literals can share a variable, so there are at most $n$.
      - name: monotone conjunctions
        text: conjunctions of unnegated variables among $n$ Boolean variables; the empty conjunction is always true
        vc: n
        shown: n
        lower: >-
          Take the $n$ instances with exactly one 0. The variable $x_i$ rejects the $i$-th and no other, so any of them
          can be made negative.
        upper: There are only $2^n$ hypotheses, and $n + 1$ points have $2^{n+1}$ labellings.
      - name: parities
        text: 'parities of $n$ bits: for some set $S$ of positions, $h(x) = +$ exactly when $\sum_{i \in S} x_i$ is odd'
        vc: n
        shown: n
        lower: Take the $n$ instances with exactly one 1. The $i$-th is positive exactly when $i \in S$.
        upper: There are only $2^n$ hypotheses, and $n + 1$ points have $2^{n+1}$ labellings.
      - name: parities, either sign
        text: >-
          parities of $n$ bits and their negations: for some set $S$ of positions and some bit $b$, $h(x) = +$ exactly
          when $b + \sum_{i \in S} x_i$ is odd
        vc: n + 1
        shown: n + 1
        lower: >-
          Take the all-zero instance and the $n$ instances with exactly one 1. Choose $b$ to fit the first, and then put
          $i$ in $S$ or not to fit each of the others.
        upper: There are only $2^{n+1}$ hypotheses, and $n + 2$ points have $2^{n+2}$ labellings.
      - name: all Boolean functions
        text: all Boolean functions of $n$ Boolean variables
        vc: 2^n
        shown: 2^n
        lower: Every labelling of the $2^n$ instances is a Boolean function.
        upper: There are no more instances.
      - name: subsets of size k
        text: subsets of $\{1, \ldots, n\}$ with exactly $k$ members, positive inside; the instances are $1, \ldots, n$
        vc: min(k, n - k)
        shown: \min(k, n - k)
        lower: >-
          Take $\min(k, n - k)$ points. At least $k$ others remain, so any chosen positives can be filled up to $k$
          members from among those.
        upper: More than $k$ points cannot all be positive, and more than $n - k$ cannot all be negative.
      - name: subsets of size at most k
        base: subsets of size k
        options: {at_most: true}
        text: subsets of $\{1, \ldots, n\}$ with at most $k$ members, positive inside; the instances are $1, \ldots, n$
        vc: min(k, n)
        shown: \min(k, n)
        lower: Every subset of $\min(k, n)$ points is in the class.
        upper: More than $k$ points cannot all be positive, and there are only $n$ points.
      - name: sign of sin(ωx)
        text: 'rules on the real line with one real parameter $\omega$: $h(x) = +$ exactly when $\sin(\omega x) \ge 0$'
        vc: infinity
        lower: >-
          Take the points $1, 2, 4, \ldots, 2^{m-1}$ for any $m$. Let $\omega = 2\pi t$, where $t$ is
          $0.b_1 b_2 \ldots b_m 1$ in binary. Doubling shifts the digits, so $\sin(2^{i-1} \omega)$ is positive exactly when
          $b_i = 0$, and the digits can spell any labelling.
  n: {integer: [2, 24]}
  k: {integer: [1, 16]}
derived:
  sizes: {python: sizes_used}
  name: hypothesis_class.name
assume:
  - n >= 1 and k >= 1
  - k <= n or name != "subsets of size k"
require:
  - k < n or name != "subsets of size k"
statement: |
  Let $H$ be the class of {{ hypothesis_class.text }}.
  {% if sizes %}
  Here {% for letter, size in sizes %}${{ letter }} = {{ size }}${{ "" if loop.last else " and " }}{% endfor %}.
  {% endif %}
parts:
  vc:
    prompt: What is the VC dimension of $H$? Answer "infinite" if it shatters sets of every size.
    kind: integer
    infinite: true
    guessable: true
    reference: {python: dimension}
    verify:
      holds: {python: survives_search}
    hints:
      - For the dimension to be at least $m$, one well-chosen set of $m$ points must be shattered. For it to be less, every set of $m$ points must fail.
      - Try the smallest cases first, and look for the labelling that is hardest to fit.
    mistakes:
      - answer: {python: break_point}
        when: hypothesis_class.vc != "infinity"
        feedback: That is the break point, the first size at which no set is shattered.
        reveals: true
      - answer: infinity
        when: hypothesis_class.vc != "infinity"
        feedback: Having many hypotheses, even infinitely many, does not make the VC dimension infinite. Look for a labelling that the class can never give.
      - answer: 1
        when: name == "sign of sin(ωx)"
        feedback: The VC dimension is not the number of parameters. Try points that are spaced further and further apart.
      - answer: 3 * k
        when: name == "intersections of k half-planes" and k > 1
        feedback: VC dimensions do not add up when hypotheses are intersected. Try points on a circle.
      - answer: n
        when: name == "affine half-spaces" or name == "parities, either sign"
        feedback: The constant term is a further freedom. Try adding the origin to your set.
      - answer: k
        when: name == "subsets of size k" and 2 * k > n
        feedback: A shattered set must also be labelled all negative, and the subset then needs room elsewhere.
solution: |
  **A set that is shattered.** {{ hypothesis_class.lower }}

  {% if hypothesis_class.vc == "infinity" %}
  Sets of every size are shattered, so the VC dimension is infinite.
  {% else %}
  **No larger set is.** {{ hypothesis_class.upper }}

  So the VC dimension is ${% if sizes %}{{ hypothesis_class.shown }} = {% endif %}{{ vc }}$.
  {% endif %}
