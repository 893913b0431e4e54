title: From k-term DNF to k-CNF
tags: [normal-forms, efficiency, construction]
difficulty: medium
params:
  terms: {python: draw_terms}
derived:
  k: len(terms)
  working: {python: distribute}
statement: |
  Learning $k$-term DNF becomes easy if the learner may answer with a $k$-CNF: a conjunction of clauses, each a
  disjunction of at most $k$ literals. That is allowed because every $k$-term DNF can be rewritten in this way.
parts:
  cnf:
    prompt: |
      Give a ${{ k }}$-CNF that is equivalent to
      $${{ working.dnf }}.$$
      Any equivalent ${{ k }}$-CNF is accepted.
    kind: boolean
    variables: [x1, x2, x3, x4, x5]
    form: cnf
    width: k
    reference: {python: converted}
    verify: {holds: {python: agrees_everywhere}}
    hints:
      - '"Or" distributes over "and": $(a \land b) \lor c = (a \lor c) \land (b \lor c)$.'
      - Make one clause for each way of taking one literal from every term.
    mistakes:
      - answer: {python: connectives_swapped}
        when: working.narrow
        feedback: Swapping "and" with "or" gives a different function. Distribute one over the other instead.
      - answer: {python: paired_off}
        feedback: Some clauses are missing. Every literal of a term must be combined with every choice from the other terms.
solution: |
  The formula is false exactly when every term has a false literal. So it is true exactly when, however we take one literal
  from each term, at least one of those taken is true. That gives ${{ working.lengths | join(" \\cdot ") }} = {{ working.clauses | length }}$ clauses:

  {% for clause in working.clauses %}
  - ${{ clause.text }}${{ ", which is always true and can be dropped" if clause.trivial else "" }}
  {% endfor %}

  Their conjunction is the ${{ k }}$-CNF.
