title: Turning a conditional probability round
tags: [probability, bayes, conditioning]
difficulty: easy
params:
  p_flu: {decimal: [0.02, 0.12], step: 0.01}
  p_headache: {decimal: [0.15, 0.35], step: 0.01}
  p_headache_given_flu: {decimal: [0.4, 0.9], step: 0.05}
derived:
  both: p_flu * p_headache_given_flu
  headache_only: p_headache - both
  flu_only: p_flu - both
  neither: 1 - p_headache - flu_only
assume:
  - 0 < p_flu < 1 and 0 < p_headache <= 1 and 0 <= p_headache_given_flu <= 1
  - headache_only >= 0 and neither >= 0
statement: |
  A person is picked at random on a winter's day. They have flu with probability ${{ p_flu }}$, and a headache with probability
  ${{ p_headache }}$. Given that they have flu, they have a headache with probability ${{ p_headache_given_flu }}$.
parts:
  posterior:
    prompt: Given that they have a headache, what is the probability that they have flu?
    kind: probability
    reference: both / p_headache
    verify: {holds: posterior * p_headache / p_flu == p_headache_given_flu}  # Bayes' rule back again
    hints: Find the probability of flu and a headache together first.
    mistakes:
      - answer: p_headache_given_flu
        when: p_flu != p_headache
        feedback: That is the chance of a headache given flu. The question conditions the other way round.
      - answer: both
        when: p_headache < 1
        feedback: That is the chance of both. Divide by the chance of the condition.
      - answer: p_flu / p_headache
        when: p_headache_given_flu < 1
        feedback: Not everyone with flu has a headache.
  otherwise:
    prompt: Given that they do not have flu, what is the probability that they have a headache?
    kind: probability
    reference: headache_only / (1 - p_flu)
    verify: {holds: otherwise + p_flu * (p_headache_given_flu - otherwise) == p_headache}  # total probability
    hints: Split the people with a headache into those with flu and those without.
    mistakes:
      - answer: 1 - p_headache_given_flu
        feedback: That negates the event. Here it is the condition that is negated.
      - answer: headache_only
        feedback: That is the chance of a headache and no flu. Divide by the chance of the condition.
solution: |
  Let $F$ be flu and $H$ a headache. By the product rule,
  $P(F \cap H) = P(F)\,P(H \mid F) = {{ p_flu }} \cdot {{ p_headache_given_flu }} = {{ both }}$. That fixes the other regions.

  {{ figure("venn", sets=["F", "H"], regions={"11": both | string, "10": flu_only | string, "01": headache_only | string, "00": neither | string}) }}

  **(a)** $P(F \mid H) = \dfrac{{ both }}{{ p_headache }} {{ posterior | equals }}$.

  **(b)** $P(H \mid F^c) = \dfrac{ {{ p_headache }} - {{ both }} }{1 - {{ p_flu }} } {{ otherwise | equals }}$.
