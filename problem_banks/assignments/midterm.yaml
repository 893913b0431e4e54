title: Midterm
# due: 2027-03-10 23:59
attempts: 1
instructions: You may use a calculator. Write each answer in its box.
problems:
  - {id: bayes-rule, points: 3}
  - {id: binomial-probability, points: 3}
  - {id: find-s-trace, points: 3}
  - {id: occam-sample-size, points: 2}
  - {id: agnostic-error-bound, points: 3}
  - {id: count-dichotomies, points: 4}
  - {id: halving-trace, points: 5}
