title: What two probabilities leave open
tags: [probability, events, axioms]
difficulty: medium
params:
  p_a: {decimal: [0.2, 0.9], step: 0.01}
  p_b: {decimal: [0.2, 0.9], step: 0.01}
  claim: {python: draw_claim}
derived:
  ends: {python: overlap_range}
  low: ends[0]
  high: ends[1]
assume:
  - 0 <= p_a <= 1 and 0 <= p_b <= 1 and 0 <= claim <= 1
require:
  - p_a != p_b and p_a + p_b != 1
statement: |
  All that you know of two events is that $P(A) = {{ p_a }}$ and $P(B) = {{ p_b }}$. They need not be independent.
parts:
  overlap:
    prompt: Give the interval of all the values that $x = P(A \cap B)$ can have. State both ends.
    kind: interval  # with no `least` or `most`, which would forgive an end outside [0, 1]
    reference: "[low, high]"
    verify: {exact: overlaps_tried}
    hints: Write the four regions of a Venn diagram in terms of $x$. None of them can be negative.
    mistakes:
      - answer: "[0, high]"
        when: low > 0
        feedback: A and B are too large to avoid each other, since P(A ∪ B) cannot pass 1.
      - answer: "[p_a + p_b - 1, high]"
        when: p_a + p_b < 1
        feedback: A probability cannot be negative.
        reveals: true
      - answer: "[low, max(p_a, p_b)]"
        when: p_a != p_b
        feedback: A ∩ B lies inside both events, so also inside the less likely one.
      - answer: "[p_a * p_b, p_a * p_b]"
        feedback: That is the value for independent events. Other values are possible too.
  union:
    prompt: Give the interval of all the values that $y = P(A \cup B)$ can have. State both ends.
    kind: interval
    variable: y
    reference: "[p_a + p_b - high, p_a + p_b - low]"
    verify: {exact: unions_tried}
    hints: The union is smallest when the overlap is largest.
    mistakes:
      - answer: "[high, p_a + p_b - low]"
        when: p_a != p_b
        feedback: A ∪ B holds both events, so also the likelier one.
      - answer: "[p_a + p_b - high, p_a + p_b]"
        when: p_a + p_b > 1
        feedback: A probability cannot be above 1, so A and B must overlap.
        reveals: true
      - answer: "[p_a + p_b - high, 1]"
        when: p_a + p_b < 1
        feedback: Even with no overlap, A and B are too small to fill the sample space.
  possible:
    prompt: Can $P(A \setminus B)$, the probability that $A$ happens but $B$ does not, equal ${{ claim }}$?
    kind: choice
    options: [yes, no]
    reference: low <= p_a - claim <= high
    verify: {exact: claim_tried}
    hints: What would $P(A \cap B)$ have to be?
    mistakes:
      - answer: yes
        when: not (low <= p_a - claim <= high)
        feedback: Fill in all four regions of the Venn diagram. One of them would be negative.
        reveals: true
      - answer: no
        when: low <= p_a - claim <= high
        feedback: Fill in all four regions of the Venn diagram. None of them is negative, and nothing more is needed.
        reveals: true
solution: |
  With $x = P(A \cap B)$, the four regions have these probabilities. Any $x$ that makes none of them negative is possible.

  {{ figure("venn", sets=["A", "B"], regions={"11": "x", "10": (p_a | string) ~ " − x", "01": (p_b | string) ~ " − x", "00": (("x − " ~ ((p_a + p_b - 1) | string)) if low > 0 else ("x + " ~ ((1 - p_a - p_b) | string)))}) }}

  **(a)** The regions inside the events need $0 \le x \le \min({{ p_a }}, {{ p_b }})$, and the one outside needs
  $x \ge {{ p_a }} + {{ p_b }} - 1 = {{ p_a + p_b - 1 }}$. Together, ${{ low }} \le x \le {{ high }}$.

  **(b)** $y = P(A) + P(B) - x = {{ p_a + p_b }} - x$, so ${{ p_a + p_b - high }} \le y \le {{ p_a + p_b - low }}$.

  **(c)** It would need $x = {{ p_a }} - {{ claim }} = {{ p_a - claim }}$, which is
  {% if low <= p_a - claim <= high %}
  in the interval of (a). So it is possible.
  {% else %}
  outside the interval of (a). So it is impossible.
  {% endif %}
