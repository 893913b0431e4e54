# The same exercise as plotted.Rmd, with a figure of its own for each variant.
title: Mean number of heads
params:
  n: {integer: [8, 24]}
  p: {decimal: [0.2, 0.8], step: 0.01}
derived:
  law: {python: pmf}
statement: |
  The bars show the number of heads in ${{ n }}$ flips of a coin that shows heads with chance ${{ p }}$. Find its mean.

  {{ figure("pmf", probabilities=law, numbers=false) }}
parts:
  mean:
    reference: n p
    verify: {formula: "sum(k=0..n, k * law[k])"}
solution: The mean is ${{ n }} \cdot {{ p }} = {{ mean }}$.
