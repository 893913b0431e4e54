title: Updating on several observations
tags: [probability, bayes, conditioning]
difficulty: medium
uses: [whole_joint.py]
params:
  story:
    choice:
      - {name: pump, thing: pump, first: worn, second: sound, check: sensor, fires: raises an alarm, quiet: stays quiet}
      - {name: account, thing: account, first: a bot, second: a person, check: detector, fires: raises a flag, quiet: raises no flag}
      - {name: rock, thing: rock sample, first: ore, second: waste, check: assay, fires: is positive, quiet: is negative}
  prior: {pmf: 2, step: 0.05}
  # For each hypothesis, the chance of what each check is seen to do.
  likelihood: {python: draw_likelihood}
  further: {python: draw_further}
derived:
  n: len(likelihood[0])
  checks: {python: checks}
  a: likelihood[0][0]
  b: likelihood[1][0]
  steps: {python: one_at_a_time}
  batch: {python: update_on_all}
assume:
  - len(prior) == 2 and len(likelihood) == 2 and len(further) == 2
  - len(likelihood[1]) == n and n >= 2
  - min(prior) > 0 and min(likelihood[0]) > 0 and min(likelihood[1]) > 0
  - min(further) >= 0 and max(further) <= 1
require:
  - 0.03 < batch.posterior[0] < 0.97
statement: |
  A randomly chosen {{ story.thing }} is {{ story.first }} with probability ${{ prior[0] }}$, and otherwise {{ story.second }}.
  It is checked by ${{ n }}$ {{ story.check }}s, whose results are independent given that it is {{ story.first }}, and also given that
  it is {{ story.second }}. The table gives the probability that each {{ story.check }} {{ story.fires }} in each case, and its result.

  | {{ story.check | capitalize }} | If {{ story.first }} | If {{ story.second }} | Result |
  |:-:|:-:|:-:|:--|
  {% for check in checks %}
  | {{ loop.index }} | ${{ check.rates[0] }}$ | ${{ check.rates[1] }}$ | {{ story.fires if check.fired else story.quiet }} |
  {% endfor %}
parts:
  first:
    prompt: Given only the result of {{ story.check }} 1, what is the probability that the {{ story.thing }} is {{ story.first }}?
    kind: probability
    reference: steps[0].posterior[0]
    verify: {exact: after_the_first}
    hints: Weight the probability of what was seen by the prior of each case.
    mistakes:
      - answer: a / (a + b)
        when: prior[0] != prior[1]
        feedback: This leaves out the prior.
      - answer: prior[0] * a
        feedback: That is a joint probability. Divide by the total probability of what was seen.
  posterior:
    prompt: Given all ${{ n }}$ results, what is the probability that it is {{ story.first }}?
    kind: probability
    reference: >-
      1 / (1 + (1 - first) / first * prod(j=1..n-1, likelihood[1][j] / likelihood[0][j]))
    verify: {exact: posterior_in_whole_joint}
    hints: Each posterior is the prior for the next result. Or multiply all the likelihoods under each case.
    mistakes:
      - answer: prior[0] * likelihood[0][n-1] / (prior[0] * likelihood[0][n-1] + prior[1] * likelihood[1][n-1])
        feedback: This updates the original prior on the last result alone. Carry each posterior forward.
      - answer: batch.joint[0] / prod(j=0..n-1, prior[0] * likelihood[0][j] + prior[1] * likelihood[1][j])
        feedback: The results are independent only given the case, so their overall probabilities do not multiply.
  prediction:
    prompt: |
      One more {{ story.check }}, again independent of the others in either case, {{ story.fires }} with probability ${{ further[0] }}$ if
      the {{ story.thing }} is {{ story.first }}, and ${{ further[1] }}$ if it is {{ story.second }}. Given the ${{ n }}$ results so far,
      what is the probability that this {{ story.check }} {{ story.fires }}?
    kind: probability
    reference: posterior * further[0] + (1 - posterior) * further[1]
    verify: {exact: prediction_in_whole_joint}
    hints: Use the law of total probability, with what you now believe about the {{ story.thing }}.
    mistakes:
      - answer: prior[0] * further[0] + prior[1] * further[1]
        feedback: This weights the cases by the old prior. The results so far have changed it.
      - answer: batch.posterior[0] * further[0]
        feedback: This can happen in the other case too.
  repeated:
    prompt: |
      Start again from the prior. This time only {{ story.check }} 1 is used. It is run $k$ times, independently in either case, and it
      {{ story.fires if checks[0].fired else story.quiet }} every time. Give the probability that the {{ story.thing }} is
      {{ story.first }}, as a formula in $k$ with exact numbers.
    kind: expression
    variables: {k: "integer:1..12"}
    reference: prior[0] * a^k / (prior[0] * a^k + prior[1] * b^k)
    verify: {formula: "1 - 1 / (1 + prior[0] / prior[1] * (a / b)^k)"}
    hints: In each case the likelihood is a $k$th power. The prior counts once.
    mistakes:
      - answer: a^k / (a^k + b^k)
        when: prior[0] != prior[1]
        feedback: This leaves out the prior.
      - answer: prior[0] * a^k / (prior[0] * a + prior[1] * b)^k
        feedback: The results are independent only given the case, so their overall probabilities do not multiply.
solution: |
  Where the {{ story.check }} {{ story.quiet }}, the likelihood is one minus the table's entry. The likelihoods of what was seen are
  ${{ likelihood[0] }}$ if the {{ story.thing }} is {{ story.first }}, and ${{ likelihood[1] }}$ if it is {{ story.second }}.

  **(a)** By Bayes' rule,
  $$\frac{ {{ prior[0] }} \cdot {{ a }} }{ {{ prior[0] }} \cdot {{ a }} + {{ prior[1] }} \cdot {{ b }} } {{ first | equals }}.$$

  **(b)** In each case, multiply the prior by all the likelihoods.

  {% for name in [story.first, story.second] %}
  - {{ name | capitalize }}: ${{ prior[loop.index0] }} \cdot {{ likelihood[loop.index0] | join(" \\cdot ") }} = {{ batch.joint[loop.index0] }}$
  {% endfor %}

  The posterior is ${{ batch.joint[0] }} / ({{ batch.joint | join(" + ") }}) {{ posterior | equals }}$. Updating on one result at a time
  ends in the same place: ${% for step in steps %}{{ step.posterior[0] | sig(4) }}{% if not loop.last %} \to {% endif %}{% endfor %}$.

  **(c)** Weight the two cases by the posterior:
  ${{ posterior | sig(4) }} \cdot {{ further[0] }} + {{ (1 - posterior) | sig(4) }} \cdot {{ further[1] }} \approx {{ prediction | sig(3) }}$.

  **(d)** The likelihoods are now ${{ a }}^k$ and ${{ b }}^k$, so the posterior is
  $$\frac{ {{ prior[0] }} \cdot {{ a }}^k }{ {{ prior[0] }} \cdot {{ a }}^k + {{ prior[1] }} \cdot {{ b }}^k }.$$
