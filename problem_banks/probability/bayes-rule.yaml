title: Bayes' rule
tags: [probability, bayes, conditioning]
difficulty: medium
params:
  story:
    choice:
      - name: screening
        test: true
        setting: A clinic screens people for a condition, and one of them is picked at random.
        causes: [the person has the condition, the person does not have the condition]
        seen: the test is positive
        unseen: the test is negative
      - name: spam
        test: true
        setting: A filter checks each message that reaches a mail server, and one message is picked at random.
        causes: [the message is spam, the message is not spam]
        seen: the filter flags the message
        unseen: the filter lets the message through
      - name: fraud
        test: true
        setting: A bank runs a fraud detector on card payments, and one payment is picked at random.
        causes: [the payment is fraudulent, the payment is genuine]
        seen: the detector raises an alert
        unseen: the detector stays silent
      - name: suppliers
        test: false
        setting: A workshop buys batteries from several suppliers, and one battery is picked at random from its stock.
        causes: [it came from Aston, it came from Birch, it came from Corby, it came from Dale, it came from Elgin]
        seen: the battery lasts a year
        unseen: the battery fails within a year
      - name: commute
        test: false
        setting: Each morning Mina picks one way of getting to work.
        causes: [she takes the bus, she takes the train, she cycles, she drives, she walks]
        seen: she arrives before nine
        unseen: she does not arrive before nine
  prior: {python: draw_prior}
  likelihood: {python: draw_likelihood}
derived:
  steps: {python: update}
assume:
  - 2 <= len(prior) <= len(story.causes) and len(likelihood) == len(prior)
  - min(prior) >= 0 and sum(prior) == 1
  - min(likelihood) >= 0 and max(likelihood) <= 1
  - 0 < sum(i=0..len(prior)-1, prior[i] * likelihood[i]) < 1
require:
  - min(likelihood) < max(likelihood)
statement: |
  {{ story.setting }} Let $E$ be the event that {{ story.seen }}.
  {% if story.test %}
  Let $H_1$ be the event that {{ story.causes[0] }}, and $H_2$ the event that {{ story.causes[1] }}.

  - Before anything is observed, $H_1$ has probability ${{ prior[0] }}$.
  - If {{ story.causes[0] }}, {{ story.seen }} with probability ${{ likelihood[0] }}$.
  - If {{ story.causes[1] }}, {{ story.unseen }} with probability ${{ 1 - likelihood[1] }}$.
  {% else %}
  Exactly one of the hypotheses below is true.

  | Hypothesis | $P(H_i)$ | $P(E \mid H_i)$ |
  |:--|:-:|:-:|
  {% for i in range(prior | length) %}
  | $H_{{ i + 1 }}$: {{ story.causes[i] }} | ${{ prior[i] }}$ | ${{ likelihood[i] }}$ |
  {% endfor %}
  {% endif %}
parts:
  evidence:
    prompt: What is the probability that {{ story.seen }}?
    kind: probability
    reference: steps.evidence
    verify: {exact: share_with_evidence}
    hints: Split $E$ by which hypothesis is true, and weight each $P(E \mid H_i)$ by $P(H_i)$.
    mistakes:
      - answer: prior[0] * likelihood[0]
        when: steps.posterior[0] < 1
        feedback: That is the chance of E together with H₁. E can happen under another hypothesis too.
      - answer: sum(likelihood) / len(likelihood)
        when: min(prior) < max(prior)
        feedback: The hypotheses are not equally likely. Weight each likelihood by its prior.
      - answer: prior[0] * likelihood[0] + prior[1] * (1 - likelihood[1])
        when: story.test
        feedback: Under H₂ you are given the chance that E does not happen. Take its complement first.
  posterior:
    prompt: Given that {{ story.seen }}, what is the probability that {{ story.causes[0] }}?
    kind: probability
    reference: prior[0] * likelihood[0] / evidence
    verify: {exact: share_given_evidence, simulate: simulate_cases}
    hints: Of all the ways in which $E$ can happen, what share has $H_1$ true?
    mistakes:
      - answer: likelihood[0]
        feedback: That is P(E | H₁). The question conditions the other way round.
      - answer: likelihood[0] / sum(likelihood)
        when: min(prior) < max(prior)
        feedback: This leaves out the base rate. Multiply each likelihood by its prior.
      - answer: prior[0] * likelihood[0]
        feedback: That is P(H₁ and E). Divide by P(E) to condition on E.
      - answer: prior[0] * likelihood[0] / (prior[0] * likelihood[0] + prior[1] * (1 - likelihood[1]))
        when: story.test
        feedback: Under H₂ you are given the chance that E does not happen. Take its complement first.
  otherwise:
    prompt: Given instead that {{ story.unseen }}, what is the probability that {{ story.causes[0] }}?
    kind: probability
    guessable: true
    reference: prior[0] * (1 - likelihood[0]) / (1 - evidence)
    verify: {exact: share_without_evidence}
    hints: Use Bayes' rule again, with the complement of $E$ as the observation.
    mistakes:
      - answer: 1 - steps.posterior[0]
        feedback: That is P(not H₁ | E). Probabilities under different conditions need not sum to 1.
      - answer: 1 - likelihood[0]
        when: likelihood[0] < 1
        feedback: That is P(not E | H₁). The question conditions the other way round.
solution: |
  Multiply each prior by its likelihood, and divide each product by their total.

  | | $P(H_i)$ | $P(E \mid H_i)$ | $P(H_i \cap E)$ | $P(H_i \mid E)$ |
  |:-:|:-:|:-:|:-:|:-:|
  {% for i in range(prior | length) %}
  | $H_{{ i + 1 }}$ | ${{ prior[i] }}$ | ${{ likelihood[i] }}$ | ${{ steps.joint[i] }}$ | ${{ steps.posterior[i] | sig(4) }}$ |
  {% endfor %}

  {% set tree = namespace(branches=[]) %}
  {% for i in range(prior | length) %}
  {% set seen = dict(label="E", p=likelihood[i] | string, note=steps.joint[i] | string) %}
  {% set unseen = dict(label="not E", p=(1 - likelihood[i]) | string, note=(prior[i] - steps.joint[i]) | string) %}
  {% set tree.branches = tree.branches + [dict(label="H_" ~ (i + 1), p=prior[i] | string, branches=[seen, unseen])] %}
  {% endfor %}
  {{ figure("tree", branches=tree.branches, caption="Each leaf's probability is the product along its path.") }}

  **(a)** By the law of total probability, $P(E) = {{ steps.joint | join(" + ") }} {{ evidence | equals }}$.

  **(b)** By Bayes' rule,
  $$P(H_1 \mid E) = \frac{P(H_1)\,P(E \mid H_1)}{P(E)} = \frac{ {{ steps.joint[0] }} }{ {{ evidence }} } {{ posterior | equals }}.$$

  **(c)** The same rule with the complement $E^c$ as the observation gives
  $$P(H_1 \mid E^c) = \frac{ {{ prior[0] }} \cdot {{ 1 - likelihood[0] }} }{1 - {{ evidence }} } {{ otherwise | equals }}.$$
