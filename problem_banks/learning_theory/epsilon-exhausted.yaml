title: Is the version space exhausted?
tags: [pac, version-space, true-error, finite-classes]
difficulty: medium
uses: [finite_domain.py]
params:
  mass: {pmf: 6, step: 0.02}
  target: {bits: 6}
  seen: {sample: 0..5, size: 2, sorted: true}
  hypotheses: {python: draw_class_with_target}
  offset: {decimal: [-0.1, 0.12], step: 0.02, hidden: true}
derived:
  listing: {python: lister}
  width: len(mass)
  columns: {python: column_headings}
  rows: {python: row_headings}
  names: {python: hypothesis_names}
  errors: {python: true_errors}
  left: {python: surviving}
  wrong: {python: differing}
  remaining: {python: errors_of_wrong_survivors}
  worst: max(remaining)
  epsilon: worst + offset
assume:
  - 0 < epsilon < 1
statement: |
  The table gives the probability of each instance, the target $c$, and the hypotheses of a class that contains it.

  {{ table((mass, target) + hypotheses, columns, ["Probability", "$c$"] + rows, "Instance") }}

  The training sample is {{ listing("x", seen) }}, labelled by $c$. The version space is *$\epsilon$-exhausted* if every
  hypothesis in it has a true error strictly less than $\epsilon$.
parts:
  members:
    prompt: Which hypotheses are in the version space?
    kind: set
    universe: names
    reference: {python: survivors}
    verify: {exact: matching_rows}
    hints: Look only at the columns of the sample.
    mistakes:
      - answer: {python: exact_copies}
        feedback: A hypothesis stays if it agrees with the target on the sample, even if it is wrong elsewhere.
      - answer: {python: fitting_either}
        feedback: A hypothesis must agree with the target on every training example.
  threshold:
    prompt: The version space is $\epsilon$-exhausted exactly when $\epsilon > t$. Find $t$.
    kind: probability
    reference: worst
    verify: {exact: lowest_accuracy_complement}
    hints: Find the true error of each hypothesis that is left.
    mistakes:
      - answer: max(errors)
        when: max(errors) > worst
        feedback: That is the error of a hypothesis that the sample has ruled out. Only the version space counts.
      - answer: min(remaining)
        feedback: Every hypothesis in the version space must be good, so the worst one decides.
      - answer: "0"
        feedback: Every member has a training error of 0, but exhaustion is about true error.
  exhausted:
    prompt: Is the version space ${{ epsilon }}$-exhausted?
    kind: choice
    options: [yes, no]
    reference: threshold < epsilon
    verify: {exact: no_bad_row_fits}
    hints: Compare the largest true error in the version space with $\epsilon$, as the definition words it.
    mistakes:
      - answer: "yes"
        when: worst == epsilon
        feedback: The true error must be strictly less than ε.
        reveals: true
      - answer: "no"
        when: worst < epsilon
        feedback: Exhaustion allows wrong hypotheses to remain, so long as each has a true error below ε.
        reveals: true
solution: |
  **(a)** The hypotheses that agree with $c$ on {{ listing("x", seen) }} are {{ members }}.

  **(b)** A hypothesis's true error is the total probability of the instances on which it differs from $c$.

  | Member | Differs on | True error |
  |:-:|:-:|:-:|
  {% for i in left %}
  | {{ rows[i] }} | {{ listing("x", wrong[i]) }} | {{ errors[i] }} |
  {% endfor %}

  All of these must be below $\epsilon$, so $t$ is the largest: ${{ threshold }}$.

  {% if worst < epsilon %}
  **(c)** Yes, since ${{ worst }} < {{ epsilon }}$.
  {% else %}
  **(c)** No, since ${{ worst }}$ is not strictly less than ${{ epsilon }}$.
  {% endif %}
