title: VC dimension of a table
tags: [vc, shattering, finite-classes, construction]
difficulty: medium
uses: [concept_tables.py, concept_text.py]
params:
  concepts: {python: draw_table}
derived:
  names: {python: table_names}
  size: len(concepts)
  best: {python: shattered_columns}
  gaps: {python: missing_patterns}
assume:
  - names.distinct and size >= 2
statement: |
  The table lists every hypothesis of a class $H$, with the label that it gives to each point of the instance space.

  {{ table(concepts, names.columns, names.rows) }}
parts:
  vc:
    prompt: What is the VC dimension of $H$?
    kind: integer
    guessable: true
    reference: len(best)
    verify: {exact: vc_by_splitting}
    hints:
      - A set of $d$ columns is shattered when all $2^d$ patterns of 0s and 1s appear in those columns.
      - That takes at least $2^d$ rows, and every subset of a shattered set is shattered.
    mistakes:
      - answer: floor(log2(size))
        when: 2^(len(best) + 1) <= size
        feedback: log₂ |H| is only an upper bound. The rows must show every pattern on the same columns.
      - answer: len(best) - 1
        feedback: One set that fails proves nothing. A single shattered set of a size is enough, so try the others.
        reveals: true
  witness:
    prompt: Give a largest shattered set. Name each point by its number, so that $x_2$ is 2. Any order will do.
    kind: construction
    shape: numbers
    entries: integers
    most: len(concepts[0])
    guessable: true
    verifier: refusal
    prefix: x
    reference: best
    verify:
      holds: {python: witness_shows_every_pattern}
    hints: Cover the other columns, and tick off each pattern as you meet it.
solution: |
  On the {{ "column" if vc == 1 else "columns" }} ${% for x in best %}x_{{ x }}{{ "" if loop.last else ", " }}{% endfor %}$ the rows read
  {% for row in concepts %}{% for x in best %}{{ row[x - 1] | string }}{% endfor %}{{ "." if loop.last else ", " }}{% endfor %}

  All $2^{{ vc }} = {{ 2 ** vc }}$ patterns occur, so that set is shattered.

  {% if size < 2 ** (vc + 1) %}
  Shattering ${{ vc + 1 }}$ points would take $2^{{ vc + 1 }} = {{ 2 ** (vc + 1) }}$ hypotheses, and there are only ${{ size }}$.
  {% elif gaps %}
  Every set of ${{ vc + 1 }}$ points lacks a pattern:

  {{ table(gaps, ["Points", "A missing pattern"]) }}
  {% endif %}

  So the VC dimension is ${{ vc }}$. Any shattered set of that size answers (b).
