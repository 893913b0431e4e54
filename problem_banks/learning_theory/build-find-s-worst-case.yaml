title: Force FIND-S to err
tags: [mistake-bounds, find-s, conjunctions, construction]
difficulty: medium
uses: find_s_streams.py
params:
  r: {integer: [2, 3]}
  n: {integer: [r + 1, r + 5]}
  target: {python: draw_target}
derived:
  formula: {python: target_latex}
  free: n - len(target)
  stream: {python: worst_stream}
  run: {python: trace}
assume:
  - 0 <= free and 1 <= n <= 16
statement: |
  FIND-S learns a conjunction over the Boolean variables $x_1, \ldots, x_{{ n }}$, online. It starts with the conjunction of all
  ${{ 2 * n }}$ literals, which is always false. In each round it predicts with its current conjunction and then sees the true label.
  If that is positive, it deletes every literal that the instance falsifies. The target is ${{ formula }}$.
parts:
  most:
    prompt: What is the largest number of mistakes that FIND-S can make on this target?
    kind: integer
    reference: free + 1
    verify: {exact: forced_on_target}
    hints: Which literals are left after the first positive instance, and which of those can never be deleted?
    mistakes:
      - answer: n + 1
        when: free < n
        feedback: That is the worst case over all targets. This target's literals are never deleted.
      - answer: free
        feedback: Remember the first positive instance.
        reveals: true
  instances:
    prompt: |
      Give a sequence of instances that forces that many. Write each as its ${{ n }}$ bits, with $x_1$ first; the target supplies
      the labels.
    kind: construction
    shape: rows
    entries: bits
    columns: n
    points: 2
    verifier: stream_refusal
    reference: stream
    verify:
      holds: {python: instances_are_worst}
    hints: FIND-S errs only on positive instances. Let each one delete as few literals as it can.
    mistakes:
      - answer: {python: all_at_once}
        when: free > 1
        feedback: Your second instance flips several new bits, so it deletes several literals for one mistake.
      - answer: {python: negatives}
        when: free < n
        feedback: These instances are all negative, and FIND-S never errs on a negative.
solution: |
  FIND-S is never more general than the target, so it errs only on positives. The first positive leaves ${{ n }}$ literals. The
  target's ${{ target | length }}$ are never deleted, and each later mistake deletes at least one of the other ${{ free }}$. So there are at
  most $1 + {{ free }} = {{ most }}$ mistakes.

  To force them all, keep the target satisfied and flip one more of the other bits each time:

  {{ table(run.rows, ["Instance", "Predicts", "True label", "Mistake?", "Conjunction afterwards"]) }}
