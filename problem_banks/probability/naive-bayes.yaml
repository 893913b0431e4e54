title: A naive Bayes classifier
tags: [probability, bayes, classification, estimation]
difficulty: medium
uses: [whole_joint.py]
params:
  prior: {pmf: 2, step: 0.05}
  likelihood: {python: draw_likelihood}
  levels: {integer: [3, 5]}
  sizes: {integer: [6, 20], count: 2}
  seen: {sample: 0..5, size: 2}
  classes: {integer: [2, 6]}
  arity: {integer: [2, 6]}
derived:
  n: len(likelihood[0])
  steps: {python: update_on_all}
  further: {python: smoothed_rates}
  in_priors: classes - 1
  per_feature: classes * (arity - 1)
assume:
  - len(prior) == 2 and len(likelihood) == 2 and len(likelihood[1]) == n
  - len(sizes) == 2 and len(seen) == 2 and 0 <= seen[0] <= sizes[0] and 0 <= seen[1] <= sizes[1]
  - levels >= 2 and classes >= 2 and arity >= 2
require:
  - 0.05 < steps.posterior[0] < 0.95
statement: |
  A naive Bayes classifier treats the features as independent given the class $Y$, which is 1 or 2. A new example has
  feature values ${% for j in range(n) %}x_{{ j + 1 }}{% if not loop.last %}, {% endif %}{% endfor %}$. The table has the fitted priors, and the fitted probability of each of these
  values in each class.

  | $y$ | $P(y)$ |{% for j in range(n) %} $P(x_{{ j + 1 }} \mid y)$ |{% endfor %}
  |:-:|:-:|{% for j in range(n) %}:-:|{% endfor %}
  {% for row in likelihood %}
  | {{ loop.index }} | ${{ prior[loop.index0] }}$ |{% for p in row %} ${{ p }}$ |{% endfor %}
  {% endfor %}
parts:
  posterior:
    prompt: Using these numbers as they stand, what probability does the classifier give to $Y = 1$ for the new example?
    kind: probability
    reference: steps.posterior[0]
    verify: {exact: posterior_in_whole_joint}
    hints: Multiply along each row, and then rescale the two products so that they sum to 1.
    mistakes:
      - answer: steps.likelihood[0] / sum(steps.likelihood)
        when: prior[0] != prior[1]
        feedback: This leaves out the priors.
      - answer: steps.joint[0]
        feedback: That is the score of class 1. Divide by the sum of both scores.
  estimate:
    prompt: |
      A further feature, with ${{ levels }}$ possible values, was recorded for ${{ sizes[0] }}$ training examples of class 1 and
      ${{ sizes[1] }}$ of class 2. The value $v$ that the new example has occurs in ${{ seen[0] }}$ and ${{ seen[1] }}$ of these,
      respectively. Estimate $P(v \mid Y = 1)$ with Laplace smoothing, which adds 1 to the count of every value.
    kind: probability
    reference: further[0]
    verify: {holds: "estimate / (1 - estimate) == (seen[0] + 1) / (sizes[0] - seen[0] + sum(j=2..levels, 1))"}
    hints: Adding 1 to every value's count also raises the total.
    mistakes:
      - answer: (seen[0] + 1) / sizes[0]
        feedback: The total grows too, by 1 for each value of the feature.
      - answer: (seen[0] + 1) / (sizes[0] + 2)
        when: levels != 2
        feedback: The total grows by the number of values of the feature, not the number of classes.
      - answer: seen[0] / sizes[0]
        feedback: That is the estimate without smoothing.
  updated:
    prompt: Add that feature to the model, smoothed in both classes, and leave the table as it is. What is the probability of $Y = 1$ now?
    kind: probability
    reference: posterior * estimate / (posterior * estimate + (1 - posterior) * further[1])
    verify: {exact: posterior_with_further}
    hints: Each class's product gains one more factor.
    mistakes:
      - answer: steps.posterior[0] * further[0]
        feedback: Class 2 gains a factor too, and the two scores must be rescaled to sum to 1.
      - answer: further[0] / sum(further)
        feedback: This uses the new feature alone. The prior and the other features still count.
  parameters:
    prompt: |
      Another naive Bayes model has ${{ classes }}$ classes and $d$ features, each with ${{ arity }}$ possible values. How many free
      parameters does it have, priors included? A pmf on $k$ values has $k - 1$ free parameters. Give a formula in $d$.
    kind: expression
    variables: {d: "integer:1..30"}
    reference: per_feature * d + in_priors
    verify: {formula: (classes + classes * d * arity) - (1 + classes * d)}  # all the entries, less one constraint a pmf
    hints: There is one pmf for the class, and one for each feature in each class.
    mistakes:
      - answer: classes * (arity - 1) * d
        feedback: The priors are parameters too.
      - answer: classes * arity^d - 1
        feedback: That is the count for a full joint table, with no independence assumed.
      - answer: classes - 1 + (arity - 1) * d
        feedback: Each class has its own pmf for each feature.
solution: |
  **(a)** Each class's score is its prior times its likelihoods.

  {% for row in likelihood %}
  - Class {{ loop.index }}: ${{ prior[loop.index0] }} \cdot {{ row | join(" \\cdot ") }} {{ steps.joint[loop.index0] | equals(6) }}$
  {% endfor %}

  The probability of class 1 is its share of the two scores:
  ${{ steps.joint[0] | sig(6) }} / {{ steps.evidence | sig(6) }} \approx {{ posterior | sig(4) }}$.

  **(b)** Each of the ${{ levels }}$ values gains 1, so the total gains ${{ levels }}$:
  $P(v \mid Y = 1) = ({{ seen[0] }} + 1) / ({{ sizes[0] }} + {{ levels }}) {{ estimate | equals }}$.

  **(c)** Likewise $P(v \mid Y = 2) = ({{ seen[1] }} + 1) / ({{ sizes[1] }} + {{ levels }}) {{ further[1] | equals }}$. Multiply each score
  by its new factor, and rescale:
  $$\frac{ {{ steps.joint[0] | sig(6) }} \cdot {{ further[0] }} }{ {{ steps.joint[0] | sig(6) }} \cdot {{ further[0] }} + {{ steps.joint[1] | sig(6) }} \cdot {{ further[1] }} } \approx {{ updated | sig(4) }}.$$

  **(d)** There is one pmf on ${{ classes }}$ classes, and one on ${{ arity }}$ values for each of the ${{ classes }}d$ pairs of a class and a
  feature. That makes $({{ classes }} - 1) + {{ classes }}d\,({{ arity }} - 1) = {{ per_feature }}d + {{ in_priors }}$.
