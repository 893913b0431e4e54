# The same exercise as heads.Rmd. It also has the independent check, for which R/exams has no place.
title: Heads
params:
  n: {integer: [5, 40]}
  k: {integer: [2, n - 2]}
  p: {decimal: [0.2, 0.8], step: 0.01}
statement: A coin shows heads with chance ${{ p }}$. Find the chance of exactly ${{ k }}$ heads in ${{ n }}$ flips.
require: [abs(k - n p) < 4]
parts:
  chance:
    kind: probability
    reference: binomial(n, k) * p^k * (1-p)^(n-k)
    verify: {formula: n! / (k! (n-k)!) * (p / (1-p))^k * (1-p)^n}
solution: The chance is $\binom{{ n }}{{ k }} {{ p }}^{{ k }} \cdot {{ 1 - p }}^{{ n - k }} {{ chance | equals }}$.
