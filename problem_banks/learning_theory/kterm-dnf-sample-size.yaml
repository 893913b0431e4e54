title: Examples and time for k-term DNF
tags: [pac, occam, finite-classes, normal-forms, efficiency]
difficulty: hard
params:
  n: {integer: [5, 16]}
  k: {integer: [2, 3]}
  epsilon: {decimal: [0.05, 0.25], step: 0.01}
  delta: {decimal: [0.01, 0.1], step: 0.01}
  task:
    choice:
      - {name: proper term DNF, target: "a $k$-term DNF", output: "a $k$-term DNF", limits: count}
      - {name: proper clause CNF, target: "a conjunction of at most $k$ clauses of any length", output: a formula of the same form, limits: count}
      - {name: term DNF by CNF, target: "a $k$-term DNF", output: "a $k$-CNF", limits: width}
      - {name: proper DNF, target: "a $k$-DNF (any number of terms, each of at most $k$ literals)", output: "a $k$-DNF", limits: width}
      - {name: any function, target: any Boolean function, output: a Boolean function in any form, limits: nothing}
      - {name: any DNF, target: a DNF with any number of terms of any length, output: a DNF, limits: nothing}
derived:
  confidence: 1 - delta
  dnf_cost: (n * k * ln(3) + ln(1/delta)) / epsilon
assume:
  - 2 <= k <= n and 0 < epsilon < 1 and 0 < delta < 1
require:
  - epsilon != delta
statement: |
  A *$k$-term DNF* is a disjunction of at most $k$ terms, each a conjunction of literals. A *$k$-CNF* is a conjunction of any
  number of clauses, each a disjunction of at most $k$ literals. Here $k = {{ k }}$ and there are $n = {{ n }}$ variables.

  A learner that fits $m$ independent, correctly labelled examples with a hypothesis from $H$ has a true error above
  $\epsilon$ with chance at most $|H|\,e^{-\epsilon m}$. We want a true error of at most ${{ epsilon }}$, with probability
  at least ${{ confidence }}$.
parts:
  m:
    prompt: |
      Bound the number of $k$-term DNFs by counting ordered lists of exactly $k$ terms, where in each term each variable is
      plain, negated or absent. With that count as $|H|$, what is the least $m$ for which the bound gives the guarantee?
    kind: integer
    reference: ceil(dnf_cost)
    verify:
      least: (3^n)^k * exp(-epsilon * m) <= delta
    hints: Count the choices for one term. The $k$ terms are chosen independently.
    mistakes:
      - answer: ceil((ln(k * 3^n) + ln(1/delta)) / epsilon)
        feedback: The choices for the k terms multiply. They do not add.
      - answer: floor(dnf_cost)
        feedback: A sufficient sample size is rounded up.
        reveals: true
  clauses:
    prompt: How many different clauses have between $1$ and $k$ literals, all on different variables? The order of the literals does not matter.
    kind: integer
    reference: sum(i=1..k, binomial(n, i) * 2^i)
    verify: {exact: list_clauses}
    hints: For each length, choose the variables and then their signs.
    mistakes:
      - answer: binomial(n, k) * 2^k
        feedback: Clauses with fewer than k literals count too.
      - answer: sum(i=1..k, binomial(n, i))
        feedback: Each variable in a clause can be plain or negated.
  m_cnf:
    prompt: |
      Bound the number of $k$-CNFs by the number of sets of those clauses. With that count as $|H|$, what is the least $m$
      for which the bound gives the guarantee?
    kind: integer
    reference: ceil((clauses * ln(2) + ln(1/delta)) / epsilon)
    verify:
      least: 2^clauses * exp(-epsilon * m_cnf) <= delta
    hints: Each clause is in the formula or out of it.
    mistakes:
      - answer: ceil((ln(clauses) + ln(1/delta)) / epsilon)
        feedback: A hypothesis is a set of clauses, not a single clause.
      - answer: ceil((clauses + ln(1/delta)) / epsilon)
        feedback: The natural logarithm of a power of 2 has a factor ln 2.
  cost:
    prompt: |
      Keep $k = {{ k }}$ and let $n$ grow. Suppose that the target is {{ task.target }}, and the learner must output
      {{ task.output }}. Assuming that $\mathrm{RP} \ne \mathrm{NP}$, what does PAC learning need in the worst case?
    kind: choice
    options:
      efficient: A number of examples and a running time that are both polynomial in $n$.
      time: A number of examples that is polynomial in $n$, but a running time that is not.
      samples: A number of examples that is not polynomial in $n$.
    reference: if(task.limits == "count", "time", if(task.limits == "width", "efficient", "samples"))
    verify: {exact: known_result}
    hints: Is $\ln |H|$ polynomial in $n$? If so, can a consistent hypothesis be found by crossing items off a list of polynomial length?
    mistakes:
      - answer: efficient
        when: task.limits == "count"
        feedback: Few examples need not mean little time. The learner still has to find a consistent formula of the required form.
        reveals: true
      - answer: time
        when: task.limits == "width"
        feedback: The hard case is when the output's number of terms or clauses is limited. Here only their length is.
        reveals: true
solution: |
  **(a)** A term has $3^n$ forms, so $|H| \le 3^{nk} = 3^{{ n * k }}$. With $\delta = {{ delta }}$,
  $$m \ge \frac{ {{ n * k }} \ln 3 + \ln(1/{{ delta }})}{{ epsilon }} {{ dnf_cost | equals(7) }}.$$
  Round up: $m = {{ m }}$.

  **(b)** Choose $i$ variables and a sign for each:
  ${% for i in range(1, k + 1) %}\binom{{ n }}{{ i }} \cdot 2^{{ i }}{% if not loop.last %} + {% endif %}{% endfor %} = {{ clauses }}$.

  **(c)** Now $|H| \le 2^{{ clauses }}$, so
  $$m \ge \frac{ {{ clauses }} \ln 2 + \ln(1/{{ delta }})}{{ epsilon }} {{ calc("(clauses * ln(2) + ln(1/delta)) / epsilon") | equals(7) }}.$$
  Round up: $m = {{ m_cnf }}$.

  {% if task.limits == "count" %}
  **(d)** As in (a), $\ln |H|$ is linear in $n$, so few examples suffice. But for $k \ge 2$ it is NP-hard to find a
  consistent formula with only $k$ terms (or, dually, $k$ clauses), so the time is not polynomial.
  {% elif task.limits == "width" %}
  **(d)** Both are polynomial. As in (b), there are only polynomially many clauses or terms of at most $k$ literals. The
  learner starts with all of them and crosses off those that an example refutes.
  {% if task.name == "term DNF by CNF" %}
  This works because every $k$-term DNF can be rewritten as a $k$-CNF.
  {% endif %}
  {% else %}
  **(d)** The target can be any Boolean function, so the class shatters all $2^n$ instances. Every learner then needs a
  number of examples that is exponential in $n$.
  {% if task.name == "any DNF" %}
  (Every Boolean function has a DNF, though it may need exponentially many terms.)
  {% endif %}
  {% endif %}
