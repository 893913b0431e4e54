title: Tracing FIND-S
tags: [conjunctions, find-s]
difficulty: easy
params:
  examples: {python: draw_examples}
derived:
  n: len(examples[0][0])
  steps: {python: trace}
assume:
  - sum(i=0..len(examples) - 1, examples[i][1]) >= 1
statement: |
  FIND-S learns a conjunction of literals. It starts with all ${{ 2 * n }}$ literals
  $x_1, \lnot x_1, \dots, x_{{ n }}, \lnot x_{{ n }}$, and reads the examples in order. After each one it holds the most
  specific conjunction that accepts every positive example so far.

  | Example |{% for i in range(n) %} $x_{{ i + 1 }}$ |{% endfor %} Label |
  |:-:|{% for i in range(n) %}:-:|{% endfor %}:-:|
  {% for x, label in examples %}
  | {{ loop.index }} | {{ x | join(" | ") }} | {{ "$+$" if label else "$-$" }} |
  {% endfor %}
parts:
  first:
    prompt: What is its hypothesis just after the first positive example?
    kind: boolean
    variables: {python: variable_names}
    form: conjunction
    reference: {python: after_first_positive}
    verify: {holds: {python: accepts_only_first_positive}}
    hints: A literal must go if it is false of a positive example.
    mistakes:
      - answer: {python: falsified_by_first_positive}
        feedback: Those are the literals that the example falsifies. FIND-S deletes them and keeps the others.
        reveals: true
      - answer: {python: only_the_ones}
        feedback: Negated literals are in the hypothesis too. Where the example has a 0, the negation survives.
  deleted:
    prompt: Which of the remaining literals do the later examples delete?
    kind: set
    universe: {python: literal_names}
    reference: {python: deleted_later}
    verify: {exact: changed_columns}
    hints: Compare each later positive example with the first one.
    mistakes:
      - answer: {python: deleted_by_all_rows}
        feedback: FIND-S ignores negative examples. Its hypothesis already rejects them.
      - answer: {python: negations_of_deleted}
        feedback: A positive example deletes the literals that are false of it, not those that are true.
        reveals: true
  final:
    prompt: What is its final hypothesis?
    kind: boolean
    variables: {python: variable_names}
    form: conjunction
    reference: {python: final_hypothesis}
    verify: {holds: {python: is_most_specific}}
    hints: In which columns do all the positive examples agree?
    mistakes:
      - answer: {python: learnt_from_all_rows}
        feedback: FIND-S ignores negative examples. Its hypothesis already rejects them.
      - answer: "true"
        feedback: FIND-S starts from the most specific hypothesis, and gives up a literal only when a positive example forces it to.
solution: |
  A positive example deletes the literals that are false of it. A negative one changes nothing.

  | Example | Label | Deleted | Hypothesis afterwards |
  |:-:|:-:|:--|:--|
  {% for row in steps %}
  | {{ loop.index }} | {{ "$+$" if row.label else "$-$" }} | {{ row.deleted }} | {{ row.hypothesis }} |
  {% endfor %}

  **(a)** The first positive example leaves one literal for each variable: {{ first }}.

  **(b)** The later positive examples delete {{ deleted }}.

  **(c)** What remains is {{ final }}.
