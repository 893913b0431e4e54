title: Binomial probabilities
tags: [probability, binomial, distributions]
difficulty: easy
params:
  story:
    choice:
      - {name: classifier, trials: A classifier labels, items: images, each: Each is labelled correctly, counted: correct labels}
      - {name: packets, trials: A sensor sends, items: packets, each: Each is lost, counted: lost packets}
      - {name: seeds, trials: A gardener sows, items: seeds, each: Each sprouts, counted: seeds that sprout}
      - {name: archer, trials: An archer shoots, items: arrows, each: Each hits the target, counted: hits}
  n: {integer: [5, 14]}
  p: {choice: [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 1/6, 1/3, 2/3]}
  k_min: {python: draw_least}
  k_max: {python: draw_most}
derived:
  q: 1 - p
  tail: {python: binomial_between}
  law: {python: whole_pmf}
assume:
  - 1 <= n <= 1000 and 0 <= p <= 1
  - 0 <= k_min <= k_max <= n and mod(k_min, 1) == 0 and mod(k_max, 1) == 0
require:
  - min(k_max - k_min + 1, n - k_max + k_min) <= 4  # terms to add, directly or in the complement
  - 0.01 < tail.probability < 0.97
statement: |
  {{ story.trials }} ${{ n }}$ {{ story.items }}. {{ story.each }} with probability ${{ p }}$, independently of the others.
  Let $X$ be the number of {{ story.counted }}.
parts:
  chance:
    prompt: |
      What is the probability that $X$ is
      {% if k_min == k_max %}
      exactly ${{ k_min }}$?
      {% elif k_max == n %}
      at least ${{ k_min }}$?
      {% elif k_min == 0 %}
      at most ${{ k_max }}$?
      {% else %}
      between ${{ k_min }}$ and ${{ k_max }}$, both included?
      {% endif %}
    kind: probability
    points: 2
    reference: tail.probability
    verify: {exact: convolved_chance, simulate: simulate_trials}
    hints:
      - $X$ is binomial, so $P(X = k) = \binom{n}{k} p^k (1-p)^{n-k}$.
      - List the values of $X$ that count. If fewer values do not count, add those and subtract from 1.
    mistakes:
      - answer: sum(k=k_min..k_max, p^k * q^(n-k))
        when: k_max > 0 and k_min < n
        feedback: Each term is the chance of one particular order. Multiply it by the number of orders, C(n, k).
      - answer: tail.probability - law[k_min]
        when: 0 < k_min < k_max
        feedback: The value {{ k_min }} itself counts too.
      - answer: tail.probability - law[k_max]
        when: k_min < k_max < n
        feedback: The value {{ k_max }} itself counts too.
      - answer: sum(k=k_min..k_max, law[n-k])
        when: p != 1/2 and k_min + k_max != n
        feedback: The exponents are swapped. The power of p is the number of {{ story.counted }}.
  mode:
    prompt: Which value of $X$ is the most likely? If two values tie, give both.
    kind: set
    entries: integers
    guessable: true
    reference: {python: binomial_modes}
    verify: {exact: convolved_modes}
    hints: $P(X = k)$ is larger than $P(X = k - 1)$ exactly when $k < (n + 1)p$.
    mistakes:
      - answer: ["floor(n * p)"]
        when: floor(n * p) != floor((n + 1) * p)
        feedback: Rounding the mean down is not enough. Compare P(X = k) with P(X = k − 1).
        reveals: true
      - answer: ["ceil(n * p)"]
        when: ceil(n * p) != floor((n + 1) * p)
        feedback: Rounding the mean up does not always give the peak. Compare P(X = k) with P(X = k − 1).
        reveals: true
solution: |
  $X$ is binomial, with $P(X = k) = \binom{{ n }}{k} \cdot {{ p }}^k \cdot {{ q }}^{ {{ n }} - k}$.

  **(a)** {% if tail.by_complement %}Fewer values lie outside the range than in it, so find the complement.
  {% elif k_min < k_max %}Each value in the range gives one term.
  {% else %}One term is enough.
  {% endif %}

  {% for term in tail.terms %}
  {% set k = term.counts[0] %}
  - $P(X = {{ k }}) = {{ term.orders }} \cdot {{ p }}^{{ k }} \cdot {{ q }}^{{ n - k }} {{ term.probability | equals(5) }}$
  {% endfor %}

  {% set terms = tail.terms | map(attribute="probability") | map("sig", 5) | join(" + ") %}
  {% if tail.by_complement %}
  The probability is $1 - {{ "(" ~ terms ~ ")" if tail.terms | length > 1 else terms or 0 }} \approx {{ chance | sig(4) }}$.
  {% elif k_min < k_max %}
  The probability is ${{ terms }} \approx {{ chance | sig(4) }}$.
  {% endif %}

  {% if n <= 30 %}
  {{ figure("pmf", probabilities=law, marked=range(k_min, k_max + 1), x_label="k", y_label="P(X = k)", numbers=false, caption="The dark bars are the values that count.") }}
  {% endif %}

  {% if p == 0 or p == 1 %}
  **(b)** Nothing is left to chance: $X$ is always ${{ n * p }}$.
  {% else %}
  **(b)** The ratio $P(X = k) / P(X = k - 1) = \frac{(n - k + 1)p}{k(1 - p)}$ is above 1 exactly when
  $k < (n + 1)p = {{ (n + 1) * p }}$.
  {% if ((n + 1) * p).denominator == 1 %}
  At that value the ratio is 1, so it ties with the one below: {{ mode }}.
  {% else %}
  So the probabilities rise up to $k = {{ calc("floor((n + 1) * p)") }}$, the most likely value, and fall after it.
  {% endif %}
  {% endif %}
