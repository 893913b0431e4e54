title: Drawing a sequence logo
tags: [probability, entropy, categorical, information]
difficulty: medium
params:
  small_sample_correction: {convention: [false, true]}
  frequencies: {python: draw_frequencies, hidden: true}
  position: {integer: [1, 4]}
  columns: {python: draw_columns}
derived:
  n: len(columns[0])
  site: {python: site}
  stack: {python: stack}
  top: max(stack.frequencies)
  correction: if(small_sample_correction, 3 / (2 * n * ln(2)), 0)
  tallies: {python: tallies}
assume:
  - 1 <= position <= len(columns)
  - stack.height >= correction
require:
  - stack.height - correction > 0.2
statement: |
  Here are ${{ n }}$ aligned DNA sequences. Each is read downwards, so a row holds the ${{ n }}$ letters found at one position.

  | Position | Letters |
  |:-:|:--|
  {% for column in columns %}
  | {{ loop.index }} | `{{ column | join(" ") }}` |
  {% endfor %}

  A sequence logo draws a stack of letters at each position. If the letters there have relative frequencies $f_A, f_C, f_G, f_T$
  and entropy $H = -\sum f \log_2 f$ (with $0 \log_2 0 = 0$), the stack is
  {% if small_sample_correction %}
  $2 - H - \frac{3}{2n \ln 2}$ bits high, where the last term corrects for a small sample of $n$ sequences.
  {% else %}
  $2 - H$ bits high. No small-sample correction is made.
  {% endif %}
  The letters share that height in proportion to their frequencies.
parts:
  shares:
    prompt: Give $f_A, f_C, f_G, f_T$ at position ${{ position }}$.
    kind: list
    length: 4
    names: [f_A, f_C, f_G, f_T]
    reference: stack.frequencies
    verify: {exact: drawn_frequencies}
    hints: Count each letter in that row, and divide by the number of sequences.
    mistakes:
      - answer: site
        feedback: Those are counts. Divide by the number of sequences.
      - answer: {python: pooled}
        feedback: Those are the frequencies over all positions together. Use one position only.
  height:
    prompt: How high is the stack at position ${{ position }}$, in bits?
    guessable: true
    unit: bits
    reference: stack.height - correction
    verify: {exact: divergence_from_uniform}
    hints: $\log_2 f = \ln f / \ln 2$. Keep four decimal places until the end.
    mistakes:
      - answer: stack.entropy
        when: stack.entropy != 1
        feedback: That is the entropy. A stack is tall where the entropy is low.
      - answer: 2 - stack.entropy * ln(2) - correction
        when: top < 1
        feedback: The height is in bits, so the logarithms have base 2.
  letter:
    prompt: How high is the tallest letter in that stack, in bits?
    guessable: true
    unit: bits
    reference: top * height
    verify: {exact: tallest_letter}
    hints: A letter's share of the stack is its frequency.
    mistakes:
      - answer: top
        when: stack.height - correction != 1
        feedback: That is the letter's frequency. Multiply by the height of the stack.
      - answer: -top * log2(top)
        when: stack.height - correction != -log2(top)
        feedback: That is the letter's term in the entropy, not its share of the stack.
  consensus:
    prompt: Give the consensus sequence, which has the commonest letter at each position. On a tie take the earliest in the alphabet.
    kind: list
    universe: [A, C, G, T]
    length: len(columns)
    reference: {python: commonest}
    verify: {exact: nearest_sequence}
    hints: Treat each position separately.
    mistakes:
      - answer: {python: first_sequence}
        feedback: That is the first sequence. The consensus takes a vote at each position.
      - answer: {python: commonest_overall}
        feedback: That letter is the commonest over all positions together. Each position has its own vote.
solution: |
  **(a)** At position ${{ position }}$ the counts of A, C, G and T are ${{ site }}$. Dividing by ${{ n }}$ gives ${{ stack.frequencies }}$.

  **(b)** The entropy is
  $$H = {% for f in stack.frequencies if f %} - {{ f }} \log_2 {{ f }}{% endfor %} {{ stack.entropy | equals(5) }}.$$
  {% if small_sample_correction %}
  The correction is $3 / (2 \cdot {{ n }} \ln 2) {{ correction | equals(5) }}$, so the stack has height
  $2 - {{ stack.entropy | sig(5) }} - {{ correction | sig(5) }} {{ height | equals }}$ bits.
  {% else %}
  The stack has height $2 - {{ stack.entropy | sig(5) }} {{ height | equals }}$ bits.
  {% endif %}

  **(c)** The commonest letter has frequency ${{ top }}$, so its height is ${{ top }} \cdot {{ height | sig(5) }} {{ letter | equals }}$ bits.

  **(d)** Take the largest count at each position, and the first such letter on a tie. That gives {{ consensus }}.

  | Position | A | C | G | T |
  |:-:|:-:|:-:|:-:|:-:|
  {% for tally in tallies %}
  | {{ loop.index }} | {{ tally.values() | join(" | ") }} |
  {% endfor %}

  {{ figure("logo", columns=tallies, caption="The logo, before the correction." if small_sample_correction else "The logo.") }}
