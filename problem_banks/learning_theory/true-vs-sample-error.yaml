title: True error and sample error
tags: [pac, true-error]
difficulty: easy
uses: [finite_domain.py]
params:
  mass: {pmf: 6, step: 0.02}
  target: {choice: [[1, 1, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0], [0, 1, 1, 0, 0, 1], [0, 0, 1, 1, 0, 1], [1, 0, 0, 1, 1, 0]]}
  hypothesis: {python: draw_one_hypothesis}
  sample: {python: draw_sample}
derived:
  listing: {python: lister}
  width: len(mass)
  columns: {python: column_headings}
  wrong: {python: differing}
  m: len(sample)
assume:
  - len(mass) == len(target) == len(hypothesis) and 0 <= min(sample) and max(sample) < len(mass)
statement: |
  The table gives the probability of each instance, its label under the target $c$, and its label under a hypothesis $h$.

  {{ table([mass, target, hypothesis], columns, ["Probability", "$c$", "$h$"], "Instance") }}

  A sample drawn from this distribution, and labelled by $c$, is {{ listing("x", sample) }}.
parts:
  true_error:
    prompt: What is the true error of $h$?
    kind: probability
    reference: {python: error_on_distribution}
    verify:
      formula: sum(x=0..len(mass) - 1, mass[x] * (target[x] - hypothesis[x])^2)
      simulate: fresh_instances
    hints: It is the chance that $h$ and $c$ differ on a new random instance.
    mistakes:
      - answer: len(wrong) / len(mass)
        feedback: The instances are not equally likely. Add up their probabilities instead of counting them.
      - answer: {python: error_on_sample}
        feedback: That is the error on the sample. The true error comes from the probabilities.
      - answer: sum(x=0..len(mass) - 1, mass[x] * hypothesis[x] * (1 - target[x]))
        feedback: That counts only the false positives. A false negative is an error too.
  sample_error:
    prompt: What is the sample error of $h$, as a share of the sample?
    kind: probability
    reference: {python: error_on_sample}
    verify:
      formula: 1 - sum(i=0..m - 1, if(target[sample[i]] == hypothesis[sample[i]], 1, 0)) / m
    hints: Go through the sample one example at a time.
    mistakes:
      - answer: {python: without_repeats}
        feedback: An instance that was drawn several times counts each time.
      - answer: sum(i=0..m - 1, hypothesis[sample[i]] * (1 - target[sample[i]])) / m
        feedback: That counts only the false positives. A false negative is an error too.
solution: |
  The hypothesis differs from the target on {{ listing("x", wrong) }}.

  **(a)** Add their probabilities: ${% for x in wrong %}{{ mass[x] }}{{ "" if loop.last else " + " }}{% endfor %} = {{ true_error }}$.

  **(b)** They make up ${{ sample_error * m }}$ of the ${{ m }}$ examples, counting repeats, so the sample error is
  ${{ sample_error * m }}/{{ m }}$, or ${{ sample_error | places(3) }}$ to three places. Only this error can be measured by a learner.
