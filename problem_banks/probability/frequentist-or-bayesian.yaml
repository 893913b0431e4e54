title: Two readings of probability
tags: [probability, interpretations, concepts]
difficulty: easy
provenance: model-labelled
params:
  remarks:
    hidden: true
    size: 5
    sample:
      - {name: die, belief: false, text: '"The chance of a six is 1/6: roll this die on and on, and a sixth of the rolls will be sixes."', why: It is a share of repeated rolls.}
      - {name: chips, belief: false, text: '"The probability of a defect is 0.02, for that is the share of bad chips over a very long production run."', why: It is a share of a long run.}
      - {name: coverage, belief: false, text: '"If we repeated the survey endlessly, 95% of the intervals built this way would cover the true mean."', why: 'The intervals vary over repetitions, while the mean is fixed.'}
      - {name: p-value, belief: false, text: '"Were the drug useless, only 3% of such trials would show an effect as large as ours."', why: 'It is a share of repeated trials, and gives no probability to the hypothesis.'}
      - {name: fixed-bias, belief: false, text: '"The bias of this coin is a fixed number that we do not know, so it cannot have a probability distribution."', why: It keeps probability for what varies from trial to trial.}
      - {name: packets, belief: false, text: '"A loss probability of 0.001 means that the link drops one packet in a thousand in the long run."', why: It is a long-run rate.}
      - {name: learner, belief: false, text: '"The learner fails with probability 0.05: of many fresh training sets, one in twenty leads to a bad hypothesis."', why: It is a share of repeated samples.}
      - {name: unbiased, belief: false, text: '"Over endlessly many samples, this estimator lands above the true value half the time."', why: It describes a procedure over repeated samples.}
      - {name: screening, belief: false, rule: true, text: '"By Bayes'' rule, among the millions who test positive year after year, 16% have the disease."', why: Bayes' rule is here applied to population frequencies.}
      - {name: machines, belief: false, rule: true, text: '"From the long-run defect rates, Bayes'' rule shows that 40% of all defective parts come from machine A."', why: Every number that goes into the rule or comes out is a long-run rate.}
      - {name: inbox, belief: false, rule: true, text: '"Bayes'' rule turns our logged rates into another rate: in the long run, nine in ten flagged messages are spam."', why: The rule only converts one frequency into another.}
      - {name: manuscript, belief: true, text: '"I put the probability that Chaucer wrote this manuscript at 0.3."', why: Either he wrote it or he did not. The number measures the speaker's uncertainty.}
      - {name: mars, belief: true, text: '"Given today''s evidence, there is a 20% chance that Mars once had life."', why: The history of Mars is not a repeatable trial.}
      - {name: credible, belief: true, text: '"Having seen the data, the probability that this coin''s bias lies between 0.4 and 0.6 is 0.95."', why: It gives a probability to a fixed but unknown number.}
      - {name: prior, belief: true, text: '"Before seeing any data, I describe what I know of the model''s weight by a normal distribution centred on 0."', why: The distribution describes a state of knowledge.}
      - {name: digit, belief: true, text: '"I have not looked up the millionth digit of π, so for me it is a 7 with probability 0.1."', why: The digit is fixed. Only the speaker's knowledge is uncertain.}
      - {name: jury, belief: true, text: '"After the last witness, my probability that this defendant is guilty rose to 0.9."', why: It is a belief about one past event.}
      - {name: experts, belief: true, text: '"We know different things, so you may give this theory probability 0.6 while I give it 0.2."', why: The probability depends on who holds it.}
      - {name: bet, belief: true, text: '"My probability that our start-up survives is 0.25: I would take either side of a bet at 3 to 1 against."', why: Betting odds measure a degree of belief.}
      - {name: hypothesis, belief: true, text: '"In the light of our one trial, the probability that the drug is useless is 0.03."', why: It gives a probability to a hypothesis.}
      - {name: wreck, belief: true, text: '"After a week of fruitless search, the chance that the wreck lies in this bay has fallen to 0.1."', why: The wreck has not moved. What is known about it has changed.}
  claim:
    hidden: true
    choice:
      - {name: axioms-differ, holds: false, text: The two readings need different axioms of probability., why: Both obey the same axioms. They differ in what the numbers mean.}
      - {name: rule-barred, holds: false, text: Bayes' rule is valid only under the Bayesian reading., why: 'It follows from the definition of conditional probability, so it holds under both.'}
      - {name: beliefs-free, holds: false, text: 'Under the Bayesian reading, the probabilities of an event and of its complement need not sum to 1.', why: Degrees of belief must obey the axioms too.}
      - {name: one-off-rate, holds: false, text: The frequentist reading gives a probability to each hypothesis about a fixed constant of nature., why: 'Such a hypothesis is simply true or false, and has no long-run rate.'}
      - {name: no-coins, holds: false, text: The Bayesian reading cannot be applied to repeatable events such as coin flips., why: 'One can have a degree of belief about any uncertain event, repeatable or not.'}
      - {name: axioms-same, holds: true, text: The sum rule and the product rule are the same under both readings., why: 'The readings differ in what the numbers mean, not in how they combine.'}
      - {name: rule-shared, holds: true, text: A frequentist can use Bayes' rule without contradiction., why: 'It is a theorem, and applies to long-run rates as well.'}
      - {name: one-off-belief, holds: true, text: The Bayesian reading can give a probability to an event that cannot be repeated., why: A degree of belief needs no repetition.}
      - {name: information, holds: true, text: 'Under the Bayesian reading, two people with different information may rightly give one event different probabilities.', why: A degree of belief is conditional on what one knows.}
      - {name: repeatable, holds: true, text: 'The frequentist reading needs an experiment that can be repeated, at least in principle.', why: A long-run rate is defined by repetition.}
derived:
  texts: {python: texts}
  beliefs: {python: beliefs}
  uses_rule: {python: uses_rule}
  claim_text: claim.text
assume:
  - 0 < len(beliefs) < len(remarks)
statement: |
  On the *frequentist* reading, a probability is the long-run rate of an outcome in repeated trials. On the *Bayesian*
  reading, it is a degree of belief, given what someone knows.
parts:
  bayesian:
    prompt: Which of these remarks take the Bayesian reading? Choose all that do.
    kind: choice
    multiple: true
    points: 2
    options: texts
    reference: beliefs
    hints: For each remark, ask whether the speaker keeps probability for repeated trials, or uses it to say how sure someone is.
    mistakes:
      - answer: {python: rates}
        feedback: These are the remarks about long-run rates, which take the frequentist reading.
        reveals: true
      - answer: {python: beliefs_and_uses_of_the_rule}
        when: uses_rule
        feedback: Bayes' rule is a theorem under both readings. Using it does not make a probability a degree of belief.
        reveals: true
  verdict:
    prompt: True or false? {{ claim_text }}
    kind: choice
    options: ["true", "false"]
    reference: claim.holds
    hints: The two readings disagree on what probabilities mean, and agree on how to calculate with them.
    mistakes:
      - answer: "true"
        when: not claim.holds
        feedback: The readings share their rules, and differ only in what may be given a probability. Check which of the two this claim is about.
        reveals: true
      - answer: "false"
        when: claim.holds
        feedback: This does hold. A rate needs repetition, a belief needs only someone's knowledge, and both obey the same rules.
        reveals: true
solution: |
  **(a)**

  {% for remark in remarks %}
  - {{ remark.text }} **{{ "Bayesian" if remark.belief else "Frequentist" }}.** {{ remark.why }}
  {% endfor %}

  **(b)** {{ "True" if claim.holds else "False" }}. {{ claim.why }}
