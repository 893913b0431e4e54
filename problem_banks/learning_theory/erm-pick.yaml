title: Empirical risk minimisation
tags: [agnostic, erm, true-error, finite-classes]
difficulty: medium
uses: [finite_domain.py]
params:
  mass: {pmf: 6, step: 0.02}
  target: {bits: 6}
  hypotheses: {python: draw_class_without_target}
  sample: {python: draw_sample}
derived:
  listing: {python: lister}
  width: len(mass)
  columns: {python: column_headings}
  rows: {python: row_headings}
  names: {python: hypothesis_names}
  m: len(sample)
  scores: {python: score}
require:
  - scores.training[scores.picked] > 0 and scores.truth[scores.picked] > min(scores.truth)
statement: |
  The table gives the probability of each instance, how often it occurs in a training sample of ${{ m }}$ examples, its label
  under the target $c$, and its label under each hypothesis of a class $H$. The target is not in $H$.

  {{ table((mass, scores.counts, target) + hypotheses, columns, ["Probability", "Count", "$c$"] + rows, "Instance") }}

  Empirical risk minimisation (ERM) returns a hypothesis with the lowest training error.
parts:
  minimisers:
    prompt: Which hypotheses could ERM return? Give all that tie.
    kind: set
    universe: names
    reference: {python: lowest_training_error}
    verify: {exact: most_votes}
    hints: For each hypothesis, add up the counts of the instances on which it differs from $c$.
    mistakes:
      - answer: {python: lowest_true_error}
        feedback: That goes by true error, which the learner cannot see. ERM uses only the sample.
      - answer: {python: fewest_wrong_instances}
        when: scores.without_repeats != scores.minimisers
        feedback: An instance counts as often as it occurs in the sample.
  excess:
    prompt: |
      Ties go to the hypothesis with the lowest number. By how much does the true error of ERM's choice exceed the lowest true
      error in $H$?
    kind: probability
    reference: scores.truth[scores.picked] - min(scores.truth)
    verify: {exact: accuracy_forgone}
    hints: A true error is the total probability of the instances on which the hypothesis differs from $c$.
    mistakes:
      - answer: scores.truth[scores.picked]
        feedback: That is the true error of ERM's choice. Even the best hypothesis in H has some error, which is to be subtracted.
      - answer: abs(scores.truth[scores.picked] - scores.training[scores.picked])
        feedback: That compares its true error with its own training error. Compare it with the best true error in H.
solution: |
  | Hypothesis | Differs from $c$ on | Training error | True error |
  |:-:|:-:|:-:|:-:|
  {% for wrong in scores.wrong %}
  | $h_{{ loop.index }}$ | {{ listing("x", wrong) }} | {{ scores.training[loop.index0] * m }}/{{ m }} | {{ scores.truth[loop.index0] }} |
  {% endfor %}

  **(a)** The lowest training error is ${{ scores.training[scores.picked] * m }}/{{ m }}$, so the answer is {{ minimisers }}.

  **(b)** ERM returns $h_{{ scores.picked + 1 }}$. Its excess error is
  ${{ scores.truth[scores.picked] }} - {{ scores.truth | min }} = {{ excess }}$.
