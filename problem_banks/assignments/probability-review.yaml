title: Probability review
# due: 2027-03-10 23:59
problems:
  - event-probability
  - joint-marginal
  - conditional-probability
  - independence-check
  - bayes-rule
  - binomial-probability
  - {pick: 1, from: [bernoulli-likelihood, multinomial-probability]}
