title: Mistake bounds
# due: 2027-03-10 23:59
problems:
  - find-s-mistakes
  - halving-trace
  - optimal-mistake-bound
  - weighted-majority-trace
  - weighted-majority-bound
