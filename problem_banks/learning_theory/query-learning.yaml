title: Learning by asking for labels
tags: [query-learning, finite-classes]
difficulty: medium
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
  luckiest: {python: shortest_path}
assume:
  - names.distinct and size >= 2 and points >= 1
statement: |
  A learner knows that the target is in a class $C$. It may ask for the target's label at any point, and it sees each answer
  before it chooses its next query. It must end up certain which concept is the target.
parts:
  queries:
    prompt: |
      For the class in this table, how many queries does the best strategy need in the worst case?

      {{ table(concepts, names.columns, names.rows) }}
    kind: integer
    points: 2
    reference: game.value
    verify: {exact: queries_by_depth}
    hints:
      - Each query splits the concepts that are left in two. In the worst case the answer leaves the harder part.
      - At least $\lceil \log_2 |C| \rceil$ queries are needed, but the table may not offer even splits.
    mistakes:
      - answer: ceil(log2(size))
        when: size <= 2^(game.value - 1)
        feedback: That many would do if every query could split the remaining concepts evenly. Check that the table allows it.
      - answer: luckiest
        when: luckiest < game.value
        feedback: That many can be enough with lucky answers. The strategy must work for every target.
  thresholds:
    prompt: |
      Now the points are $1, 2, \ldots, {{ points }}$, and $C$ holds the ${{ points + 1 }}$ thresholds "$x \ge a$", for
      $a = 1, \ldots, {{ points + 1 }}$. How many queries does the best strategy need in the worst case?
    kind: integer
    reference: {python: bisections}
    verify: {least: 2^thresholds >= points + 1}
    hints: Here some query always splits the remaining concepts as evenly as possible.
    mistakes:
      - answer: floor(log2(points + 1))
        when: 2^floor(log2(points + 1)) < points + 1
        feedback: That many answers have too few outcomes to tell all the concepts apart. Round up.
        reveals: true
      - answer: points
        when: points > 2
        feedback: There is no need to ask about every point. One answer settles all the points on one side.
solution: |
  **(a)** Write $Q(V)$ for the queries needed when the concepts in $V$ are left. One concept has $Q = 0$. A query that splits $V$
  into $V_0$ and $V_1$ costs $1 + \max(Q(V_0), Q(V_1))$, and $Q(V)$ is the least over all such queries. For the first query:

  {{ table(moves, ["Query", "$V_0$", "$Q(V_0)$", "$V_1$", "$Q(V_1)$", "Cost"]) }}

  The least cost is ${{ queries }}$, and this strategy achieves it:

  {{ figure("tree", branches=tree, caption="The answers to each query, and the concept that they identify") }}

  **(b)** With $q$ answers there are at most $2^q$ outcomes, so $2^q \ge {{ points + 1 }}$. Binary search achieves this, so
  $q = \lceil \log_2 {{ points + 1 }} \rceil = {{ thresholds }}$.
