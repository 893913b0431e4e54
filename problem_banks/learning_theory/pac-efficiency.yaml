title: Which running times are efficient?
tags: [pac, definitions, efficiency]
difficulty: easy
params:
  times: {python: draw_times, hidden: true}
derived:
  choices: {python: typeset}
statement: |
  A PAC learner is *efficient* if its running time is at most a polynomial in $1/\epsilon$, $1/\delta$, the size $n$ of an
  instance and the size $s$ of the target concept. The polynomial's degree may not depend on any of these.
parts:
  efficient:
    prompt: Five PAC learners have these running times. Which of them are efficient?
    kind: choice
    multiple: true
    shuffle: false
    options: choices
    reference: {python: labelled_efficient}
    verify: {exact: growing_polynomially}
    hints:
      - Simplify first. A high power is fine, so long as it is fixed.
      - Does an exponent grow with $n$, $s$, $1/\epsilon$ or $1/\delta$?
    mistakes:
      - answer: {python: judged_by_n_alone}
        when: times[0].hidden_cost or times[1].hidden_cost or times[2].hidden_cost or times[3].hidden_cost or times[4].hidden_cost
        feedback: The time must be polynomial in 1/ε, 1/δ and s as well as in n, all at once.
      - answer: {python: judged_by_looks}
        when: times[0].daunting or times[1].daunting or times[2].daunting or times[3].daunting or times[4].daunting
        feedback: A time that looks large can still be polynomial. A fixed power may be high, and a logarithm undoes an exponential.
solution: |
  {% for time in times %}
  - ${{ time.latex }}$ is {{ "efficient" if time.efficient else "not efficient" }}: {{ time.reason }}.
  {% endfor %}
