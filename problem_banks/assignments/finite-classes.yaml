title: Finite hypothesis classes
# due: 2027-03-10 23:59
problems:
  - find-s-trace
  - hypothesis-count
  - version-space
  - epsilon-exhausted
  - occam-sample-size
  - conjunction-sample-size
  - agnostic-sample-size
