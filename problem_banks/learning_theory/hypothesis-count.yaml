title: Counting hypotheses
tags: [pac, finite-classes, conjunctions, counting]
difficulty: easy
params:
  hypothesis_class:
    choice:
      - {name: "attribute conjunctions: each slot is one value, any value, or no value", subsets: false}
      - {name: "attribute conjunctions: each slot is a set of values", subsets: true}
  attribute_sizes: {python: draw_sizes}
  counting: {choice: [semantic, syntactic]}
  boolean_class:
    choice:
      - {name: conjunctions, base: 3, spare: 0}
      - {name: conjunctions with always-false, base: 3, spare: 1}
      - {name: monotone conjunctions, base: 2, spare: 0}
      - {name: all functions, base: 0, spare: 0}
  n: {integer: ["if(boolean_class.base == 0, 3, 4)", "if(boolean_class.base == 0, 5, 12)"]}
derived:
  last: len(attribute_sizes) - 1
  semantic: counting == "semantic"
  subsets: hypothesis_class.subsets
  live: {python: satisfiable_constraints}
  concepts: 1 + prod(i=0..last, live[i])
  expressions: prod(i=0..last, live[i] + 1)
assume:
  - min(attribute_sizes) >= 2 and n >= 1
statement: |
  An instance has ${{ last + 1 }}$ attributes, which can take {{ attribute_sizes[:-1] | join(", ") }} and
  {{ attribute_sizes[-1] }} values respectively. A hypothesis has one slot for each attribute, and
  {% if subsets %}
  a slot holds any set of that attribute's values, possibly the empty set or all of them.
  {% else %}
  a slot holds one particular value, or "any value", or "no value".
  {% endif %}
  The hypothesis calls an instance positive when every slot accepts the instance's value.
parts:
  size:
    prompt: |
      {% if semantic %}
      How many different concepts can these hypotheses express? Two hypotheses that label every instance alike count once.
      {% else %}
      How many different hypotheses can be written down? Two that differ in some slot count separately, even if they
      label every instance alike.
      {% endif %}
    kind: integer
    reference: if(semantic, concepts, expressions)
    verify: {exact: count_slot_by_slot}
    hints:
      - List what one slot can hold. The choices for different slots multiply.
      - What does a hypothesis do if one of its slots accepts no value?
    mistakes:
      - answer: if(semantic, expressions, concepts)
        feedback: Hypotheses with a slot that accepts nothing are different expressions, but all the same concept. Check which you are asked to count.
      - answer: concepts - 1
        feedback: You have left out the hypotheses that reject every instance.
        reveals: true
      - answer: prod(i=0..last, attribute_sizes[i]) + if(semantic, 1, 0)
        feedback: A slot can also accept more than one value.
  rule:
    prompt: Give the same count as a formula, when there are $k$ attributes and each takes $v \ge 2$ values.
    kind: expression
    variables: {k: "integer:1..10", v: "integer:2..10"}
    reference: "{{ ('1 + (2^v - 1)^k' if semantic else '2^(v*k)') if subsets else ('1 + (v + 1)^k' if semantic else '(v + 2)^k') }}"
    verify: {holds: {python: rule_counts_small_cases}}
    hints: Every slot now offers the same number of choices.
    mistakes:
      - answer: v^k
        feedback: That is the number of instances. A slot has more choices than an attribute has values.
      - answer: "{{ '(2^v - 1)^k' if subsets else '(v + 1)^k' }}"
        feedback: You have left out the hypotheses that reject every instance.
        reveals: true
  boolean:
    prompt: |
      Now let an instance be ${{ n }}$ bits. How many different concepts are
      {% if boolean_class.base == 0 %}
      there in all, if any labelling of the instances is allowed?
      {% elif boolean_class.base == 2 %}
      conjunctions of variables, none of them negated? Count the empty conjunction, which is always true.
      {% else %}
      conjunctions of literals (variables and negated variables)? Count the empty conjunction, which is always true,
      {{ "and" if boolean_class.spare else "but not" }} the concept that is always false.
      {% endif %}
    kind: integer
    reference: if(boolean_class.base == 0, 2^(2^n), boolean_class.base^n + boolean_class.spare)
    verify:
      formula: if(boolean_class.base == 0, sum(j=0..2^n, binomial(2^n, j)), boolean_class.spare + sum(j=0..n, binomial(n, j) * (boolean_class.base - 1)^j))
    hints: Describe a concept by a list of independent choices, and multiply.
    mistakes:
      - answer: 2^n
        when: boolean_class.base != 2
        feedback: That is the number of instances, not the number of concepts.
      - answer: 3^n
        when: boolean_class.name != "conjunctions"
        feedback: That counts plain, negated or absent for each variable, and nothing else. This class is different.
      - answer: 4^n
        feedback: That counts the sets of literals, many of which are the same concept.
solution: |
  **(a)** A slot for an attribute with $v$ values can be filled in ${{ "2^v - 1" if subsets else "v + 1" }}$ ways that
  accept something, and in one way that accepts nothing.
  {% if semantic %}
  All hypotheses with a slot that accepts nothing are the same concept, and the others all differ. So there are
  $1 + {{ live | join(" \\cdot ") }} = {{ size }}$ concepts.
  {% else %}
  So there are ${% for ways in live %}{{ ways + 1 }}{% if not loop.last %} \cdot {% endif %}{% endfor %} = {{ size }}$ expressions.
  {% endif %}

  **(b)** With $k$ equal factors this is ${{ rule }}$.

  {% if boolean_class.base == 0 %}
  **(c)** There are $2^{{ n }} = {{ 2 ** n }}$ instances, and each gets one of two labels: $2^{{ 2 ** n }} = {{ boolean }}$.
  {% elif boolean_class.base == 2 %}
  **(c)** Each variable is present or absent: $2^{{ n }} = {{ boolean }}$.
  {% else %}
  **(c)** Each variable is plain, negated or absent{{ ", and always-false is one more concept" if boolean_class.spare else "" }}:
  $3^{{ n }}{% if boolean_class.spare %} + 1{% endif %} = {{ boolean }}$.
  {% endif %}
