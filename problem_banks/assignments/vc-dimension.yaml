title: Shattering and VC dimension
# due: 2027-03-10 23:59
problems:
  - count-dichotomies
  - build-shattered-set
  - build-unrealisable-labelling
  - vc-finite-class
  - vc-named-class
  - vc-evidence
  - vc-upper-sample-size
