title: PAC learning
# due: 2027-03-10 23:59
problems:
  - true-vs-sample-error
  - bayes-error
  - unlucky-sample
  - pac-check
  - pac-exact-failure
  - pac-efficiency
